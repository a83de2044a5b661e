"""`rummyref history`, exports and pictures."""

import csv
import io
import json
import re
import shutil
import zipfile
from contextlib import closing, redirect_stdout
from datetime import UTC, datetime
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from device.cli.main import main
from device.referee.intents import TypeRack
from device.storage.club.export import StoredGame, export
from device.storage.club.results import Club
from device.storage.journal.writer import Journal
from device.storage.pictures import GREY, Pictures, open_to_view
from scoring import edition, parse_tile, parse_tiles
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Discarding, Player, Started, Turned, TurnEnded, TurnOutcome
from scoring.record.fold import fold
from scoring.record.layout import Place, Placed
from tests.device.referee.evening import Evening

FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"
NAMES = {0: "=1+1", 1: '[red]Zoë,"x";@y'}
NOISE = np.random.default_rng(0).integers(0, 255, (120, 160, 3), np.uint8)


@pytest.fixture
def evening(tmp_path):
    """A finished game, whose referee is still running."""
    evening = Evening(data_dir=tmp_path / "data", names=NAMES, picture_cap=10**6).start()
    for rows in ("R1 R2", "", "", FOURTEEN):
        evening.play(rows)
    evening.hold(0)
    evening.ask(TypeRack(1, parse_tiles("K5 J")))
    return evening


@pytest.fixture
def history(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["history", *words, "--data-dir", "data"])
        return status, *capsys.readouterr()

    return run


def test_an_empty_journal_lists_nothing_and_is_not_made(history, tmp_path):
    assert history("--json") == (0, "[]\n", "")
    assert "no games" in history()[1]
    assert not (tmp_path / "data").exists()


def test_games_are_listed_and_told_turn_by_turn(evening, history):
    (game,) = json.loads(history("--json")[1])
    assert (game["id"], game["scores"], game["winners"]) == (1, {NAMES[0]: 35, NAMES[1]: -35}, [NAMES[0]])
    assert f"{NAMES[1]} -35" in history()[1]
    assert "=1+1 drew 3 (foul: red 1 2 is too short" in history("last")[1]
    turns = json.loads(history("1", "--json")[1])["turns"]
    assert [(turn["outcome"], turn["drawn"]) for turn in turns] == [("drew", 3), ("drew", 1), ("played", 0)]


def test_names_stay_text_in_a_spreadsheet(evening, history, tmp_path):
    assert history("1", "--export", "Game.CSV")[0] == 0
    lines = list(csv.DictReader(io.StringIO((tmp_path / "Game.CSV").read_text("utf-8-sig"))))
    assert [(line["player"], line["score"]) for line in lines[-2:]] == [
        ("'=1+1", "35"),
        ('[red]Zoë,"x";\'@y', "-35"),
    ]
    assert history("--export", "csv")[1].count("\n") == 1 + len(lines)


