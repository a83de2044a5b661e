import cv2
import numpy as np
import pytest

from tests.vision.tiles.pictures import WIDTH, canvas, names, picture
from vision.synthetic import clutter
from vision.synthetic.light import Light, exposed, lit
from vision.tiles.observation import Cover
from vision.tiles.rereading import Rereader

ROWS = ("R2 R3 R4", "K8 B8 O8", "B10 B11 B12 J")


@pytest.fixture
def rereader(recogniser):
    return Rereader(recogniser)


def test_a_still_table_gives_the_same_reading(rereader):
    assert rereader.read(picture(*ROWS), WIDTH) is rereader.read(picture(*ROWS, seed=1), WIDTH)


def test_tiles_that_stayed_are_not_read_again(rereader):
    before = rereader.read(picture(*ROWS), WIDTH)
    after = rereader.read(picture(*ROWS, "O1 O2 O3", seed=1), WIDTH)
    assert sorted(str(seen.tile) for seen in after.tiles if seen not in before.tiles) == ["O1", "O2", "O3"]
    assert len(after.tiles) == 13
    assert after.ground.at_each([seen.place for seen in after.tiles])[:, Cover.TILE].min() > 0.5


@pytest.mark.parametrize(
    "rows",
    [
        ("R2 R3 R4 R5", *ROWS[1:]),
        ("R2 R3", *ROWS[1:]),
        ("R2 O3 R4", *ROWS[1:]),
        ("R2 R8 R4", "B8 K8 O8", ROWS[2]),
        ROWS[:2],
        (),
    ],
    ids=["one added", "one taken", "another ink", "like faces", "a row taken", "all taken"],
)
def test_any_change_reads_as_a_whole_read_would(rereader, rows):
    rereader.read(picture(*ROWS), WIDTH)
    assert names(rereader.read(picture(*rows, seed=1), WIDTH)) == sorted(" ".join(rows).split())
    assert names(rereader.read(picture(*ROWS, seed=2), WIDTH)) == sorted(" ".join(ROWS).split())


def test_tiles_come_back_from_under_a_cup(rereader):
    first, covered, cup = (
        rereader.read(picture(*ROWS), WIDTH),
        canvas(*ROWS),
        clutter.cup(np.random.default_rng(0)),
    )
    covered.put(cup.image, cup.corners(-7, -2, 0))
    assert (
        len(
            rereader.read(
                exposed(np.random.default_rng(1), lit(covered.image, Light()), Light()), WIDTH
            ).tiles
        )
        < 9
    )
    assert names(rereader.read(picture(*ROWS, seed=2), WIDTH)) == names(first)


def test_a_picture_that_goes_bad_is_doubted(rereader):
    rereader.read(picture(*ROWS), WIDTH)
    assert rereader.read(cv2.GaussianBlur(picture(*ROWS), (0, 0), 6), WIDTH).flaw.code == "picture.blurred"
    assert rereader.read(picture(*ROWS), WIDTH).flaw is None


def test_a_tile_that_leaves_as_others_come_leaves_a_bare_place(rereader):
    before = rereader.read(picture("R2 R3 R4", "K8 B8 O8"), WIDTH)
    after = rereader.read(picture("R2 R3", "K9 B9 O9", seed=1), WIDTH)
    gone = next(seen.place for seen in before.tiles if str(seen.tile) == "R4")
    assert after.ground.at_each([gone])[0, Cover.TILE] < 0.5
