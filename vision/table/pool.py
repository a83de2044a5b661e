"""Whether a hand went to the pool. A tile that is drawn off the top of a heap leaves no other trace."""

import cmath
from collections.abc import Sequence

import numpy as np

from scoring.record.layout import Place
from vision.table.places import centre
from vision.tiles.observation import Cover, Ground

_LEAST_CELLS = 5  # nearly one tile's worth


def over_backs(hands: Sequence[Place], ground: Ground) -> bool:
    """Whether face-down tiles lie under the front half of any of these hands."""
    rows, columns = np.nonzero(ground.chances[..., Cover.BACK] > 0.5)
    backs = (columns + 0.5 + 1j * (rows + 0.5)) * ground.cell
    fingers = ((centre(hand) + cmath.rect(hand.width / 4, hand.angle), hand.width / 2) for hand in hands)
    return any(np.count_nonzero(np.abs(backs - at) < reach) >= _LEAST_CELLS for at, reach in fingers)
