"""Where tiles may lie so that a person would group them as the player meant. Lengths are in tile widths."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring import Rules, Tile
from scoring.tiles import Row, Table
from scoring.turn.melds import is_legal_row
from vision.arrays import Floats

PARTED = 1.35  # a gap that nobody would read across
_LEVEL = 0.85  # tile heights; a tile further above or below than this is in another line
_PARALLEL = np.cos(np.radians(25))
_CROSSWISE_ROOM = 0.45


@dataclass(frozen=True, slots=True)
class Lying:
    """One physical tile. Points on the table are complex numbers."""

    tile: Tile | None  # None for a back
    copy: int
    at: complex
    angle: float
    layer: int = 0


@dataclass(frozen=True)
class Line:
    """A row as it lies."""

    pieces: tuple[Lying, ...]
    heading: float  # from its first tile towards its last
    aloof: bool = False  # no part of the game, so nobody would lay a meld in line with it

    @cached_property
    def row(self) -> Row:
        return tuple(piece.tile for piece in self.pieces if piece.tile is not None)

    @cached_property
    def points(self) -> Floats:
        return np.array([piece.at for piece in self.pieces])

    @cached_property
    def ways(self) -> Floats:
        return np.array([cmath.rect(1, piece.angle) for piece in self.pieces])

    @cached_property
    def middle(self) -> complex:
        return complex(self.points.mean())

    @cached_property
    def reach(self) -> float:
        return float(np.abs(self.points - self.middle).max())


def partitions(row: Row, rules: Rules) -> Iterator[Table]:
    """Every way to cut a line of tiles into melds, or pairs where the game has them."""
    if not row:
        yield ()
    for end in range(rules.shortest_row, len(row) + 1):
        if is_legal_row(row[:end], rules):
            yield from ((row[:end], *rest) for rest in partitions(row[end:], rules))


def _near(line: Line, others: Sequence[Line]) -> list[Line]:
    room = line.reach + 2 + PARTED
    return [other for other in others if abs(other.middle - line.middle) < room + other.reach]


def _offsets(line: Line, other: Line) -> tuple[Floats, Floats, Floats]:
    """Where each tile of the other lies from each of this line's, the reverse, and the turn between them."""
    apart = other.points[None] - line.points[:, None]
    return apart / line.ways[:, None], apart / other.ways[None], other.ways[None] / line.ways[:, None]


def overlap(line: Line, other: Line, aspect: float) -> bool:
    here, there, turn = _offsets(line, other)
    cos, sin = np.abs(turn.real), np.abs(turn.imag)
    room = np.where(cos < _PARALLEL, _CROSSWISE_ROOM, 0)
    across, down = (1 + cos + aspect * sin) / 2 + room, (aspect + aspect * cos + sin) / 2 + room
    inside = [(np.abs(offset.real) < across) & (np.abs(offset.imag) < down) for offset in (here, there)]
    return bool((inside[0] & inside[1]).any())


def _beside(line: Line, other: Line, aspect: float) -> bool:
    return any(
        ((np.abs(offset.real) < 1 + PARTED) & (np.abs(offset.imag) < _LEVEL * aspect)).any()
        for offset in _offsets(line, other)[:2]
    )


def _end_to_end(line: Line, other: Line) -> tuple[Row, Row] | None:
    """The two rows in the order in which the eye runs along them, if one goes on from the other."""
    here, _, turn = _offsets(line, other)
    mine, theirs = (int(at) for at in np.unravel_index(np.abs(here).argmin(), here.shape))
    ends = mine in (0, len(line.pieces) - 1) and theirs in (0, len(other.pieces) - 1)
    if not ends or abs(turn[mine, theirs].real) < _PARALLEL or abs(here[mine, theirs].real) < 1:
        return None
    return line.row[:: 1 if mine else -1], other.row[:: -1 if theirs else 1]


def _unmistakable(first: Row, second: Row, rules: Rules) -> bool:
    """Whether every legal reading of the two parts them where the player did."""
    cuts = (np.cumsum([len(meld) for meld in melds]) for melds in partitions(first + second, rules))
    return all(len(first) in ends for ends in cuts)


def neighbours(line: Line, others: Sequence[Line], aspect: float) -> list[Line]:
    """The rows that lie in line with this one, and near enough to be read as going on from it."""
    return [other for other in _near(line, others) if other is not line and _beside(line, other, aspect)]


def fits(line: Line, others: Sequence[Line], aspect: float, rules: Rules) -> bool:
    """A row may touch others above and below, and may run on into one other if the joint is plain."""
    if any(overlap(line, other, aspect) for other in _near(line, others)):
        return False
    match neighbours(line, others, aspect):
        case []:
            return True
        case [other] if not other.aloof and not neighbours(other, others, aspect):
            rows = _end_to_end(line, other)
            return rows is not None and _unmistakable(*rows, rules)
    return False
