"""A photo that the frame cuts is never a sure rack."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scoring import edition, parse_tiles
from scoring.record.layout import Place
from tests.vision.tiles.pictures import picture
from vision.synthetic.canvas import Canvas
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt
from vision.synthetic.viewpoint import Viewpoint
from vision.tiles.observation import Cover, Ground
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


@pytest.fixture(scope="module")
def gapped():
    art = Design(np.random.default_rng(1))
    canvas = Canvas(Viewpoint((560, 260), 44, slant=0.8), felt((560, 260)), art)
    faces = [art.face(tile) for tile in parse_tiles("R2 K7 B11 O4 R9 K1")]
    canvas.stand([[*faces[:3], None, None, *faces[3:]]], (0, 0.5, 0), 0.9, np.full(3, 30.0))
    return canvas.image


def test_a_rack_that_is_cut_in_a_gap_says_step_back(recogniser, gapped):
    assert doubts(recogniser, gapped) == []
    assert "step back" in doubts(recogniser, gapped[:, :290])[0]


def test_a_rack_runs_out_though_the_ground_takes_it_for_the_table(recogniser, gapped):
    photo = gapped[:, :290]
    reading = recogniser.read(photo)
    found = rack_in_photo(photo, replace(reading, ground=Ground.bare(reading.size, 22)), edition())
    assert "step back" in found.doubts[0].message


def test_a_tile_that_was_missed_in_the_middle_of_a_row_is_a_doubt(recogniser, flat):
    reading = recogniser.read(flat)
    others = tuple(seen for seen in reading.tiles if str(seen.tile) != "B11")
    found = rack_in_photo(flat, replace(reading, tiles=others), edition())
    assert [doubt.message.code for doubt in found.doubts] == ["doubt.rack_goes_on"]


def test_a_gap_in_a_rack_of_another_colour_is_no_tile_whatever_the_ground_says(recogniser, gapped):
    reading = recogniser.read(gapped)
    ground = reading.ground.with_cover(Place(280, 130, 560, 260, 0), Cover.TILE)
    assert rack_in_photo(gapped, replace(reading, ground=ground), edition()).sure


def test_a_motif_on_a_table_of_the_tiles_own_colour_is_no_cut_tile(recogniser, flat):
    photo = flat[:140].copy()
    photo[113:] = photo[:45] = np.median(flat[55:105, 30:290], axis=(0, 1))
    cv2.circle(photo, (160, 141), 5, (40, 40, 120), cv2.FILLED)
    assert doubts(recogniser, photo) == []