def test_a_zip_holds_the_facts_and_the_picture_of_each_press(evening, history, tmp_path):
    assert json.loads(history("--export", "zip", "--json")[1]) == {"id": 1, "file": "rummyref-game-1.zip"}
    with zipfile.ZipFile(tmp_path / "rummyref-game-1.zip") as archive:
        facts = json.loads(archive.read("game.json"))["facts"]
        named = [f"pictures/{fact['picture']['name']}" for fact in facts if fact.get("picture")]
        assert (len(named), archive.namelist()) == (4, ["game.json", "game.csv", *named])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["2"], "no game 2"),
        (["9" * 30], "no game"),
        (["first"], "'first'"),
        (["1", "--export", "game.pdf"], "must end in"),
        (["1", "--export", "data/choices.json"], "exists already"),
    ],
)
def test_bad_input_is_one_line(evening, history, tmp_path, words, cause):
    (tmp_path / "data/choices.json").touch()
    status, out, error = history(*words)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_reading_a_damaged_journal_says_so_and_changes_nothing(history, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/journal.sqlite3").write_bytes(b"wreck" * 999)
    status, _, error = history()
    assert (status, "cannot read the journal" in error) == (1, True)
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["journal.sqlite3"]


def test_a_discard_is_stored_told_and_exported(history, tmp_path):
    discard = Discarding(Placed(1, parse_tile("R5"), Place(1.0, 2.0, 3.0, 4.0, 0.0)), "discard")
    started = Started((Player(0, "Ann"), Player(1, "Bob")), 0, edition("okey-101"))
    game = fold([started, Turned(parse_tile("B2")), TurnEnded(0, TurnOutcome.DREW, (), discarding=discard)])
    with closing(Journal(tmp_path / "data")) as journal:
        journal.save(1, game, Bookmark())
        assert journal.last_game().game == game
    assert "Ann laid nothing (discard: red 5)" in history("1")[1]
    assert next(csv.DictReader(io.StringIO(history("1", "--export", "csv")[1])))["discard"] == "R5"


def test_old_games_and_standings_are_told_in_the_readers_language(evening, tmp_path, capsys, pseudo_language):
    evening.appliance.people.respell(evening.view.game.players[1].person, "Юля")
    for command in (["history"], ["history", "1"], ["standings"]):
        assert main([*command, "--language", pseudo_language, "--data-dir", str(tmp_path / "data")]) == 0
        assert set(re.findall("[A-Za-z]{2,}", capsys.readouterr().out)) <= {"sabra"}


def test_the_config_that_is_given_is_read(history, tmp_path):
    (tmp_path / "config.toml").write_text('language = "klingon"')
    assert [history("--config", name)[0] for name in ("missing.toml", "config.toml")] == [2, 2]


def test_a_name_that_the_terminal_cannot_show_does_not_fail(tmp_path):
    Club(tmp_path).add_paper_game([("奶奶", 5), ("Zoë", -5)], None, edition())
    for command in ("history", "standings"):
        with redirect_stdout(terminal := io.TextIOWrapper(io.BytesIO(), "latin-1", write_through=True)):
            assert main([command, "--data-dir", str(tmp_path)]) == 0
        assert "Zoë" in terminal.buffer.getvalue().decode("latin-1")


def test_a_zip_is_made_with_the_clock_in_1970(evening, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 0.0)
    stored = StoredGame(1, datetime.fromtimestamp(0, UTC), evening.view.game)
    with zipfile.ZipFile(io.BytesIO(export(stored, "zip", lambda name: b"a picture").content)) as archive:
        assert {member.date_time[0] for member in archive.infolist()} == {1980}


def visible(jpeg, x, y):
    return np.abs(np.subtract(Image.open(io.BytesIO(jpeg)).getpixel((x, y)), GREY)).max() > 30


@pytest.mark.parametrize("stored", [False, True])
def test_a_picture_shows_the_play_area_or_else_only_the_tiles(tmp_path, stored):
    frame, tile = np.full((120, 160, 3), (255, 200, 0), np.uint8), Place(40, 40, 16, 24, 1.0)
    for area, shown in ((None, [True, False, False]), ((0.1, 0.1, 0.6, 0.9), [True, True, False])):
        pictures = Pictures(tmp_path, 10**6)
        name = pictures.hold(frame, open_to_view(frame, area, [tile])).name
        if stored:
            pictures.keep(name)
            pictures = Pictures(tmp_path, 10**6)
        jpeg = pictures.censored(name)
        assert [visible(jpeg, *at) for at in ((40, 40), (80, 90), (140, 60))] == shown
        assert Image.open(io.BytesIO(jpeg)).getpixel((40, 40))[2] > 200  # blue stays blue


def test_the_pages_zip_is_censored_too(evening):
    with zipfile.ZipFile(io.BytesIO(evening.appliance.history.export(1, "zip").content)) as archive:
        assert not visible(archive.read(archive.namelist()[-1]), 150, 110)


def test_pictures_are_capped_and_the_oldest_go_first_across_restarts(tmp_path):
    names = []
    for _ in range(8):
        pictures = Pictures(tmp_path, 50_000)
        names.append(pictures.hold(NOISE, []).name)
        pictures.keep(names[-1])
    kept = sorted((tmp_path / "pictures").iterdir())
    assert [path.name for path in kept] == names[-len(kept) :]
    assert 30_000 < sum(path.stat().st_size for path in kept) <= 50_000
    assert [pictures.censored(name) for name in (names[0], "../journal.sqlite3")] == [None, None]


def test_pictures_leave_the_last_of_the_disk_to_the_journal(tmp_path, monkeypatch):
    evening = Evening(data_dir=tmp_path, picture_cap=10**6).start()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    assert evening.play("R1 R2") == ["foul"]
    assert list(evening.notices) == ["pictures"]
    assert evening.appliance.picture(evening.view.picture.name)
