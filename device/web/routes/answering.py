"""Giving a score sheet what it needs, for the game on the table or for an earlier one that waits."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from device.referee import intents
from device.web.failures import CHANGING
from device.web.language import Language, worded
from device.web.site import LARGEST_ID, Body, Here, MaybeASlip, SeatInPath, file_body
from scoring import InputError, Rules, parse_tile, parse_tiles
from scoring.record.game import Game
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["the end of a game"], responses=CHANGING)


class Rack(MaybeASlip):
    tiles: str | None = Field(
        None, description='"" for the winner, or a rack that does not count', examples=["R5 K12 J"]
    )
    total: int | None = Field(None, description="The rack's points, in place of its tiles")
    count: int | None = Field(None, description="How many tiles make up the total")
    opened: bool | None = None
    pairs: bool | None = Field(None, description="Whether the player opened with pairs")
    laid: int | None = Field(None, description="The points that the player laid")
    penalty: int | None = Field(None, description="All the player's penalty points in this game")
    photo: str | None = Field(None, description="As `rack-photo` gave it, to keep the photo with the rack")
    entries: int | None = Field(
        None, ge=0, description="The game's `entries` as last seen, so that no other phone's rack is lost"
    )


class Finish(Body):
    discard: str | None = Field(None, description="The last one", examples=["R5"])
    wild: bool | None = Field(None, description="Whether the last discard was wild, in place of its face")
    pairs: bool | None = None
    at_once: bool | None = None
    foot: bool | None = None


class Indicator(Body):
    tile: str = Field(examples=["R4"])
    in_view: bool = Field(
        True, description="false if it lies out of view, and the camera took a discard for it"
    )


class Asked:
    """The game that a request is about, and what the referee knows it by."""

    def __init__(
        self,
        site: Here,
        game: Annotated[
            int | None, Query(ge=0, le=LARGEST_ID, description="The id of one of the state's `waiting`")
        ] = None,
    ) -> None:
        appliance, view = site.appliance, site.appliance.view
        self.key = None if game in (None, appliance.game_id) else appliance.key_of(game or 0)
        waiting = (one.game for one in view.waiting if one.key == self.key)
        self.game: Game | None = view.game if self.key is None else next(waiting, None)
        if self.key is not None and self.game is None:
            raise intents.Refused(Message("answer.not_waiting"))

    @property
    def rules(self) -> Rules | None:
        return self.game.rules if self.game else None


About = Annotated[Asked, Depends()]


@router.put("/seats/{seat}/rack", status_code=204)
async def type_rack(site: Here, seat: SeatInPath, about: About, body: Rack) -> None:
    """What a player was left with, as tiles or a total, and their facts. What is left out stays."""
    facts = body.model_dump(include={"count", "opened", "pairs", "laid", "penalty"}, exclude_none=True)
    if (body.tiles and body.total is not None) or (body.tiles is None and body.total is None and not facts):
        raise InputError(Message("page_server.tiles_or_total"))
    tiles = parse_tiles(body.tiles or "", about.rules)
    picture = site.appliance.rack_photos.picture(seat, body.photo) if body.photo else None
    await site.ask(
        intents.TypeRack(
            seat, tiles, body.total, picture, body.confirmed, **facts, entries=body.entries, game=about.key
        )
    )


@router.post("/seats/{seat}/rack-photo", openapi_extra=file_body("image/*"))
async def read_rack_photo(
    site: Here, seat: SeatInPath, about: About, request: Request, language: Language
) -> Any:
    """Reads a photo of a rack. Nothing counts, and nobody else sees the photo, until the rack is given."""
    game, content = about.game, await request.body()
    if not game or seat not in game.seats or not (game.ended or seat in game.left):
        raise intents.Refused(Message("page_server.photo_too_early"))
    name, found = await asyncio.to_thread(site.appliance.rack_photos.read, seat, content, game.rules)
    doubts = list(dict.fromkeys(doubt.message for doubt in found.doubts))
    return worded(
        {"photo": name, "tiles": [str(placed.tile) for placed in found.rack], "doubts": doubts}, language
    )


@router.put("/finish", status_code=204)
async def set_finish(site: Here, about: About, body: Finish) -> None:
    """How the winner went out. What is left out is as the camera saw it, or else false."""
    discard = None if body.discard is None else parse_tile(body.discard, about.rules)
    await site.ask(intents.SetFinish(discard, body.wild, body.pairs, body.at_once, body.foot, about.key))


@router.put("/indicator", status_code=204)
async def set_indicator(site: Here, about: About, body: Indicator) -> None:
    """The true face of the indicator, or of the trump."""
    await site.ask(intents.SetIndicator(parse_tile(body.tile), body.in_view, about.key))
