"""Fouls, doubts and the clock."""

import pytest

from device.referee.intents import CorrectTile, Settle
from device.referee.presenting.view import Phase
from scoring import edition, parse_tile
from tests.device.referee.evening import REFEREE, Evening
from vision.verdict.assessment import Revision

OPENED = "K10 B10 O10 / R11 R12 R13"


@pytest.fixture
def evening():
    """Both have opened, and Ann is to play."""
    evening = Evening().start()
    evening.play("K10 B10 O10")
    evening.play(OPENED)
    return evening


def left(evening):
    return evening.view.clock.left(evening.appliance.clock.now())


def test_a_foul_that_is_mended_costs_nothing(evening):
    assert evening.play(f"{OPENED} R1") == ["foul"]
    assert evening.view.clock.running
    assert evening.play(f"R10 {OPENED}") == ["accepted"]
    assert evening.counts == [10, 11]


def test_a_foul_that_is_put_back_draws_three(evening):
    evening.play(f"{OPENED} R1")
    evening.table.rows = "R13 R12 R11 / O10 K10 B10"
    evening.press(0)
    assert [step.tone is not None for step in evening.signals[-1].steps].count(True) == 2 + 3
    assert evening.counts == [14, 11]


@pytest.mark.parametrize(("tried", "count"), [("R1 R2 R3", 15), ("R1 R2 R4", 17), ("R1 R2 R3 / K1", 17)])
def test_a_withdrawn_opening_draws_one_only_if_it_was_only_too_low(tried, count):
    evening = Evening().start()
    evening.play(tried)
    evening.play("")
    assert evening.counts[0] == count


def test_the_first_foul_leaves_fifteen_seconds_and_the_second_no_more(evening):
    evening.wait(left(evening) - 2)
    evening.table.rows = f"{OPENED} R1"
    evening.press(0, then=9.9)
    assert left(evening) == pytest.approx(5)
    evening.press(0, then=0.9)
    assert left(evening) == pytest.approx(4)


def test_a_press_in_the_last_instant_counts(evening):
    evening.wait(left(evening) - 0.001)
    evening.play(f"R10 {OPENED}")
    assert not evening.view.game.turns[-1].timed_out
    assert evening.view.current == 1


def test_a_legal_play_stands_when_time_runs_out_and_a_late_press_does_no_harm(evening):
    evening.table.rows = f"R10 {OPENED}"
    evening.wait(left(evening) + 0.2)
    evening.press(0, then=3)
    assert (evening.counts, evening.view.current) == ([10, 11], 1)


def test_a_foul_at_zero_must_be_put_back_before_the_next_clock_starts(evening):
    evening.table.rows = "K10 B10 / O10 O11 / R11 R12 R13"
    evening.wait(200)
    assert (evening.view.phase, evening.view.clock.running) == (Phase.PUT_BACK, False)
    assert evening.view.put_back.steps == (
        "Take orange 11 back to your rack.",
        "Move orange 10 back to black 10, blue 10, orange 10.",
    )
    assert evening.play(f"R10 {OPENED}") == ["put_back"]  # legal, but too late
    assert "Take red 10 back" in evening.view.headline
    evening.table.rows = OPENED
    evening.wait(3)
    assert evening.view.headline == "The table is back. Ann, press your button."
    assert evening.play() == ["accepted", "draw"]
    assert (evening.counts, left(evening)) == ([14, 11], pytest.approx(116.9))


def test_two_untouched_time_outs_pause_the_game_and_neither_counts(evening):
    evening.wait(3600)
    view = evening.view
    assert (view.paused, view.current, evening.counts, left(evening)) == (True, 0, [11, 11], 120)


def test_a_seat_may_have_no_time_limit():
    evening = Evening(edition().override(seat_seconds={1: None})).start()
    evening.wait(600)
    assert (evening.heard(), evening.view.current) == ([], 0)


def test_unsure_is_no_penalty_and_its_time_is_not_charged(evening):
    evening.table.doubtful = True
    before = left(evening)
    assert evening.play(f"{OPENED} R1") == ["unsure"]
    evening.wait(300)
    assert (left(evening), evening.view.fouls) == (pytest.approx(before), ())
    evening.table.doubtful = False
    evening.play(OPENED)
    assert evening.counts == [12, 11]


def test_one_tap_settles_a_doubt(evening):
    evening.table.doubtful = True
    evening.play(f"R10 {OPENED}")
    assert evening.view.headline.endswith("or a red 9?")
    evening.ask(Settle(evening.view.doubts[0].place, None))
    assert evening.view.current == 1


@pytest.mark.parametrize("wait", [0, 200])
def test_an_answer_does_not_outlive_the_table_that_it_was_about(evening, wait):
    evening.table.doubtful = True
    evening.play(f"{OPENED} R1")
    evening.ask(Settle(evening.view.doubts[0].place, parse_tile("R1")))
    assert (evening.view.phase, len(evening.table.asked.settled)) == (Phase.FOUL, 1)
    evening.table.doubtful = False
    evening.wait(wait)
    evening.play(OPENED)
    assert (evening.table.asked.settled, evening.counts) == ((), [14, 11])


def test_a_table_that_will_not_rest_is_said_so_and_judged_once_it_does(evening):
    evening.table.busy = True
    assert evening.play(f"R10 {OPENED}") == ["unsure"]
    assert "did not come to rest" in evening.view.headline
    evening.wait(10)
    evening.table.busy = False
    evening.wait(3)
    assert (evening.heard(), evening.counts) == (["accepted"], [10, 11])


def test_an_overrule_does_not_turn_into_an_undo_when_the_doubt_settles_during_the_hold(evening):
    evening.table.busy = True
    evening.play(f"R10 {OPENED}")
    evening.table.busy = False
    evening.hold(REFEREE)
    assert (evening.counts, evening.view.current) == ([10, 11], 1)


def test_an_undo_does_not_turn_into_an_overrule_when_time_runs_out_during_the_hold(evening):
    evening.table.rows = f"{OPENED} R1"
    evening.wait(left(evening) - 1)
    evening.hold(REFEREE)
    assert evening.view.phase is Phase.PUT_BACK


def test_an_overruled_row_is_no_foul_while_it_stays_unchanged(evening):
    evening.play(f"{OPENED} R1")
    evening.hold(REFEREE)
    assert (evening.view.current, evening.counts) == (1, [10, 11])
    assert evening.play(f"R10 {OPENED} R1") == ["accepted"]
    assert evening.play(f"R10 {OPENED} R1 R2") == ["foul"]


def test_a_foul_on_a_misread_tile_costs_nothing_once_the_tile_is_corrected(evening):
    evening.play(f"{OPENED} R1")
    ghost = evening.view.present[1][-1]
    evening.table.rows = OPENED
    evening.ask(CorrectTile(ghost.id, None))
    assert (evening.counts, evening.view.current) == ([12, 11], 1)


def test_a_misreading_found_later_is_mended_in_every_turn_and_blames_nobody(evening):
    evening.table.revisions = (Revision(evening.view.table[0][0].id, parse_tile("R10")),)
    assert evening.play("R10 B10 O10 / R11 R12 R13") == ["accepted", "draw"]
    assert [str(placed.tile) for placed in evening.view.game.turns[0].played] == ["R10", "B10", "O10"]
