"""A fixed camera at a slant is corrected for, from the tiles themselves."""

import cv2
import numpy as np
import pytest

from scoring import parse_tiles
from tests.vision.tiles.pictures import names
from vision.picture.pyramid import Pyramid
from vision.synthetic.canvas import Canvas
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt
from vision.synthetic.light import Light, lit
from vision.synthetic.viewpoint import Viewpoint
from vision.tiles.rereading import Rereader

SIZE, WIDTH = (1100, 760), 44
# Each meld's middle and angle. The last lies far off and sideways, where a slant squeezes it most.
MELDS = {"R2 R3 R4": (-3, 1, 0), "K7 B7 O7": (4, -1, 0.8), "B10 B11 B12": (-3, -7, np.pi / 2)}


def table(degrees, melds=3):
    art = Design(np.random.default_rng(1))
    canvas = Canvas(Viewpoint(SIZE, WIDTH, 40, np.radians(degrees)), felt(SIZE), art)
    for row, (x, y, angle) in list(MELDS.items())[:melds]:
        steps = (complex(x, y) + 1.03 * at * np.exp(1j * angle) for at in (-1, 0, 1))
        canvas.lay(
            [
                (art.face(tile), at.real, at.imag, angle)
                for tile, at in zip(parse_tiles(row), steps, strict=True)
            ]
        )
    return lit(canvas.image, Light()), {one.sprite.tile: one.pose[0] for one in canvas.drawn()}


def test_each_tile_is_read_at_its_place_in_the_picture(recogniser):
    rereader = Rereader(recogniser)
    for melds in (1, 2, 3):
        image, true = table(52, melds)
        reading = rereader.read(image, WIDTH)
        assert reading.view and names(reading) == sorted(map(str, true))
        for seen in reading.tiles:
            assert (seen.place.x, seen.place.y) == pytest.approx(true[seen.tile], abs=4)
    assert np.ptp([reading.aspect(seen.place) for seen in reading.tiles]) < 0.3
    close = recogniser.seeing(reading.view).read_closely(Pyramid(image), WIDTH, [reading.tiles[0].place])
    assert names(close) == names(reading)


def test_a_camera_that_is_hung_straight_again_is_no_longer_corrected(recogniser):
    rereader = Rereader(recogniser)
    rereader.read(table(52)[0], WIDTH)
    reading = rereader.read(table(5)[0], WIDTH)
    assert (reading.view, len(reading.tiles)) == (None, 9)


def test_a_mirrored_picture_is_corrected_too(recogniser):
    image, true = table(52)
    reading = Rereader(recogniser).read(cv2.flip(image, 1), WIDTH)
    assert reading.mirrored and names(reading) == sorted(map(str, true))
