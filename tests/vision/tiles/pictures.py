"""Small drawn tables for the networks to read."""

import numpy as np

from scoring import parse_tiles
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt, lay_rows
from vision.synthetic.light import Light, exposed, lit

SIZE, WIDTH = (960, 640), 44


def canvas(*rows, art=None):
    """Each row is text such as "R5 R6 R7", and they lie one under another."""
    laid = [(parse_tiles(row), -8, 3 * at - 5) for at, row in enumerate(rows)]
    return lay_rows(laid, art or Design(np.random.default_rng(1)), felt(SIZE), WIDTH)


def picture(*rows, light=Light(), seed=0, art=None):  # noqa: B008
    return exposed(np.random.default_rng(seed), lit(canvas(*rows, art=art).image, light), light)


def names(reading):
    return sorted(str(seen.tile) for seen in reading.tiles)
