"""Totals follow people, who come, go and swap chairs."""

import pytest

from device.referee.intents import (
    Leave,
    PhoneButton,
    Refused,
    Retract,
    SetClock,
    SetSeats,
    Sit,
    Start,
    ToLobby,
    TypeRack,
    Undo,
)
from device.referee.presenting.view import Phase
from device.settings.hardware import PanelConfig
from scoring import edition, parse_tiles
from tests.device.referee.evening import Evening

FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"


def win(evening, seat=0, seats=(0, 1)):
    """That seat goes out, and each of the others pays 5."""
    evening.ask(ToLobby())
    evening.table.rows = ""
    evening.ask(SetSeats(frozenset(seats)))
    evening.ask(Start(seat))
    evening.play(FOURTEEN)
    for other in set(seats) - {seat}:
        evening.ask(TypeRack(other, (), total=5))
    return evening


def test_two_who_swap_chairs_keep_their_totals():
    evening = win(Evening())
    evening.ask(Sit(1, evening.view.seats[0].person))
    assert [seat.name for seat in evening.view.seats[:2]] == ["Bob", "Ann"]
    assert win(evening, seat=1).view.match.totals == {"Ann": 10, "Bob": -10}


def test_a_new_name_is_a_new_person_who_inherits_nothing():
    evening = win(Evening())
    evening.appliance.people.seat_by_name(0, "Eve")
    assert evening.view.sheet.scores == {"Ann": 5, "Bob": -5}
    assert win(evening, seat=1).view.match.totals == {"Ann": 5, "Bob": 0, "Eve": -5}
    evening.appliance.people.seat_by_name(0, "Fay")
    evening.appliance.people.seat_by_name(1, "Gus")
    assert win(evening).view.match.totals == {"Fay": 5, "Gus": -5}


def test_a_mended_spelling_keeps_the_points():
    evening = win(win(Evening()))
    evening.appliance.people.respell(evening.view.seats[0].person.id, "Anne")
    assert evening.view.match.totals == {"Anne": 10, "Bob": -10}


def test_the_match_goes_on_when_one_goes_to_bed():
    evening = win(win(Evening(), seats=(0, 1, 2)))
    assert evening.view.match.totals == {"Ann": 15, "Bob": -10, "Cy": -5}


def test_a_clock_and_an_opening_follow_the_person():
    evening = Evening()
    ann = evening.appliance.people.add("Little Ann")
    evening.ask(Sit(1, evening.appliance.people.set_own(ann.id, 300, 6)))
    evening.start(first=1)
    assert (evening.view.clock.limit, evening.play("R1 R2 R3")) == (300, ["accepted"])
    assert (evening.view.clock.limit, evening.play("R1 R2 R3 / K1 K2 K3")) == (120, ["foul"])


def test_one_who_leaves_is_skipped_and_pays_at_the_end():
    evening = Evening().start(players=3)
    evening.ask(Leave(1))
    evening.ask(TypeRack(1, parse_tiles("K1")))
    evening.play()
    assert evening.view.current == 2
    evening.play(FOURTEEN)
    evening.ask(TypeRack(0, (), total=57))
    assert evening.view.sheet.scores == {"Ann": -57, "Bob": -1, "Cy": 58}
    evening.ask(ToLobby())
    assert [seat.joined for seat in evening.view.seats] == [True, False, True, False]


def test_the_last_player_left_wins():
    evening = Evening().start()
    evening.ask(Leave(0))
    evening.ask(TypeRack(0, parse_tiles("K1 K2")))
    assert evening.view.sheet.scores == {"Ann": -3, "Bob": 3}


def test_the_clock_changes_at_once_and_never_ends_the_turn():
    evening = Evening().start()
    evening.wait(80)
    evening.ask(SetClock(30))
    assert evening.view.clock.left(evening.appliance.clock.now()) == pytest.approx(15)
    evening.ask(SetClock(None))
    evening.wait(600)
    assert evening.view.game.turns == ()


def test_a_match_ends_with_its_winner_announced_and_the_next_game_begins_another():
    evening = win(win(Evening(edition().override(match_games=2))))
    evening.wait(1)
    assert evening.view.headline.endswith("Ann wins the match.")
    assert evening.signals[-1].speech.endswith("Ann wins the match.")
    assert win(evening, seat=1).view.match.totals == {"Ann": -5, "Bob": 5}


def test_a_phones_press_that_comes_twice_or_late_ends_one_turn():
    evening = Evening().start()
    press = PhoneButton(0, moment=evening.view.moment)
    evening.ask(press)
    evening.wait(10)
    with pytest.raises(Refused, match="too late"):
        evening.ask(press)
    for _ in range(3):
        evening.ask(PhoneButton(0))
        evening.wait(1)
    assert (evening.view.phase, len(evening.view.game.turns)) == (Phase.TURN, 1)


def test_undo_at_the_scores_puts_people_back_in_the_games_chairs():
    evening = win(Evening())
    evening.ask(Sit(1, evening.view.seats[0].person))
    evening.ask(Undo())
    assert ([seat.name for seat in evening.view.seats[:2]], evening.view.headline[:4]) == (
        ["Ann", "Bob"],
        "Bob,",
    )


def test_counting_in_again_with_a_shared_button_keeps_the_match():
    evening = win(Evening(panel=PanelConfig(shared_button=True)))
    evening.ask(ToLobby())
    evening.press(0)
    evening.press(0)
    assert evening.view.match.totals == {"Ann": 5, "Bob": -5}


def test_one_who_has_left_cannot_go_out_and_undo_brings_them_back():
    evening = Evening().start(players=3)
    evening.play("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11")
    evening.ask(Leave(0))
    evening.hold(0)
    assert evening.view.phase is Phase.TURN
    evening.ask(Undo())
    assert (evening.view.seats[0].left, len(evening.view.game.turns)) == (False, 1)


def test_one_who_comes_back_does_not_inherit_the_next_players_foul():
    evening = Evening().start(players=3)
    evening.ask(Leave(0))
    evening.play("R1 R2")
    with pytest.raises(Refused, match="Bob has tiles on the table"):
        evening.ask(Retract(evening.view.corrections[0].number))


def test_a_leavers_pass_blocks_no_game():
    evening = Evening(edition().override(max_players=3, copies=1, tiles_dealt=18)).start(players=3)
    evening.play()
    evening.play()
    evening.ask(Leave(0))
    assert (evening.view.phase, evening.view.current) == (Phase.TURN, 2)
