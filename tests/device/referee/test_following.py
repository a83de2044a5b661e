"""Forgotten presses, with typed tiles for a camera and arms that come from each seat's edge."""

import math

import pytest

from device.referee.intents import CorrectCount, Pause, Resume
from device.referee.presenting.view import Phase
from scoring import edition, parse_tiles
from tests.device.referee.evening import REFEREE
from tests.device.referee.family import ANN, BOB, CY, EDGES, HAND, OPENINGS, Family
from vision.verdict.assessment import Reach


def test_a_later_press_closes_a_play_and_a_draw_before_it():
    family = Family().lays(ANN, "K1 K2 K3").draws(BOB).lays(CY, "B1 B2 B3 B4")
    family.press(CY)
    assert family.turns == [(ANN, 3), (BOB, -1), (CY, 4)]
    assert [turn.pressed for turn in family.view.game.turns[-3:]] == [False, False, True]


def test_a_forgetter_who_has_not_opened_gets_no_foul_for_the_next_players_tiles():
    family = Family(players=2, opened=False).draws(ANN)
    family.press(ANN, then=3)
    family.lays(BOB, OPENINGS[BOB]).press(BOB, then=3)
    family.draws(ANN).changes(BOB, "R12", "R12 R13").press(BOB)
    assert (family.turns[2:], family.view.seats[ANN].opened) == ([(ANN, -1), (BOB, 1)], False)


def test_a_whole_round_without_a_press_is_told_by_the_arms():
    family = Family(players=2).lays(ANN, "K1 K2 K3").draws(BOB).lays(ANN, "B1 B2 B3")
    family.press(ANN)
    assert family.turns == [(ANN, 3), (BOB, -1), (ANN, 3)]


def test_a_pause_at_a_legal_table_ends_no_turn():
    family = Family().lays(ANN, "K1 K2 K3")
    family.wait(40)
    family.lays(ANN, "B1 B2 B3")
    assert (family.view.current, len(family.view.live)) == (ANN, 5)
    family.press(ANN)
    assert family.turns == [(ANN, 6)]


def test_the_clock_and_the_light_move_on_when_the_next_player_has():
    family = Family().draws(ANN)
    family.wait(60)
    family.lays(BOB, "K1 K2 K3").wait(2)
    assert (family.turns, family.pins.lit_seats) == ([(ANN, -1)], {BOB})
    assert family.view.clock.spent(family.appliance.clock.now()) == pytest.approx(2)
    assert family.view.headline == "Ann draws 1. Bob to play."


def test_a_press_that_is_made_up_for_late_ends_no_other_turn():
    family = Family().draws(ANN).lays(BOB, "K1 K2 K3")
    family.press(ANN)
    assert (family.turns, family.view.current) == ([(ANN, -1)], BOB)


@pytest.mark.parametrize(
    ("move", "tiles"), [(lambda f: f.draws(ANN), -1), (lambda f: f.lays(ANN, "K1 K2 K3"), 3)]
)
def test_nobody_is_timed_out_for_a_finished_turn(move, tiles):
    family = move(Family())
    family.wait(125)
    assert (family.turns, family.view.game.turns[-1].timed_out) == ([(ANN, tiles)], False)
    assert not {"time_up", "draw"} & set(family.heard())


@pytest.mark.parametrize(("gap", "turns"), [(2, [(ANN, -1), (BOB, -1)]), (6, [])])
def test_with_no_sign_a_second_press_within_five_seconds_confirms(gap, turns):
    family = Family()
    family.heard()
    family.press(BOB, then=gap)
    assert (family.heard(), family.turns) == (["whose_turn"], [])
    family.press(BOB)
    assert family.turns == turns


def test_strict_presses_close_nothing():
    family = Family(edition().override(strict_presses=True)).draws(ANN).draws(BOB)
    family.press(BOB, then=2)
    family.press(BOB)
    assert (family.turns, family.view.current) == ([], ANN)


