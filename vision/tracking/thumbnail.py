"""A small copy of a picture, in which it is compared with the earlier pictures of a fixed camera."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.poses import corners, from_places
from vision.picture.pyramid import Image, Pyramid
from vision.tiles.observation import Ground
from vision.tracking.background import widened

_WIDTH = 320  # px, whatever the camera's; about 8 to a tile
_DETAIL = (5, 5)  # px; chosen: light changes more slowly than this
_LEAST_WINDOW = 9  # px; in the training stock's games, smaller patches of tile and cloth match by chance
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # in which a pattern is as strong in shadow
_NOISE = 1e-5  # the variance of a logarithm that rounding alone leaves


@dataclass(frozen=True, slots=True, eq=False)
class Thumbnail:
    colours: Image
    detail: Floats  # the picture without its light
    scale: float  # its px to one of the picture's

    @classmethod
    def of(cls, pyramid: Pyramid) -> "Thumbnail":
        colours = pyramid.scaled(scale := _WIDTH / pyramid.size[0])
        logs = cv2.LUT(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), _LOGARITHM)
        return cls(colours, np.asarray(logs - cv2.blur(logs, _DETAIL)), scale)

    def likeness(self, detail: Floats, tile_width: float, within: Mask | None = None) -> Floats:
        """At each pixel, how a tile-sized patch correlates with an earlier detail's, `within` a mask."""
        if detail.shape != self.detail.shape:
            return np.zeros_like(self.detail)
        window = (max(int(tile_width * self.scale) | 1, _LEAST_WINDOW),) * 2
        old, new = (detail, self.detail) if within is None else (detail * within, self.detail * within)
        both, then, now = (
            cv2.blur(one * other, window) for one, other in ((old, new), (old, old), (new, new))
        )
        return np.asarray(both / np.sqrt((then + _NOISE) * (now + _NOISE)))

    def covered_by(self, tiles: Sequence[Place]) -> Mask:
        """The pixels of these tiles, and one more all round for their sides and shadows."""
        mask = np.zeros(self.detail.shape, np.uint8)
        for outline in (corners(from_places(tiles)) * self.scale).astype(np.int32):
            cv2.fillConvexPoly(mask, outline, (1,))
        return widened(mask.view(bool), 1)

    def at(self, image: Image, places: Sequence[Place]) -> Image:
        """What an image of its size shows at the centres of these places of the picture."""
        centres = np.array([(place.y, place.x) for place in places]).reshape(-1, 2) * self.scale
        rows, columns = centres.clip(0, np.array(image.shape) - 1).astype(int).T
        return np.asarray(image[rows, columns])

    def at_cells(self, image: Image, ground: Ground) -> Image:
        """What an image of its size shows at the centre of each of the ground's cells."""
        rows, columns = (
            ((np.arange(cells) + 0.5) * ground.cell * self.scale).astype(int).clip(max=side - 1)
            for cells, side in zip(ground.chances.shape[:2], image.shape, strict=False)
        )
        return np.asarray(image[np.ix_(rows, columns)])


def contrast(detail: Floats) -> Floats:
    """Its root mean square round each pixel."""
    return np.asarray(np.sqrt(cv2.blur(detail * detail, (_LEAST_WINDOW,) * 2) + _NOISE))
