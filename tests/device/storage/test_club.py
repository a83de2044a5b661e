"""Games from paper, and games exchanged between tables, with the commands that show them."""

import csv
import io
import json
from datetime import date
from itertools import permutations
from pathlib import Path

import pytest

from device.cli.main import main
from device.referee.intents import CorrectCount, TypeRack
from device.storage.club.exchange import LARGEST_FILE
from device.storage.club.history import History
from device.storage.club.merging import Imported
from device.storage.club.people import People
from device.storage.club.results import Club
from scoring import InputError, edition, parse_tiles
from tests.device.referee.evening import Evening
from tests.released import data_folder

SABRA = edition()


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda table, *words: (main([*words, "--data-dir", table]), *capsys.readouterr())


@pytest.fixture
def standings(run):
    return lambda table, *words: json.loads(run(table, "standings", "--json", *words)[1])


def paper(table, *games, day=None, rules=SABRA):
    """Each game is like "Ann=5,Bob=-5"."""
    for game in games:
        scores = [(name, int(score)) for name, _, score in (part.rpartition("=") for part in game.split(","))]
        Club(Path(table)).add_paper_game(scores, day, rules, confirmed=True)


def export(table):
    return Club(Path(table)).export("json").content


def column(lines, key):
    return {line["name"]: line[key] for line in lines}


def test_three_tables_in_any_order_and_twice_give_the_same_standings(run, standings):
    data_folder("3ca205c/data", "a")  # Ann 116, Zoë -5
    paper("b", "Ann=9,Bob=-4,Cy=-5", "Bob=7,Ann=-7")
    paper("c", "Cy=3,Zoë=-3", "Zoë=8,Bob=-8")
    for table in "abc":
        assert run(table, "history", "--all", "--export", f"{table}.json")[0] == 0
    found = []
    for order in permutations("abc"):
        # Half of them are taken in by one of the three, and half by a new referee.
        table = order[0] if order[1] < order[2] else "".join(order)
        for other in order * 2:
            assert run(table, "history", "--import", f"{other}.json")[0] == 0
        found.append(standings(table))
    assert all(lines == found[0] for lines in found)
    assert column(found[0], "points") == {"Ann": 118, "Bob": -5, "Cy": -2, "Zoë": 0}
    assert list(found[0][0]) == ["name", "games", "wins", "points", "rating"]
    assert Club(Path("b")).take_in(export("cba")) == Imported(0, 0, 7, 0)


def test_a_game_exported_too_early_is_brought_up_to_date_and_never_back(run, standings):
    evening = Evening(data_dir=Path("ours").absolute()).start()
    evening.play("K10 K11 K12")
    early = export("ours")
    evening.ask(CorrectCount(0, 0))
    evening.ask(TypeRack(1, parse_tiles("K5")))
    taken = [Club(Path("club")).take_in(content) for content in (early, export("ours"), early)]
    assert taken == [Imported(1, 0, 0, 2), Imported(0, 1, 0, 0), Imported(0, 0, 1, 0)]
    assert standings("club") == standings("ours") != []
    assert "The largest play is 3 tiles, by Ann." in run("club", "standings")[1]


def test_an_import_beside_a_running_referee_disturbs_neither_its_game_nor_its_match(run):
    evening = Evening(data_dir=Path("ours").absolute()).start()
    paper("theirs", "Ann=5,Cy=-5")
    Club(Path("ours")).take_in(export("theirs"))
    evening.play("K10 K11 K12")
    evening.appliance.close()
    again = Evening(data_dir=Path("ours").absolute(), names={})
    assert (again.counts, again.view.match.totals) == ([11, 14], {})
    assert json.loads(run("ours", "history", "last", "--json")[1])["id"] == 1
    assert json.loads(run("ours", "history", "2", "--json")[1])["scores"] == {"Ann": 5, "Cy": -5}


def test_similar_names_are_asked_about_once(run, standings):
    paper("ours", "Ann=1,Zoë=-1,Dan=0,Jo Smith=0")
    paper("theirs", "Anne=2,Zoe=-2,Jan=0,Jo=0")
    Path("theirs.json").write_bytes(export("theirs"))
    status, _, error = run("ours", "history", "--import", "theirs.json")
    assert (status, error.count("Is their"), History(Path("ours")).count()) == (2, 3, 1)
    answers = ("--same", "anne=Ann", "--same", "Zoe=Zoë", "--new", "Jo")
    assert run("ours", "history", "--import", "theirs.json", *answers)[0] == 0
    paper("theirs", "Anne=4,Jo=-4")
    Club(Path("ours")).take_in(export("theirs"))
    assert column(standings("ours"), "points") == {
        "Ann": 7,
        "Zoë": -3,
        "Dan": 0,
        "Jan": 0,
        "Jo": -4,
        "Jo Smith": 0,
    }


