"""What people get wrong, and how they put it right."""

import pytest

from device.referee.intents import (
    AskToPair,
    CorrectCount,
    CorrectTile,
    GiveTiles,
    Refused,
    ToLobby,
    TypeRack,
    Undo,
)
from device.referee.presenting.view import Phase
from scoring import InputError, edition, parse_tile, parse_tiles
from tests.device.referee.evening import REFEREE, Evening

TENS = "K10 B10 O10"
FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"


@pytest.fixture
def evening():
    return Evening().start()


@pytest.mark.parametrize("gap", [0.005, 0.2, 0.6])
def test_a_bouncing_or_double_press_ends_one_turn(evening, gap):
    for _ in range(3):
        evening.press(0, 0.005, then=gap)
    assert (evening.counts, evening.view.current) == ([15, 14], 1)


def test_a_double_press_joins_once_and_pauses_once():
    evening = Evening()
    for button in (0, 0, 1, 1):
        evening.press(button, then=0.2)
    evening.wait(1)
    evening.hold(0)
    for _ in range(2):
        evening.press(REFEREE, then=0.2)
    assert evening.view.paused


def test_a_press_out_of_turn_flashes_the_right_seat(evening):
    evening.press(1)
    assert {step.seats for step in evening.signals[0].steps} == {frozenset(), frozenset({0})}
    assert (evening.view.current, evening.view.game.turns) == (0, ())


def test_pausing_stops_the_clock_and_a_press_is_told_so(evening):
    evening.press(REFEREE, then=600)
    left = evening.view.clock.left(0)
    assert evening.play(TENS) == ["paused"]
    evening.press(REFEREE, then=10)
    assert evening.view.clock.left(evening.appliance.clock.now()) == pytest.approx(left - 10)
    assert evening.counts == [14, 14]


def test_a_forgotten_press_is_mended_by_giving_the_tiles_back():
    evening = Evening(edition().override(scoring="laid")).start()
    evening.play(f"{TENS} / R11 R12 R13")  # Ann pressed only after Bob had played too
    evening.ask(GiveTiles(tuple(placed.id for placed in evening.view.table[1]), 1))
    assert evening.play() == ["accepted"]
    assert (evening.counts, evening.view.game.laid) == ([11, 11], {0: 30, 1: 36})
    assert evening.view.seats[1].opened


def test_a_player_who_forgot_to_draw_holds_to_go_out(evening):
    evening.play()
    evening.play()
    evening.table.rows = FOURTEEN
    evening.hold(0)
    assert (evening.view.phase, evening.view.game.ended.out, evening.view.pool) == (Phase.RACKS, 0, 77)


def test_a_foul_cancels_i_am_out(evening):
    evening.table.rows = "R1 R2"
    evening.hold(0)
    assert evening.view.phase is Phase.FOUL
    evening.play(TENS)
    assert (evening.view.phase, evening.view.current) == (Phase.TURN, 1)


def test_an_ending_that_a_wrong_count_caused_can_be_undone(evening):
    evening.play(FOURTEEN)
    evening.hold(REFEREE)
    assert (evening.view.phase, evening.view.current, evening.counts) == (Phase.TURN, 1, [1, 14])
    evening.ask(CorrectCount(0, 3))
    assert (evening.counts, evening.view.pool) == ([3, 14], 75)


def test_undo_takes_back_a_turn_and_its_penalty(evening):
    evening.play(TENS)
    evening.play(f"{TENS} / R1")
    evening.play(TENS)
    assert evening.counts == [11, 17]
    evening.hold(REFEREE)
    assert (evening.view.current, evening.counts) == (1, [11, 14])
    evening.play()
    assert evening.counts == [11, 15]


def test_two_phones_that_undo_at_once_undo_one_turn(evening):
    evening.play()
    evening.play()
    seen = evening.view.entries
    evening.ask(Undo(seen))
    with pytest.raises(Refused, match="moved on"):
        evening.ask(Undo(seen))
    assert len(evening.view.game.turns) == 1


def test_undo_before_any_turn_takes_back_the_start(evening):
    evening.hold(REFEREE)
    assert evening.view.phase is Phase.LOBBY
    evening.hold(1)
    assert evening.view.current == 1


def test_tiles_from_the_last_game_are_noted_and_are_nobodys_opening():
    evening = Evening()
    evening.table.rack = TENS
    evening.start()
    assert len(evening.view.game.left_over) == 3
    assert "Clear them away" in evening.notices["table"]


def test_a_look_that_comes_late_does_not_take_the_opening_for_left_overs():
    evening = Evening()
    look = evening.table.look
    evening.table.look = lambda *asked: evening.appliance.clock.sleep(15) or look(*asked)
    evening.table.rack = TENS
    assert evening.start().view.game.left_over == ()


def test_a_rack_of_another_size_is_queried_and_may_be_shown_again_accepted_or_undone(evening):
    evening.play(FOURTEEN)
    assert evening.show("K1 K2") == ["unsure"]
    assert evening.show("K1 K2 K3") == ["unsure"]
    evening.hold(1)
    assert evening.view.sheet.scores == {"Ann": 6, "Bob": -6}
    evening.hold(REFEREE)
    assert (evening.view.phase, evening.view.sheet) == (Phase.RACKS, None)


def test_corrections_reach_the_scores():
    evening = Evening(edition().override(scoring="laid")).start()
    evening.play(FOURTEEN)
    evening.ask(TypeRack(1, parse_tiles("J K1")))
    assert evening.view.sheet.scores == {"Ann": 105 + 31, "Bob": -31}
    evening.ask(CorrectTile(evening.view.table[0][0].id, parse_tile("J")))
    evening.ask(TypeRack(1, parse_tiles("K2")))
    assert evening.view.match.totals == {"Ann": 134 + 2, "Bob": -2}


@pytest.mark.parametrize(
    "intent",
    [
        CorrectCount(3, 5),
        CorrectCount(0, -1),
        CorrectCount(0, 200),
        CorrectTile(99, None),
        GiveTiles((99,), 1),
        TypeRack(1, parse_tiles("R1")),
        ToLobby(),
        AskToPair(),
    ],
)
def test_what_cannot_be_granted_is_refused_and_changes_nothing(evening, intent):
    before = evening.view
    with pytest.raises(InputError):
        evening.ask(intent)
    assert evening.view == before


@pytest.mark.parametrize(("seat", "name"), [(0, "\u3164"), (0, "x" * 25), (0, "\x1b[2J"), (9, "Zed")])
def test_a_name_that_cannot_be_given_is_refused_and_changes_nothing(evening, seat, name):
    before = evening.view
    with pytest.raises(InputError):
        evening.appliance.people.seat_by_name(seat, name)
    assert evening.view == before


def test_the_press_that_pairs_does_nothing_else_and_a_request_lapses(evening):
    evening.press(REFEREE)
    evening.ask(AskToPair())
    evening.press(REFEREE)
    assert (evening.view.pairing.state, evening.view.paused) == ("granted", True)
    evening.ask(AskToPair())
    evening.wait(31)
    assert (evening.view.pairing.number, evening.view.pairing.state) == (2, "lapsed")
