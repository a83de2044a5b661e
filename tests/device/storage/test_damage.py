"""Damaged, missing, foreign and newer files."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.faults import bit_flips
from device.storage.club.history import History
from device.storage.journal.store import JOURNAL_FILE, SPARE_FILE
from tests.device.storage.test_journal import played, sql

BOTH = (JOURNAL_FILE, SPARE_FILE)


def turns(folder):
    return [len(History(folder).game(entry.id).game.turns) for entry in History(folder).games()]


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    return bit_flips.stock(tmp_path_factory.mktemp("stocked"), turns=3)


@pytest.mark.parametrize("seed", range(12))
def test_a_flipped_bit_hides_no_game_and_stops_no_save(stocked, tmp_path, seed):
    folder = stocked[seed % 2]
    assert bit_flips.harm_done(folder, bit_flips.choose(folder, random.Random(seed)), tmp_path) is None


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("place", [0, 18, 63, 71, b"checksum INTEGER", b'"turn_ended"', b'"started":"'])
def test_nor_does_one_in_the_header_the_schema_a_fact_or_a_date(stocked, tmp_path, name, place):
    at = place if isinstance(place, int) else (stocked[0] / name).read_bytes().rindex(place) + len(place)
    assert bit_flips.harm_done(stocked[0], bit_flips.Fault(Path(name), at, 0), tmp_path) is None


def test_a_damaged_file_is_kept_as_it_is_and_made_again_from_the_other(tmp_path):
    played(tmp_path).appliance.close()
    for number, name in enumerate((*BOTH, JOURNAL_FILE), 1):
        (tmp_path / name).write_bytes(wreck := (tmp_path / name).read_bytes()[:5000])
        assert turns(tmp_path) == [2]
        with closing(bit_flips.referee(tmp_path)) as appliance:
            assert (
                f"journal.damaged-{number}.sqlite3"
                in {n.about: n.message for n in appliance.view.notices}["journal"]
            )
        assert (tmp_path / f"journal.damaged-{number}.sqlite3").read_bytes() == wreck


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"?" * 9000), Path.unlink])
def test_with_both_files_lost_in_mid_game_a_new_journal_has_the_whole_game(tmp_path, harm):
    evening = played(tmp_path)
    evening.appliance._journal.close()
    for name in BOTH:
        harm(tmp_path / name)
    evening.play()
    assert History(tmp_path).game(1).game == evening.view.game


def test_a_file_that_missed_some_saves_catches_up(tmp_path):
    evening = played(tmp_path)
    evening.appliance._journal.close()
    behind = (tmp_path / SPARE_FILE).read_bytes()
    evening.play()
    evening.appliance._journal.close()
    (tmp_path / SPARE_FILE).write_bytes(behind)
    evening.play()
    evening.appliance.close()
    (tmp_path / JOURNAL_FILE).unlink()
    assert turns(tmp_path) == [4]


def test_another_journal_put_in_its_place_is_not_mixed_with_the_spare(tmp_path):
    for name, length in (("ours", 3), ("theirs", 1)):
        played(tmp_path / name, length).appliance.close()
    shutil.copy(tmp_path / "theirs" / JOURNAL_FILE, tmp_path / "ours")
    assert turns(tmp_path / "ours") == [1]
    bit_flips.referee(tmp_path / "ours").close()
    (tmp_path / "ours" / JOURNAL_FILE).unlink()
    assert turns(tmp_path / "ours") == [1]


def test_another_programs_database_is_set_aside(tmp_path):
    sql(tmp_path, "CREATE TABLE recipes (name)")
    assert "journal" in played(tmp_path).notices
    assert b"recipes" in (tmp_path / "journal.damaged-1.sqlite3").read_bytes()


@pytest.mark.parametrize(("raised", "version"), [(BOTH, 4), ([JOURNAL_FILE], 99)])
def test_a_newer_releases_journal_is_left_alone(tmp_path, raised, version):
    played(tmp_path).appliance.close()
    for name in raised:
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(f"PRAGMA user_version = {version}")
    before = [(tmp_path / name).read_bytes() for name in BOTH]
    evening = played(tmp_path)
    assert "upgrade" in evening.notices["storage"]
    evening.appliance.close()
    assert [(tmp_path / name).read_bytes() for name in BOTH] == before


def test_a_game_damaged_in_both_files_is_reported_and_still_listed(tmp_path):
    played(tmp_path).appliance.close()
    for file in (tmp_path / name for name in BOTH):
        file.write_bytes(file.read_bytes().replace(b"turn_ended", b"turn_endee"))
    assert "No earlier game could be taken up" in (evening := played(tmp_path, 1)).notices["journal"]
    assert [entry.summary.turns for entry in evening.appliance.history.games()] == [1, 2]
