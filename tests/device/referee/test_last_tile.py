"""Going out, when unseen draws may have left a count wrong."""

import pytest

from device.referee.intents import CorrectCount, Resume
from device.referee.presenting.view import Phase
from scoring import edition, parse_tiles
from tests.device.referee.evening import REFEREE, Evening
from tests.device.referee.family import ANN, BOB, CY, HAND, Family
from vision.verdict.assessment import Reach

RACK = "O5 K9 B13 O8 K1 B2 O4"


def counted_out(**options):
    """Two players draw from a bag, so that a whole round may pass unseen. Then Ann lays her last tiles."""
    family = Family(edition().override(tiles_dealt=4), players=2, **options)
    for seconds in (8, 8, 8, 8, 20, 20):
        family.thinks(seconds).press(BOB, then=2)
        if family.view.game.turns[-1].at < family.appliance.clock.now() - 7:
            family.press(BOB, then=1)
    family.lays(ANN, "R1 R2 R3 R4 R5 R6 R7").press(ANN, then=3)
    return family


def test_a_count_of_none_that_is_in_doubt_ends_no_game_and_play_may_go_on():
    family = counted_out()
    assert (family.view.phase, "unsure" in family.heard()) == (Phase.TURN, False)
    family.lays(BOB, "B5 B6 B7").press(BOB, then=3)
    assert (family.view.phase, family.turns[-2:]) == (Phase.TURN, [(ANN, 7), (BOB, 3)])


def test_the_racks_say_how_many_rounds_there_were():
    family = counted_out().lays(BOB, RACK)
    assert (family.view.sheet.scores, len(family.turns)) == ({"Ann": 42, "Bob": -42}, 13)


def test_so_does_her_hold():
    family = counted_out()
    family.hold(ANN)
    assert family.view.game.ended.out == ANN


def test_the_doubt_outlasts_a_restart(tmp_path):
    family = counted_out(data_dir=tmp_path)
    family.appliance.close()
    Evening.__init__(family, table=family.table, data_dir=tmp_path)
    family.ask(Resume())
    assert family.view.phase is Phase.TURN
    assert family.lays(BOB, RACK).view.sheet.scores == {"Ann": 42, "Bob": -42}


def test_a_game_that_was_called_over_goes_on_if_the_players_do():
    family = Family(players=2)
    family.ask(CorrectCount(ANN, 3))
    family.lays(ANN, "R1 R2 R3").press(ANN, then=3)
    assert family.view.phase is Phase.RACKS
    family.changes(BOB, "R3", "R3 R4 R5").draws(ANN).changes(BOB, "R5", "R5 R6").draws(ANN)
    assert (family.view.phase, family.turns[:3]) == (Phase.TURN, [(ANN, 3), (BOB, 2), (ANN, -1)])


@pytest.mark.parametrize(
    ("shown", "out"), [("R5 K9 B13 O8 K1 B2 O4 R7", True), ("R5 R6 R7 / B4 B5 B6 B8 / K1", False)]
)
def test_a_whole_rack_ends_a_game_in_which_the_winner_was_counted_a_tile_too_many(shown, out):
    family = Family().draws(ANN).draws(BOB).draws(CY)
    family.press(CY, then=3)
    family.ask(CorrectCount(ANN, 4))
    family.ask(CorrectCount(BOB, 8))
    family.lays(ANN, "R1 R2 R3").press(ANN, then=3)
    family.lays(BOB, shown).press(BOB, then=4)
    assert family.view.game.rack(BOB) == (parse_tiles(shown) if out else None)
    assert family.view.phase is (Phase.RACKS if out else Phase.FOUL)


def test_a_pause_of_the_game_is_no_time_for_unseen_turns():
    family = Family(players=2)
    family.press(REFEREE, then=30)
    family.press(REFEREE, then=3)
    family.press(ANN)
    assert family.turns == [(ANN, -1)]


def test_a_last_play_stays_its_players_while_the_end_is_not_certain():
    family = Family(edition().override(tiles_dealt=6))
    family.ask(CorrectCount(BOB, 9))
    for seat in (ANN, BOB, CY):
        family.thinks(3).press(seat, then=2)
    family.table.rows += " / R1 R2 R3 R4"
    now = family.appliance.clock.now()
    family.table.under_way = (Reach(now + 0.5, now + 1.5, (0.3, 1.0), -1.3, (HAND,)),)  # towards Bob's side
    family.press(ANN, then=1)
    assert (family.view.phase, family.turns[-1]) == (Phase.TURN, (ANN, 4))


def test_a_winner_who_has_always_pressed_need_not():
    family = Family(edition().override(tiles_dealt=6), players=2)
    for seat in (ANN, BOB) * 8:
        family.draws(seat).press(seat, then=3)
    family.lays(ANN, "R1 R2 R3 R4 R5 R6 R7 / B1 B2 B3 B4")
    assert family.view.game.ended.out == ANN


def test_the_winners_hold_ends_a_game_in_which_a_rack_is_doubted_as_a_play():
    family = Family(edition().override(tiles_dealt=7), players=2).lays(ANN, "R1 R2 R3")
    family.press(ANN, then=3)
    family.table.covered = True
    family.lays(BOB, "O5 K9").press(BOB, then=5)
    assert family.view.phase is Phase.UNSURE
    family.hold(ANN)
    assert (family.view.phase, family.view.game.ended.out) == (Phase.RACKS, ANN)
