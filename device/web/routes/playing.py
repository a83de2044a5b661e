"""Running a game. Each route is one of the referee's intents."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from device.referee import intents
from device.web.failures import CHANGING
from device.web.site import Body, Here, SeatInPath
from scoring.rules.settings import MOST_SEATS

SeatNumber = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Command = Literal[
    "pause", "resume", "look-again", "overrule", "not-me", "end-blocked", "lobby", "give-up", "new-match"
]
COMMANDS: Mapping[Command, intents.Intent] = {
    "pause": intents.Pause(),
    "resume": intents.Resume(),
    "look-again": intents.LookAgain(),
    "overrule": intents.Overrule(),
    "not-me": intents.NotMe(),
    "end-blocked": intents.EndBlocked(),
    "lobby": intents.ToLobby(),
    "give-up": intents.ToLobby(abandon=True),
    "new-match": intents.NewMatch(),
}

router = APIRouter(prefix="/api", tags=["playing"], responses=CHANGING)


class Seats(Body):
    seats: frozenset[SeatNumber]


class Joined(Body):
    joined: bool


class Starter(Body):
    seat: SeatNumber


class Press(Body):
    held: bool = Field(False, description="A long press")
    moment: str | None = Field(
        None, description="The state's, as last seen, so that a late or second copy of the press is refused"
    )


class Limit(Body):
    seconds: int | None = Field(description="null for no limit")


@router.put("/seats", status_code=204)
async def set_seats(site: Here, body: Seats) -> None:
    """Who plays the next game."""
    await site.ask(intents.SetSeats(body.seats))


@router.put("/seats/{seat}/joined", status_code=204)
async def join(site: Here, seat: SeatInPath, body: Joined) -> None:
    """Whether this seat plays the next game. The others stay as they are, whoever else is joining."""
    await site.ask(intents.Join(seat, body.joined))


@router.post("/start", status_code=204)
async def start(site: Here, body: Starter) -> None:
    """Starts a game, with this seat to play first."""
    await site.ask(intents.Start(body.seat))


@router.post("/commands/{command}", status_code=204)
async def command(site: Here, command: Command) -> None:
    await site.ask(COMMANDS[command])


@router.post("/seats/{seat}/press", status_code=204)
async def press(site: Here, seat: SeatInPath, body: Press | None = None) -> None:
    """That seat's button. It needs no body."""
    body = body or Press(held=False, moment=None)
    await site.ask(intents.PhoneButton(seat, body.held, body.moment))


@router.post("/seats/{seat}/leave", status_code=204)
async def leave(site: Here, seat: SeatInPath) -> None:
    """The player goes in mid-game, and the others play on."""
    await site.ask(intents.Leave(seat))


@router.put("/clock", status_code=204)
async def set_clock(site: Here, body: Limit) -> None:
    """The time for a turn, from now to the end of this game."""
    await site.ask(intents.SetClock(body.seconds))
