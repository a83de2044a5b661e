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
    channels = cv2.split(picture)
    logs = [cv2.LUT(channel, _LOGARITHM) for channel in channels]
    middles = 0.8 * np.array([cv2.mean(one)[:1] for one in logs]) + 1
    levels = ((_LOGARITHM - middles) * _LEVEL_GAIN + 128).clip(0, 255).astype(np.uint8)
    edges = np.tanh((logs[1] - cv2.blur(logs[1], (3, 3))) * _EDGE_GAIN) * 40 + 128
    return cv2.merge([*map(cv2.LUT, channels, levels), edges.astype(np.uint8)])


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
        return Ground(cv2.merge(list(raised / raised.sum(axis=0))), GROUND_STRIDE / scale)


def with_tiles(ground: Ground, tiles: Sequence[SeenTile], surely: bool = False) -> Ground:
    """Where the reader clearly sees a whole face, nothing hides it and it is no back.

    The chance that it is bare table stays, as a second opinion on the reader, unless `surely`.
    """
    clear = [seen.place for seen in tiles if seen.confidence >= CONFIDENT and not seen.covered]
    columns, rows = (points_on(from_places(clear)) / ground.cell).astype(np.intp).reshape(-1, 2).T
    faces, chances = np.zeros(ground.chances.shape[:2], bool), ground.chances.copy()
    faces.put(np.ravel_multi_index((rows, columns), faces.shape, mode="clip"), True)
    cells, under = chances.reshape(-1, len(Cover)), np.flatnonzero(faces)
    bare = cells[under, Cover.BARE] * (not surely)
    cells[under] = 0
    cells[under, Cover.BARE], cells[under, Cover.TILE] = bare, 1 - bare
    return Ground(chances, ground.cell)
