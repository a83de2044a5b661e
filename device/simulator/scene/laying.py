"""How people lay rows: where they put a new one, and how little they move when one changes."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from device.simulator.scene.spacing import PARTED, Line, Lying, fits, neighbours
from scoring import Rules, Tile
from scoring.tiles import Row, Table
from vision.synthetic.chance import Rng, pick

Lines = tuple[Line, ...]
_Spot = tuple[complex, float]

_TRIES = 150
_WIDEST_GAP = 0.45  # inside a row
_STYLES = (0.25, 0.15, 0.15, 0.15, 0.1)  # loose, staggered, curved, backwards, one tile upside down
_TURNED_OVER = (6, 9)  # alone upside down in a row, these could fool a person too


@dataclass(frozen=True, slots=True)
class Area:
    """Where tiles may lie."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, line: Line, margin: float) -> bool:
        xs, ys = line.points.real, line.points.imag
        across = self.left + margin <= xs.min() and xs.max() <= self.right - margin
        return bool(across and self.top + margin <= ys.min() and ys.max() <= self.bottom - margin)

    def nearest(self, at: complex) -> complex:
        return complex(min(max(at.real, self.left), self.right), min(max(at.imag, self.top), self.bottom))

    def anywhere(self, rng: Rng) -> complex:
        return complex(rng.uniform(self.left, self.right), rng.uniform(self.top, self.bottom))


