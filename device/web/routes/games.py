"""The games that were played, for anyone on the network to see."""

import json
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from device.storage.club.export import StoredGame
from device.web.documents import Json, entry_json, game_json
from device.web.failures import described
from device.web.language import Language, worded
from device.web.missed import missed_json
from device.web.secrecy import public_game
from device.web.site import LARGEST_ID, GameId, Here, Site, download
from scoring import InputError
from scoring.record.game import Game
from scoring.words.message import Message, reason

router = APIRouter(prefix="/api", tags=["games"])


@router.get("/games")
def games(
    site: Here,
    language: Language,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    offset: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> Any:
    """The games played, newest first."""
    history = site.appliance.history
    entries = [entry_json(entry) for entry in history.games(limit, offset)]
    return worded({"count": history.count(), "games": entries}, language)


@router.get("/games/{id}", responses=described(404))
async def game(site: Here, id: GameId, language: Language) -> Response:
    """One game, turn by turn."""
    document = await site.in_archive(lambda: _in_pieces(worded(game_json(_stored(site, id)), language)))
    return Response(document, media_type="application/json")


@router.get("/games/{id}/export", responses=described(404), response_class=Response)
async def export(site: Here, id: GameId, format: Literal["json", "csv", "zip"] = "json") -> Response:
    """One game as a file. The ZIP has its pictures too."""
    await site.in_archive(lambda: _stored(site, id))
    return download(
        await site.in_archive(lambda: site.appliance.history.export(id, format, live=_live(site, id)))
    )


@router.get("/games/{id}/missed", responses=described(404))
async def missed(site: Here, id: GameId, language: Language) -> Any:
    """The best play that each player missed. Only while no game is on."""
    if site.appliance.view.in_game:
        raise HTTPException(403, Message("page_server.no_help"))
    return await site.in_archive(lambda: worded(missed_json(_stored(site, id).game), language))


def _live(site: Site, id: int) -> Game | None:
    """The referee's own record of its latest game, which has every turn even if the disk has not."""
    return public_game(site.appliance.view) if id == site.appliance.game_id else None


def _stored(site: Site, id: int) -> StoredGame:
    try:
        stored = site.appliance.history.game(id)
    except InputError as error:
        raise HTTPException(404, reason(error)) from None
    return replace(stored, game=_live(site, id) or stored.game)


def _in_pieces(document: Json) -> str:
    """Unlike `json.dumps`, this lets go of the GIL, which a long game would hold past a beep."""
    return "".join(json.JSONEncoder(separators=(",", ":")).iterencode(document))
