"""What anyone on the network may see."""

import io
from collections.abc import AsyncIterator
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.sse import EventSourceResponse

from device.web import limits
from device.web.documents import Json
from device.web.failures import described
from device.web.language import Language, browser_languages, first_spoken, page_catalog
from device.web.secrecy import secret_pictures
from device.web.site import Here
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["watching"])


@router.get("/state")
async def state(site: Here, language: Language) -> Response:
    """The game as it stands."""
    return Response(site.feed.state(language), media_type="application/json")


async def _stream(
    site: Here, language: Language, signals: bool = False
) -> AsyncIterator[AsyncIterator[bytes]]:
    if site.feed.full:
        raise HTTPException(503, Message("page_server.crowded", count=limits.STREAMS), {"Retry-After": "5"})
    with site.feed.watching(language, signals) as stream:
        yield stream


@router.get("/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}})
async def events(stream: Annotated[AsyncIterator[bytes], Depends(_stream)]) -> Response:
    """Server-sent events: `state` at once and at each change, `tick` in between, and `signal` if asked."""
    return EventSourceResponse(stream)


@router.get("/pictures/{name}", responses=described(404), response_class=Response)
def picture(site: Here, name: str) -> Response:
    """The picture of a press, with all but the play area blanked."""
    if name in secret_pictures(site.appliance.view):
        raise HTTPException(403, Message("page_server.photo_secret"))
    jpeg = site.appliance.picture(name)
    if jpeg is None:
        raise HTTPException(404, Message("page_server.no_picture"))
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@router.get("/words")
def words(site: Here, request: Request, language: str = "") -> Json:
    """The page's own words, in that language, or else the browser's, or else the referee's."""
    return page_catalog(
        first_spoken(language, *browser_languages(request), otherwise=site.appliance.language)
    )


@router.get("/qr.svg", response_class=Response)
def qr_code(site: Here, request: Request) -> Response:
    """The page's address, for the next phone to scan."""
    drawing = io.BytesIO()
    segno.make_qr(site.page_for_others(request)).save(drawing, kind="svg", light="white", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")
