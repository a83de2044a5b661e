"""A photo that the frame cuts is never a sure rack."""

import numpy as np
import pytest

from scoring import edition, parse_tiles
from tests.vision.tiles.pictures import picture
from vision.synthetic.canvas import Canvas
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt
from vision.synthetic.viewpoint import Viewpoint
from vision.verdict.rack_photo import rack_in_photo


def doubts(recogniser, photo):
    return [doubt.message for doubt in rack_in_photo(photo, recogniser.read(photo), edition()).doubts]


@pytest.fixture(scope="module")
def flat():
    """Its tiles lie from x = 26 to 297, and from y = 49 to 111."""
    return picture("R2 K7 B11 O4 R9 K1")[20:170, 80:440]


@pytest.mark.parametrize("right", [313, 360])
def test_a_whole_rack_is_sure_though_it_fills_the_frame(recogniser, flat, right):
    assert doubts(recogniser, flat[:, :right]) == []


@pytest.mark.parametrize("right", [161, 170, 183, 200], ids=["between two", "a sliver", "half", "most"])
def test_a_row_that_reaches_the_edge_says_step_back(recogniser, flat, right):
    assert "step back" in doubts(recogniser, flat[:, :right])[0]


def test_a_rack_that_is_cut_in_a_gap_says_step_back(recogniser):
    art = Design(np.random.default_rng(1))
    canvas = Canvas(Viewpoint((560, 260), 44, slant=0.8), felt((560, 260)), art)
    faces = [art.face(tile) for tile in parse_tiles("R2 K7 B11 O4 R9 K1")]
    canvas.stand([[*faces[:3], None, None, *faces[3:]]], (0, 0.5, 0), 0.9, np.full(3, 30.0))
    assert doubts(recogniser, canvas.image) == []
    assert "step back" in doubts(recogniser, canvas.image[:, :290])[0]
