"""A tile's pose in a picture: its centre, half its width and half its height, as three (x, y) vectors.

An array of poses has the shape (tiles, 3, 2). The width points to the numeral's right and the height
to its foot, so negating both turns a tile upside down. Pixel (0, 0) covers 0 to 1 on both axes.
"""

from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask, Poses

_NUMBERS = attrgetter("x", "y", "width", "height", "angle")
_CORNERS = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]], np.float32)
_TICKS = np.linspace(-0.9, 0.9, 7)
_GRID = np.array([[1, across, down] for across in _TICKS for down in _TICKS], np.float32)


def corners(poses: Poses) -> Floats:
    """Top left, top right, bottom right and bottom left of each tile."""
    return _CORNERS @ poses


def points_on(poses: Poses) -> Floats:
    """An even grid of points on each tile, as (tiles, points, 2)."""
    return _GRID @ poses


def offsets_from(pose: Floats, points: Floats) -> Floats:
    """Where points lie from one tile's centre, in its half widths and half heights."""
    return np.asarray((points - pose[0]) @ np.linalg.inv(pose[1:]))


def from_corners(quads: Floats) -> Poses:
    """The nearest poses to four-cornered outlines."""
    return _CORNERS.T @ quads / 4


def widths(poses: Poses) -> Floats:
    return 2 * np.hypot(poses[:, 1, 0], poses[:, 1, 1])


def heights(poses: Poses) -> Floats:
    return 2 * np.hypot(poses[:, 2, 0], poses[:, 2, 1])


def quarter_turned(poses: Poses) -> Poses:
    """The same outlines with width and height exchanged."""
    return np.stack([poses[:, 0], poses[:, 2], -poses[:, 1]], axis=1)


def moved(poses: Poses, steps: Floats) -> Poses:
    """Poses changed by (3, 2) steps that are measured in each tile's own half width and half height."""
    return np.asarray(poses + steps @ poses[:, 1:], np.float32)


def steps_between(poses: Poses, targets: Poses) -> Floats:
    """The steps that `moved` needs to take `poses` to `targets`."""
    return np.asarray((targets - poses) @ np.linalg.inv(poses[:, 1:]), np.float32)


def share_in_frame(poses: Poses, shape: tuple[int, ...]) -> Floats:
    """How much of each tile lies inside a picture of this shape, from 0 to 1."""
    shares, reach = np.ones(len(poses)), np.abs(poses[:, 1:]).sum(axis=1)
    outer = ((poses[:, 0] < reach) | (poses[:, 0] + reach > shape[1::-1])).any(axis=1)
    if outer.any():
        shares[outer] = _in_frame(poses[outer], shape).mean(axis=1)
    return shares


def centre_in_view(place: Place, size: tuple[int, int]) -> tuple[float, float]:
    """The middle of as much of a tile as a picture of this width and height shows."""
    pose = from_places([place])
    shown = (_GRID @ pose)[_in_frame(pose, size[::-1])]
    x, y = shown.mean(axis=0) if len(shown) else pose[0, 0]
    return float(x), float(y)


def _in_frame(poses: Poses, shape: tuple[int, ...]) -> Mask:
    xs, ys = poses[..., 0] @ _GRID.T, poses[..., 1] @ _GRID.T
    return np.asarray((xs >= 0) & (ys >= 0) & (xs <= shape[1]) & (ys <= shape[0]))


def offsets(poses: Poses) -> Floats:
    """At [:, i, j], where tile j's centre lies from tile i's, in tile i's half widths and half heights."""
    (a, b), (c, d) = poses[:, 1].T, poses[:, 2].T
    axes = (np.array([[d, -c], [-b, a]]) / (a * d - b * c)).transpose(0, 2, 1)  # each tile's own, inverted
    along = (axes.reshape(-1, 2) @ poses[:, 0].T).reshape(2, len(poses), len(poses))
    along -= along.diagonal(0, 1, 2)[..., None].copy()
    return np.asarray(along)


def mirrored(place: Place, picture_width: int) -> Place:
    """The same place in the picture's mirror image."""
    return Place(picture_width - place.x, place.y, place.width, place.height, -place.angle)


def to_places(poses: Poses) -> list[Place]:
    """A place is a rectangle, so it keeps the direction of the width and drops any skew."""
    x, y, a, b, c, d = poses.reshape(-1, 6).T
    across = 2 * np.hypot(a, b)
    columns = np.array([x, y, across, 4 * np.abs(a * d - b * c) / across, np.arctan2(b, a)], float)
    return list(map(Place, *columns.round(3).tolist()))


def from_places(places: Iterable[Place]) -> Poses:
    numbers = np.fromiter(chain.from_iterable(map(_NUMBERS, places)), np.float32)
    x, y, width, height, angle = numbers.reshape(-1, 5).T
    cos, sin = np.cos(angle) / 2, np.sin(angle) / 2
    return np.array([x, y, width * cos, width * sin, -height * sin, height * cos]).T.copy().reshape(-1, 3, 2)
