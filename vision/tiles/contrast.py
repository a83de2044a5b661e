"""Tells a thing on the table from a change of light, in two aligned thumbnails of log brightness.

Light changes smoothly and leaves the grain in view. A thing has an outline and hides the grain, even when it
is the table's own colour, as a hand on wood can be.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.picture.poses import Floats
from vision.picture.pyramid import Image

_TILE = 8  # px; every patch is brought to this tile width
_DETAIL = 5  # px; light varies over more than this
_REACH, _GRAIN_REACH, _FACE_REACH = 2.5, 1.8, 0.45  # tile widths; the first passes the side of any hand
_OUTLINE, _GRAIN = 6, 2  # grey levels
# A logistic fit to drawn hands, cups, lamps and shadows, on the square roots of areas in tile widths.
_WEIGHTS, _BIAS = np.array([4.6, 5.9, 4.9]), -12.5
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def excess(image: Image, other: Image) -> Image:
    """How far each pixel lies outside what its neighbourhood holds in the other picture."""
    above = cv2.subtract(image, cv2.dilate(other, _NEIGHBOURS))
    below = cv2.subtract(cv2.erode(other, _NEIGHBOURS), image)
    blue, green, red = cv2.split(cv2.max(above, below))
    return cv2.max(cv2.max(blue, green), red)


def difference(image: Image, other: Image) -> Image:
    """Both ways round, or a plain hand would pass for part of a chequered cloth."""
    return cv2.max(excess(image, other), excess(other, image))


def smoothed(image: Floats, where: Floats, span: int) -> Floats:
    """The mean of the pixels `where` within a square round each pixel, or 0 if there are none."""
    weight = where.astype(np.float32)
    total = cv2.blur(image * weight[..., None], (span, span))
    return np.asarray(total / (cv2.blur(weight, (span, span))[..., None] + 1e-4))


@dataclass(frozen=True)
class Contrast:
    now: Image
    bare: Image
    compared: Floats  # where the table was seen, and no tile lies now
    tile_width: float

    def log_odds_of_a_thing(self, x: float, y: float, foreign: Floats) -> float:
        """`foreign` marks the pixels whose colour is new to the table."""
        new, lost = self._changes(x, y)
        strange = self._patch(foreign.view(np.uint8), x, y)
        areas = [_area(strange, _REACH), _area(lost > _GRAIN, _GRAIN_REACH), _area(new > _OUTLINE, _REACH)]
        return float(_WEIGHTS @ np.sqrt(areas) + _BIAS)

    def marked(self, x: float, y: float, *, or_lost: bool = False) -> bool:
        """Whether a tile's face there would hold a new, sharp mark, or else have lost one."""
        new, lost = self._changes(x, y)
        return _area((np.maximum(new, lost) if or_lost else new) > _OUTLINE, _FACE_REACH) > 0

    def _changes(self, x: float, y: float) -> tuple[Floats, Floats]:
        """The detail that has come, and the detail that has gone."""
        where = self._patch(self.compared.view(np.uint8), x, y) > 0
        now, bare = (_detail(self._patch(image, x, y), where) for image in (self.now, self.bare))
        return excess(now, bare) * where, excess(bare, now) * where

    def _patch(self, image: Image, x: float, y: float) -> Image:
        """Whole pixels are copied where the scale allows, since any resampling blurs an outline."""
        reach = round((_REACH + 0.5) * self.tile_width)
        shift = np.array([[1.0, 0, reach - int(x)], [0, 1, reach - int(y)]])
        patch = cv2.warpAffine(image, shift, (2 * reach + 1,) * 2, flags=cv2.INTER_NEAREST)
        if self.tile_width < 1.5 * _TILE:
            return patch
        return cv2.resize(patch, (round(2 * (_REACH + 0.5) * _TILE) + 1,) * 2, interpolation=cv2.INTER_AREA)


def _detail(patch: Image, where: Floats) -> Floats:
    pixels = patch.astype(np.float32)
    return np.asarray((pixels - smoothed(pixels, where, _DETAIL)) * where[..., None])


def _area(marked: Floats, reach: float) -> float:
    """Of the marked pixels within so many tile widths of a patch's middle."""
    middle = len(marked) // 2
    tile = middle / (_REACH + 0.5)
    within = slice(middle - round(reach * tile), middle + round(reach * tile) + 1)
    return float(np.count_nonzero(marked[within, within]) / tile**2)
