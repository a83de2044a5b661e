"""Going out, when unseen draws may have left a count wrong."""

import pytest

from device.referee.intents import CorrectCount, Resume
from device.referee.presenting.view import Phase
from scoring import parse_tiles
from tests.device.referee.evening import REFEREE, Evening
from tests.device.referee.family import ANN, BOB, CY, Family


def down_to_her_last_tiles(**options):
    """Two players draw from a bag, so that a whole round may pass unseen. Ann is counted three tiles."""
    family = Family(players=2, **options)
    for seconds in (8, 8, 8, 8, 20, 8, 20, 8, 20):
        family.thinks(seconds).press(BOB, then=1)
        family.press(BOB, then=1)
    family.ask(CorrectCount(BOB, 4))
    family.ask(CorrectCount(ANN, 3))
    return family


def test_a_count_of_none_that_is_in_doubt_is_a_question_and_play_may_go_on():
    family = down_to_her_last_tiles().lays(ANN, "R1 R2 R3")
    family.press(ANN, then=3)
    assert (family.view.phase, family.view.headline.split(",")[0]) == (Phase.TURN, "By my count Ann is out")
    family.lays(BOB, "R5 R6 R7").press(BOB, then=3)
    assert (family.view.phase, family.counts) == (Phase.TURN, [1, 1])


@pytest.mark.parametrize("by_holding", [True, False])
def test_it_is_answered_by_a_hold_or_by_the_next_players_rack(by_holding):
    family = down_to_her_last_tiles().lays(ANN, "R1 R2 R3")
    family.press(ANN, then=3)
    family.table.rack = "R5 K9 B13 O8"
    family.hold(ANN) if by_holding else family.lays(BOB, family.table.rack)
    family.press(BOB, then=3)
    assert family.view.sheet.scores == {"Ann": 35, "Bob": -35}


@pytest.mark.parametrize(
    ("shown", "out"), [("R5 K9 B13 O8 K1 B2 O4 R7", True), ("R5 R6 R7 / B4 B5 B6 B8 / K1", False)]
)
def test_a_whole_rack_ends_a_game_in_which_the_winner_was_counted_a_tile_too_many(shown, out):
    family = Family().draws(ANN).draws(BOB).draws(CY)
    family.press(CY, then=3)
    family.ask(CorrectCount(ANN, 4))
    family.ask(CorrectCount(BOB, 8))
    family.lays(ANN, "R1 R2 R3").press(ANN, then=3)
    family.table.rack = shown
    family.lays(BOB, shown).press(BOB, then=3)
    assert family.view.game.rack(BOB) == (parse_tiles(shown) if out else None)
    assert family.view.phase is (Phase.RACKS if out else Phase.FOUL)


@pytest.mark.parametrize(
    ("left", "over"), [("R1 K10", True), ("", False), ("R1 R2 R3", False), ("R1 K1 B2 O4 R7 B9 K3 O8", False)]
)
def test_a_swept_table_ends_the_game_only_with_the_next_players_rack_on_it(left, over):
    family = down_to_her_last_tiles().lays(ANN, "R1 R2 R3")
    family.press(ANN, then=3)
    family.table.rack = family.table.rows = left
    family.reaches(BOB).press(BOB, then=3)
    assert (family.view.game.ended is not None) == over


def test_a_pause_of_the_game_is_no_time_for_unseen_turns():
    family = down_to_her_last_tiles()
    turns = len(family.turns)
    family.press(REFEREE, then=11)
    family.press(REFEREE, then=3)
    family.press(ANN)
    assert family.turns[turns:] == [(ANN, -1)]


def asked(**options):
    family = down_to_her_last_tiles(**options).lays(ANN, "R1 R2 R3")
    family.press(ANN, then=3)
    return family


@pytest.mark.parametrize(
    "meanwhile",
    [lambda f: f.wait(125), lambda f: f.lays(BOB, "R5 K9 B13 O8"), lambda f: f.thinks(9).press(ANN, then=2)],
)
def test_her_hold_counts_whatever_draws_have_been_supposed_since(meanwhile):
    family = asked()
    turns = family.turns
    meanwhile(family)
    family.hold(ANN)
    assert (family.view.game.ended.out, family.turns) == (ANN, turns)


def test_a_stated_count_answers_the_question():
    family = asked()
    family.ask(CorrectCount(ANN, 2))
    family.lays(BOB, "R5 K9 B13 O8").press(BOB)
    assert family.view.phase is Phase.FOUL


def test_the_question_outlasts_a_restart(tmp_path):
    family = asked(data_dir=tmp_path)
    family.appliance.close()
    Evening.__init__(family, table=family.table, data_dir=tmp_path)
    family.ask(Resume())
    assert family.view.headline.startswith("By my count Ann is out")
