"""What can happen in a game. A fact is never changed or judged again: a later fact mends or undoes it."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.record.layout import Layout, Placed
from scoring.rules.editions import Rules
from scoring.tiles import Tile
from scoring.turn.verdict import Foul


@dataclass(frozen=True, slots=True)
class Player:
    seat: int  # from 0, clockwise round the table
    name: str


@dataclass(frozen=True, slots=True)
class Picture:
    """The picture of a press. It covers the whole frame, whose size in pixels is what places refer to."""

    name: str
    width: int
    height: int


class TurnOutcome(StrEnum):
    PLAYED = "played"
    DREW = "drew"
    UNSEEN = "unseen"  # the camera was out
    CAUGHT_UP = "caught_up"  # the first look since: nobody knows whose the new tiles are


class Ending(StrEnum):
    COUNTED_OUT = "counted_out"  # the referee's count of a rack reached zero
    CALLED_OUT = "called_out"  # a player said "I am out"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Started:
    players: tuple[Player, ...]  # in seat order
    first: int
    rules: Rules
    continues_match: bool = False


@dataclass(frozen=True, slots=True)
class LeftOver:
    """Tiles that lay on the table before the first turn, and are no part of the game."""

    tiles: tuple[Placed, ...]


@dataclass(frozen=True, slots=True)
class Fouled:
    seat: int
    fouls: tuple[Foul, ...]
    table: Layout  # as it lay; it is not accepted
    missing: tuple[Placed, ...] = ()
    timed_out: bool = False
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Queried:
    """A press that settled nothing. It is kept for its picture, and counts for nothing."""

    seat: int
    reasons: tuple[str, ...]
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Pardoned:
    """The fouls of the turn in progress rested on a misreading, and cost nothing."""


@dataclass(frozen=True, slots=True)
class TileCorrected:
    """In every turn that held it, this tile has another face or, with `None`, was never there."""

    id: int
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: int
    outcome: TurnOutcome
    table: Layout
    drawn: int = 0
    seconds: float = 0.0  # charged to the player's clock
    timed_out: bool = False
    overruled: bool = False
    revisions: tuple[TileCorrected, ...] = ()  # what this look showed about earlier turns
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class Ended:
    how: Ending
    out: int | None = None


@dataclass(frozen=True, slots=True)
class RackShown:
    """A seat's rack at the end. A later one for the same seat replaces it."""

    seat: int
    tiles: tuple[Tile, ...] | None  # None: it could not be read, and waits to be typed
    in_view: tuple[Placed, ...] | None = None  # all that the camera then saw; None for a typed rack
    picture: Picture | None = None


@dataclass(frozen=True, slots=True)
class CountCorrected:
    """A change rather than a count, so that it still holds when a turn before it is undone."""

    seat: int
    change: int


@dataclass(frozen=True, slots=True)
class TilesGiven:
    """These tiles came from this seat's rack, whoever pressed."""

    ids: tuple[int, ...]
    seat: int


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the last turn, ending or rack that still stands. Corrections stay."""


@dataclass(frozen=True, slots=True)
class Abandoned:
    """The players gave the game up. It has no scores."""


Fact = (
    Started
    | LeftOver
    | Fouled
    | Queried
    | Pardoned
    | TurnEnded
    | Ended
    | RackShown
    | TileCorrected
    | CountCorrected
    | TilesGiven
    | Renamed
    | Undone
    | Abandoned
)


def picture_of(fact: Fact) -> Picture | None:
    return fact.picture if isinstance(fact, Fouled | Queried | TurnEnded | RackShown) else None
