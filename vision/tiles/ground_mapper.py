"""Says what covers each place of a picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.picture.poses import from_places, points_on
from vision.picture.pyramid import Image, Pyramid
from vision.tiles.network_formats import GROUND_MULTIPLE, GROUND_STRIDE, GROUND_TILE_WIDTH
from vision.tiles.observation import CONFIDENT, Cover, Ground, SeenTile
from vision.tiles.onnx_runtime import Network

_LOGARITHM = np.log(
    np.arange(256, dtype=np.float32) + 16
)  # in which an edge is as strong in shadow as in light
_LEVEL_GAIN, _EDGE_GAIN = 80, 50


def ground_input(picture: Image) -> Image:
    """The four channels that the network takes: B, G and R against the picture's mean, and its edges.

    The edges are squashed, so that the faint outline of white paper on a white table shows as well.
    """
    logs = cv2.LUT(picture, _LOGARITHM)
    middle = 0.8 * np.array(cv2.mean(logs)[:3]) + 1
    levels = cv2.transform(logs, np.column_stack([np.eye(3) * _LEVEL_GAIN, 128 - middle * _LEVEL_GAIN]))
    green = cv2.extractChannel(logs, 1)
    edges = np.tanh((green - cv2.blur(green, (3, 3))) * _EDGE_GAIN) * 40 + 128
    return np.asarray(cv2.merge([levels, edges]).clip(0, 255), np.uint8)


class GroundMapper:
    def __init__(self, network: Network) -> None:
        self.network = network

    def map(self, pyramid: Pyramid, tile_width: float) -> Ground:
        scale = GROUND_TILE_WIDTH / tile_width
        small = pyramid.scaled(scale)
        below, beside = (-side % GROUND_MULTIPLE for side in small.shape[:2])
        # A plain border would look like a thing lying along the edge.
        padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REFLECT)
        rows, columns = (-(-side // GROUND_STRIDE) for side in small.shape[:2])
        logits = self.network(ground_input(padded)[None])[0, :, :rows, :columns]
        raised = np.exp(logits - logits.max(axis=0))
        return Ground((raised / raised.sum(axis=0)).transpose(1, 2, 0), GROUND_STRIDE / scale)


def with_tiles(ground: Ground, tiles: Sequence[SeenTile], surely: bool = False) -> Ground:
    """Where the reader clearly sees a whole face, nothing hides it and it is no back.

    The chance that it is bare table stays, as a second opinion on the reader, unless `surely`.
    """
    clear = [seen.place for seen in tiles if seen.confidence >= CONFIDENT and not seen.covered]
    cells = (points_on(from_places(clear)) / ground.cell).astype(int)
    faces, chances = np.zeros(ground.chances.shape[:2], bool), ground.chances.copy()
    faces[cells[..., 1].clip(0, len(faces) - 1), cells[..., 0].clip(0, chances.shape[1] - 1)] = True
    chances[faces, Cover.BARE] *= not surely
    chances[faces, Cover.TILE] = 1 - chances[faces, Cover.BARE]
    chances[faces, Cover.BACK] = chances[faces, Cover.HIDDEN] = 0
    return Ground(chances, ground.cell)
