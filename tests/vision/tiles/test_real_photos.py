import json

import cv2
import pytest

from device.cli.main import main


@pytest.fixture
def run(capsys):
    def command(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return command


def test_the_test_photos_are_read_with_their_rows(run, shared):
    marks = run("evaluate", shared / "photos/test")
    assert marks["right"] >= 0.997 * marks["tiles"] > 0
    assert marks["confident_right"] >= 0.95 * marks["right"]
    assert marks["rows_right"] == marks["rows"] > 0
    assert (marks["phantoms"], marks["confident_wrong"]) == (0, 0)
    assert marks["mistakes"] == []  # a doubt about a whole photo would be listed here


@pytest.mark.parametrize(("photos", "least"), [("teal-*", 0.98), ("large-*", 0.95)])
def test_other_makers_sets_are_read(run, shared, photos, least):
    marks = run("evaluate", shared / "photos/other-sets", "--only", photos)
    assert marks["right"] >= least * marks["tiles"] > 0
    assert marks["confident_wrong"] == 0


def test_read_gives_rows_and_draws_them(run, shared, tmp_path):
    photo = shared / "games/wooden-table/04.jpg"
    first, _ = run("read", photo, photo, "--annotate", tmp_path)
    assert {"tiles": ["K8", "K9", "K10", "K12"], "valid": False} in first["rows"]
    assert len(first["tiles"]) == 10
    assert sorted(path.name for path in tmp_path.iterdir()) == ["04.read-2.png", "04.read.png"]


def test_read_says_why_a_photo_will_not_do(run, shared, tmp_path):
    photo = shared / "games/wooden-table/02.jpg"
    cv2.imwrite(str(tmp_path / "grey.png"), cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE))
    good, grey = run("read", photo, tmp_path / "grey.png")
    assert good["doubt"] is None
    assert "no colour" in grey["doubt"]


def test_a_turn_is_judged_from_photos_or_half_typed(run, shared):
    game = shared / "games/wooden-table"
    played = run("judge", "--before", game / "03.jpg", "--after", game / "05.jpg")
    assert (played["outcome"], played["tiles"]) == ("played", ["K8", "K9", "K10"])
    assert run("judge", "--before", game / "10.jpg", "--after", game / "11.jpg")["fouls"] == ["tile_removed"]
    assert run("judge", "--before", "R8 R9 R10", "--after", game / "04.jpg")["fouls"] == ["invalid_meld"]
    assert run("judge", "--before", game / "03.jpg", "--after", "R8 R9 R10 J / K2 R2 O2")["tiles"] == ["J"]


def test_a_rack_is_scored_from_a_photo(run, shared):
    assert run("score", "Ann=", f"Bob={shared / 'games/wooden-table/03.jpg'}")["scores"]["Bob"] == -33
