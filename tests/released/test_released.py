"""What users stored with a release still opens whole, and its manual's examples still work."""

import doctest
import json
import re
import shlex
from contextlib import closing

import pytest

from device.cli.main import main
from device.storage.club.history import History
from device.storage.journal.writer import Journal
from tests.device.referee.evening import Evening
from tests.released import RELEASED, data_folder

FOLDERS = sorted(f"{path.parts[-3]}/{path.parts[-2]}" for path in RELEASED.glob("*/*/journal.sqlite3"))
COMMANDS = [
    example
    for path in sorted(RELEASED.glob("*/commands.txt"))
    for example in re.findall(r"^\$ rummyref (.*)\n((?:[^$].*\n)+)", path.read_text("utf-8"), re.MULTILINE)
]


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    return run


def holds(now, then):
    """Answers may gain keys."""
    return {key: now[key] for key in then} == then


@pytest.mark.parametrize("name", FOLDERS)
def test_every_stored_game_has_the_sheet_that_it_had(run, tmp_path, name):
    folder = data_folder(name, tmp_path / "data")
    released = json.loads((RELEASED / f"{name}.history.json").read_bytes())
    for _ in ("as it was left", "once migrated"):
        listed = json.loads(run("history", "--json", "--data-dir", folder))
        assert all(holds(now, then) for now, then in zip(listed, released, strict=True))
        for game in released:
            if game.get("source", "table") == "table":
                sheet = History(folder).game(game["id"]).game.sheet
                assert (sheet and sheet.scores) == game["scores"]
        with closing(Journal(folder)) as journal:
            journal.last_game()


def test_the_game_and_the_match_of_2b90b28_go_on(tmp_path):
    evening = Evening(data_dir=data_folder("2b90b28/data", tmp_path / "data"), names={})
    assert (evening.counts, evening.view.match.totals) == ([14, 11], {"Ann": 18, "Bob": -18})


@pytest.mark.parametrize("export", sorted(RELEASED.glob("*/games.json")))
def test_an_export_is_still_imported(run, export):
    assert json.loads(run("history", "--import", export, "--json"))["added"] == 1


@pytest.mark.parametrize("config", sorted(RELEASED.glob("*/config.toml")))
def test_a_config_still_loads(run, config):
    assert json.loads(run("rules", "--config", config, "--json"))


@pytest.mark.parametrize(("line", "shown"), COMMANDS)
def test_the_manuals_commands_still_work(run, line, shown):
    """Sentences may be reworded, so only JSON is compared."""
    out = run(*shlex.split(line))
    assert holds(json.loads(out), json.loads(shown)) if "--json" in line else out


@pytest.mark.parametrize("examples", sorted(RELEASED.glob("*/library.txt")))
def test_the_manuals_python_still_works(examples):
    results = doctest.testfile(str(examples), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
