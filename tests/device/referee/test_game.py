"""Whole games through the mock pins, checked by what is lit and what sounds."""

from itertools import groupby

import pytest

from device.hardware.panel.signal import Status
from device.referee.intents import SetRules
from device.referee.presenting.signals import LENGTHS, LOW, MIDDLE, TOP
from device.referee.presenting.view import Phase
from device.settings.hardware import PanelConfig
from scoring import edition
from tests.device.referee.evening import REFEREE, Evening

SAMPLE = 0.01
THIRTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13"
FOURTEEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 / K13 B13 O13"


def record(evening, seconds):
    """Each stretch in which the pins stay the same, as (seconds, seats, status, pitch)."""
    pins, samples = evening.pins, []
    evening.wait(SAMPLE / 3)
    for _ in range(round(seconds / SAMPLE)):
        samples.append((pins.lit_seats, pins.status, (pins.pitch or True) if pins.sounding else None))
        evening.wait(SAMPLE)
    return [(round(len(list(run)) * SAMPLE, 2), *shown) for shown, run in groupby(samples)]


def beeps(stretches):
    return [seconds for seconds, _, _, pitch in stretches if pitch]


def until(evening, spent):
    evening.wait(spent - evening.view.clock.spent(evening.appliance.clock.now()))


def test_a_whole_game_from_the_first_press_to_the_count_of_the_scores():
    evening = Evening(panel=PanelConfig(buzzer_type="passive"))
    pins = evening.pins
    evening.press(0)
    evening.press(1, then=1)
    assert pins.lit_seats == {0, 1}
    evening.hold(1)
    evening.wait(2)
    assert (pins.lit_seats, pins.status) == ({1}, Status.GREEN)

    # Bob lets his clock run down.
    until(evening, 89)
    assert record(evening, 0.98) == [(0.98, {1}, Status.GREEN, None)]
    until(evening, 90)
    warning = record(evening, 3)
    assert warning[0][1:] == ({1}, Status.AMBER, None)
    assert {status for _, _, status, _ in warning} == {Status.AMBER, Status.OFF}
    until(evening, 108)
    assert beeps(record(evening, 1.98)) == []
    until(evening, 110)
    assert beeps(record(evening, 9.98)) == [LENGTHS["'"]] * 10
    until(evening, 120)
    zero = record(evening, 4)
    assert zero[0] == (LENGTHS["="], {1}, Status.RED, MIDDLE)
    assert beeps(zero) == [0.9, 0.09, 0.09, 0.09, 0.09, 0.3]  # time is up, accepted, draw one
    assert (pins.lit_seats, pins.status, evening.counts) == ({0}, Status.GREEN, [14, 15])

    # Ann opens too low, mends it, and goes out on her next turn.
    evening.table.rows = "R1 R2 R3"
    pins.press(0)
    assert record(evening, 0.95)[0] == (0.9, {0}, Status.RED, LOW)
    pins.release(0)
    evening.wait(1)
    assert evening.play("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11") == ["accepted"]
    assert evening.play() == ["accepted", "draw"]
    assert evening.play(FOURTEEN) == ["accepted", "game_over"]
    assert (evening.view.phase, pins.lit_seats) == (Phase.RACKS, {1})

    evening.table.rack = "K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 K12 B1 B2 O12 J"
    evening.press(1, then=0)
    announced = record(evening, 18)
    assert evening.view.sheet.scores == {"Ann": 123, "Bob": -123}
    for seat, sign in ((0, Status.GREEN), (1, Status.RED)):
        counted = [
            (s, pitch)
            for s, seats, status, pitch in announced[4:]
            if pitch and (seats, status) == ({seat}, sign)
        ]
        assert counted[:6] == [(0.9, LOW), *[(0.3, MIDDLE)] * 2, *[(0.09, TOP)] * 3]
    assert evening.heard() == ["accepted", "score", "score", "fanfare"]
    assert (pins.lit_seats, pins.sounding) == ({0}, False)


def finished(evening):
    evening.play(FOURTEEN)
    evening.show("K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 K12 B1 B2")
    evening.table.rows = ""
    return evening


