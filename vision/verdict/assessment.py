"""What the referee asks about the table, and the answers that it gets."""

import math
from dataclasses import dataclass

from scoring import Rules, Tile, Verdict
from scoring.record.layout import Layout, Place, Placed


@dataclass(frozen=True, slots=True)
class Settled:
    """A person's word on what lies at a place. `None` means that no tile does."""

    place: Place
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class TurnQuestion:
    """What did this player do to the last accepted table?"""

    table: Layout
    rules: Rules
    opened: bool
    next_id: int  # new tiles get ids from here up
    settled: tuple[Settled, ...] = ()
    ignored: tuple[Placed, ...] = ()  # no part of the game for as long as they lie unmoved
    turn: int = 0  # changes with each turn that is accepted or undone, even if the table does not
    pairs: bool = False  # the player opened with pairs


@dataclass(frozen=True, slots=True)
class Doubt:
    """A place that the verdict hangs on, and what might lie there, likeliest first."""

    place: Place
    choices: tuple[Tile | None, ...]
    message: str


@dataclass(frozen=True, slots=True)
class Revision:
    """An accepted tile was misread or, with `None`, was never there."""

    id: int
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class Assessment:
    """The likeliest table, and the verdict on it once the last table has had its `revisions`.

    An invalid row of the last table, which only an overrule or a correction leaves there, is no foul
    while it stays unchanged. A foul's `row` counts rows of `table`.
    """

    table: Layout
    verdict: Verdict
    doubts: tuple[Doubt, ...] = ()
    revisions: tuple[Revision, ...] = ()
    hints: tuple[str, ...] = ()
    missing: tuple[Placed, ...] = ()  # tiles of the last table that are gone, where they lay
    obstructed: bool = False  # something new hides part of the table, so waiting may help
    lone: tuple[Placed, ...] = ()  # in a game with discards: the indicator, and the top of each pile
    size: tuple[int, int] | None = None  # the picture's width and height
    flawed: bool = False  # the picture told nothing, and the table is taken to be as it was

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True, slots=True)
class RackAssessment:
    """What a photo of a rack shows."""

    rack: tuple[Placed, ...]
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm came over the table and left again. Two arms at once are two reaches."""

    began: float  # seconds on the clock
    ended: float
    entry: tuple[float, float]  # where it crossed the picture's edge, in fractions of the width and height
    heading: float | None = None  # where it pointed: radians, clockwise in the picture from its x axis
    places: tuple[Place, ...] = ()  # where its hand went, each about as large as the hand
    at_pool: bool = False  # it went to face-down tiles
    left: tuple[Tile, ...] | None = None  # the faces in view once it had gone, if no rest came between
    depth: float = math.inf  # tile widths that it came in from its edge; a hand alone is under 7


@dataclass(frozen=True, slots=True)
class Rest:
    """The table has come to rest after something moved, whether or not any tile has changed."""

    at: float  # seconds on the clock
    assessment: Assessment  # the answer to the question in force
    reaches: tuple[Reach, ...] = ()  # since the last rest
