"""How the whole table has moved in the picture, when the camera or the cloth was nudged."""

from collections.abc import Sequence

import cv2
import numpy as np

from scoring import Tile
from scoring.record.layout import Place
from vision.arrays import Floats
from vision.table.places import SAME_PLACE, Points, Shift, centres
from vision.tiles.observation import Reading

_LEAST_AGREEING = 3  # tiles; any two fit some movement
_MOST_CORNERS, _LEAST_CORNERS = 150, 30  # of a pattern; chosen, as more than all of a few melds have
_SLACK = 0.5  # px of a pattern, which correlates no worse for being off by this much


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
    stayed = int(np.count_nonzero(np.abs(after - before) < slack))
    if 2 * stayed > len(landmarks):
        return Shift()
    return _fitted(before, after, slack, max(_LEAST_AGREEING, len(landmarks) / 2, stayed + 1))


def pattern_shift(before: Floats, after: Floats, guess: Shift) -> Shift:
    """How a picture's detail has moved, by optical flow. With too little detail, the guess.

    The guess is not needed for a small nudge, and is wrong if the only meld was dragged.
    """
    if before.shape != after.shape:
        return guess
    old, new = (cv2.convertScaleAbs(detail + 0.5, alpha=255) for detail in (before, after))
    corners = cv2.goodFeaturesToTrack(old, _MOST_CORNERS, 0.05, old.shape[1] / 30)
    if corners is None:
        return guess
    here = corners.view(np.complex64).ravel().astype(np.complex128)

    def flowed(start: Shift) -> Shift | None:
        there = (start.turn * here + start.step).astype(np.complex64).view(np.float32).reshape(-1, 1, 2)
        flow = cv2.calcOpticalFlowPyrLK(
            old, new, corners, there, maxLevel=2, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        ends = flow[0].view(np.complex64).ravel().astype(np.complex128)
        found = _fitted(here, ends, 2 * _SLACK, max(_LEAST_CORNERS, len(here) / 3))
        return Shift() if found and np.abs(found.turn * here + found.step - here).max() < _SLACK else found

    unguessed = flowed(Shift())
    return (flowed(guess) if Shift() not in (guess, unguessed) else None) or unguessed or guess


def _fitted(before: Points, after: Points, slack: float, least: float) -> Shift | None:
    """The movement that at least so many of the points agree with."""
    if len(before) < least:
        return None
    here, there = (np.column_stack([some.real, some.imag]) for some in (before, after))
    matrix, agreeing = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=slack)
    if matrix is None or agreeing.sum() < least:
        return None
    return Shift(complex(matrix[0, 0], matrix[1, 0]), complex(*matrix[:, 2]))
