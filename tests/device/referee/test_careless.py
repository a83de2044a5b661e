"""People who press the wrong button, act too soon or too late, or come back from a break."""

import pytest

from device.referee.intents import EndBlocked, NotMe, Overrule, Start, ToLobby, Undo
from device.referee.presenting.view import Phase
from scoring import edition, parse_tiles
from tests.device.referee.evening import Evening
from tests.device.referee.family import ANN, BOB, CY, EDGES, HAND, OPENINGS, Family
from tests.device.referee.test_discards import OPENING, Deal
from tests.device.referee.test_no_ritual import RACKS, SCORES, stored, swept, won
from vision.verdict.assessment import Reach


def restart(evening, data_dir):
    evening.appliance.close()
    Evening.__init__(evening, table=evening.table, data_dir=data_dir)


def after_a_round(**options):
    return Deal("okey-101", **options).discards(ANN, "K1").discards(BOB, "K2").discards(ANN, "K5", OPENING)


def opened_too_low(**options):
    deal = after_a_round(**options).discards(BOB, "K6", f"{OPENING} / O1 O2 O3").stays_still()
    assert deal.view.phase is Phase.FOUL
    return deal


def test_the_buttons_work_after_a_game_is_ended_during_a_break():
    family = Family().thinks(600)
    family.ask(EndBlocked())
    family.thinks().lays(ANN, "K1 K2").press(ANN, then=3)
    assert "I see 2 tiles" in family.view.headline


def test_a_game_that_is_brought_back_stays_paused_though_it_was_given_up_during_a_break():
    family = Family().thinks(600)
    family.ask(ToLobby(abandon=True))
    family.ask(Undo())
    family.thinks().press(ANN, then=3)
    assert (family.view.paused, family.turns) == (True, [])


def test_an_empty_seats_button_does_not_end_a_break():
    family = Family().thinks(600)
    family.press(3, then=3)
    assert family.view.paused


def test_a_discard_after_a_restart_is_a_turn(tmp_path):
    deal = after_a_round(data_dir=tmp_path)
    restart(deal, tmp_path)
    assert deal.rests().view.paused
    deal.discards(BOB, "K6")
    assert (deal.view.paused, deal.view.current) == (False, ANN)


def test_a_foul_that_is_put_back_after_a_restart_ends_the_turn(tmp_path):
    deal = opened_too_low(data_dir=tmp_path)
    restart(deal, tmp_path)
    deal.table.rows = OPENING
    deal.rests().stays_still()
    assert (deal.view.paused, deal.view.current, deal.view.seats[BOB].penalty) == (False, ANN, 101)


def test_a_foul_that_was_somebody_elses_is_not_called_again_while_it_is_put_right():
    deal = opened_too_low()
    deal.ask(NotMe())
    deal.heard()
    assert deal.rests().stays_still().heard() == []
    deal.table.rows = OPENING
    deal.rests().stays_still()
    assert (deal.view.current, deal.view.seats[BOB].penalty) == (ANN, 0)


def test_a_press_does_not_take_a_rack_that_is_on_the_sheet_as_anothers():
    family = won().lays(CY, RACKS[CY])
    family.press(BOB, then=3)
    assert list(family.reaches(ANN).thinks(30).view.game.racks) == [CY]
    assert family.lays(BOB, RACKS[BOB]).thinks(20).view.sheet.scores == SCORES


@pytest.mark.parametrize("rack", [RACKS[BOB], "O5 O6 O7 / K9"])
def test_a_rack_that_is_shown_after_the_sweep_is_no_turn_of_the_next_game(rack):
    family = swept(won().lays(CY, RACKS[CY]))
    family.lays(BOB, rack).press(BOB, then=8)
    swept(family).lays(CY, OPENINGS[CY]).press(CY, then=3)
    first, second = stored(family)
    assert first.rack(BOB) == parse_tiles(rack.replace("/", ""))
    assert [(turn.seat, len(turn.played)) for turn in second.turns] == [(CY, 3)]


@pytest.mark.parametrize(("reached", "left_over", "count"), [(1, 0, 11), (-5, 3, 15)])
def test_tiles_in_the_first_look_are_an_opening_if_a_hand_has_just_brought_them(reached, left_over, count):
    family = Family(opened=False)
    family.ask(ToLobby(abandon=True))
    clock, look = family.thinks(10).appliance.clock, family.table.look
    family.table.look = lambda *asked: clock.sleep(3) or look(*asked)
    family.table.rows, began = OPENINGS[ANN], clock.now() + reached
    family.table.under_way = (Reach(began, began + 1, *EDGES[ANN], (HAND,), False),)
    family.ask(Start(ANN))
    assert len(family.thinks().view.game.left_over) == left_over
    family.table.look, family.table.rows = look, "" if left_over else family.table.rows
    family.press(ANN, then=4)
    assert family.counts[ANN] == count


def test_the_last_tile_ends_a_game_of_strict_presses():
    family = Family(edition().override(tiles_dealt=6, strict_presses=True))
    for seat in (ANN, BOB, CY):
        family.draws(seat).press(seat, then=3)
    family.lays(ANN, "R1 R2 R3 R4").press(ANN, then=4)
    assert family.lays(CY, RACKS[CY]).lays(BOB, RACKS[BOB]).view.sheet.scores == SCORES


def test_an_overrule_records_no_tiles_that_were_taken_back_under_a_hand():
    family = Family()
    family.lays(ANN, "K1 K2").press(ANN, then=6)
    family.table.covered = True
    family.changes(ANN, " / K1 K2", "").press(ANN, then=6)
    family.ask(Overrule())
    assert family.thinks(3).view.game.turns[-1].played == ()


def test_a_foul_that_took_a_tile_stays_in_its_turn_when_the_racks_revise_an_earlier_one():
    family = Family(edition().override(tiles_dealt=7), players=2).thinks(14)
    family.lays(ANN, "K1 K2 K3").press(ANN, then=3)
    family.lays(BOB, "B1 B2 B3").press(BOB, then=3)
    family.changes(ANN, "B3", "O3").press(ANN, then=8)
    family.changes(ANN, "O3", "B3 B4 B5").press(ANN, then=3)
    game = family.lays(BOB, "O5 K9").thinks(10).view.game
    assert game.sheet.scores == {"Ann": 14, "Bob": -14}
    assert [len(turn.played) for turn in game.turns if turn.fouls] == [2]