def test_a_terminal_is_asked(run, standings, monkeypatch):
    paper("ours", "Ann=1,Bob=-1")
    paper("theirs", "Anne=2,Bob=-2")
    Path("theirs.json").write_bytes(export("theirs"))
    monkeypatch.setattr("sys.stdin", typed := io.StringIO("yes\n1\n"))
    typed.isatty = lambda: True
    assert "Is their Anne our Ann, or someone new?" in run("ours", "history", "--import", "theirs.json")[1]
    assert column(standings("ours"), "points") == {"Ann": 3, "Bob": -3}


@pytest.mark.parametrize("backwards", [False, True])
def test_a_namesake_can_be_kept_apart_and_two_who_met_cannot_be_one(run, backwards):
    paper("ours", "Ann=1,Bob=-1")
    paper("theirs", "Ann=2,Cy=-2")
    club, people = Club(Path("ours")), People(Path("ours"))
    theirs = json.loads(export("theirs"))
    theirs["people"].sort(key=lambda person: person["name"], reverse=backwards)
    content = json.dumps(theirs).encode()
    for answers in ({"Cy": people.all()[0].id}, {"Cy": "unknown"}, {"Nobody": None}):
        with pytest.raises(InputError):
            club.take_in(content, answers)
    club.take_in(content, {"Ann": None})
    assert [person.name for person in people.all()] == ["Ann", "Ann 2", "Bob", "Cy"]


BAD_FILES = {
    "cut short": (lambda whole: whole[:-30], "not a whole export"),
    "a picture": (lambda whole: b"\xff\xd8\xff\xe0", "neither a whole export"),
    "deeply nested": (lambda whole: b"[" * 100_000, "not a whole export"),
    "oversized": (lambda whole: whole + b" " * LARGEST_FILE, "larger than 20 MB"),
    "newer": (lambda whole: whole.replace(b'"version": 2', b'"version": 3'), "upgrade"),
    "a bad score": (lambda whole: whole.replace(b":-7", b":NaN"), "games.1.players.1.score"),
    "one name twice": (lambda whole: whole.replace(b"Di", b"CY"), "games.1"),
    "an invisible name": (lambda whole: whole.replace(b"Di", b"\\u200b"), "games.1.players.1.name"),
}


@pytest.mark.parametrize("how", BAD_FILES)
def test_a_bad_file_is_one_line_and_changes_nothing(run, how):
    paper("theirs", "Ann=2,Cy=-2", "Cy=7,Di=-7")
    spoil, cause = BAD_FILES[how]
    Path("bad.json").write_bytes(spoil(export("theirs")))
    status, out, error = run("ours", "history", "--import", "bad.json")
    assert (status, out, error.count("\n"), Path("ours").exists()) == (2, "", 1, False)
    assert cause in error


@pytest.mark.parametrize("game", ["Ann=1", "Ann=1,ANN=2", "Ann=1,Player 2=1", "Ann=1,Bob=1000000"])
def test_an_impossible_paper_game_adds_nobody(run, game):
    with pytest.raises(InputError):
        paper("ours", game)
    assert People(Path("ours")).all() == []


def test_standings_are_for_a_period_an_edition_or_a_player(run, standings):
    paper("ours", "Ann=1,Bob=-1", day=date(2025, 2, 28))
    paper("ours", "Ann=202,Bob=-101", day=date(2025, 3, 1), rules=edition("xp").override(scoring="penalty"))
    assert column(standings("ours"), "wins") == {"Ann": 1, "Bob": 1}
    for words, points in (
        ("--since 1.3.2025", 202),
        ("--until 2025-02", 1),
        ("--rules sabra", 1),
        ("--since 2025", 1),
    ):
        assert column(standings("ours", *words.split(), "--player", "ann"), "points") == {"Ann": points}
    assert "Bob against Ann: 1 to 1 in 2 games." in run("ours", "standings")[1]
    for words in ("--since 01/02/2025", "--since 2025-02-30", "--since 2026 --until 2025", "--player Cy"):
        assert run("ours", "standings", *words.split())[0] == 2


def test_names_stay_text_in_the_spreadsheet_of_every_game(run):
    paper("ours", "=1+1=2,@Bob=-2")
    lines = list(csv.DictReader(io.StringIO(run("ours", "history", "--all", "--export", "csv")[1])))
    assert [(line["player"], line["score"], line["won"]) for line in lines] == [
        ("'=1+1", "2", "1"),
        ("'@Bob", "-2", "0"),
    ]
