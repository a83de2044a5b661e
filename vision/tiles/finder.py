"""Finds where face-up tiles of a given size may lie."""

import cv2
import numpy as np

from vision.arrays import Chances, Poses
from vision.picture.pyramid import Pyramid
from vision.tiles.crops import BEYOND_FRAME
from vision.tiles.network_formats import FINDER_MULTIPLE, FINDER_STRIDE, FINDER_TILE_WIDTH
from vision.tiles.onnx_runtime import Network

LIKELY_SCORE = 0.5  # from which a candidate is more often a tile than not
_LEAST_SCORE = 0.2  # low, as the reader has the last word
_MOST_CANDIDATES = 320  # twice the largest set
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Finder:
    def __init__(self, network: Network) -> None:
        self.network = network

    def find(self, pyramid: Pyramid, tile_width: float) -> tuple[Poses, Chances]:
        """Poses, either way up, and their scores from 0 to 1, best first."""
        scale = FINDER_TILE_WIDTH / tile_width
        small = pyramid.scaled(scale)
        below, beside = (-side % FINDER_MULTIPLE for side in small.shape[:2])
        padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BEYOND_FRAME)
        maps = self.network(padded[None])[0]
        heat = maps[0]
        least = np.log(_LEAST_SCORE / (1 - _LEAST_SCORE))
        rows, columns = np.nonzero((heat >= cv2.dilate(heat, _NEIGHBOURS)) & (heat > least))
        best = np.argsort(-heat[rows, columns], kind="stable")[:_MOST_CANDIDATES]
        rows, columns = rows[best], columns[best]
        cells = maps[:, rows, columns].T
        axes = cells[:, 3:].reshape(-1, 2, 3)
        angles = np.arctan2(axes[..., 2], axes[..., 1]) / 2
        poses = np.empty((len(cells), 3, 2), np.float32)
        poses[:, 0] = np.stack([columns, rows], axis=1) + 0.5 + cells[:, 1:3]
        poses[:, 1:] = np.exp(axes[..., :1]) * np.stack([np.cos(angles), np.sin(angles)], axis=2)
        sines = np.sin(angles[:, 1] - angles[:, 0])
        poses[sines < 0, 1] *= -1  # or the crop would be a mirror image
        flat = np.abs(sines) < 0.5  # the finder could not tell width from height: square it up
        poses[flat, 1] = poses[flat, 2, ::-1] * (0.8, -0.8)
        return poses * np.float32(FINDER_STRIDE / scale), 1 / (1 + np.exp(-cells[:, 0]))
