"""Given tiles laid out in given rows, for tests and benchmarks."""

from collections.abc import Sequence

import numpy as np

from scoring import JOKER, Colour, Tile
from scoring.tiles import HIGHEST, face
from vision.picture.pyramid import Image
from vision.synthetic.canvas import Canvas
from vision.synthetic.design import TileArt
from vision.synthetic.viewpoint import Viewpoint

Laid = tuple[
    Sequence[Tile], float, float
]  # a row, and its first tile's x and y in tile widths from the centre
RUNS = [[face(colour, number) for number in range(1, HIGHEST + 1)] for colour in Colour]
LESSON: list[Laid] = [*((run, -6.2, 2.2 * at - 4.4) for at, run in enumerate(RUNS)), ([JOKER] * 2, -0.5, 4.4)]


def lay_rows(
    rows: Sequence[Laid], art: TileArt, cloth: Image, tile_width: float, roll: float = 0.0
) -> Canvas:
    canvas = Canvas(Viewpoint((cloth.shape[1], cloth.shape[0]), tile_width, roll=roll), cloth, art)
    canvas.lay(
        [(art.face(tile, at), x + 1.03 * at, y, 0) for row, x, y in rows for at, tile in enumerate(row)]
    )
    return canvas


def felt(size: tuple[int, int]) -> Image:
    return np.full((size[1], size[0], 3), (70, 100, 55), np.uint8)
