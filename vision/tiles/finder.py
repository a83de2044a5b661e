"""Finds where face-up tiles of a given size may lie."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Chances, Floats, Poses
from vision.picture.pyramid import Image, Pyramid, Window
from vision.tiles.crops import BEYOND_FRAME
from vision.tiles.network_formats import FINDER_MULTIPLE, FINDER_STRIDE, FINDER_TILE_WIDTH
from vision.tiles.onnx_runtime import Network

LIKELY_SCORE = 0.5  # from which a candidate is more often a tile than not
_LEAST_SCORE = 0.2  # low, as the reader has the last word
_LEAST_LOGIT = float(np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
_MOST_CANDIDATES = 320  # twice the largest set
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Finder:
    def __init__(self, network: Network) -> None:
        self.network = network

    def find(
        self, pyramid: Pyramid, tile_width: float, windows: Sequence[Window] | None = None
    ) -> tuple[Poses, Chances]:
        """Poses, either way up, and their scores from 0 to 1, best first. `windows` limit the search."""
        scale = FINDER_TILE_WIDTH / tile_width
        parts = [(pyramid.window(*window), window[:2]) for window in windows or ()] or [(pyramid, (0, 0))]
        peaks = np.concatenate([self._peaks(part.scaled(scale), corner, scale) for part, corner in parts])
        peaks = peaks[np.argsort(-peaks[:, 0], kind="stable")[:_MOST_CANDIDATES]]
        axes = peaks[:, 3:].reshape(-1, 2, 3)
        angles = np.arctan2(axes[..., 2], axes[..., 1]) / 2
        points = np.empty((len(peaks), 3), np.complex64)
        points[:, 0] = peaks[:, 1] + 1j * peaks[:, 2]
        points[:, 1:] = np.exp(axes[..., 0] + 1j * angles)
        sines = np.sin(angles[:, 1] - angles[:, 0])
        # The width is turned round if the crop would be a mirror image, and squared up with the height if the
        # finder could not tell the two apart.
        points[:, 1] = np.where(np.abs(sines) < 0.5, -0.8j * points[:, 2], np.sign(sines) * points[:, 1])
        poses = points.view(np.float32).reshape(-1, 3, 2)
        return poses * np.float32(FINDER_STRIDE / scale), 1 / (1 + np.exp(-peaks[:, 0]))

    def _peaks(self, small: Image, corner: tuple[int, int], scale: float) -> Floats:
        """The network's numbers at each peak, with its centre in cells from the whole picture's corner."""
        below, beside = (-side % FINDER_MULTIPLE for side in small.shape[:2])
        padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BEYOND_FRAME)
        maps = self.network(padded[None])[0]
        heat = maps[0]
        cells = np.flatnonzero((heat >= cv2.dilate(heat, _NEIGHBOURS)) & (heat > _LEAST_LOGIT))
        peaks = maps.reshape(len(maps), -1)[:, cells]
        peaks[1] += cells % heat.shape[1] + (0.5 + corner[0] * scale / FINDER_STRIDE)
        peaks[2] += cells // heat.shape[1] + (0.5 + corner[1] * scale / FINDER_STRIDE)
        return np.asarray(peaks.T)
