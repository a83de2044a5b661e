"""The brightest patch that is large and sharp enough to be a tile, in the small grey stream.

A camera meters the whole picture, of which three tiles are 0.4%. On a dark table it burns them out.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from device.hardware.cameras.interface import Image

PATCH_PIXELS = 60  # half of the smallest tile that can be read, which is 10 by 14 pixels of the small stream
# A tile has sharp edges and dark ink, where a lamp's sheen on the table fades slowly.
EDGE_PIXELS = 3
EDGE_RATIO = 0.85  # a pixel counts if one that far away is at most this share of its grey
BLOCK = 16  # pixels: glare is left out in squares of this side, together with the squares round them


class Highlights:
    def __init__(self) -> None:
        self._glare: NDArray[np.bool_] | None = None

    def brightest(self, grey: Image) -> int:
        """The grey level that a patch's worth of pixels reach. A glint is too small to count."""
        step, wide = 2 * EDGE_PIXELS, np.pad(grey, EDGE_PIXELS, mode="edge")
        across, down = wide[EDGE_PIXELS:-EDGE_PIXELS], wide[:, EDGE_PIXELS:-EDGE_PIXELS]
        darkest = np.minimum.reduce([across[:, :-step], across[:, step:], down[:-step], down[step:]])
        sharp = darkest < grey * np.float32(EDGE_RATIO)
        pixels = grey[sharp if self._glare is None else sharp & ~self._glare]
        brighter = np.cumsum(np.bincount(pixels, minlength=256)[::-1])
        return 255 - min(int(np.searchsorted(brighter, PATCH_PIXELS)), 255)

    def leave_out(self, grey: Image, core: int, halo: int) -> None:
        """From now on, ignores a bulb's reflection: all at the `core` level, and the `halo` joined to it."""
        rows, columns = (np.arange(0, side, BLOCK) for side in grey.shape)
        blocks = np.maximum.reduceat(np.maximum.reduceat(grey, rows), columns, axis=1)
        glare = blocks >= core
        while ((grown := _widened(glare) & (blocks >= min(halo, core))) != glare).any():
            glare = grown
        mask = _widened(glare).repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)[: grey.shape[0], : grey.shape[1]]
        self._glare = mask if self._glare is None else self._glare | mask


def _widened(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(sliding_window_view(np.pad(mask, 1), (3, 3)).any(axis=(2, 3)))
