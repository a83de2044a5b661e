"""What reaches the referee besides intents, and what it asks to have done."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from device.hardware.panel.signal import Signal
from device.referee.following.evidence import Evidence
from device.referee.intents import Intent
from device.referee.presenting.view import Topic
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Picture
from scoring.record.game import Game
from vision.verdict.assessment import Assessment, Reach, Rest, TurnQuestion


@dataclass(frozen=True, slots=True)
class Edge:
    """A button went down or came up."""

    button: int | None  # a seat, or None for the referee's
    down: bool


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True, slots=True)
class Seen:
    id: int
    assessment: Assessment
    picture: Picture | None = None
    reaches: tuple[Reach, ...] = ()  # those that no `Rested` has reported


@dataclass(frozen=True, slots=True)
class Rested:
    """The table has come to rest, with nobody asking."""

    rest: Rest


@dataclass(frozen=True, slots=True)
class NotSeen:
    id: int
    why: str
    busy: bool = False  # the camera works, but the table would not settle


@dataclass(frozen=True, slots=True)
class Saved:
    """Answers the save with this id and all before it."""

    id: int
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """A part of the appliance is in trouble or, with no message, is well again."""

    about: Topic
    message: str | None


Event = Intent | Edge | Tick | Seen | Rested | NotSeen | Saved | Report
Post = Callable[[Event], None]  # how a worker reaches the referee, from any thread
Cause = Literal["start", "press", "again"]  # of a look; "again" is a second one at the same move


@dataclass(frozen=True, slots=True)
class Look:
    id: int
    question: TurnQuestion
    since: float  # the frame must be taken after this
    cause: Cause


@dataclass(frozen=True, slots=True)
class Save:
    """It carries the whole game, so that one save makes up for any that failed before it."""

    id: int
    key: int  # the same for every save of one game; 0 or less for the games restored at start-up
    game: Game
    bookmark: Bookmark
    evidence: tuple[Evidence, ...] = ()  # of the game on the table


@dataclass(frozen=True, slots=True)
class SaveSeats:
    """Who has joined, for the lobby after a restart. Nothing waits for it."""

    joined: frozenset[int]
    match_closed: bool = False  # and no game is held, whose bookmark would say so


@dataclass(frozen=True, slots=True)
class Play:
    signal: Signal


@dataclass(frozen=True, slots=True)
class PowerOff:
    pass


Effect = Look | Save | SaveSeats | Play | PowerOff
