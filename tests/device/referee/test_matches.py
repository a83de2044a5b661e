"""A match keeps its totals and its rules, whatever happens in the lobby."""

import pytest

from device.referee.intents import (
    CorrectCount,
    GiveTiles,
    Leave,
    Refused,
    ResultChanged,
    Resume,
    SetClock,
    SetRules,
    SetSeats,
    Sit,
    Start,
    ToLobby,
    TypeRack,
    Undo,
)
from device.referee.presenting.view import Phase
from scoring import edition
from tests.device.referee.evening import Evening
from tests.device.referee.family import Family


class Table(Evening):
    def __init__(self, rules=None, **options):
        super().__init__(rules, **{"has_camera": False, **options})
        self.people = self.appliance.people

    def win(self, seat=0, points=5, seats=None):
        """That seat goes out, and each of the others pays so much. Then all are in the lobby."""
        if seats or not self.joined:
            self.ask(SetSeats(frozenset(seats or (0, 1))))
        self.ask(Start(seat))
        self.ask(CorrectCount(seat, 0))
        for other in set(self.joined) - {seat}:
            self.ask(TypeRack(other, total=points))
        self.ask(ToLobby())
        return self

    @property
    def joined(self):
        return [seat.seat for seat in self.view.seats if seat.joined]

    @property
    def totals(self):
        return self.view.match.totals

    def person(self, seat):
        return self.view.seats[seat].person

    def restarted(self):
        self.appliance.close()
        names = {seat.seat: seat.name for seat in self.view.seats if seat.person}
        return Table(self.view.next_rules, data_dir=self.appliance.data_dir, names=names)


@pytest.mark.parametrize("later", [edition("official"), edition().override(match_games=5)])
def test_a_match_that_is_won_stays_won_whatever_is_chosen_next(tmp_path, later):
    table = Table(edition().override(match_games=3), data_dir=tmp_path).win(0, 50).win(1).win(1)
    table.ask(SetRules(later))
    for shown in (table, table := table.restarted()):
        assert (shown.view.match.over, shown.view.match.winners) == (True, ("Ann",))
    assert table.win(1).totals == {"Ann": -5, "Bob": 5}


def test_a_match_keeps_its_end_and_another_edition_begins_another(tmp_path):
    table = Table(edition().override(match_games=3), data_dir=tmp_path).win()
    table.ask(SetRules(edition().override(match_games=2)))
    table = table.win().restarted()
    assert (table.view.match.over, table.view.match.rules.match_games) == (False, 3)
    table.ask(SetRules(edition("official")))
    assert table.win(1).totals == {"Ann": -5, "Bob": 5}


def test_both_players_leave_and_rejoin():
    table = Table().win()
    table.ask(SetSeats(frozenset()))
    assert table.totals == {"Ann": 5, "Bob": -5}
    assert table.win().totals == {"Ann": 10, "Bob": -10}


@pytest.mark.parametrize("named", [{0: "Ann"}, {0: "Ann", 1: "Bob"}])
def test_players_who_are_given_names_keep_their_totals(tmp_path, named):
    table = Table(names={}, data_dir=tmp_path).win().win()
    for seat, name in named.items():
        table.people.seat_by_name(seat, name)
    other = named.get(1, "Player 2")
    assert (table.totals, table.view.sheet.winners) == ({"Ann": 10, other: -10}, ("Ann",))
    assert table.restarted().win().totals == {"Ann": 15, other: -15}


def test_a_player_with_no_name_keeps_the_total_when_chairs_are_swapped():
    table = Table(names={0: "Ann"}).win()
    table.ask(Sit(1, table.person(0)))
    assert table.win(1).totals == {"Ann": 10, "Player 1": -10}


