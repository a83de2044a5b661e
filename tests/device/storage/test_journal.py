"""Restarts, power cuts, full disks and damaged files."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from device.referee.intents import Rename, TypeRack
from device.referee.view import Phase
from device.storage.history import History
from device.storage.schema import JOURNAL_FILE
from scoring import edition, parse_tiles
from tests.device.referee.evening import REFEREE, Evening

TENS = "K10 B10 O10"
FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"
VERSION_1 = Path(__file__).parent / "version-1"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data ?#%"


@pytest.fixture
def power_cut(tmp_path):
    """A new referee on the files exactly as this one has them now."""

    def restart(evening, **options):
        copy = tmp_path / f"copy{len(list(tmp_path.iterdir()))}"
        shutil.copytree(evening.appliance.data_dir, copy)
        evening.appliance.close()
        return Evening(data_dir=copy, table=evening.table, names={}, **options)

    return restart


def sql(folder, script):
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as database:
        database.executescript(script)


def played(folder, turns=2):
    evening = Evening(data_dir=folder).start()
    for _ in range(turns):
        evening.play()
    return evening


def win(evening):
    evening.play(FOURTEEN)
    evening.ask(TypeRack(evening.view.current, parse_tiles("K5")))
    evening.table.rows = ""
    evening.wait(3)


@pytest.mark.parametrize("seconds", [1, 47.3, 115])
def test_after_a_power_cut_the_game_is_paused_with_its_clock_and_rules(folder, power_cut, seconds):
    evening = Evening(data_dir=folder).start()
    evening.play(TENS)
    evening.wait(seconds)
    before, left = evening.view, evening.view.clock.left(evening.appliance.clock.now())
    evening = power_cut(evening, rules=edition("rummy-o"))
    view = evening.view
    assert (view.paused, view.current, view.game, view.seats[:2]) == (True, 1, before.game, before.seats[:2])
    assert 0 <= round(view.clock.left(0) - left, 1) < 5
    evening.press(REFEREE)
    assert evening.play(f"{TENS} / R9 R10 R11") == ["accepted"]
    assert len(evening.appliance.history.game(1).game.turns) == 2


@pytest.mark.parametrize("wait", [0, 200])
def test_a_foul_outlasts_a_power_cut(folder, power_cut, wait):
    evening = Evening(data_dir=folder).start()
    evening.play("R1 R2")
    evening.wait(wait)
    phase = evening.view.phase
    evening = power_cut(evening)
    assert evening.view.phase is phase
    evening.press(REFEREE)
    evening.play("")
    assert evening.counts == [17, 14]


def test_a_match_and_its_names_outlast_power_cuts(folder, power_cut):
    evening = Evening(data_dir=folder, names={}).start()
    evening.ask(Rename(0, "Zoë"))
    for games in (1, 2, 3):
        win(evening)
        evening = power_cut(evening)
        assert evening.view.phase is Phase.SCORES
        evening.wait(3)
        evening.press(0)
        evening = power_cut(evening)
        assert evening.view.match.totals == {"Zoë": 5 * games, "Player 2": -5 * games}
        evening.hold(0)


def test_a_verdict_sounds_only_once_it_is_on_disk(folder):
    evening = Evening(data_dir=folder).start()
    stored = []
    evening.on_signal = lambda signal: stored.append((signal.name, len(History(folder).game(1).game.turns)))
    evening.play(TENS)
    assert stored == [("accepted", 1)]


def test_facts_are_only_ever_added_and_undo_is_one(folder):
    evening = played(folder)
    evening.hold(REFEREE)
    kinds = [type(fact).__name__ for fact in History(folder).game(1).game.facts]
    assert kinds == ["Started", "TurnEnded", "TurnEnded", "Undone"]
    for change in ("DELETE FROM facts", "UPDATE facts SET fact = ''"):
        with pytest.raises(sqlite3.IntegrityError):
            sql(folder, change)


def test_the_journal_is_in_wal_mode_with_full_sync(folder):
    database = played(folder).appliance._journal._database
    asked = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert asked == ["wal", 2]


def test_a_full_disk_is_reported_and_every_game_is_saved_once_there_is_room(folder, monkeypatch):
    evening, full = played(folder), True
    connect = sqlite3.connect

    def cramped(*given, **options):
        database = connect(*given, **options)
        if full:
            database.execute("PRAGMA max_page_count = 1")  # no more than it has
        return database

    monkeypatch.setattr(sqlite3, "connect", cramped)
    evening.appliance._journal.close()
    heard = [name for _ in range(40) for name in evening.play()]
    assert (heard.count("accepted"), heard.count("storage_fault")) == (40, 1)
    assert "full" in evening.notices["storage"]
    evening.hold(1)
    evening.ask(TypeRack(0, parse_tiles("K5")))
    evening.wait(3)
    evening.press(0)
    evening.hold(0)
    full = False
    evening.appliance._journal.close()
    evening.play()
    assert "storage" not in evening.notices
    games = [(entry.summary.turns, entry.summary.state) for entry in History(folder).games()]
    assert games == [(1, "unfinished"), (42, "finished")]


def test_a_folder_that_cannot_be_made_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    evening = Evening(data_dir=tmp_path / "file" / "data", picture_cap=10**6).start()
    assert evening.play(TENS) == ["accepted"]
    assert "Not a directory" in evening.notices["storage"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database" * 100,
        lambda whole: whole[:5000],
        lambda whole: whole[:4096] + b"\xff" * (len(whole) - 4096),
    ],
)
def test_a_damaged_journal_is_set_aside_as_it_is(folder, damage):
    played(folder).appliance.close()
    for number in (1, 2):
        wreck = damage((folder / JOURNAL_FILE).read_bytes())
        (folder / JOURNAL_FILE).write_bytes(wreck)
        evening = played(folder)
        assert f"journal.damaged-{number}.sqlite3" in evening.notices["journal"]
        evening.appliance.close()
        assert (folder / f"journal.damaged-{number}.sqlite3").read_bytes() == wreck
        assert [entry.summary.turns for entry in History(folder).games()] == [2]


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"?" * 9000), Path.unlink])
def test_a_journal_harmed_in_mid_game_is_begun_again_with_the_whole_game(folder, harm):
    evening = played(folder)
    evening.appliance._journal.close()
    harm(folder / JOURNAL_FILE)
    evening.play()
    assert History(folder).game(1).game == evening.view.game


def test_another_programs_database_is_set_aside(folder):
    folder.mkdir()
    sql(folder, "CREATE TABLE recipes (name)")
    assert "journal" in played(folder).notices
    assert b"recipes" in (folder / "journal.damaged-1.sqlite3").read_bytes()


def test_a_newer_releases_journal_is_left_alone(folder):
    played(folder).appliance.close()
    sql(folder, "PRAGMA user_version = 2")
    before = (folder / JOURNAL_FILE).read_bytes()
    evening = played(folder)
    assert "upgrade" in evening.notices["storage"]
    evening.appliance.close()
    assert (folder / JOURNAL_FILE).read_bytes() == before


@pytest.mark.parametrize("fact", ["{", "[]", '{"version":1,"fact":"renamed"}', '{"version":2}'])
def test_a_game_that_cannot_be_read_is_reported_and_kept(folder, fact):
    played(folder).appliance.close()
    sql(folder, f"INSERT INTO facts VALUES (1, 3, '', '{fact}')")
    evening = Evening(data_dir=folder)
    assert "No earlier game could be taken up" in evening.notices["journal"]
    evening.start().play()
    assert [entry.summary.turns for entry in History(folder).games()] == [1, 2]


def test_a_damaged_summary_is_made_again_from_the_facts(folder):
    played(folder).appliance.close()
    sql(folder, "UPDATE games SET summary = '{'")
    assert History(folder).games()[0].summary.turns == 2


def test_the_journal_of_version_1_opens_and_its_game_goes_on(tmp_path):
    """Never write this fixture again: it stands for the games that people have."""
    folder = shutil.copytree(VERSION_1, tmp_path / "data")
    first = History(folder).game(1).game
    assert first.sheet.scores == {"Ann": 116, "Zoë": -5}
    assert [(turn.outcome, turn.drawn) for turn in first.turns] == [
        ("played", 0),
        ("drew", 3),
        ("played", 0),
        ("drew", 1),
    ]
    kinds = {type(fact) for number in (1, 2, 3) for fact in History(folder).game(number).game.facts}
    assert len(kinds) == 14

    evening = Evening(data_dir=folder, names={})
    assert evening.appliance.picture(first.turns[0].picture.name).startswith(b"\xff\xd8")
    assert (evening.view.paused, evening.view.match.totals) == (True, {"Ann": 116, "Zoë": -5})
    evening.press(REFEREE)
    assert evening.play("K11 K12 K13 J / R10 R11 R12 R13 J") == ["accepted"]


def test_sigkill_loses_no_signalled_verdict(tmp_path):
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "6", "--folder", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert " 0 lost" in done.stdout