def test_a_foul_that_nobody_pressed_for_is_pointed_out_and_costs_nothing():
    family = Family()
    for seat, row in ((ANN, "K5 K6 K7"), (BOB, "B5 B6 B7"), (CY, "O5 O6 O7")):
        family.lays(seat, row).thinks()
    family.lays(ANN, "K1 K2").thinks().lays(BOB, "B1 B2 B3").lays(BOB, "O1 O2 O3")
    assert (family.view.phase, family.view.current) == (Phase.TURN, BOB)
    assert "Have another look at Ann's turn" in family.view.headline
    family.changes(ANN, "K1 K2", "").press(BOB)
    assert (family.turns[3:], family.view.game.fouls) == ([(ANN, -1), (BOB, 6)], ())


def test_nobody_is_accused_for_taking_back_tiles_that_were_pointed_out():
    family = Family().lays(ANN, "K1 K2").thinks().draws(BOB)
    family.press(BOB, then=3)
    assert family.view.game.turns[-2].pointed_out
    family.ask(CorrectCount(CY, 12))
    family.changes(CY, "K1 K2", "").press(CY, then=5)
    assert (family.view.phase, family.view.game.fouls) == (Phase.UNSURE, ())


@pytest.mark.parametrize(("old", "new"), [("R10 R11 R12", "R10 R11 / R12"), ("O11", "O11 / B7")])
def test_what_a_neighbour_disturbs_is_put_right_at_no_cost(old, new):
    family = Family().changes(CY, old, new).draws(ANN)
    family.press(ANN, then=2)
    assert (family.view.phase, "Somebody else" in family.view.headline) == (Phase.UNSURE, True)
    family.changes(ANN, new, old).press(ANN)
    assert family.turns == [(ANN, -1)]


def test_a_player_who_builds_a_bad_row_on_a_lone_tile_answers_for_it():
    family = Family().changes(CY, "O11", "O11 / B7").changes(ANN, "B7", "B7 B9")
    family.press(ANN, then=4)
    assert family.view.phase is Phase.FOUL


def test_a_stray_that_was_tried_and_left_alone_again_is_still_the_neighbours():
    family = Family().changes(CY, "O11", "O11 / B7").changes(ANN, "B7", "B7 B9").changes(ANN, "B7 B9", "B7")
    family.press(ANN, then=4)
    assert "Somebody else" in family.view.headline


def test_a_stray_by_the_players_own_arm_is_a_foul():
    family = Family().changes(ANN, "O11", "O11 / B7")
    family.press(ANN, then=4)
    assert family.view.phase is Phase.FOUL


@pytest.mark.parametrize(("old", "new"), [("K10 B10 O10", "K10 B10 / O10"), ("O10", "O10 / B7")])
def test_an_overruled_stray_opens_nobody_and_the_next_player_may_mend_it(old, new):
    family = Family(opened=False).lays(ANN, OPENINGS[ANN])
    family.press(ANN, then=3)
    family.changes(ANN, old, new).press(BOB, then=2)
    family.hold(REFEREE)
    family.changes(CY, new, old).press(CY)
    assert family.turns == [(ANN, 3), (BOB, -1), (CY, -1)]
    assert [seat.opened for seat in family.view.seats[:3]] == [True, False, False]


def test_a_foul_that_is_put_back_without_a_press_costs_no_penalty():
    family = Family().lays(ANN, "K1 K2")
    family.press(ANN, then=4)
    family.changes(ANN, "K1 K2", "").draws(ANN).lays(BOB, "B1 B2 B3").press(BOB)
    assert family.turns == [(ANN, -1), (BOB, 3)]


def test_an_undone_inference_is_not_made_again():
    family = Family().draws(ANN).draws(BOB)
    family.hold(REFEREE)
    family.wait(5)
    assert (family.turns, family.view.current) == ([], ANN)


def test_the_running_total_counts_only_whole_new_melds():
    family = Family(opened=False).lays(ANN, "K1 K2 K3").lays(ANN, "B12 B13")
    assert family.view.opening == (6, 30)


