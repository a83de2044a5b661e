"""How the whole table has moved in the picture, when the camera or the cloth was nudged."""

from collections.abc import Sequence

import cv2
import numpy as np

from scoring import Tile
from scoring.record.layout import Place
from vision.table.places import SAME_PLACE, Shift, centres
from vision.tiles.observation import Reading

_LEAST_AGREEING = 3  # tiles; any two fit some movement


def find_shift(landmarks: Sequence[tuple[Place, Tile]], reading: Reading) -> Shift | None:
    """The movement that leaves most tiles on a tile with the same face, if that is most of them.

    None means that nothing tells.
    """
    was, now = ([tile.index for _, tile in landmarks], [one.tile.index for one in reading.tiles])
    firsts, seconds = np.nonzero(np.array(was)[:, None] == np.array(now))
    if len(firsts) < _LEAST_AGREEING or reading.tile_width is None:
        return None
    before = centres([place for place, _ in landmarks])[firsts]
    after = centres([one.place for one in reading.tiles])[seconds]
    slack = SAME_PLACE * reading.tile_width / 2
    stayed = np.count_nonzero(np.abs(after - before) < slack)
    if 2 * stayed > len(landmarks):
        return Shift()
    here, there = (np.column_stack([some.real, some.imag]) for some in (before, after))
    matrix, agreeing = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=slack)
    if matrix is None or agreeing.sum() < max(_LEAST_AGREEING, len(landmarks) / 2, stayed + 1):
        return None
    return Shift(complex(matrix[0, 0], matrix[1, 0]), complex(*matrix[:, 2]))
