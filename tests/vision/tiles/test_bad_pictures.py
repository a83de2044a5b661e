"""A picture that is bad as a whole is read rightly, or doubted with its cause."""

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.accuracy import spoilt
from scoring import InputError
from scoring.record.layout import Place
from tests.vision.tiles.pictures import WIDTH, names, picture
from vision.evaluation.labels import load_labels
from vision.evaluation.marks import mark
from vision.picture.fitness import Signs, flaw
from vision.picture.photos import load_photo
from vision.picture.poses import from_places
from vision.picture.pyramid import Pyramid
from vision.synthetic.light import Light, overexposed, shaken

OPENING, OPENING_WIDTH = ["K2", "O2", "R10", "R2", "R8", "R9"], 48
ROWS = ("R2 R3 R4", "K7 B7 O7", "B10 B11 B12 J")
SPOILED = {
    "blurred": (lambda image: cv2.GaussianBlur(image, (0, 0), 7), "picture.blurred"),
    "shaken": (lambda image: cv2.blur(image, (19, 1)), "picture.blurred"),
    "melted": (lambda image: cv2.blur(cv2.blur(image, (45, 45)), (45, 45)), "picture.blurred"),
    "a fortieth as bright": (lambda image: image // 40, "picture.dark"),
    "a sixteenth as bright": (lambda image: image // 16, "picture.dark"),
    "four times as bright": (lambda image: cv2.convertScaleAbs(image, alpha=4), "picture.burnt_out"),
    "grey": (lambda image: np.dstack([cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)] * 3), "picture.grey"),
    "256 colours": (
        lambda image: np.array(Image.fromarray(image).quantize().convert("RGB")),
        "picture.few_colours",
    ),
}


@pytest.fixture
def opening(shared):
    return load_photo(shared / "games/wooden-table/02.jpg")


@pytest.mark.parametrize("width", [None, OPENING_WIDTH], ids=["a lone photo", "live"])
@pytest.mark.parametrize("kind", SPOILED)
def test_a_spoiled_photo_is_doubted_with_its_cause(recogniser, opening, kind, width):
    spoil, cause = SPOILED[kind]
    assert recogniser.read(spoil(opening), width).flaw.code == cause


@pytest.mark.parametrize("degrees", [0, 25, 60, 90, 135])
@pytest.mark.parametrize("length", [0.15, 0.22, 0.3, 0.45])
def test_a_shaken_picture_is_read_rightly_or_doubted(recogniser, opening, length, degrees):
    reading = recogniser.read(shaken(opening, length * OPENING_WIDTH, np.radians(degrees)), OPENING_WIDTH)
    assert reading.flaw.code == "picture.blurred" if reading.flaw else names(reading) == OPENING


@pytest.mark.parametrize("gain", [1.3, 1.6, 2, 2.5])
def test_tiles_that_are_only_just_burnt_out_are_read_rightly_or_doubted(recogniser, opening, gain):
    reading = recogniser.read(overexposed(opening, gain), OPENING_WIDTH)
    assert reading.flaw.code == "picture.burnt_out" if reading.flaw else names(reading) == OPENING


GOT_THROUGH = {
    "rummy-28.jpg": (lambda image, _: spoilt.with_a_palette(image), "picture.few_colours"),
    "rummy2-32.jpg": (lambda image, _: spoilt.with_a_palette(image), "picture.few_colours"),
    "rummy-30.jpg": (lambda image, width: spoilt.blurred(image, 0.8 * width), "picture.blurred"),
    "rummy2-1.jpg": (lambda image, width: spoilt.blurred(image, 0.8 * width), "picture.blurred"),
    "rummy4-39.jpg": (lambda image, width: shaken(image, 0.3 * width, 11), "picture.blurred"),
    "rummy4-49.jpg": (lambda image, width: shaken(image, 0.3 * width, 11), "picture.blurred"),
    "rummy2-22.jpg": (lambda image, width: shaken(image, 0.3 * width, 2), "picture.blurred"),
}


@pytest.mark.parametrize("name", GOT_THROUGH)
def test_a_palette_a_deep_blur_and_a_shaken_lone_tile_are_read_rightly_or_doubted(recogniser, shared, name):
    photo = next(one for one in load_labels(shared / "photos/train") if one.path.name == name)
    spoil, cause = GOT_THROUGH[name]
    reading = recogniser.read(spoil(load_photo(photo.path), spoilt.tile_width(photo)))
    assert reading.flaw.code == cause if reading.flaw else not mark(photo, reading).mistakes


@pytest.mark.parametrize("guessed", [False, True])
def test_a_sharp_picture_is_not_blurred_for_motifs_that_the_skimmer_takes_for_shaken_tiles(guessed):
    motifs = from_places(Place(100 * at, 300, WIDTH, 1.4 * WIDTH, 0) for at in range(1, 5))
    signs = Signs(WIDTH, motifs, np.zeros(4, bool), glimpsed=False, shaken=True, guessed=guessed)
    assert flaw(Pyramid(picture(*ROWS)), signs) is None
    assert flaw(Pyramid(cv2.blur(picture(*ROWS), (19, 1))), signs).code == "picture.blurred"


@pytest.mark.parametrize("width", [None, OPENING_WIDTH], ids=["a lone photo", "live"])
def test_a_mirrored_photo_is_read_rightly(recogniser, opening, width):
    reading = recogniser.read(cv2.flip(opening, 1), width)
    assert (names(reading), reading.mirrored, reading.flaw) == (OPENING, True, None)
    assert all(seen.place.x < 200 for seen in reading.tiles if seen.tile.number > 2)


def test_a_close_look_at_a_mirrored_picture_keeps_its_places(recogniser):
    image = cv2.flip(picture(*ROWS), 1)
    first = recogniser.read(image, WIDTH)
    second = recogniser.read_closely(Pyramid(image), WIDTH, [seen.place for seen in first.tiles])
    assert names(second) == names(first) == sorted(" ".join(ROWS).split())


@pytest.mark.parametrize("factor", [1 / 3, 1 / 2, 2, 3])
def test_a_wrong_tile_width_is_measured_again(recogniser, factor):
    reading = recogniser.read(picture(*ROWS), WIDTH * factor)
    assert names(reading) == sorted(" ".join(ROWS).split())
    assert reading.tile_width == pytest.approx(WIDTH, rel=0.08)


@pytest.mark.parametrize("rows", [(), ("K1 K2 K3",), ROWS], ids=["empty", "only black", "full"])
def test_a_good_picture_has_no_flaw(recogniser, rows):
    reading = recogniser.read(picture(*rows), WIDTH)
    assert (reading.flaw, reading.mirrored) == (None, False)


def test_drawn_tiles_burn_out(recogniser):
    reading = recogniser.read(picture(*ROWS, light=Light(level=13)), WIDTH)
    assert (reading.tiles, reading.flaw.code) == ((), "picture.burnt_out")


@pytest.mark.parametrize("width", [None, WIDTH])
def test_more_tiles_than_any_set_holds_are_refused(recogniser, width):
    row = picture("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13")[55:140, 80:720]
    with pytest.raises(InputError, match="more tiles than the 160"):
        recogniser.read(np.tile(row, (8, 2, 1)), width)


def test_a_few_tiles_more_than_the_largest_set_are_read(recogniser):
    row = picture("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13")[55:140, 80:720]
    assert len(recogniser.read(np.tile(row, (13, 1, 1)), WIDTH).tiles) == 169
