"""Drawn arms and shadows, all of which the ground network is made to take for hiding the table."""

import numpy as np
import pytest

from scoring.record.layout import Place
from tests.vision.tabletop import SIZE, reading
from vision.picture.pyramid import Pyramid
from vision.tiles.observation import Cover
from vision.tracking.shadows import without_shadows

TABLE, SKIN = np.array([120, 175, 190]), np.array([90, 115, 170])
ARM, ELBOW = Place(900, 1000, 150, 800, 0), Place(900, 1100, 40, 56, 0)


def hides(sleeve, hand, known=()):
    picture = np.full((*SIZE[::-1], 3), TABLE, np.uint8)
    picture[595:, 820:980], picture[595:800, 820:980] = sleeve, hand
    ground = without_shadows(reading("", hidden=[ARM]), Pyramid(picture), known).ground
    return ground.at(ELBOW)[Cover.HIDDEN] > 0.5


@pytest.mark.parametrize("shade", [0.35, 0.7, (0.55, 0.5, 0.45)], ids=["deep", "light", "bluish"])
def test_the_table_made_darker_hides_nothing(shade):
    assert not hides(TABLE * shade, TABLE * shade)


def test_a_sleeve_of_the_shadows_own_colour_is_known_by_its_hand():
    assert hides(TABLE * 0.5, SKIN)


def test_what_hides_a_tile_is_no_shadow():
    assert hides(TABLE * 0.5, TABLE * 0.5, known=[ELBOW])