def test_a_count_stated_after_a_draw_has_that_draw_in_it():
    family = Family().draws(ANN)
    family.ask(CorrectCount(ANN, 12))
    family.press(ANN)
    assert family.counts[ANN] == 12


def test_a_count_of_none_first_has_the_tiles_on_the_table_judged():
    family = Family().lays(ANN, "K1 K2 K3")
    family.ask(CorrectCount(ANN, 0))
    assert (family.turns, family.view.game.ended.out) == ([(ANN, 3)], ANN)


def test_a_press_that_only_got_a_flash_is_a_sign_for_the_next():
    family = Family().thinks(8)
    family.press(BOB, then=7)
    family.press(CY)
    assert family.turns == [(ANN, -1), (BOB, -1), (CY, -1)]


def test_a_slip_of_the_finger_invents_no_round():
    family = Family()
    family.press(BOB, then=1)
    family.lays(ANN, "K1 K2 K3").press(ANN)
    assert family.turns == [(ANN, 3)]


def test_openings_from_three_sides_are_three_players_before_any_side_is_known():
    family = Family(opened=False)
    for seat in (ANN, BOB, CY):
        family.lays(seat, OPENINGS[seat])
    family.draws(ANN).press(ANN)
    assert family.turns == [(ANN, 3), (BOB, 3), (CY, 3), (ANN, -1)]


def test_the_next_players_tiles_are_not_the_pressers_though_the_look_shows_them():
    family = Family().lays(ANN, "K1 K2 K3")
    now = family.appliance.clock.now()
    family.table.rows += " / B1 B2"
    family.table.under_way = (Reach(now + 0.4, now + 1, *EDGES[BOB], (HAND,)),)
    family.press(ANN)
    assert (family.turns, family.view.phase, len(family.view.live)) == ([(ANN, 3)], Phase.TURN, 5)


@pytest.mark.parametrize("outlasts", [0.2, 3])
def test_an_opening_is_its_arms_however_long_after_the_press_it_was_laid(outlasts):
    family = Family(players=2, opened=False)
    now = family.thinks().appliance.clock.now()
    family.table.rows += OPENINGS[BOB]
    family.table.under_way = (Reach(now - 1, now + outlasts, *EDGES[ANN], (HAND,)),)
    family.press(ANN, then=4)
    family.changes(BOB, "R12", "R12 R13").press(BOB, then=9)
    assert (family.view.phase, family.turns) == (Phase.FOUL, [(ANN, 3)])


def test_an_arm_that_outlasts_a_press_and_leaves_no_tile_opens_nobody():
    family = Family(players=2, opened=False).lays(ANN, "R1 R2")
    family.press(ANN, then=4)
    now = family.appliance.clock.now()
    family.table.rows = ""
    family.table.under_way = (Reach(now - 1, now + 3, *EDGES[ANN], (HAND,)),)
    family.press(ANN, then=4)
    family.lays(BOB, "K1 K2 K3").press(BOB, then=4)
    assert family.view.phase is Phase.FOUL


def test_what_showed_between_two_arms_says_which_laid_what():
    family = Family()
    now, left = family.thinks().appliance.clock.now(), parse_tiles(" ".join([*OPENINGS, "K1 K2 K3"]))
    family.table.rows += " / K1 K2 K3 K4"
    anns = Reach(now - 1, now + 0.2, *EDGES[ANN], (HAND,), left=left)
    family.table.under_way = (anns, Reach(now + 0.3, now + 1, *EDGES[BOB], (HAND,)))
    family.press(ANN, then=2)
    family.press(BOB)
    assert family.turns == [(ANN, 3), (BOB, 1)]


