"""The real networks, over a cloth whose motifs look like tiles."""

from itertools import islice

from benchmarks.accuracy.cloths import presses
from benchmarks.accuracy.furnishing import Furnishing


def test_a_patchwork_of_tile_sized_squares_is_neither_tiles_nor_a_blurred_picture():
    game = list(islice(presses(10, Furnishing(patterned=True)), 4))
    assert [mark for mark, _, _ in game] == ["right"] * 4
    assert game[-1][1].table
