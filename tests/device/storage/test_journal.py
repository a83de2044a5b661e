"""Restarts, power cuts, and full disks."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from device.referee.intents import CorrectCount, TypeRack
from device.referee.presenting.view import Phase
from device.storage.club.history import History
from device.storage.journal import codec
from device.storage.journal.store import JOURNAL_FILE
from scoring import edition, parse_tiles
from tests.device.referee.evening import REFEREE, Evening

TENS = "K10 B10 O10"
FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"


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
    evening.appliance.people.seat_by_name(0, "Zoë")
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
    for change in ("DELETE FROM entries", "UPDATE entries SET body = ''"):
        with pytest.raises(sqlite3.IntegrityError):
            sql(folder, change)


def test_the_journal_is_in_wal_mode_with_full_sync(folder):
    database = played(folder).appliance._journal._store._main._database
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
    evening.ask(CorrectCount(1, 0))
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


def test_a_save_writes_only_the_new_facts(folder, monkeypatch):
    evening, written, write = played(folder, 9), [], codec.write_fact
    monkeypatch.setattr(codec, "write_fact", lambda fact: written.append(fact) or write(fact))
    evening.play()
    assert written == [evening.view.game.facts[-1]]


@pytest.fixture
def no_writing(monkeypatch):
    """Makes connections fail as on a full or read-only disk, where the log's index cannot be made."""
    connect = sqlite3.connect

    def refusing(path, *given, **options):
        if "immutable" in str(path) or "unix-none" in str(path):
            return connect(path, *given, **options)
        return connect("/no such folder/journal")

    return lambda: monkeypatch.setattr(sqlite3, "connect", refusing)


def test_a_disk_that_takes_nothing_at_the_start_loses_neither_the_game_nor_the_match(
    folder, power_cut, no_writing, monkeypatch
):
    evening = Evening(data_dir=folder).start()
    win(evening)
    evening.press(0)
    evening.hold(0)
    evening.wait(2)
    evening.play(TENS)
    no_writing()
    evening = power_cut(evening)
    assert (evening.counts, evening.view.match.totals) == ([11, 14], {"Ann": 5, "Bob": -5})
    evening.press(REFEREE)
    evening.play()
    assert "storage" in evening.notices
    monkeypatch.undo()
    evening.play()
    assert [entry.summary.turns for entry in evening.appliance.history.games()] == [3, 1]


def test_turns_that_were_not_saved_are_in_the_export_and_owned_up_to(folder, no_writing):
    saved, evening = played(folder.with_name("other")), played(folder)
    no_writing()
    evening.appliance._journal.close()
    evening.play()
    history = evening.appliance.history
    exported = history.export(1, "json", shown=history.game(1, evening.view.game))
    assert len(json.loads(exported.content)["turns"]) == 3
    for each in (saved, evening):
        each.appliance.close()
    assert saved.appliance._storage_worker.unsaved is None
    assert "the last turns were not saved" in evening.appliance._storage_worker.unsaved


def test_sigkill_loses_no_signalled_verdict(tmp_path):
    command = [sys.executable, "-m", "benchmarks.faults.kills", "--kills", "6", "--folder", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert " 0 lost" in done.stdout
