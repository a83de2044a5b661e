"""`judge` and `score`, with photos in place of typed tiles."""

import json

import pytest
from PIL import Image

from device.cli import photographs
from device.cli.main import main
from scoring import Outcome, Verdict, parse_tile
from scoring.record.layout import Place, Placed
from vision.verdict.assessment import Assessment, Doubt, RackAssessment

PLACE = Place(100, 100, 40, 56, 0)
SIX = Placed(0, parse_tile("R6"), PLACE)
DOUBT = Doubt(PLACE, (parse_tile("R6"), parse_tile("R9")), "is this red 6 or red 9?")


@pytest.fixture
def run(capsys, tmp_path):
    (tmp_path / "config.toml").touch()
    own = ["--config", str(tmp_path / "config.toml"), "--data-dir", str(tmp_path)]
    return lambda *words: (main([*map(str, words), *own]), *capsys.readouterr())


@pytest.fixture
def bare_table(tmp_path):
    Image.new("RGB", (640, 480), (30, 90, 50)).save(tmp_path / "bare table.png")
    return tmp_path / "bare table.png"


def test_either_table_may_be_a_photo(run, shared):
    first, second = (shared / "games" / "wooden-table" / name for name in ("01.jpg", "02.jpg"))
    for before, after in ((first, second), ("R8 R9 R10", second), (first, "R8 R9 R10 / K2 R2 O2")):
        verdict = json.loads(run("judge", "--before", before, "--after", after, "--json")[1])
        assert (verdict["outcome"], sorted(verdict["tiles"])) == ("played", ["K2", "O2", "R2"])


def test_a_photo_with_no_tiles_does_not_win_the_game(run, bare_table):
    status, out, errors = run("score", f"Ann={bare_table}", "Bob=R5")
    assert (status, out) == (2, "")
    assert "bare table.png" in errors


def test_a_file_that_is_no_photo_is_named(run, tmp_path):
    status, _, errors = run("judge", "--before", "", "--after", tmp_path / "config.toml")
    assert status == 2
    assert "config.toml" in errors


def test_a_doubt_comes_before_the_verdict(run, bare_table, monkeypatch):
    unsure = Assessment(((SIX,),), Verdict(Outcome.PLAYED, played=(SIX.tile,)), (DOUBT,))
    monkeypatch.setattr(photographs, "judge_photos", lambda *_: unsure)
    line = ("judge", "--before", "", "--after", bare_table)
    assert run(*line)[1].splitlines() == [
        "Read from the photo: R6",
        "Unsure. Take another photo, or type the tiles.",
        "- is this red 6 or red 9?",
        "The likeliest reading gives:",
        "Legal: played red 6.",
    ]
    assert json.loads(run(*line, "--json")[1])["sure"] is False


def test_a_doubtful_rack_is_scored_and_said_to_be_so(run, bare_table, monkeypatch):
    monkeypatch.setattr(photographs, "read_rack", lambda *_: RackAssessment((SIX,), (DOUBT,)))
    line = ("score", "Ann=", f"Bob={bare_table}")
    assert run(*line)[1].startswith("Unsure.")
    sheet = json.loads(run(*line, "--json")[1])
    assert (sheet["scores"]["Bob"], sheet["sure"]) == (-6, False)
    assert sheet["doubts"] == ["Bob: is this red 6 or red 9?"]


def test_a_whole_table_is_not_taken_for_a_rack_without_a_word(run, shared):
    sheet = json.loads(run("score", "Ann=", f"Bob={shared}/games/wooden-table/14.jpg", "--json")[1])
    assert not sheet["sure"] and "lie in melds" in sheet["doubts"][0]


def test_tiles_that_are_only_assumed_are_not_listed_as_read(run, shared, bare_table):
    out = run("judge", "--before", shared / "games/wooden-table/02.jpg", "--after", bare_table)[1]
    assert out.startswith("Read from the photo: no tiles\nUnsure.")


def test_a_photographed_table_is_solved(run, shared):
    table = shared / "games" / "wooden-table" / "02.jpg"
    answer = json.loads(run("solve", "--table", table, "--rack", "B2 R11 K7", "--json")[1])
    assert (sorted(answer["tiles"]), answer["sure"]) == (["B2", "R11"], True)
