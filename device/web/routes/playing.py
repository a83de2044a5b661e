"""Running and correcting a game. Each route is one of the referee's intents."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Path
from pydantic import Field

from device.referee import intents
from device.web.failures import CHANGING
from device.web.site import Body, Here
from scoring import Tile, parse_tile, parse_tiles
from scoring.rules.settings import MOST_SEATS
from scoring.words.message import Message

SeatInPath = Annotated[int, Path(ge=0, lt=MOST_SEATS)]
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Command = Literal["pause", "resume", "look-again", "overrule", "end-blocked", "lobby", "give-up", "new-match"]
COMMANDS: Mapping[Command, intents.Intent] = {
    "pause": intents.Pause(),
    "resume": intents.Resume(),
    "look-again": intents.LookAgain(),
    "overrule": intents.Overrule(),
    "end-blocked": intents.EndBlocked(),
    "lobby": intents.ToLobby(),
    "give-up": intents.ToLobby(abandon=True),
    "new-match": intents.NewMatch(),
}

router = APIRouter(prefix="/api", tags=["playing"], responses=CHANGING)


class Seats(Body):
    seats: frozenset[SeatNumber]


class Starter(Body):
    seat: SeatNumber


class Name(Body):
    name: str


class Count(Body):
    count: int


class Rack(Body):
    tiles: str = Field(examples=["R5 K12 J"])


class Given(Body):
    ids: tuple[int, ...]


class Face(Body):
    tile: str | None = Field(description="null says that no tile lies there", examples=["R5"])

    def parsed(self) -> Tile | None:
        return None if self.tile is None else parse_tile(self.tile)


class Answer(Face):
    x: float = Field(description="With `y`, the centre of the doubt's place")
    y: float


class Undoing(Body):
    entries: int = Field(description="`game.entries` as last seen, so that two phones undo only one turn")


@router.put("/seats", status_code=204)
async def set_seats(site: Here, body: Seats) -> None:
    """Who plays the next game."""
    await site.ask(intents.SetSeats(body.seats))


@router.post("/start", status_code=204)
async def start(site: Here, body: Starter) -> None:
    """Starts a game, with this seat to play first."""
    await site.ask(intents.Start(body.seat))


@router.post("/commands/{command}", status_code=204)
async def command(site: Here, command: Command) -> None:
    await site.ask(COMMANDS[command])


@router.post("/undo", status_code=204)
async def undo(site: Here, body: Undoing) -> None:
    """Takes back the last turn, ending or rack."""
    await site.ask(intents.Undo(body.entries))


@router.post("/settle", status_code=204)
async def settle(site: Here, body: Answer) -> None:
    """Says what lies at a place that the referee is unsure of."""
    for doubt in site.appliance.view.doubts:
        if abs(complex(doubt.place.x - body.x, doubt.place.y - body.y)) < doubt.place.width / 4:
            await site.ask(intents.Settle(doubt.place, body.parsed()))
            return
    raise intents.Refused(Message("page_server.settled"))


@router.put("/tiles/{id}", status_code=204)
async def correct_tile(site: Here, id: int, body: Face) -> None:
    """Gives a tile its true face, in every turn that held it."""
    await site.ask(intents.CorrectTile(id, body.parsed()))


@router.put("/seats/{seat}/name", status_code=204)
async def rename(site: Here, seat: SeatInPath, body: Name) -> None:
    await site.ask(intents.Rename(seat, body.name))


@router.put("/seats/{seat}/count", status_code=204)
async def correct_count(site: Here, seat: SeatInPath, body: Count) -> None:
    """How many tiles the rack really holds."""
    await site.ask(intents.CorrectCount(seat, body.count))


@router.put("/seats/{seat}/rack", status_code=204)
async def type_rack(site: Here, seat: SeatInPath, body: Rack) -> None:
    """The tiles that a loser ended with."""
    await site.ask(intents.TypeRack(seat, parse_tiles(body.tiles)))


@router.post("/seats/{seat}/played", status_code=204)
async def give_tiles(site: Here, seat: SeatInPath, body: Given) -> None:
    """After a forgotten press: these tiles of the table came from this seat's rack."""
    await site.ask(intents.GiveTiles(body.ids, seat))
