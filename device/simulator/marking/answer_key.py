"""What really happened at the table, as plain data. Times are seconds on the film. Mappings are by seat."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from scoring import FoulKind, Tile
from scoring.tiles import Row


class Fate(StrEnum):
    """What became of a foul."""

    MENDED = "mended"  # by its player, before anyone else moved; they may have pressed for it first
    PUT_BACK = "put back"  # unpressed, and noticed after the next player's turn; its player then drew
    LEFT = "left"  # unpressed, and never noticed


@dataclass(frozen=True, slots=True)
class TrueFoul:
    slip: str
    kinds: frozenset[FoulKind]
    fate: Fate


@dataclass(frozen=True, slots=True)
class TrueTurn:
    seat: int
    tiles: Row = ()  # laid
    drawn: int = 0
    pressed: bool = True
    timed_out: bool = False
    discard: Tile | None = None
    penalty: int = 0  # points
    # The rest is known only of an evening that was written beforehand.
    began: float = 0.0
    ended: float = 0.0  # when the hand let go of its last tile
    foul: TrueFoul | None = None
    foul_pressed: bool = False


@dataclass(frozen=True, slots=True)
class TrueGame:
    turns: tuple[TrueTurn, ...]
    out: int | None  # None if it was blocked
    racks: Mapping[int, Row]  # at the end
    shown: Mapping[int, float]  # when each rack that was turned up lay there whole
    withheld: frozenset[int]  # whose racks count, and were swept away unseen
    scores: Mapping[int, int]
    dealt: float
    swept: float  # when the sweep began
    indicator: Tile | None = None
