"""Whether anything has moved between two pictures."""

import cv2
import numpy as np

from vision.arrays import Mask
from vision.picture.pyramid import Image, halve

_GLANCE_WIDTH = 200  # px; glances are compared at no more than this
# Set by hand against the simulator's sensor noise, and checked on real film of a still chess board.
_LEAST_CHANGE, _LEAST_CHANGE_OF_LEVEL = 3, 0.06  # grey levels, and the share of a pixel's own level on top
_MOST_NOISE = 2.5  # grey levels
_LEAST_MOVED_SHARE = 0.0012  # of the picture: about a tile
_PARTS = (12, 7)  # across and down: each about as wide as an arm


def shrunk(glance: Image) -> Image:
    while glance.shape[1] > _GLANCE_WIDTH:
        glance = halve(glance)
    return glance


def motion(before: Image, after: Image) -> Mask:
    """Where two shrunken glances differ, once flicker and a change of exposure are allowed for."""
    if before.shape != after.shape:
        return np.ones(after.shape, bool)
    gain = (cv2.mean(after)[0] + 1) / (cv2.mean(before)[0] + 1)
    difference = cv2.absdiff(cv2.convertScaleAbs(before, alpha=gain), after)
    noise = 4 * min(cv2.mean(difference)[0], _MOST_NOISE)
    return np.asarray(
        difference > cv2.convertScaleAbs(after, alpha=_LEAST_CHANGE_OF_LEVEL, beta=_LEAST_CHANGE + noise)
    )


def moves(mask: Mask) -> bool:
    return bool(np.count_nonzero(mask) > _LEAST_MOVED_SHARE * mask.size)


def everywhere(mask: Mask) -> bool:
    """Whether more than half of the picture's parts have moved. An arm right across it stirs a third."""
    parts = cv2.resize(mask.astype(np.float32), _PARTS, interpolation=cv2.INTER_AREA)
    return bool(np.count_nonzero(parts) > parts.size / 2)
