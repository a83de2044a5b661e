"""How many tiles have been drawn, where the pool is in view."""

from collections.abc import Sequence

import numpy as np

from scoring.record.layout import Place
from vision.table.aside import USUAL_ASPECT
from vision.table.places import centre
from vision.tiles.observation import Cover, Ground


def backs_gone(before: Ground, after: Ground, hands: Sequence[Place]) -> int:
    """Of those that lay within reach of these hands. A tile off the top of a heap leaves no trace."""
    if not hands or (before.chances.shape, before.cell) != (after.chances.shape, after.cell):
        return 0
    rows, columns = np.indices(after.chances.shape[:2])
    points = (columns + 0.5 + 1j * (rows + 0.5)) * after.cell
    reached = np.logical_or.reduce([np.abs(points - centre(hand)) < hand.width for hand in hands])
    were, are = (ground.chances[reached].sum(axis=0) for ground in (before, after))
    bared = min(were[Cover.BACK] - are[Cover.BACK], are[Cover.BARE] - were[Cover.BARE])
    return max(round(float(bared) / (2 * 2 * USUAL_ASPECT)), 0)  # a cell is half a tile wide
