"""Distances between places, and how they all move when the camera or the cloth is nudged."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from scoring.record.layout import Place
from vision.arrays import Floats, Mask

Points = NDArray[np.complex128]  # x + yi, in pixels
NOWHERE = Place(-1e6, -1e6, 1, 1, 0)  # of a tile that was typed, and never seen

# In tile widths, from the tiles' own shape.
SAME_PLACE = 0.4  # between two centres; under half, so that no place is the same as two neighbours
OVERLAPPING = 0.75  # of a tile's width or height; two that lie flat are never nearer than 1
NEARBY = 1.5  # the next place in a row or on a rack, and no further
HAND_LENGTH = 7.0  # 19 cm; what comes in further from the picture's edge is an arm at work


@dataclass(frozen=True, slots=True)
class Shift:
    """A point moves to `turn * point + step`."""

    turn: complex = 1
    step: complex = 0

    def of(self, place: Place) -> Place:
        at, scale = self.turn * centre(place) + self.step, abs(self.turn)
        angle = place.angle + cmath.phase(self.turn)
        return Place(at.real, at.imag, place.width * scale, place.height * scale, angle)


def no_points() -> Points:
    return np.zeros(0, np.complex128)


def centre(place: Place) -> complex:
    return complex(place.x, place.y)


def centres(places: Sequence[Place]) -> Points:
    return np.array([centre(place) for place in places], np.complex128)


def distances(these: Sequence[Place], those: Sequence[Place]) -> Floats:
    """From each of `these` to each of `those`, in the widths of the former."""
    widths = np.array([place.width for place in these])
    return np.asarray(np.abs(centres(these)[:, None] - centres(those)) / widths[:, None])


def near(these: Sequence[Place], those: Sequence[Place], within: float) -> Mask:
    """Which of `these` have any of `those` within so many of their widths."""
    return np.asarray((distances(these, those) < within).any(axis=1))


def overlaps(these: Sequence[Place], those: Sequence[Place]) -> Mask:
    """At [i, j], whether a tile at the i-th of `these` would lie on one at the j-th of `those`."""
    width, height, angle = (
        np.array([(at.width, at.height, at.angle) for at in these]).reshape(-1, 3).T[..., None]
    )
    apart = (centres(those) - centres(these)[:, None]) * np.exp(-1j * angle)
    return np.asarray(
        (np.abs(apart.real) < OVERLAPPING * width) & (np.abs(apart.imag) < OVERLAPPING * height)
    )


def pairs_within(apart: Floats, within: float) -> dict[int, int]:
    """The one assignment: pairs rows with columns, the nearest first, and none twice."""
    rows, columns = np.nonzero(apart < within)
    order, pairs, taken = np.argsort(apart[rows, columns], kind="stable"), {}, set()
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return pairs


def pair_off(these: Sequence[Place], those: Sequence[Place], within: float = SAME_PLACE) -> dict[int, int]:
    """For each of `these` that has one, the index of the one of `those` at the same place."""
    return pairs_within(distances(these, those), within)


def slots(row: Sequence[Place], gap: float = 0) -> list[Place]:
    """Where one more tile would lie at each end of a row, beyond a gap of so many widths."""
    along, found = centre(row[-1]) - centre(row[0]), []
    for end, sign in ((row[0], -1), (row[-1], 1)):
        way = cmath.rect(end.width * (1 + gap), end.angle)
        step = sign * (way if (way * along.conjugate()).real >= 0 else -way)
        found.append(replace(end, x=end.x + step.real, y=end.y + step.imag))
    return found
