"""Drawn arms and shadows, all of which the ground network is made to take for hiding the table."""

from dataclasses import replace

import numpy as np
import pytest

from scoring.record.layout import Place
from tests.vision.tabletop import SIZE, reading, tile_at
from vision.picture.pyramid import Pyramid
from vision.tiles.observation import Cover
from vision.tracking.shadows import without_shadows
from vision.tracking.thumbnail import Thumbnail

TABLE, SKIN = np.array([120, 175, 190]), np.array([90, 115, 170])
ARM, ELBOW = Place(900, 1000, 150, 800, 0), Place(900, 1100, 40, 56, 0)


def cloth(colour):
    return np.full((*SIZE[::-1], 3), colour, np.uint8)


def hides(sleeve, hand, known=()):
    picture = cloth(TABLE)
    picture[595:, 820:980], picture[595:800, 820:980] = sleeve, hand
    return still_hidden(picture, None, known)


def still_hidden(picture, before, known=(), tiles=()):
    now, earlier = (None if one is None else Thumbnail.of(Pyramid(one)) for one in (picture, before))
    seen = replace(reading("", hidden=[ARM]), tiles=tiles)
    return without_shadows(seen, now, earlier, known).ground.at(ELBOW)[Cover.HIDDEN] > 0.5


def shaded(picture, where=np.s_[595:, 820:980]):
    picture = picture.copy()
    picture[where] = picture[where] * 0.45
    return picture


@pytest.mark.parametrize("shade", [0.35, 0.7, (0.55, 0.5, 0.45)], ids=["deep", "light", "bluish"])
def test_the_table_made_darker_hides_nothing(shade):
    assert not hides(TABLE * shade, TABLE * shade)


def test_a_sleeve_of_the_shadows_own_colour_is_known_by_its_hand():
    assert hides(TABLE * 0.5, SKIN)


def test_what_hides_a_tile_is_no_shadow():
    assert hides(TABLE * 0.5, TABLE * 0.5, known=[ELBOW])


def test_a_tile_that_is_read_through_a_shadow_is_not_hidden():
    assert not still_hidden(shaded(cloth(TABLE)), cloth(TABLE), [ELBOW], (tile_at("R5", ELBOW),))


@pytest.mark.parametrize("colour", [(4, 5, 120), (10, 90, 8)], ids=["red", "green"])
def test_a_deep_colour_in_shadow_hides_nothing(colour):
    assert not still_hidden(shaded(cloth(colour)), cloth(colour))


def test_a_shadow_on_stripes_hides_nothing_though_another_lay_there_before():
    striped = cloth(TABLE)
    striped[np.arange(SIZE[1]) % 100 < 50] = (160, 60, 40)
    assert not still_hidden(shaded(striped), shaded(striped, np.s_[900:1000]))


def test_table_that_has_not_changed_hides_nothing_but_white_paper_on_grey_does():
    grey, papered = cloth(150), cloth(150)
    papered[595:, 820:980] = 200
    assert not still_hidden(grey, grey)
    assert still_hidden(papered, grey)
