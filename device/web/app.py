"""The routes, the guard and the page's files, put together over one appliance."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from device.box.box import Box
from device.hardware.panel.signal import Signal
from device.referee.presenting.view import Pairing, View
from device.runtime.appliance import Appliance
from device.settings.config import WebConfig
from device.web.addresses import own_names
from device.web.archive import Archive
from device.web.club_night import ClubNight
from device.web.failures import EXPLAINED, described, explain
from device.web.feed import Feed
from device.web.guard import Guard
from device.web.phones import Phones, token_of
from device.web.routes import (
    answering,
    backup,
    club,
    correcting,
    deal,
    device,
    games,
    guide,
    hints,
    network,
    pairing,
    people,
    playing,
    reports,
    rules,
    setting_up,
    tournament,
    tournament_tables,
    watching,
)
from device.web.shown_codes import ShownCodes
from device.web.site import Here, Site

STATIC = Path(__file__).absolute().with_name("static")


def make_app(
    appliance: Appliance, config: WebConfig, link_key: str | None = None, box: Box | None = None
) -> FastAPI:
    feed, phones = Feed(appliance), Phones(appliance.data_dir)
    codes = ShownCodes(appliance, phones.admit_and_save, feed.revise)
    results = Archive(appliance.data_dir, lambda: appliance.view.looking)
    club_night = ClubNight(appliance.data_dir)
    site = Site(
        appliance, feed, phones, codes, box or Box(appliance), link_key, results, club_night, config.host
    )
    # FastAPI's docs pages load from the internet, and its telemetry can be switched on from the environment.
    app = FastAPI(
        title="rummyref",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=_following,
        dependencies=[Depends(_note_visit)],
        responses=described(403, 422, 503),
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.add_middleware(Guard, names=own_names((config.host, *config.host_names)), is_paired=site.phones.knows)
    for failure in EXPLAINED:
        app.add_exception_handler(failure, explain)
    for routes in (
        watching,
        games,
        reports,
        pairing,
        playing,
        correcting,
        answering,
        deal,
        rules,
        setting_up,
        people,
        club,
    ):
        app.include_router(routes.router)
    for routes in (backup, guide, device, network, hints, tournament, tournament_tables):
        app.include_router(routes.router)
    for routes in (people, club, tournament):
        app.include_router(routes.changing)
    mimetypes.add_type("text/javascript", ".js")  # some systems' tables disagree, and modules insist
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"), include_in_schema=False)
    app.add_route("/tournament/print", lambda _: FileResponse(STATIC / "print.html"), include_in_schema=False)
    app.add_route("/screen", lambda _: FileResponse(STATIC / "screen.html"), include_in_schema=False)
    return app


async def _note_visit(site: Here, request: Request) -> None:
    """A paired phone that gets through shows that the network which is on trial will do."""
    if site.box.wifi and site.box.wifi.joining and site.phones.knows(token_of(request)):
        site.box.wifi.reached()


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

    def on_signal(signal: Signal, _: float) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(site.feed.sound, signal)

    def on_box_change() -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(site.feed.revise)

    site.box.on_change = on_box_change
    site.appliance.subscribe_signals(on_signal)
    unsubscribe = site.appliance.subscribe(on_referees_loop)
    errands = asyncio.create_task(site.club_night.run_errands(site.feed.revise))
    try:
        yield
    finally:
        errands.cancel()
        unsubscribe()
