"""Cuts tiles out of a picture in the form that the reader takes."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Poses
from vision.picture.poses import widths
from vision.picture.pyramid import Image, Pyramid

CROP_WIDTH, CROP_HEIGHT = 40, 56
SKIMMED_SIZE = (20, 28)  # the width and height that the skimmer takes
MARGIN = 1.2  # a crop spans this many times the tile
BEYOND_FRAME = (128, 128, 128)
_WIDEST_SOURCE = 64  # px; a wider tile is cut from a halved picture, or thin strokes would alias


@cache
def _grid(width: int, height: int) -> Floats:
    """Each pixel of a crop, as weights of a pose's three vectors."""
    downs, acrosses = (np.indices((height, width)).reshape(2, -1) * 2 + 1) / [[height], [width]] - 1
    return np.array([np.ones(width * height), MARGIN * acrosses, MARGIN * downs], np.float32)


def cut(pyramid: Pyramid, poses: Poses, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)) -> Image:
    """One upright crop for each pose, as (tiles, height, width, 3)."""
    width, height = size
    widest = _WIDEST_SOURCE * width / CROP_WIDTH
    halvings = np.ceil(np.log2(np.maximum(widths(poses) / widest, 1))).astype(int)
    scaled = (poses / (2.0**halvings)[:, None, None]).astype(np.float32)
    scaled[:, 0] -= 0.5
    crops = np.empty((len(poses), height * width, 3), np.uint8)
    for level in set(halvings.tolist()):
        # A small product for each tile, or BLAS would wake threads that spin against the networks' own.
        # But one call to OpenCV for all of them, since it shares only a large job between the cores.
        xs, ys = (scaled[halvings == level].swapaxes(1, 2) @ _grid(width, height)).swapaxes(0, 1)
        whole, fraction = cv2.convertMaps(xs, ys, cv2.CV_16SC2)  # with these, `remap` takes half the time
        crops[halvings == level] = cv2.remap(
            pyramid.level(level), whole, fraction, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, BEYOND_FRAME
        )
    return crops.reshape(-1, height, width, 3)