def test_a_deleted_person_who_had_changed_chairs_keeps_one_total(tmp_path):
    table = Table(data_dir=tmp_path).win()
    table.ask(Sit(2, table.person(0)))
    table.win(2).people.delete(table.person(2).id)
    assert table.totals == {"Player 3": 10, "Bob": -10}
    table = table.restarted()
    assert table.totals == {"Player 3": 10, "Bob": -10}
    table.people.seat_by_name(2, "Eve")
    assert table.win(2).totals == {"Player 3": 10, "Bob": -15, "Eve": 5}


@pytest.mark.parametrize("games", [0, 1])
def test_a_restart_in_the_lobby_keeps_who_joined_and_who_left(tmp_path, games):
    table = Table(data_dir=tmp_path)
    for _ in range(games):
        table.win()
    table.ask(SetSeats(frozenset({1, 2})))
    assert table.restarted().joined == [1, 2]


def test_one_who_moves_to_an_empty_chair_plays_from_there():
    table = Table(names={0: "Ann", 1: "Bob"}).win()
    table.ask(Sit(2, table.person(1)))
    assert table.win().totals == {"Ann": 10, "Bob": -10}


def test_the_one_who_left_stays_out_after_a_swap_of_chairs():
    table = Table().start(players=3)
    for intent in (Leave(1), CorrectCount(0, 0), TypeRack(1, total=5), TypeRack(2, total=5)):
        table.ask(intent)
    table.ask(Sit(2, table.person(1)))
    assert [seat.name for seat in table.ask(ToLobby()).seats if seat.joined] == ["Ann", "Cy"]


@pytest.mark.parametrize(("clock", "limits"), [(60, [60, 240, None]), (300, [300, 300, None])])
def test_changing_the_clock_leaves_a_childs_longer_time(clock, limits):
    table = Table(edition().override(seat_seconds={2: 240, 3: "none"})).start(players=3)
    game = table.ask(SetClock(clock)).game
    assert [game.seconds_for(seat) for seat in game.seats] == limits


@pytest.mark.parametrize("restart", [False, True])
def test_a_game_that_was_given_up_is_brought_back(tmp_path, restart):
    table = Table(data_dir=tmp_path, has_camera=True).start()
    table.play("R11 R12 R13")
    table.ask(ToLobby(abandon=True))
    table.ask(SetSeats(frozenset({2, 3})))
    table = table.restarted() if restart else table
    assert table.view.undo.step == "giving_up"
    table.ask(Undo(table.view.entries))
    assert (table.view.paused, table.view.current, table.counts) == (True, 1, [11, 14])
    assert table.ask(Resume()).phase is Phase.TURN


def test_nothing_else_is_undone_from_the_lobby():
    with pytest.raises(Refused, match="nothing to undo"):
        Table().win().ask(Undo())


def test_a_result_that_is_removed_leaves_the_match():
    table = Table().win(0, 1).win(0, 10).win(0, 100)
    table.ask(ResultChanged(table.appliance.key_of(1), None))
    table.ask(ResultChanged(table.appliance.key_of(3), None))
    assert (table.view.game, table.win(1, 2).totals) == (None, {"Ann": 8, "Bob": -8})


def test_a_notice_follows_a_player_who_is_named_after_it():
    table = Table(names={}, has_camera=True).start()
    table.play("K10 B10 O10 / R1 R2 R3")
    table.ask(GiveTiles(tuple(placed.id for placed in table.view.table[1]), 1))
    table.people.seat_by_name(1, "Bob")
    assert table.notices["correction"].endswith("so Bob has still not opened.")


def test_partners_need_four_players():
    with pytest.raises(Refused, match=r"(?i)partners"):
        Table(edition("okey-101").override(partners=True)).win()


def test_nor_does_a_game_of_partners_start_by_itself_with_two():
    family = Family(players=2)
    for intent in (
        CorrectCount(0, 0),
        TypeRack(1, total=5),
        SetRules(edition("okey-101").override(partners=True)),
    ):
        family.ask(intent)
    family.table.rows = ""
    assert not family.reaches(0).view.dealing
