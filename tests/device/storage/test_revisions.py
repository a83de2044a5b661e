"""Results that are mended, removed and exchanged between tables, and people who are merged or deleted."""

import json
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from itertools import permutations

import pytest

from device.cli.main import main
from device.referee.intents import CorrectCount, NewMatch, Refused, Start, ToLobby, TypeRack
from device.storage import backup
from device.storage.club.history import History
from device.storage.club.people import People
from device.storage.club.results import Club
from device.storage.errors import Doubtful
from device.storage.journal.writer import Journal
from scoring import InputError, edition, parse_tiles
from scoring.scores.standings import standings
from tests.device.referee.evening import Evening
from tests.released import data_folder

SABRA = edition()
NAMES = ("Ann", "ann", "Anne", "Bob", "Cy", "Di", "Zoë")


class Table(Club):
    def __init__(self, folder):
        super().__init__(folder)
        self.folder, self.people, self.history = folder, People(folder), History(folder)

    def enter(self, day=None, **scores):
        return self.add_paper_game([*scores.items()], day, SABRA)

    def correct(self, number, **scores):
        self.mend(number, [*scores.items()], None, SABRA)

    def id(self, name):
        return self.people.roster().named(name).id

    @property
    def file(self):
        return self.export("json").content

    @property
    def lines(self):
        return [
            (at.name, at.games, at.wins, at.points, at.rating) for at in standings(self.history.results())
        ]

    @property
    def points(self):
        return {name: points for name, _, _, points, _ in self.lines}


@pytest.fixture
def tables(tmp_path):
    return [Table(tmp_path / name) for name in "abc"]


def receive(table, file, chance):
    asked = table.questions(file)
    try:
        return table.take_in(file, {one.name: chance.choice([None, one.candidates[0].id]) for one in asked})
    except InputError:  # they have played each other
        return table.take_in(file, dict.fromkeys(one.name for one in asked))


def act(table, others, chance):
    games, people = table.history.games(None), table.people.all()
    points, (one, other) = chance.randint(1, 60), chance.sample(NAMES, 2)
    match chance.choice("eeemmrgnxxx") if games else chance.choice("ex"):
        case "e":
            table.enter(date(2025, 1, chance.randint(1, 3)), **{one: points, other: -points})
        case "m":
            table.correct(chance.choice(games).id, **{one: points, other: -points})
        case "r":
            table.remove(chance.choice(games).id)
        case "g":
            table.people.merge(chance.choice(people).id, chance.choice(people).id)
        case "n":
            table.people.respell(chance.choice(people).id, one)
        case "x":
            receive(table, chance.choice(others).file, chance)


def exchange_until_settled(tables, chance):
    for rounds in range(6):
        before = [table.file for table in tables]
        for table, other in chance.sample([*permutations(tables, 2)], 6):
            receive(table, other.file, chance)
        if before == [table.file for table in tables]:
            return rounds
    raise AssertionError("the tables never settle")


@pytest.mark.parametrize("seed", range(8))
def test_three_tables_agree_whatever_each_has_done(tables, seed):
    chance = random.Random(seed)
    for _ in range(30):
        with suppress(InputError):
            act(chance.choice(tables), tables, chance)
    exchange_until_settled(tables, chance)
    assert tables[0].lines == tables[1].lines == tables[2].lines != []


def test_two_corrections_made_apart_end_as_the_later_one_in_any_order(tables, tmp_path):
    a, b, _ = tables
    a.enter(Ann=5, Bob=-5)
    b.take_in(first := a.file)
    a.correct(1, Ann=6, Bob=-6)
    time.sleep(0.002)
    b.correct(1, Ann=7, Bob=-7)
    for at, files in enumerate(permutations((first, a.file, b.file))):
        table = Table(tmp_path / str(at))
        for file in files:
            table.take_in(file)
        assert table.points == {"Ann": 7, "Bob": -7}


def test_a_removal_travels_from_where_the_game_was_made_and_elsewhere_only_forgets(tables):
    a, b, c = tables
    a.enter(Ann=5, Bob=-5)
    b.take_in(first := a.file)
    b.remove(1)
    assert (a.take_in(b.file).removed, b.take_in(first).added) == (0, 1)
    a.remove(1)
    assert b.take_in(a.file).removed == 1
    c.take_in(b.file)
    assert [table.take_in(first).added for table in tables] == [0, 0, 0]


