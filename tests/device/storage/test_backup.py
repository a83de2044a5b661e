"""`rummyref backup` and `restore`."""

import json
import random
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from device.cli.main import main
from device.settings.box import BoxSettings, Hardware, load_box_settings, save_box_settings
from device.storage import backup
from device.storage.club.history import History
from device.storage.sole_use import sole_use
from scoring import InputError
from tests.device.referee.evening import REFEREE, Evening
from tests.released import data_folder


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda folder, *words: (main([*words, "--data-dir", folder]), *capsys.readouterr())


@pytest.fixture
def saved(run):
    data_folder("2b90b28/data", "old")
    Path("old/choices.json").write_text('{"version": 2, "edition": "xp"}')
    assert run("old", "backup", "old.zip")[0] == 0
    return Path("old.zip")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def told(run, folder):
    return [
        run(folder, *words.split(), "--json") for words in ("history", "standings", "rules", "history last")
    ]


def test_a_backup_made_in_mid_game_restores_the_history_the_standings_the_rules_and_the_game(run, saved):
    evening = Evening(data_dir=Path("old").absolute(), names={}, picture_cap=10**7)
    evening.press(REFEREE)
    evening.play("K10 K11 K12 / R10 R11 R12")
    shutil.copytree(Path(__file__).parents[2] / "vision/tile_sets/version-1", "old", dirs_exist_ok=True)
    for name in ("phones.json", "last-good-config.toml"):
        Path("old", name).write_text("a secret")
    save_box_settings(Path("old"), BoxSettings(volume=7, hardware=Hardware(source="rtsp://me:secret@cam/1")))
    assert json.loads(run("old", "backup", "now.zip", "--json")[1])["games"] == 13
    assert json.loads(run("new", "restore", "now.zip", "--json")[1])["kept"] is None
    assert told(run, "new") == told(run, "old")
    assert contents("new/tile-sets").keys() and not any(
        b"secret" in file for file in contents("new").values()
    )
    assert (Path("new/pictures").exists(), load_box_settings(Path("new"))) == (False, BoxSettings(volume=7))
    again = Evening(data_dir=Path("new").absolute(), names={})
    assert (again.counts, again.view.match.totals) == (evening.counts, evening.view.match.totals)
    again.press(REFEREE)
    assert again.play("K10 K11 K12 K13 / R10 R11 R12") == ["accepted"]


def test_what_a_restore_replaces_is_kept_and_the_phones_stay_paired(run, saved):
    data_folder("3ca205c/data", "new")
    Path("new/phones.json").write_text("ours")
    before = told(run, "new")
    kept = json.loads(run("new", "restore", "old.zip", "--json")[1])["kept"]
    assert (told(run, kept), told(run, "new")) == (before, told(run, "old"))
    assert Path("new/phones.json").read_text() == "ours"


def test_a_backup_with_a_flipped_bit_or_cut_short_is_refused_or_still_whole(saved):
    whole, chance, refused = saved.read_bytes(), random.Random(1), 0
    parts = [zipfile.ZipFile(saved).read(name) for name in ("journal.jsonl", "choices.json")]
    for at in (*range(len(whole) - 300, len(whole), 2), *chance.sample(range(len(whole)), 30)):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
        try:
            backup.check(saved)
        except InputError:
            refused += 1
        else:
            assert [zipfile.ZipFile(saved).read(name) for name in ("journal.jsonl", "choices.json")] == parts
    assert refused > 60


@pytest.mark.parametrize("how", ["cut short", "another ZIP", "a path outside", "newer"])
def test_a_bad_backup_is_one_line_and_changes_nothing(run, saved, how):
    change = {"a path outside": {"files": ["../choices.json"]}, "newer": {"journal_version": 99}}.get(how, {})
    with zipfile.ZipFile(saved) as good, zipfile.ZipFile("bad.zip", "w") as bad:
        for name in ("choices.json", "../choices.json"):
            bad.writestr(name, "{}")
        if how != "another ZIP":
            bad.writestr("journal.jsonl", good.read("journal.jsonl"))
            bad.writestr("backup.json", json.dumps(json.loads(good.read("backup.json")) | change))
    if how == "cut short":
        Path("bad.zip").write_bytes(saved.read_bytes()[:-40])
    before = contents(".")
    for folder in ("old", "new"):
        status, out, error = run(folder, "restore", "bad.zip")
        assert (status, out, error.count("\n"), contents(".")) == (2, "", 1, before)


def test_neither_command_overwrites_a_file_or_a_running_referee(run, saved):
    assert run("old", "backup", "old.zip")[0] == run("nowhere", "backup", "none.zip")[0] == 2
    with sole_use(Path("old")):
        assert run("old", "restore", "old.zip")[0] == 1


@pytest.mark.parametrize("moves", range(7))
def test_a_restore_that_a_power_cut_stops_is_finished_at_the_next_start(saved, monkeypatch, moves):
    folder, left = data_folder("3ca205c/data", "new"), iter(range(moves))
    backup.check_and_stage(folder, saved)

    def failing(move):
        return lambda *paths: move(*paths) if next(left, None) is not None else Path("/no such").stat()

    with monkeypatch.context() as patch, suppress(OSError):
        for name in ("rename", "replace"):
            patch.setattr(Path, name, failing(getattr(Path, name)))
        backup.put_in_place(folder)
    assert backup.is_staged(folder)
    backup.put_in_place(folder)
    assert (History(folder).count(), History(folder / "replaced-1").count()) == (13, 3)
