import numpy as np
import pytest

from scoring.record.layout import Place
from tests.vision.tiles.pictures import SIZE, WIDTH, canvas
from vision.picture.photos import load_photo
from vision.picture.pyramid import Pyramid
from vision.synthetic import clutter
from vision.synthetic.light import Light, exposed, lit
from vision.tiles.observation import Cover, Ground

MIDDLE = Place(SIZE[0] / 2 + 3 * WIDTH, SIZE[1] / 2, WIDTH, WIDTH, 0)


def test_regions_are_apart_and_know_the_edge():
    cup, arm = Place(200, 200, 100, 100, 0), Place(560, 100, 80, 40, 0)
    ground = Ground.bare((600, 400), 10).with_cover(cup, Cover.HIDDEN).with_cover(arm, Cover.HIDDEN)
    assert [(one.place, one.at_edge) for one in ground.regions()] == [(cup, False), (arm, True)]
    assert ground.regions()[0].distance(Place(300, 205, 40, 60, 0)) == pytest.approx(35)
    assert ground.at(Place(200, 200, 40, 60, 1)).argmax() == Cover.HIDDEN
    assert ground.at(Place(400, 300, 40, 60, 1))[Cover.BARE] == 1
    assert ground.at(Place(-100, 0, 40, 60, 0))[Cover.HIDDEN] == 1


def cover_in_the_middle(recogniser, table):
    image = exposed(np.random.default_rng(0), lit(table.image, Light()), Light())
    return recogniser.mapper.map(Pyramid(image), WIDTH).at(MIDDLE).argmax()


@pytest.mark.parametrize("make", [clutter.arm, clutter.cup, clutter.paper, clutter.phone])
def test_a_thing_hides_the_table(recogniser, make):
    table, thing = canvas("R2 R3 R4"), make(np.random.default_rng(0))
    table.put(thing.image, thing.corners(3, 0, 0.3))
    assert cover_in_the_middle(recogniser, table) == Cover.HIDDEN


def test_a_blue_shadow_hides_nothing(recogniser):
    table, arm = canvas("R2 R3 R4"), clutter.arm(np.random.default_rng(0))
    table.cast_shadow(arm.image, arm.corners(3, 0, 0.3), np.array([0.7, 0.6, 0.5]), 0.8)
    assert cover_in_the_middle(recogniser, table) == Cover.BARE


def test_backs_are_told_from_faces(recogniser):
    table = canvas()
    table.lay([(table.art.back(), x, 0, 0) for x in (2, 3, 4)])
    assert cover_in_the_middle(recogniser, table) == Cover.BACK


@pytest.mark.parametrize(
    ("game", "things"),
    [("paper-on-a-meld", 1), ("can-at-the-edge", 1), ("hand-resting-at-the-edge", 1), ("glare", 0)],
)
def test_only_the_thing_is_hidden(recogniser, shared, game, things):
    reading = recogniser.read(load_photo(shared / "games/awkward" / game / "3.jpg"), 48)
    assert sum(region.area > 2 * 48**2 for region in reading.ground.regions()) == things