def test_a_restored_backup_is_another_origin(tables, tmp_path):
    a, b, _ = tables
    data_folder("2b90b28/data", a.folder)
    newer = a.enter(Gus=5, Hal=-5)
    backup.back_up(a.folder, file := tmp_path / "a.zip")
    backup.check_and_stage(b.folder, file)
    backup.put_in_place(b.folder)
    for number in (1, newer):
        b.remove(number)
    assert a.take_in(b.file).removed == 0
    a.remove(2)
    assert b.take_in(a.file).counts == {"added": 2, "updated": 0, "removed": 1, "known": 11, "people": 0}


def test_a_merge_and_a_new_spelling_travel(tables):
    a, b, _ = tables
    a.enter(Ann=5, Bob=-5)
    a.enter(Nan=2, Bob=-2)
    b.take_in(first := a.file)
    a.people.merge(a.id("Nan"), a.id("Ann"))
    a.people.respell(a.id("Bob"), "Bo")
    for file in (a.file, first):
        b.take_in(file)
        assert b.points == {"Ann": 7, "Bo": -7}


def played(folder, names=("Ann", "Bob"), evening=None):
    """The first goes out, and the second is left with 18."""
    if evening:
        evening.ask(ToLobby())
        evening.ask(Start(0))
        evening.wait(2)
    evening = evening or Evening(data_dir=folder, names=dict(enumerate(names))).start()
    evening.play("R10 R11 R12")
    evening.ask(CorrectCount(0, 0))
    evening.ask(TypeRack(1, parse_tiles("K5 R13")))
    return evening


def files_naming(folder, name):
    return [path.name for path in folder.rglob("*") if path.is_file() and name in path.read_bytes()]


def test_a_deleted_name_leaves_every_file_and_stays_at_a_table_that_knows_it(tables):
    a, b, c = tables
    evening = played(a.folder, ("Ann", "Quentin"))
    a.enter(Quentinn=3, Cy=-3)
    a.people.merge(a.id("Quentinn"), a.id("Quentin"))
    b.take_in(a.file)
    evening.appliance.people.delete(a.id("Quentin"))
    evening.ask(TypeRack(1, parse_tiles("K5")))
    a.take_in(b.file)
    history = evening.appliance.history
    exported = history.export(1, "json", shown=history.game(1, evening.view.game)).content
    assert (files_naming(a.folder, b"Quentin"), b"Quentin" in a.file + exported) == ([], False)
    b.take_in(a.file)
    c.take_in(a.file)
    assert a.points == c.points == {"Ann": 5, "Cy": -3}
    c.take_in(b.file)
    assert b.points == c.points == {"Ann": 5, "Cy": -3, "Quentin": -2}


def test_a_deleted_name_leaves_the_kept_old_journal_which_can_still_be_put_back(tmp_path):
    table = Table(data_folder("3ca205c/data", tmp_path / "old"))
    appliance = Evening(data_dir=table.folder, names={}).appliance
    appliance.people.delete(table.id("Zoë"))
    appliance.close()
    assert files_naming(table.folder, b"Zo\\u00eb") == []
    shutil.copy(table.folder / "journal.old-1.sqlite3", table.folder / "journal.sqlite3")
    assert (table.history.count(), table.points) == (3, {"Ann": 116})


def test_going_back_to_the_old_journal_and_upgrading_again_keeps_the_games_of_both(tmp_path):
    table = Table(data_folder("3ca205c/data", tmp_path / "old"))
    table.enter(Ann=4, Cy=-4)
    (table.folder / "journal.old-1.sqlite3").replace(table.folder / "journal.sqlite3")
    with closing(
        sqlite3.connect(table.folder / "journal.sqlite3")
    ) as database:  # the old release plays again
        database.executescript(
            "INSERT INTO games SELECT 4, '2026-12-26T10:00:00+00:00', NULL, summary, bookmark FROM games "
            "WHERE id = 1; INSERT INTO facts SELECT 4, number, saved, fact FROM facts WHERE game = 1"
        )
    for _ in ("before the migration", "after it"):
        assert table.points == {"Ann": 236, "Zoë": -10, "Cy": -4}
        assert table.history.game(5).game.sheet.scores == {"Ann": 116, "Zoë": -5}
        with closing(Journal(table.folder)) as journal:
            journal.last_game()
            assert journal.set_aside is None
    assert not [*table.folder.glob("*damaged*")]


