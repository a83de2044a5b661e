"""All that the search is told, as plain data. It is stored, and a restart tells it all again.

Times are seconds since the game began.
"""

from dataclasses import dataclass
from typing import get_args

from device.referee.following.habits import Habits
from scoring import Rules, Tile
from scoring.record.deal import Deal
from scoring.record.layout import Layout, Placed
from vision.verdict.assessment import Reach


@dataclass(frozen=True, slots=True)
class Pressed:
    """A button, or the clock in its place."""

    seat: int | None  # None for a shared button
    at: float
    firm: bool = False  # it is no slip: the seat was lit, or has pressed again at the flash
    by_clock: bool = False


@dataclass(frozen=True, slots=True)
class Sighted:
    """The table at a rest, and the arms since the last. With no `rows`, the camera was out."""

    at: float
    rows: tuple[int | tuple[Placed, ...], ...] | None  # a number stands for that row of the last sighting
    lone: tuple[Placed, ...] = ()  # the indicator, and the top of each pile
    reaches: tuple[Reach, ...] = ()
    revisions: tuple[tuple[int, Tile | None], ...] = ()  # by id, accepted tiles that had been misread
    sure: bool = True
    size: tuple[int, int] | None = None  # of the picture
    press: Pressed | None = None  # that this is the look for


@dataclass(frozen=True, slots=True)
class Called:
    """What the referee has told the player of the open turn."""

    seat: int
    accepted: bool = False
    foul: bool = False  # with neither, it was unsure
    owed: int = 1  # tiles to draw, if the turn lays none


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where the game stands by the record: at its start, and whenever a person has put that right.

    What a person has said outweighs all that was seen, so no turn before an anchor is revised.
    """

    at: float
    order: tuple[int, ...]  # the seats that play, in playing order
    rules: tuple[Rules, ...]  # of each of them
    seat: int | None  # to play; None while the tiles are being dealt
    turns: int
    table: Layout
    opened: frozenset[int]
    counts: tuple[int, ...]  # by seat
    pool: int
    deal: Deal
    has_camera: bool = True
    blind: bool = False  # the camera has missed the last turn
    over: bool = False
    out: int | None = None
    shown: tuple[int, ...] = ()  # seats whose racks are known
    typed: tuple[tuple[int, tuple[Tile, ...]], ...] = ()  # of those, what the camera has not read whole
    ignored: tuple[Placed, ...] = ()  # tiles in view that are neither the table's nor a rack still to be read
    afresh: bool = True  # the open turn starts again
    counted: bool = False  # a person has stated a count
    fact: int = 0  # the place in the record of the one that it follows from
    habits: Habits | None = None  # from the evening's earlier games


@dataclass(frozen=True, slots=True)
class Retracted:
    """The correction behind the last anchor was taken back, with nothing between."""


@dataclass(frozen=True, slots=True)
class Resumed:
    """Nobody took a turn in the time for which the game was paused."""

    at: float


Evidence = Sighted | Called | Anchor | Retracted | Resumed
KINDS: tuple[type[Evidence], ...] = get_args(Evidence)
