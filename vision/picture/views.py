"""Carries poses between a picture and its redrawing from above. It touches no pixels."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Mask, Poses
from vision.picture import poses as geometry

TILE_WIDTH = 44.0  # px, in the redrawn picture
HORIZON = 0.15  # places that are seen smaller than this, against the known tiles, are left out


def applied(matrix: Floats, points: Floats) -> Floats:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def moved(matrix: Floats, poses: Poses) -> Poses:
    return geometry.from_corners(applied(matrix, geometry.corners(poses))).astype(np.float32)


@dataclass(frozen=True, eq=False)
class View:
    """A homography from a picture to its redrawing."""

    matrix: Floats
    size: tuple[int, int]  # the redrawing's width and height

    def shows(self, poses: Poses) -> Mask:
        """Which of the picture's poses are well this side of the horizon."""
        depths = geometry.corners(poses) @ self.matrix[2, :2] + self.matrix[2, 2]
        return np.asarray(depths.min(axis=1) > HORIZON)

    def forth(self, poses: Poses) -> Poses:
        return moved(self.matrix, poses)

    def back(self, poses: Poses) -> Poses:
        return moved(np.linalg.inv(self.matrix), poses)

    def scaled(self, scale: float) -> "View":
        return cropped(np.diag([scale, scale, 1]) @ self.matrix, np.zeros(2), np.array(self.size) * scale)

    def around(self, left: int, top: int, right: int, foot: int) -> "View":
        """The part of the view that holds this part of the picture."""
        box = np.array([(left, top), (right, top), (right, foot), (left, foot)])
        if (box @ self.matrix[2, :2] + self.matrix[2, 2]).min() < HORIZON:
            return self
        corners = applied(self.matrix, box).clip(0, self.size)
        return cropped(self.matrix, corners.min(axis=0), corners.max(axis=0))

    def mirrored(self, picture_width: int) -> "View":
        """From the picture's mirror image to the redrawing's."""
        first, last = (np.array([[-1, 0, by], [0, 1, 0], [0, 0, 1]]) for by in (picture_width, self.size[0]))
        return View(last @ self.matrix @ first, self.size)

    def tile_width_at(self, x: float, y: float) -> float:
        """In pixels of the picture, of a tile that lies there across the line of sight."""
        tile = np.array([[applied(self.matrix, np.array([x, y])), (TILE_WIDTH / 2, 0), (0, TILE_WIDTH / 2)]])
        return float(2 * np.linalg.svd(self.back(tile)[0, 1:], compute_uv=False).max())


def cropped(matrix: Floats, low: Floats, high: Floats) -> View:
    shift = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]])
    width, height = np.ceil(high - low).clip(1).astype(int).tolist()
    return View(shift @ matrix, (width, height))
