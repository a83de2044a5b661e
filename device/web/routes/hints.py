"""Hints for a child. A rack comes in and steps go back to that phone; only that a hint was taken is kept."""

import asyncio
from itertools import chain
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from device.referee.intents import Refused, TakeHint
from device.referee.presenting.view import Phase, View
from device.web.documents import faces_json
from device.web.failures import CHANGING
from device.web.language import Language, worded
from device.web.missed import walk_json
from device.web.site import Body, Here, SeatInPath, file_body
from scoring import InputError, Rules, parse_table
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.solver.hints import hint
from scoring.tiles import Table
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message

router = APIRouter(prefix="/api/seats/{seat}", tags=["hints"], responses=CHANGING)


class Rack(Body):
    tiles: str = Field(
        description="In a game with a discard, with the tile just taken", examples=["R5 K12 J"]
    )
    table: str = Field("", description="With no camera: the melds on the table, if they are to be used")
    opened: bool | None = Field(None, description="Left out, as the referee knows it")


@router.post("/hint")
async def give_hint(site: Here, seat: SeatInPath, body: Rack, language: Language) -> Any:
    """For a player who is allowed hints: one tile to lay, and the steps."""
    view = site.appliance.view
    game = _game_of_a_child(view, seat)
    rules, opened = game.rules_for(seat), seat in game.opened if body.opened is None else body.opened
    rack, typed = tuple(chain(*parse_table(body.tiles, rules))), parse_table(body.table, rules)
    if not rack:
        raise InputError(Message("page_hint.no_rack"))
    for row in typed:
        if not is_legal_row(row, rules):
            raise InputError(why_no_meld(row, rules))
    table, pairs = typed or _table(view, rules), seat in game.deal.pairs
    steps = await site.aside(lambda: hint(table, rack, rules, opened=opened, pairs=pairs))
    await site.ask(TakeHint(seat))
    blind = opened and not (typed or rules.shows_hand) and (not view.has_camera or game.out_of_sight)
    first = next((tile for step in steps for tile in step.from_rack if not rules.is_wild(tile)), None)
    first = first or next((tile for step in steps for tile in step.from_rack), None)
    message = Message("page_hint.play" if steps else "page_hint.none_in_rack" if blind else "page_hint.none")
    return worded({"message": message, "tile": first and str(first), "steps": walk_json(steps)}, language)


@router.post("/hint-photo", openapi_extra=file_body("image/*"))
async def read_photo(site: Here, seat: SeatInPath, request: Request, language: Language) -> Any:
    """Reads a photo of that player's rack, and keeps nothing of it."""
    rules, content = _game_of_a_child(site.appliance.view, seat).rules, await request.body()
    _, found = await asyncio.to_thread(site.appliance.rack_photos.read, None, content, rules)
    doubts = [*dict.fromkeys(doubt.message for doubt in found.doubts)]
    return worded({"tiles": faces_json(placed.tile for placed in found.rack), "doubts": doubts}, language)


def _table(view: View, rules: Rules) -> Table:
    """As it lies, if all is in melds, since the last player may not have pressed. Else as last accepted."""
    lying = faces(view.live or ())
    return lying if lying and all(is_legal_row(row, rules) for row in lying) else faces(view.table)


def _game_of_a_child(view: View, seat: int) -> Game:
    person = view.seats[seat].person if seat < len(view.seats) else None
    if person is None or not person.hints:
        raise HTTPException(403, Message("page_hint.not_allowed"))
    if view.game is None or view.phase is not Phase.TURN or seat not in view.game.playing:
        raise Refused(Message("page_hint.not_now", name=person.name))
    return view.game
