"""A picture at any scale."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # uint8, (height, width, 3) in B, G, R order, or (height, width) when grey
Window = tuple[int, int, int, int]  # the left, top, right and foot of a part of a picture, in px


def halve(image: Image) -> Image:
    """Half the size. An odd last row or column is dropped, which keeps OpenCV on its fast path."""
    height, width = max(image.shape[0] // 2, 1), max(image.shape[1] // 2, 1)
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


class Pyramid:
    """A picture and its halvings, made when first needed. Any scale is then one cheap step from a level."""

    def __init__(self, image: Image) -> None:
        self._levels = [image]

    @property
    def image(self) -> Image:
        return self._levels[0]

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""
        return self.image.shape[1], self.image.shape[0]

    def mirrored(self) -> "Pyramid":
        return Pyramid(cv2.flip(self.image, 1))

    def window(self, left: int, top: int, right: int, foot: int) -> "Pyramid":
        """A part of the picture. It shares the halvings made so far, while its corner falls on a pixel."""
        part = Pyramid(self.image[top:foot, left:right])
        for halvings, level in enumerate(self._levels[1:], 1):
            if (left | top) % 2**halvings:
                break
            part._levels.append(
                level[top >> halvings : foot >> halvings, left >> halvings : right >> halvings]
            )
        return part

    def level(self, halvings: int) -> Image:
        while len(self._levels) <= halvings:
            self._levels.append(halve(self._levels[-1]))
        return self._levels[halvings]

    def scaled(self, scale: float) -> Image:
        """The picture at exactly `scale`, so that a point maps back by division."""
        halvings = max(0, int(np.floor(-np.log2(scale))))
        source, rest = self.level(halvings), scale * 2**halvings
        if min(source.shape[:2]) * rest < 1:
            return source[:1, :1]
        return cv2.resize(source, None, fx=rest, fy=rest, interpolation=cv2.INTER_LINEAR)