def test_a_broken_meld_costs_a_drawing_player_nothing_when_the_arm_was_nobodys():
    family = Family().thinks()
    family.table.rows = family.table.rows.replace("R11 R12", "R11 / R12")
    now = family.appliance.clock.now()
    family.table.rest = now, Reach(now - 1.5, now - 0.5, (1.0, 0.9), math.pi, (HAND,))
    family.appliance.watch()
    family.draws(ANN).press(ANN, then=4)
    assert (family.view.phase, family.view.game.fouls) == (Phase.UNSURE, ())


@pytest.mark.parametrize(("left", "phase"), [("", Phase.UNSURE), ("K1 K2 K3", Phase.FOUL)])
def test_taking_back_all_of_a_play_that_nobody_pressed_for_is_only_asked_about(left, phase):
    family = Family().lays(ANN, "K1 K2 K3 K4").thinks().draws(BOB)
    family.press(BOB, then=3)
    family.ask(CorrectCount(CY, 12))
    family.changes(CY, "K1 K2 K3 K4", left).press(CY, then=5)
    assert family.view.phase is phase


def test_tiles_that_show_once_a_hand_has_gone_are_the_pressers():
    family = Family().lays(ANN, "K1 K2").thinks(1)
    family.table.covered = True

    def uncover(question, seen=family.table.seen):
        found = seen(question)
        family.table.covered, family.table.rows = False, f"{' / '.join(OPENINGS)} / K1 K2 K3 K4 K5"
        return found

    family.table.seen = uncover
    family.thinks(1).press(ANN, then=8)
    assert (family.turns, family.view.game.fouls) == ([(ANN, 5)], ())


def test_tiles_that_show_just_after_an_arm_are_not_a_passing_fidgets():
    family = Family().reaches(ANN)
    family.table.rows += " / K1 K2 K3"
    now = family.thinks(0.5).appliance.clock.now()
    family.table.rest = now, Reach(now, now, *EDGES[BOB])
    family.appliance.watch()
    family.draws(BOB).press(BOB, then=3)
    assert family.turns == [(ANN, 3), (BOB, -1)]


def test_an_arm_that_began_before_a_long_pause_breaks_nothing():
    family = Family()
    began = family.appliance.clock.now()
    family.ask(Pause())
    family.thinks(600).ask(Resume())
    now = family.appliance.clock.now()
    family.table.rest = now, Reach(began, now, *EDGES[CY], (HAND,))
    family.appliance.watch()
    family.draws(ANN).press(ANN, then=3)
    assert family.turns == [(ANN, -1)]


def test_an_old_doubt_does_not_give_the_next_players_tiles_to_the_last_arm():
    family = Family()
    family.table.covered = True
    family.lays(ANN, "K1 K2 K3").thinks(30)
    family.table.covered, family.table.rows = False, family.table.rows + " / B1 B2 B3"
    now = family.appliance.clock.now()
    family.table.rest = now, Reach(now - 1.5, now - 0.5, *EDGES[BOB], (HAND,), depth=5)
    family.appliance.watch()
    family.press(BOB, then=3)
    assert family.turns == [(ANN, 3), (BOB, 3)]


def test_an_unpressed_draw_is_not_recorded_with_the_next_players_rearrangement():
    family = Family().lays(ANN, "K1 K2 K3 K4 K5 K6")
    family.press(ANN, then=3)
    family.draws(BOB).thinks()
    family.table.rows = family.table.rows.replace("K3 K4", "K3 / K4")
    family.press(CY, then=3)
    assert [len(turn.table) for turn in family.view.game.turns[-2:]] == [4, 5]


@pytest.mark.parametrize(("count", "phase"), [(11, Phase.UNSURE), (15, Phase.FOUL)])
def test_a_player_who_has_fewer_tiles_than_were_dealt_may_have_opened(count, phase):
    family = Family(players=2, opened=False).lays(ANN, "K10 B10 O10 / R10 R11 R12")
    family.press(ANN, then=3)
    family.ask(CorrectCount(BOB, count))
    family.changes(BOB, "R12", "R12 R13").press(BOB, then=5)
    assert family.view.phase is phase
