"""What anyone on the network may see."""

import asyncio
import io
import json
from collections.abc import AsyncIterator
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response
from fastapi.sse import EventSourceResponse

from device.storage.export import StoredGame
from device.web import limits
from device.web.documents import Json, entry_json, game_json
from device.web.failures import described
from device.web.language import Language, browser_languages, first_spoken, page_catalog, worded
from device.web.site import Here, Site
from scoring import InputError
from scoring.words.message import Message, reason

LARGEST_ID = 2**31
GameId = Annotated[int, Path(ge=0, le=LARGEST_ID)]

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
    jpeg = site.appliance.picture(name)
    if jpeg is None:
        raise HTTPException(404, Message("page_server.no_picture"))
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@router.get("/games")
def games(
    site: Here,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    offset: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> Json:
    """The games played, newest first."""
    history = site.appliance.history
    return {"count": history.count(), "games": [entry_json(entry) for entry in history.games(limit, offset)]}


@router.get("/games/{id}", responses=described(404))
async def game(site: Here, id: GameId, language: Language) -> Response:
    """One game, turn by turn."""
    async with site.archive:
        document = await asyncio.to_thread(lambda: _in_pieces(worded(game_json(_stored(site, id)), language)))
    return Response(document, media_type="application/json")


@router.get("/games/{id}/export", responses=described(404), response_class=Response)
async def export(site: Here, id: GameId, format: Literal["json", "csv", "zip"] = "json") -> Response:
    """One game as a file. The ZIP has its pictures too."""
    async with site.archive:
        await asyncio.to_thread(_stored, site, id)
        file = await asyncio.to_thread(site.appliance.history.export, id, format)
    headers = {"Content-Disposition": f'attachment; filename="{file.filename}"'}
    return Response(file.content, media_type=file.media_type, headers=headers)


@router.get("/words")
def words(site: Here, request: Request, language: str = "") -> Json:
    """The page's own words, in that language, or else the browser's, or else the referee's."""
    return page_catalog(
        first_spoken(language, *browser_languages(request), otherwise=site.appliance.language)
    )


@router.get("/qr.svg", response_class=Response)
def qr_code(request: Request) -> Response:
    """The page's address, for the next phone to scan."""
    drawing = io.BytesIO()
    segno.make_qr(str(request.base_url)).save(drawing, kind="svg", light="white", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")


def _stored(site: Site, id: int) -> StoredGame:
    try:
        return site.appliance.history.game(id)
    except InputError as error:
        raise HTTPException(404, reason(error)) from None


def _in_pieces(document: Json) -> str:
    """Unlike `json.dumps`, this lets go of the GIL, which a long game would hold past a beep."""
    return "".join(json.JSONEncoder(separators=(",", ":")).iterencode(document))
