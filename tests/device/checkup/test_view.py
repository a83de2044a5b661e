import cv2
import numpy as np
import pytest

from device.checkup.view import advise, area_around
from scoring.record.layout import Place
from tests.device.checkup.tables import CORNERS, MELDS, table


def problems(frame, places, area=None, gain=None):
    return [advice.problem for advice in advise(frame, places, area, gain)]


@pytest.fixture(scope="module")
def good():
    return table(MELDS + CORNERS)


def test_a_good_view_gets_no_advice(good):
    assert problems(*good, gain=2.0) == []


def test_a_dim_room_shows_in_the_picture_or_in_the_gain(good):
    frame, places = good
    assert problems(frame // 4, places) == problems(frame, places, gain=9.0) == ["too_dark"]
    assert problems(frame // 8, []) == ["too_dark"]
    assert problems(frame, []) == ["no_tiles"]


def test_blur_is_noticed_through_noise(good):
    frame, places = good
    noise = np.random.default_rng(0).integers(0, 8, frame.shape, np.uint8)
    assert problems(cv2.add(cv2.GaussianBlur(frame, (0, 0), 3), noise), places) == ["blurred"]


def test_glare_is_placed_and_matters_only_in_the_play_area(good):
    frame, places = good[0].copy(), good[1]
    cv2.circle(frame, (120, 120), 80, (255, 255, 255), -1)
    (advice,) = advise(frame, places, None)
    assert advice.problem == "glare" and "at the top left of" in advice.message
    assert problems(frame, places, (0.15, 0, 1, 1)) == []


def test_glare_on_one_tile_is_noticed(good):
    frame, places = good[0].copy(), good[1]
    cv2.circle(frame, (round(places[0].x), round(places[0].y)), 40, (252, 252, 252), -1)
    assert problems(frame, places) == ["glare"]


@pytest.mark.parametrize(
    ("size", "width", "problem", "words"),
    [
        ((1600, 1100), 30, "too_high", "lower it by about 37%"),
        ((1280, 600), 30, "too_high", "need 35; use a higher resolution"),
        ((1600, 1100), 80, "too_low", "only 36 cm"),
    ],
)
def test_a_wrong_height_gets_a_remedy_that_keeps_the_table_in_view(size, width, problem, words):
    (advice,) = advise(*table(MELDS, size, width), None)
    assert advice.problem == problem and words in advice.message


@pytest.mark.parametrize("distance", [25, 40])
@pytest.mark.parametrize(("degrees", "too_much"), [(40, False), (55, True)])
def test_only_a_slant_that_cannot_be_corrected_is_too_much(degrees, too_much, distance):
    found = problems(*table(MELDS + CORNERS, slant=np.radians(degrees), distance=distance))
    assert ("slanted" in found) == too_much


def area(spots):
    places = [Place(1000 + 40 * x, 500 + 40 * y, 40, 58, 0) for x, y in spots]
    return area_around(places, np.zeros((1000, 2000), np.uint8))


def test_lone_tiles_in_the_corners_mark_the_play_area():
    assert area(MELDS + CORNERS) == area(MELDS + CORNERS[1:]) == (0.25, 0.12, 0.75, 0.88)


def test_a_play_area_stays_inside_the_picture():
    assert area([(2.2 * x, 1.5 * y) for x, y in CORNERS]) == (0, 0, 1, 1)


def test_melds_alone_mark_no_play_area_however_far_apart():
    assert area(MELDS) is None
    assert area([(x + step, y) for x, y in CORNERS for step in (-1, 0, 1)]) is None
    assert area(MELDS + CORNERS[::3]) is None