def test_any_refereed_game_is_mended_or_removed_and_its_match_follows_through_a_restart(tmp_path):
    evening = played(tmp_path)
    for _ in range(2):
        played(tmp_path, evening=evening)
    results = evening.appliance.results
    results.mend(1, [("Bob", 4), ("Ann", -4)], None, SABRA)
    results.remove(2)
    results.mend(3, [("Ann", 1), ("Bob", -1)], None, SABRA)
    assert History(tmp_path).game(1).game.sheet.winners == ("Bob",)
    for _ in ("as it runs", "after a restart"):
        assert evening.view.match.totals == Table(tmp_path).points == {"Ann": -3, "Bob": 3}
        evening.appliance.close()
        evening = Evening(data_dir=tmp_path)
    evening.ask(NewMatch())
    evening.appliance.close()
    assert Evening(data_dir=tmp_path).view.match.totals == {}


def test_the_game_in_play_is_neither_mended_nor_removed_and_a_removed_one_never_comes_back(tmp_path):
    evening = played(tmp_path)
    Club(tmp_path).remove(1)  # behind the referee's back
    evening.ask(ToLobby())
    assert History(tmp_path).count() == 0
    evening.ask(Start(0))
    with pytest.raises(Refused, match="being played"):
        evening.appliance.results.remove(2)


@pytest.mark.parametrize(
    ("scores", "day", "cause"),
    [
        ((50, 50), None, "No game of sabra"),
        ((5, -5), date(1970, 1, 1), "long ago"),
        ((5, -5), date(2099, 1, 1), "future"),
    ],
)
def test_a_paper_game_that_looks_like_a_slip_is_queried(tables, scores, day, cause):
    table, lines = tables[0], [*zip(("Ann", "Bob"), scores, strict=True)]
    with pytest.raises(Doubtful, match=cause):
        table.add_paper_game(lines, day, SABRA)
    table.enter(Ann=1, Bob=-1)
    with pytest.raises(Doubtful, match=cause):
        table.mend(1, lines, day, SABRA)
    assert table.points == {"Ann": 1, "Bob": -1}
    assert table.add_paper_game(lines, day, SABRA, confirmed=True) == 2


def test_an_import_from_the_future_is_queried(tables, tmp_path, capsys):
    a, b, _ = tables
    a.add_paper_game([("Ann", 5), ("Bob", -5)], date(2099, 1, 1), SABRA, confirmed=True)
    (file := tmp_path / "a.json").write_bytes(a.file)
    words = ["history", "--import", str(file), "--data-dir", str(b.folder)]
    assert (main(words), b.points) == (2, {})
    assert "2099-01-01" in capsys.readouterr().err
    assert (main([*words, "--confirm"]), main(words), b.points) == (0, 0, a.points)


def test_a_games_day_is_the_same_wherever_it_is_read(tables, capsys):
    a, b, _ = tables
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "EAST-13")
            time.tzset()
            a.enter(day := date(2025, 11, 3), Ann=5, Bob=-5)
            patch.setenv("TZ", "WEST+12:30")
            time.tzset()
            b.take_in(a.file)
            for table in (a, b):
                main(["history", "--data-dir", str(table.folder)])
                assert "2025-11-03" in capsys.readouterr().out
                assert len(table.history.results(day, day)) == 1
    finally:
        time.tzset()


def test_points_that_count_against_a_player_are_not_added_to_those_that_count_for_them(tables, capsys):
    table = tables[0]
    table.add_paper_game([("Ann", -101), ("Bob", 202)], None, edition("okey-101"))
    assert table.points == {"Ann": -101, "Bob": 202}
    table.enter(Ann=50, Bob=-50)
    main(["standings", "--json", "--data-dir", str(table.folder)])
    ann = json.loads(capsys.readouterr().out)[0]
    assert (ann["wins"], ann["points"], ann["penalty_points"]) == (2, 50, -101)
