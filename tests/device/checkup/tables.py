"""Plain, well-lit tables as they are laid for `calibrate`. Spots are in tile widths from the middle."""

import numpy as np

from scoring.tiles import FACES
from vision.picture.poses import to_places
from vision.synthetic.canvas import Canvas
from vision.synthetic.design import Design
from vision.synthetic.viewpoint import Viewpoint

MELDS = [(1.03 * x, y) for y in (-1.5, 1.5) for x in range(-2, 3)]
CORNERS = [(x, y) for x in (-11, 11) for y in (-8, 8)]
SIZE, TILE_WIDTH = (1600, 1100), 48


def table(spots, size=SIZE, width=TILE_WIDTH, **view):
    """The picture, and where its tiles are."""
    art = Design(np.random.default_rng(1))
    canvas = Canvas(Viewpoint(size, width, **view), np.full((*size[::-1], 3), (60, 90, 50), np.uint8), art)
    canvas.lay([(art.face(face, 0), x, y, 0) for face, (x, y) in zip(FACES, spots, strict=False)])
    return canvas.image, to_places(np.array([tile.pose for tile in canvas.drawn()]).reshape(-1, 3, 2))
