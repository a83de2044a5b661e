import numpy as np
import pytest

from scoring import Colour, parse_tile
from scoring.record.layout import Place
from tests.vision.tiles.pictures import WIDTH, picture
from vision.synthetic.design import Design, green_ink
from vision.tiles.inks import InkReference, unknown_ink
from vision.tiles.observation import NOTHING, SeenTile

CRIMSON, VERMILION, AMBER = (0.2, 0.1, 0.8), (0.1, 0.3, 0.9), (0.1, 0.6, 0.95)
RED_7, ORANGE_7 = parse_tile("R7").index, parse_tile("O7").index


def chance_of_orange(ink, red=None, orange=None):
    chances = np.zeros(NOTHING + 1)
    chances[[RED_7, ORANGE_7]] = 0.5
    seen = SeenTile(Place(0, 0, 40, 56, 0), chances, parse_tile("R7"), 0.5, ink=ink)
    weighed = InkReference().with_tile(Colour.RED, red).with_tile(Colour.ORANGE, orange).weigh(seen)
    assert weighed.sum() == pytest.approx(1)
    return weighed[ORANGE_7]


def test_one_ink_is_red_in_one_game_and_orange_in_another():
    assert chance_of_orange(VERMILION, red=VERMILION, orange=AMBER) < 0.05
    assert chance_of_orange(VERMILION, red=CRIMSON, orange=VERMILION) > 0.95


def test_one_known_ink_says_less_and_none_says_nothing():
    assert 0.05 < chance_of_orange(VERMILION, red=VERMILION) < 0.2
    assert 0.8 < chance_of_orange(AMBER, red=CRIMSON) < 0.95
    assert chance_of_orange(VERMILION) == 0.5


def test_green_is_an_unknown_ink(recogniser):
    art, rows = Design(np.random.default_rng(1)), ("R2 R3 R4", "K7 B7 O7", "O10 O11 O12 J")
    art.inks[Colour.ORANGE] = green_ink(np.random.default_rng(0))
    assert unknown_ink(recogniser.read(picture(*rows, art=art), WIDTH))
    assert not unknown_ink(recogniser.read(picture(*rows), WIDTH))