def test_the_match_goes_on_with_the_same_seats_and_with_a_newcomer():
    evening = finished(Evening().start())
    evening.press(1)
    assert evening.view.phase is Phase.LOBBY
    evening.hold(0)
    finished(evening).press(0)
    assert evening.view.match.totals == {"Ann": 162, "Bob": -162}
    evening.heard()
    evening.press(REFEREE)
    assert evening.signals[0].speech == "Ann, 162. Bob, minus 162. Ann leads."
    evening.press(2)
    evening.hold(2)
    assert (evening.view.current, len(evening.view.match.games)) == (2, 2)


def test_a_second_press_for_the_last_rack_leaves_the_scores_standing():
    evening = Evening().start()
    evening.play(FOURTEEN)
    evening.table.rack = "K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11 K12 B1 B2"
    evening.press(1)
    evening.press(1)
    assert evening.view.phase is Phase.SCORES
    evening.heard()
    evening.press(REFEREE)
    assert evening.heard() == ["score", "score", "fanfare"]


def test_rummy_o_goes_anticlockwise_and_scores_what_was_laid():
    evening = Evening(edition("rummy-o")).start(players=3)
    evening.play(THIRTEEN)
    assert evening.view.current == 2
    evening.hold(0)  # she holds fewer tiles than were counted
    assert evening.view.current == 2
    for rack in ("K5", "B7"):
        evening.show(rack)
        evening.hold(evening.view.current)
    assert evening.view.sheet.scores == {"Ann": 91 + 12, "Bob": -7, "Cy": -5}


def test_a_game_is_blocked_once_the_pool_is_empty_and_all_have_passed():
    evening = Evening(edition().override(max_players=2, copies=1, tiles_dealt=26)).start()
    assert [evening.play() for _ in range(3)] == [["accepted", "draw"]] * 2 + [["accepted"]]
    assert evening.play() == ["accepted", "game_over"]
    assert (evening.view.pool, evening.view.current) == (0, 0)
    evening.hold(REFEREE)
    assert (evening.view.phase, evening.play()) == (Phase.TURN, ["accepted"])


def test_two_seats_held_together_while_paused_end_the_game_as_blocked():
    evening = Evening().start(players=3)
    evening.play()
    evening.press(REFEREE)
    evening.hold(0)
    assert evening.view.paused
    evening.pins.press(0)
    evening.hold(2)
    evening.pins.release(0)
    shown = []
    for rack in ("K5", "B7 B8", "O1 O2 O3"):
        shown.append(evening.view.current)
        evening.show(rack)
        evening.hold(evening.view.current)
    assert (shown, evening.view.sheet.scores) == ([1, 2, 0], {"Ann": -6, "Bob": 21, "Cy": -15})


def test_one_shared_button_plays_a_game():
    evening = Evening(panel=PanelConfig(shared_button=True))
    for _ in range(3):
        evening.press(0)
    evening.hold(0)
    assert evening.counts == [14, 14, 14]
    evening.press(0)
    evening.press(0)  # the same player again, and not the next
    assert evening.view.current == 1
    evening.wait(3)
    evening.play(FOURTEEN)
    assert (evening.view.phase, evening.pins.lit_seats) == (Phase.RACKS, {2})


def test_a_game_keeps_the_rules_that_it_began_with():
    evening = Evening().start()
    evening.ask(SetRules(edition("rummy-o")))
    assert evening.play("K10 B10 O10") == ["accepted"]
    assert (evening.view.rules.name, evening.view.next_rules.name) == ("sabra", "rummy-o")


@pytest.mark.parametrize("pressed", [[], [0], [0, 1, 1]])
def test_one_player_cannot_start(pressed):
    evening = Evening()
    for seat in pressed:
        evening.press(seat)
    evening.hold(0)
    assert (evening.view.phase, evening.heard()[-1]) == (Phase.LOBBY, "refused")


def test_a_fifth_player_needs_the_rules_for_six():
    for name, joined in (("sabra", 4), ("xp", 5)):
        evening = Evening(edition(name), PanelConfig(seats=6)).start(players=5)
        assert len(evening.counts) == joined
