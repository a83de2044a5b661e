"""Whether anything has moved between two pictures."""

import cv2
import numpy as np

from vision.picture.pyramid import Image, Pyramid, halve

_GLANCE_WIDTH = 200  # px; glances are compared at no more than this
_MOVED, _MOVED_OF_LEVEL = 3, 0.06  # grey levels, and the share of a pixel's own level on top
_MOST_NOISE = 2.5  # grey levels
_MOVED_SHARE = 0.0012  # of the picture: about a tile
_LEAST_TILE = 11  # px; a numeral's strokes still show at this tile width
_LEAST_CHANGE, _MOST_CHANGE = 9, 22  # grey levels; between the two, the sensor's noise decides
_NOISE_TO_CHANGE = 8.0


def shrunk(glance: Image) -> Image:
    while glance.shape[1] > _GLANCE_WIDTH:
        glance = halve(glance)
    return glance


def motion(before: Image, after: Image) -> Image:
    """Where two shrunken glances differ, once flicker and a change of exposure are allowed for."""
    if before.shape != after.shape:
        return np.ones(after.shape, bool)
    gain = (cv2.mean(after)[0] + 1) / (cv2.mean(before)[0] + 1)
    difference = cv2.absdiff(cv2.convertScaleAbs(before, alpha=gain), after)
    noise = 4 * min(cv2.mean(difference)[0], _MOST_NOISE)
    return np.asarray(difference > cv2.convertScaleAbs(after, alpha=_MOVED_OF_LEVEL, beta=_MOVED + noise))


def moves(mask: Image) -> bool:
    return bool(np.count_nonzero(mask) > _MOVED_SHARE * mask.size)


def same_tiles(before: Pyramid, after: Pyramid, tile_width: float, area: tuple[int, int, int, int]) -> bool:
    """Whether two frames agree so closely that no numeral or ink can differ. If in doubt, they do not."""
    if before.image.shape != after.image.shape:
        return False
    halvings = max(0, int(np.log2(tile_width / _LEAST_TILE)))
    left, top, right, bottom = (edge >> halvings for edge in area)
    one, other = (pyramid.level(halvings)[top:bottom, left:right] for pyramid in (before, after))
    if not one.size:
        return False
    difference = cv2.absdiff(one, other).reshape(len(one), -1)
    limit = np.clip(_NOISE_TO_CHANGE * cv2.mean(difference)[0], _LEAST_CHANGE, _MOST_CHANGE)
    return cv2.countNonZero(cv2.threshold(difference, float(limit), 1, cv2.THRESH_BINARY)[1]) < 2
