import pytest

from vision.evaluation.labels import load_labels
from vision.evaluation.marks import mark
from vision.evaluation.slants import slanted
from vision.picture.photos import load_photo


def test_a_rack_seen_from_one_end_is_read_whole(recogniser, shared):
    (photo,) = load_labels(shared / "photos/slanted")
    reading = recogniser.read(load_photo(photo.path))
    assert mark(photo, reading).counts["right"] == 27
    assert reading.flaw is None


@pytest.mark.parametrize(("slant", "side"), [(50, 35), (60, 90), (70, 0)])
def test_a_table_seen_from_a_chair_is_read(recogniser, shared, slant, side):
    photo = next(one for one in load_labels(shared / "photos/train") if one.path.name == "rummy-28.jpg")
    labels, image = slanted(photo, load_photo(photo.path), slant, side)
    assert mark(labels, recogniser.read(image)).mistakes == []


def test_far_tiles_that_a_slant_squeezes_to_a_few_pixels_are_never_wrong_and_confident(recogniser, shared):
    photo = next(one for one in load_labels(shared / "photos/train") if one.path.name == "rummy-8.jpg")
    labels, image = slanted(photo, load_photo(photo.path), 70, 0)
    counts = mark(labels, recogniser.read(image)).counts
    assert counts["confident_wrong"] == 0 and counts["confident_right"] > counts["tiles"] / 2
