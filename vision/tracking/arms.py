"""Arms in the foreground of a glance. Each is found as the longest straight run in from the picture's edge.

So arms that cross are told apart, and one that passes a head or a resting hand keeps its own direction.
Points are complex numbers, x + yi, and all sizes are in pixels of the glance.
"""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.pyramid import Image
from vision.table.places import Points
from vision.tracking.background import depths, widened

# Shares of the picture, from the sizes of a hand and an arm over a table 30 to 60 tiles wide.
_LEAST_AREA, _MOST_AREA = 0.003, 0.3  # more than this is a change of light
_JOINED_GAP = 0.04  # of the width; where skin is as grey as the table, an arm falls into pieces
_IDLE_WORTH = 0.25  # chosen: an arm's part in an idle place only settles which way it came in
_DIRECTIONS = np.exp(2j * np.pi * np.arange(96) / 96)


@dataclass(frozen=True, slots=True)
class Pose:
    entry: complex  # where the arm meets the picture's edge
    heading: float
    tip: complex
    breadth: float  # along most of its length
    depth: float  # of the tip, straight in from that edge

    @property
    def length(self) -> float:
        return abs(self.tip - self.entry)

    def hand(self, scale: float) -> Place:
        """A hand is about twice as long as the arm is broad."""
        at = (self.tip - cmath.rect(min(self.breadth * 3 / 4, self.length), self.heading)) * scale
        return Place(at.real, at.imag, 2 * self.breadth * scale, 2 * self.breadth * scale, self.heading)


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """Or whatever else reaches in from the edge: a hand alone, a head, a shadow."""

    poses: list[Pose]  # two if it lies right across the picture, and may point either way
    mask: Mask
    head: bool  # it is round, and broader than a hand is long


def find_arms(faint: Mask, plain: Mask, idle: Mask, hand: float) -> list[Arm]:
    """An arm differs plainly somewhere, and faintly all over. It may come in across what is `idle`.

    `hand` is a hand's length.
    """
    least, plain = _LEAST_AREA * faint.size, plain & ~idle
    if np.count_nonzero(plain) < least:
        return []
    gap = np.ones((round(_JOINED_GAP * faint.shape[1]) | 1,) * 2, np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(faint.view(np.uint8), cv2.MORPH_CLOSE, gap)
    )
    large = np.bincount(labels[plain], minlength=count) > least
    sized = np.flatnonzero(large & (stats[:, cv2.CC_STAT_AREA] < _MOST_AREA * faint.size))
    blobs = (labels == label for label in sized if label)
    return [arm for blob in blobs for arm in _arms_in(blob, idle, gap, hand)]


def _arms_in(blob: Mask, idle: Mask, gap: Image, hand: float) -> Iterator[Arm]:
    """Each pixel of the blob goes to the nearest axis."""
    passable = cv2.morphologyEx((blob | idle).view(np.uint8), cv2.MORPH_CLOSE, gap).view(bool)
    radii = cv2.distanceTransform(np.pad(blob, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    if not (axes := list(_axes(blob & ~idle, passable, radii, hand))):
        return
    rows, columns = np.nonzero(blob & ~idle)
    points = columns + 1j * rows
    nearest = np.argmin([np.abs(points[:, None] - axis).min(axis=1) for axis in axes], axis=0)
    edge = depths(blob.shape)
    thick = widened(radii > hand / 2, hand / 2)
    for number, axis in enumerate(axes):
        mask, own, along = np.zeros_like(blob), nearest == number, _at(radii, axis)
        mask[rows[own], columns[own]] = True
        across = _at(edge, axis)[-1] <= 2 and len(axis) > 2 * along.max()
        ends = sorted(axis[[0, -1] if across else [0]], key=lambda end: bool(_at(idle, end)))
        if own.any():
            breadth = 2 * float(np.median(along[along > 0]))
            head = bool(thick[mask].mean() > 0.5 and edge[mask].max() < 3 * radii.max())
            yield Arm([_pose(points[own], end, breadth, blob.shape) for end in ends], mask, head)


def _pose(points: Points, end: complex, breadth: float, shape: tuple[int, ...]) -> Pose:
    """The tip is what lies furthest from the entry, so the arm may be bent."""
    bottom, right = shape[0] - 1, shape[1] - 1
    entry = complex(min(max(end.real, 0), right), min(max(end.imag, 0), bottom))
    offsets, apart = points - entry, np.abs(points - entry)
    tip = complex(points[apart >= apart.max() - breadth / 2].mean())
    at_a_side = min(entry.real, right - entry.real) < min(entry.imag, bottom - entry.imag)
    depth = float(np.abs(offsets.real if at_a_side else offsets.imag).max())
    return Pose(entry, cmath.phase(offsets.mean()), tip, breadth, depth)


def _axes(left: Mask, passable: Mask, radii: Image, hand: float) -> Iterator[Points]:
    """The ray that runs through most of what is `left`, and along its middle; then the next, of the rest."""
    rows, columns = np.nonzero(passable & (depths(left.shape) == 0))
    starts = (columns + 1j * rows)[(columns + rows) % 2 == 0]
    steps = _DIRECTIONS[:, None] * np.arange(0, np.hypot(*left.shape), 2)
    rays = (starts[:, None, None] + steps).reshape(-1, steps.shape[1])
    rays = rays[_at(np.pad(passable, 1), rays[:, 1] + 1 + 1j)]
    runs = np.logical_and.accumulate(_at(np.pad(passable, 1), rays + 1 + 1j), axis=1)
    unexplained, least = np.ones(left.shape, np.uint8), _LEAST_AREA * left.size
    while len(rays) and np.count_nonzero(left & unexplained.view(bool)) > least:
        worth = radii * unexplained * np.where(left, 1, _IDLE_WORTH) - (radii == 0)
        best = int((_at(worth, rays) * runs).sum(axis=1).argmax())
        axis = rays[best, runs[best]]
        if 4 * _at(radii * unexplained * left, axis).sum() < least:
            return
        yield axis
        apart = np.abs(rays[:, 0] - axis[0]) > hand  # or else it is the same arm, bent
        rays, runs = rays[apart], runs[apart]
        least = 3 * _LEAST_AREA * left.size  # a second arm must be more than a bulge of the first
        for point, radius in zip(axis, _at(radii, axis), strict=True):
            cv2.circle(unexplained, (round(point.real), round(point.imag)), round(2 * radius + 1), (0,), -1)


def _at(image: Image, points: Points) -> Floats:
    """Beyond the edge, the edge's own value."""
    rows = (points.imag + 0.5).astype(np.intp).clip(0, image.shape[0] - 1)
    return np.asarray(image[rows, (points.real + 0.5).astype(np.intp).clip(0, image.shape[1] - 1)])
