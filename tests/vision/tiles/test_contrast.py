"""Marks that come and go between two thumbnails."""

import numpy as np

from vision.tiles.contrast import Contrast


def test_a_numeral_that_leaves_a_table_of_its_tiles_colour_is_a_change():
    plain = np.full((64, 64, 3), 150, np.uint8)
    inked = plain.copy()
    inked[30:34, 32] = 130
    gone, still = (Contrast(now, inked, np.ones((64, 64), bool), 8) for now in (plain, inked))
    assert gone.marked(32, 32, or_lost=True)
    assert not gone.marked(32, 32)
    assert not still.marked(32, 32, or_lost=True)
