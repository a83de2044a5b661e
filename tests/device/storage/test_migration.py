"""Data folders whose journal is of format 1.

`data` has every kind of fact, and pictures. `corrected` has 24 games of random presses and
corrections, and then a match with a game in progress; `counts.json` is what that release made of each.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.referee.intents import Undo
from device.storage.club.history import History
from device.storage.club.people import People
from device.storage.journal.store import JOURNAL_FILE, SPARE_FILE
from device.storage.journal.writer import Journal
from tests.device.referee.evening import REFEREE, Evening
from tests.released import RELEASED, data_folder

EXPECTED = json.loads((RELEASED / "3ca205c" / "counts.json").read_text(encoding="utf-8"))


@pytest.fixture
def old(tmp_path):
    return data_folder("3ca205c/data", tmp_path / "old")


@pytest.fixture
def corrected(tmp_path):
    return data_folder("3ca205c/corrected", tmp_path / "corrected")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def migrate(folder):
    with closing(Journal(folder)) as journal:
        return journal.last_game()


def outcomes(folder):
    games = {entry.id: History(folder).game(entry.id).game for entry in History(folder).games()}
    return {
        str(number): {
            "counts": [game.counts[seat] for seat in game.seats],
            "pool": game.pool,
            "opened": sorted(game.opened),
            "laid": [game.laid[seat] for seat in game.seats],
            "turns": len(game.turns),
            "to_play": game.to_play,
            "ended": bool(game.ended),
            "out": game.ended and game.ended.out,
            "scores": game.sheet and game.sheet.scores,
        }
        for number, game in games.items()
    }


def test_each_game_is_as_it_was_before_the_migration_and_after_and_the_old_file_is_kept(corrected):
    before = files(corrected)
    assert outcomes(corrected) == EXPECTED
    people = People(corrected).all()
    assert files(corrected) == before

    migrate(corrected)
    assert outcomes(corrected) == EXPECTED
    assert People(corrected).all() == people
    assert [person.name for person in people] == ["Ann", "Bob", "Cy"]
    assert files(corrected)["journal.old-1.sqlite3"] == before[JOURNAL_FILE]


def test_the_match_and_its_game_go_on(corrected):
    evening = Evening(data_dir=corrected, names={})
    assert evening.view.match.totals == {"Ann": 125, "Bob": -35, "Player 3": -35}
    assert (evening.view.paused, evening.counts, evening.view.current) == (True, [9, 9, 13], 0)
    assert "journal" not in evening.notices
    evening.press(REFEREE)
    evening.play("K10 K11 K12 K13 J / R9 R10 R11 R12 R13 / B1 B2 B3")
    assert evening.counts == [6, 9, 13]
    evening.ask(Undo())
    assert evening.counts == [9, 9, 13]
    assert History(corrected).game(26).game.counts == evening.view.game.counts


def test_every_kind_of_fact_and_the_pictures_are_carried_over(old):
    evening = Evening(data_dir=old, names={})
    first = History(old).game(1).game
    assert first.sheet.scores == evening.view.match.totals == {"Ann": 116, "Zoë": -5}
    turns = [("played", 0), ("drew", 3), ("played", 0), ("drew", 1)]
    assert [(turn.outcome, turn.drawn) for turn in first.turns] == turns
    assert evening.appliance.picture(first.turns[0].picture.name).startswith(b"\xff\xd8")
    evening.press(REFEREE)
    assert evening.play("K11 K12 K13 J / R10 R11 R12 R13 J") == ["accepted"]


def test_what_was_only_in_the_old_journals_log_is_migrated_too(old, tmp_path):
    with closing(sqlite3.connect(old / JOURNAL_FILE, isolation_level=None)) as database:
        database.execute("""UPDATE games SET bookmark = '{"where": "game", "seconds_used": 77}'""")
        cut = shutil.copytree(old, tmp_path / "power cut")
    assert migrate(cut).bookmark.seconds_used == 77
    assert (cut / "journal.old-1.sqlite3-wal").exists()


@pytest.mark.parametrize("renames", range(4))
def test_a_power_cut_in_the_migration_loses_nothing(old, monkeypatch, renames):
    expected, left = outcomes(old), iter(range(renames))

    def failing(move):
        return lambda *paths: move(*paths) if next(left, None) is not None else Path("/no such").stat()

    with monkeypatch.context() as patch:
        for name in ("rename", "replace"):
            patch.setattr(Path, name, failing(getattr(Path, name)))
        assert migrate(old).game
    assert outcomes(old) == expected
    migrate(old)
    assert outcomes(old) == expected
    assert {JOURNAL_FILE, SPARE_FILE, "journal.old-1.sqlite3"} <= files(old).keys()


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        (b"SQLite format", b"SQLite formau"),
        (b"CREATE TABLE facts", b"CREATE TABLD facts"),
        (b"saved TEXT", b"savee TEXT"),
    ],
)
def test_a_flipped_bit_in_the_old_header_or_schema_hides_nothing(old, whole, damaged):
    expected = outcomes(old)
    (old / JOURNAL_FILE).write_bytes(files(old)[JOURNAL_FILE].replace(whole, damaged))
    assert migrate(old).game
    assert outcomes(old) == expected


def test_a_bad_date_or_fact_in_an_earlier_game_costs_neither_the_list_nor_the_match(old):
    started = History(old).games()[-1].started
    with closing(sqlite3.connect(old / JOURNAL_FILE)) as database:
        database.executescript(
            "DROP TRIGGER facts_never_change; UPDATE games SET started = '2O26' WHERE id = 1;"
            "UPDATE facts SET fact = '{' WHERE game = 1 AND number = 2;"
            "UPDATE games SET summary = '' WHERE id = 2"
        )
    assert Evening(data_dir=old, names={}).view.match.totals == {"Ann": 116, "Zoë": -5}
    assert [entry.id for entry in History(old).games()] == [3, 2, 1]
    assert History(old).games()[-1].started == started
