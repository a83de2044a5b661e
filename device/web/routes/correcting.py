"""Telling the referee what it got wrong."""

from fastapi import APIRouter
from pydantic import Field

from device.referee import intents
from device.web.failures import CHANGING
from device.web.site import Body, Here, MaybeASlip, SeatInPath
from scoring import Rules, Tile, parse_tile
from scoring.words.message import Message

router = APIRouter(prefix="/api", tags=["correcting"], responses=CHANGING)


class Count(Body):
    count: int
    entries: int | None = Field(
        None, description="`game.entries` as last seen, so that no later turn is lost"
    )


class Opened(Body):
    opened: bool


class Given(MaybeASlip):
    ids: tuple[int, ...]


class Face(Body):
    tile: str | None = Field(description="null says that no tile lies there", examples=["R5"])

    def parsed(self, rules: Rules) -> Tile | None:
        return None if self.tile is None else parse_tile(self.tile, rules)


class TrueFace(Face, MaybeASlip):
    pass


class Answer(Face):
    x: float = Field(description="With `y`, the centre of the doubt's place")
    y: float


class Undoing(Body):
    entries: int = Field(description="`game.entries` as last seen, so that two phones undo only one turn")


@router.post("/undo", status_code=204)
async def undo(site: Here, body: Undoing) -> None:
    """Takes back what the state's `undo` describes."""
    await site.ask(intents.Undo(body.entries))


@router.delete("/corrections/{number}", status_code=204)
async def retract(site: Here, number: int) -> None:
    """Takes back one of the state's `corrections`, and nothing else."""
    await site.ask(intents.Retract(number))


@router.post("/settle", status_code=204)
async def settle(site: Here, body: Answer) -> None:
    """Says what lies at a place that the referee is unsure of."""
    for doubt in site.appliance.view.doubts:
        if abs(complex(doubt.place.x - body.x, doubt.place.y - body.y)) < doubt.place.width / 4:
            await site.ask(intents.Settle(doubt.place, body.parsed(site.appliance.view.rules)))
            return
    raise intents.Refused(Message("page_server.settled"))


@router.put("/tiles/{id}", status_code=204)
async def correct_tile(site: Here, id: int, body: TrueFace) -> None:
    """Gives a tile its true face, in every turn that held it."""
    await site.ask(intents.CorrectTile(id, body.parsed(site.appliance.view.rules), body.confirmed))


@router.put("/seats/{seat}/count", status_code=204)
async def correct_count(site: Here, seat: SeatInPath, body: Count) -> None:
    """How many tiles the rack really holds."""
    await site.ask(intents.CorrectCount(seat, body.count, body.entries))


@router.put("/seats/{seat}/opened", status_code=204)
async def correct_opening(site: Here, seat: SeatInPath, body: Opened) -> None:
    await site.ask(intents.CorrectOpening(seat, body.opened))


@router.post("/seats/{seat}/played", status_code=204)
async def give_tiles(site: Here, seat: SeatInPath, body: Given) -> None:
    """These tiles of the table came from this seat's rack."""
    await site.ask(intents.GiveTiles(body.ids, seat, confirmed=body.confirmed))
