"""The games that were played, for anyone on the network to see."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Response

from device.storage.club.export import StoredGame
from device.web import archive_jobs
from device.web.documents import Json, game_json
from device.web.failures import described
from device.web.language import Language, worded
from device.web.missed import missed_json
from device.web.secrecy import public_game
from device.web.site import GameId, Here, Site
from scoring import InputError
from scoring.record.game import Game
from scoring.words.message import Message, reason

router = APIRouter(prefix="/api", tags=["games"])


@router.get("/games/{id}", responses=described(404))
async def game(site: Here, id: GameId, language: Language) -> Response:
    """One game, turn by turn."""
    document = await site.aside(lambda: _in_pieces(worded(game_json(_stored(site, id)), language)))
    return Response(document, media_type="application/json")


@router.get("/games/{id}/export", responses=described(404), response_class=Response)
async def export(site: Here, id: GameId, format: Literal["json", "csv", "zip"] = "json") -> Response:
    """One game as a file. The ZIP has its pictures too."""
    with _found():
        return site.results.send(await site.results.run(archive_jobs.game_file, id, format, _live(site, id)))


@router.get("/games/{id}/missed", responses=described(404))
async def missed(site: Here, id: GameId, language: Language) -> Any:
    """The best play that each player missed. Only while no game is on."""
    if site.appliance.view.in_game:
        raise HTTPException(403, Message("page_server.no_help"))
    return await site.aside(lambda: worded(missed_json(_stored(site, id).game), language))


def _stored(site: Site, id: int) -> StoredGame:
    with _found():
        return site.appliance.history.game(id, _live(site, id))


def _live(site: Site, id: int) -> Game | None:
    """Of its latest game the referee's own record is taken, which has every turn even if the disk has not."""
    return public_game(site.appliance.view) if id == site.appliance.game_id else None


@contextmanager
def _found() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise HTTPException(404, reason(error)) from None


def _in_pieces(document: Json) -> str:
    """Unlike `json.dumps`, this lets go of the GIL, which a long game would hold past a beep."""
    return "".join(json.JSONEncoder(separators=(",", ":")).iterencode(document))