class Layer:
    """`mess` runs from 0, for tight, straight and well-parted rows, to 1."""

    def __init__(self, rng: Rng, area: Area, aspect: float, mess: float, rules: Rules) -> None:
        self._rules = rules
        self._rng, self.area, self.aspect, self._mess = rng, area, aspect, mess

    def arrange(self, lines: Lines, table: Table, fixed: Lines = ()) -> Lines | None:
        """The table laid out from the present lines, around the fixed ones. None if there is no room."""
        free, placed = list(lines), {}
        for at, row in enumerate(table):
            if same := next((line for line in free if line.row == row), None):
                placed[at] = same
                free.remove(same)
        loose = [piece for line in free for piece in line.pieces]
        lying = [piece for line in (*placed.values(), *fixed) for piece in line.pieces]
        for at, row in enumerate(table):
            if at not in placed and (kept := self._in_place(row, free)):
                old, line = kept
                if self._fits(line, [*placed.values(), *fixed]):
                    placed[at] = line
                    free.remove(old)
        stayed = {piece for line in placed.values() for piece in line.pieces}
        lying += [piece for piece in loose if piece in stayed]
        for at, row in enumerate(table):
            if at not in placed:
                if not (found := self.somewhere(row, [*placed.values(), *fixed])):
                    return None
                placed[at] = found
        return with_copies([placed[at] for at in range(len(table))], lying, loose)

    def packed(self, table: Table, margin: float = 0.0) -> Lines:
        """All pushed together into lines, as people do when the table is full."""
        whole, lines = self.area, []
        area = Area(whole.left + margin, whole.top + margin, whole.right - margin, whole.bottom - margin)
        x, y = area.left + 0.6, area.top + self.aspect / 2
        for row in table:
            if x + len(row) * 1.03 > area.right:
                x, y = area.left + 0.6, y + self.aspect + 0.15
            spots = [(complex(x + 1.03 * at, y) + self._slip(0.006), 0.0) for at in range(len(row))]
            lines.append(_line(row, spots, 0.0))
            x += 1.03 * len(row) + PARTED + 0.05
        return with_copies(lines, [], [])

    def jostled(self, lines: Lines, fixed: Lines = ()) -> Lines:
        """One row is knocked or pushed a little, and nothing else changes."""
        if not lines:
            return lines
        at = int(self._rng.integers(len(lines)))
        old, others = lines[at], (*lines[:at], *lines[at + 1 :])
        shift, turn = self._slip(pick(self._rng, (0.08, 0.3, 1.0))), self._rng.normal(0, 0.04)
        spin = cmath.rect(1, turn)
        pieces = (
            replace(piece, at=old.middle + (piece.at - old.middle) * spin + shift, angle=piece.angle + turn)
            for piece in old.pieces
        )
        line = Line(tuple(pieces), old.heading + turn)
        return (*lines[:at], line, *lines[at + 1 :]) if self._fits(line, (*others, *fixed)) else lines

    def slid(self, piece: Lying, others: Sequence[Line]) -> Line | None:
        """One tile by itself, a little way from where it lay. None if there is no room."""
        for _ in range(_TRIES // 5):
            shift = cmath.rect(self._rng.uniform(1.6, 3.0), self._rng.uniform(0, cmath.tau))
            moved = replace(piece, at=piece.at + shift, angle=piece.angle + self._rng.normal(0, 0.3))
            line = Line((moved,), moved.angle, aloof=True)
            if self._fits(line, others) and not neighbours(line, others, self.aspect):
                return line
        return None

    def somewhere(self, row: Row, others: Sequence[Line]) -> Line | None:
        rng = self._rng
        for attempt in range(_TRIES):
            if attempt % 10 == 0:
                mess = self._mess * (attempt < _TRIES // 2)
                shape = self._shape(row, mess)
                snug = pick(rng, (self._after, self._beneath)) if self._often(0.45) and others else None
            if snug:
                start, heading = snug(pick(rng, others), len(row))
            else:
                start, heading = self.area.anywhere(rng), self._heading(mess, len(row))
            way = cmath.rect(1, heading)
            line = _line(row, [(start + at * way, angle + heading) for at, angle in shape], heading)
            if self._fits(line, others):
                return line
        return None

    def near(self, row: Row, spot: complex, heading: float, others: Sequence[Line]) -> Line | None:
        """As near to a spot as there is room, and in line with no other row."""
        for attempt in range(_TRIES):
            if attempt % 10 == 0:
                shape, turn = self._shape(row, self._mess / 2), heading + self._rng.normal(0, 0.08)
            way, middle = cmath.rect(1, turn), self.area.nearest(spot) + self._slip(0.5 + attempt / 25)
            spots = [(middle + (at - shape[-1][0] / 2) * way, angle + turn) for at, angle in shape]
            line = replace(_line(row, spots, turn), aloof=True)
            if self._fits(line, others) and not neighbours(line, others, self.aspect):
                return line
        return None

    def squeezed_in(self, tile: Tile, spot: complex, others: Sequence[Line]) -> Line:
        """On a crowded table: in the gap nearest to a spot or, if there is none, where it covers least."""
        area, taken = self.area, np.concatenate([line.points for line in others])
        xs, ys = np.arange(area.left + 0.6, area.right, 0.3), np.arange(area.top + 0.7, area.bottom, 0.3)
        grid = (xs[:, None] + 1j * ys).ravel()
        room = np.abs(grid[:, None] - taken).min(axis=1).clip(max=self.aspect + 0.3)
        at = complex(grid[np.argmax(room - np.abs(grid - spot) / 1000)])
        return replace(_line((tile,), [(at, 0.0)], 0.0), aloof=True)

    def _fits(self, line: Line, others: Sequence[Line]) -> bool:
        return self.area.holds(line, self.aspect / 2) and fits(line, others, self.aspect, self._rules)

    def _often(self, chance: float) -> bool:
        return self._rng.random() < chance * self._mess

    def _slip(self, spread: float) -> complex:
        return complex(*self._rng.normal(0, spread, 2))

    def _heading(self, mess: float, length: int) -> float:
        """People sit on all sides. A lone tile lies anyhow."""
        if self._rng.random() >= mess:
            return self._rng.normal(0, 0.02)
        if length == 1:
            return self._rng.uniform(0, cmath.tau)
        quarters = pick(self._rng, (0, 0, 0, 0, 0, 2, 2, 2, 1, 3))
        return quarters * cmath.pi / 2 + self._rng.normal(0, pick(self._rng, (0.04, 0.04, 0.2)))

    def _after(self, other: Line, _length: int) -> _Spot:
        last = other.pieces[-1]
        heading = other.heading + cmath.phase(cmath.rect(1, 2 * (last.angle - other.heading))) / 2
        gap = pick(self._rng, (0.04, 0.1, 0.4, 0.8)) + abs(self._rng.normal(0, 0.04))
        return last.at + complex(1 + gap, self._rng.normal(0, 0.1)) * cmath.rect(1, heading), heading

    def _beneath(self, other: Line, length: int) -> _Spot:
        down = (self.aspect + self._rng.uniform(0.03, 0.2)) * pick(self._rng, (1, -1))
        along = pick(self._rng, (0, self._rng.uniform(1 - length, len(other.pieces) - 1)))
        return other.pieces[0].at + complex(along, down) * cmath.rect(1, other.heading), other.heading

    def _shape(self, row: Row, mess: float) -> list[_Spot]:
        """A row that starts at the origin and runs to the right: loose, staggered, curved or backwards."""
        rng = self._rng
        loose, stagger, bend, backwards, flipped = (rng.random() < mess * share for share in _STYLES)
        curve = rng.uniform(-0.12, 0.12) * min(1, 5 / len(row)) * bend
        spots, at, heading = [], 0j, 0.0
        for _ in row:
            wobble = rng.normal(0, 0.035 if loose else 0.005)
            aside = 1j * (rng.uniform(-0.22, 0.22) if stagger else rng.normal(0, 0.012))
            spots.append((at + aside * cmath.rect(1, heading), heading + wobble + cmath.pi * backwards))
            gap = rng.uniform(0.1, _WIDEST_GAP) if loose else 0.015 + abs(rng.normal(0, 0.025))
            at += cmath.rect(1 + max(gap, abs(curve) * self.aspect / 2), heading + curve / 2)
            heading += curve
        odd = int(rng.integers(len(row)))
        if flipped and not any(tile.number in _TURNED_OVER for tile in row):
            spots[odd] = (spots[odd][0], spots[odd][1] + cmath.pi)
        return spots

    def _in_place(self, row: Row, free: Sequence[Line]) -> tuple[Line, Line] | None:
        """The old line that has most of this row, and that line with only the other tiles changed."""
        matches = [
            (sum(tile == there for tile, there in _aligned(row, old.row, shift)), -index, shift)
            for index, old in enumerate(free)
            for shift in range(1 - len(row), len(old.row))
        ]
        alike, index, shift = max(matches, default=(0, 0, 0))
        if alike < 2:
            return None
        old = free[-index]
        pieces, pitch = [], 1.05 + (self._rng.uniform(0, 0.35) if self._often(0.25) else 0.01)
        for at, tile in enumerate(row, shift):
            nearest = min(max(at, 0), len(old.pieces) - 1)
            piece = old.pieces[nearest]
            if at != nearest or piece.tile != tile:
                piece = self._next_to(old, piece, (at - nearest) * pitch, tile)
            pieces.append(piece)
        return old, Line(tuple(pieces), old.heading)

    def _next_to(self, line: Line, end: Lying, along: float, tile: Tile) -> Lying:
        facing = cmath.rect(1, end.angle)
        onward = facing if (facing / cmath.rect(1, line.heading)).real > 0 else -facing
        usual = (line.ways.sum() / facing).real >= 0
        at = end.at + onward * along + self._slip(0.01)
        return Lying(tile, -1, at, end.angle + self._rng.normal(0, 0.012) + cmath.pi * (not usual))


def _aligned(row: Row, old: Row, shift: int) -> Iterator[tuple[Tile, Tile]]:
    return zip(row[max(-shift, 0) :], old[max(shift, 0) :], strict=False)


def _line(row: Row, spots: Sequence[_Spot], heading: float) -> Line:
    return Line(tuple(Lying(tile, -1, *spot) for tile, spot in zip(row, spots, strict=True)), heading)


def with_copies(lines: Sequence[Line], lying: Sequence[Lying], lifted: Sequence[Lying]) -> Lines:
    """Says which copy each newly put tile is: one that was lifted from the table, or else one from a rack."""
    used = {(piece.tile, piece.copy) for piece in lying}

    def named(piece: Lying) -> Lying:
        if piece.copy >= 0:
            return piece
        moved = (old.copy for old in lifted if old.tile == piece.tile)
        copy = next(n for source in (moved, count()) for n in source if (piece.tile, n) not in used)
        used.add((piece.tile, copy))
        return replace(piece, copy=copy)

    return tuple(
        line
        if all(piece.copy >= 0 for piece in line.pieces)
        else replace(line, pieces=tuple(map(named, line.pieces)))
        for line in lines
    )
