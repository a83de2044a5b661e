"""The routes, the guard and the page's files, put together over one appliance."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from device.referee.intents import Refused
from device.referee.view import Pairing, View
from device.runtime.appliance import Appliance
from device.web.addresses import own_names
from device.web.feed import Feed
from device.web.guard import Guard
from device.web.language import language_of
from device.web.phones import Phones
from device.web.routes import pairing, playing, setting_up, watching
from device.web.site import Site
from scoring import InputError, RummyrefError
from scoring.words.message import Message, reason, word

STATIC = Path(__file__).absolute().with_name("static")


def make_app(appliance: Appliance, host_names: Iterable[str] = (), link_key: str | None = None) -> FastAPI:
    site = Site(appliance, Feed(appliance), Phones(appliance.data_dir), link_key)
    # FastAPI's docs pages load from the internet, and its telemetry can be switched on from the environment.
    app = FastAPI(
        title="rummyref",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=_following,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.add_middleware(Guard, names=own_names(host_names), phones=site.phones)
    for failure in (RummyrefError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(failure, _explain)
    for routes in (watching, pairing, playing, setting_up):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # some systems' tables disagree, and modules insist
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"), include_in_schema=False)
    return app


@asynccontextmanager
async def _following(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    loop = asyncio.get_running_loop()

    def changed(request: Pairing | None) -> None:
        if site.phones.hear(request):
            loop.run_in_executor(None, site.phones.save)
        site.feed.changed()

    def on_referees_loop(view: View) -> None:
        with suppress(RuntimeError):  # the server's loop has just closed
            loop.call_soon_threadsafe(changed, view.pairing)

    unsubscribe = site.appliance.subscribe(on_referees_loop)
    try:
        yield
    finally:
        unsubscribe()


async def _explain(request: Request, error: Exception) -> Response:
    """Every failure is one sentence under `detail`."""
    headers = None
    match error:
        case HTTPException():
            status, why, headers = error.status_code, error.detail, error.headers
        case RequestValidationError():
            first = error.errors()[0]
            status, why = 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        case Refused():
            status, why = 409, reason(error)
        case InputError():
            status, why = 422, reason(error)
        case TimeoutError():
            status, why = 503, Message("page_server.no_answer")
        case OSError():
            status, why = 503, Message("page_server.files", why=error.strerror or str(error))
        case _:
            status, why = 503, reason(error)
    return Response(
        json.dumps({"detail": word(why, language_of(request))}),
        status,
        headers,
        media_type="application/json",
    )
