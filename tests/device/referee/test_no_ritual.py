"""A game ends, is swept away and is dealt again, with no button and no word."""

import pytest

from device.referee.intents import TypeRack
from device.referee.presenting.view import Phase
from device.settings.hardware import PanelConfig
from scoring import edition, parse_tiles
from tests.device.referee.evening import REFEREE, Evening
from tests.device.referee.family import ANN, BOB, CY, OPENINGS, Family

RACKS = {BOB: "O5 K9 B13 O8", CY: "K1 B2 O4 R7"}
SCORES = {"Ann": 49, "Bob": -35, "Cy": -14}


def won(**options):
    family = Family(edition().override(tiles_dealt=6), **options).draws(ANN).draws(BOB).draws(CY)
    return family.lays(ANN, "R1 R2 R3 R4")


def swept(family):
    family.table.rows = ""
    for seat in (ANN, ANN, CY, BOB, BOB, ANN, CY):
        family.reaches(seat, at_pool=True, after=0)
    return family.thinks(20)


def scored(**options):
    return won(**options).lays(CY, RACKS[CY]).lays(BOB, RACKS[BOB])


def stored(family):
    history = family.appliance.history
    return [history.game(entry.id).game for entry in reversed(history.games(None))]


@pytest.mark.parametrize("order", [(BOB, CY), (CY, BOB)])
def test_racks_of_one_size_go_to_their_owners_in_any_order(order):
    family = won()
    for seat in order:
        family.lays(seat, RACKS[seat])
    assert family.view.sheet.scores == SCORES


def test_a_rack_that_was_swept_away_unseen_is_asked_for_and_holds_up_no_game():
    family = swept(won().lays(CY, RACKS[CY])).lays(BOB, OPENINGS[BOB]).draws(CY)
    first, second = stored(family)
    assert (first.sheet, [need.seat for need in first.needs]) == (None, [BOB])
    assert (first.rack(CY), second.turns[-1].seat) == (parse_tiles(RACKS[CY]), BOB)


@pytest.mark.parametrize("restart", [False, True])
def test_the_next_game_starts_itself_with_whoever_moves_first(tmp_path, restart):
    family = scored(data_dir=tmp_path)
    if restart:
        family.appliance.close()
        Evening.__init__(family, table=family.table, data_dir=tmp_path)
    swept(family).draws(CY).thinks().lays(ANN, OPENINGS[ANN]).press(ANN, then=3)
    assert [(turn.seat, len(turn.played)) for turn in family.view.game.turns] == [(CY, 0), (ANN, 3)]
    assert stored(family)[0].sheet.scores == SCORES


def test_a_game_that_was_scored_too_soon_comes_back_when_its_players_press_on():
    family = Family(edition().override(tiles_dealt=6), players=2).draws(ANN).draws(BOB)
    family.lays(ANN, "R1 R2 R3 R4").lays(BOB, "K1 K2 / K4 K5")
    assert family.view.phase is Phase.SCORES
    family.changes(BOB, "/ K4 K5", "K3").press(BOB, then=3)
    family.draws(ANN).press(ANN, then=3)
    family.draws(BOB).press(BOB, then=3)
    assert (family.view.phase, family.turns[-3:]) == (Phase.TURN, [(BOB, 3), (ANN, -1), (BOB, -1)])


def test_packing_up_stores_no_game():
    family = swept(scored())
    for rows in ("K1 / B7", "K1 / B7 O2 R13", ""):  # some tiles fall face up on their way to the box
        family.table.rows = rows
        family.reaches(BOB)
    assert [game.sheet.scores for game in stored(family.thinks(600))] == [SCORES]


def test_a_deal_that_is_never_played_stores_no_game_and_times_nobody_out():
    family = swept(scored()).draws(ANN).draws(BOB)
    family.heard()
    assert [game.sheet.scores for game in stored(family.thinks(600))] == [SCORES]
    assert family.heard() == []


def test_a_turn_that_began_unseen_is_timed_from_the_latest_moment():
    family = Family().thinks(100).lays(BOB, "K1 K2")
    family.heard()
    family.thinks(100)
    assert (family.view.current, "time_up" in family.heard()) == (BOB, False)


def test_a_game_that_a_restart_paused_goes_on_when_the_players_do(tmp_path):
    family = Family(data_dir=tmp_path)
    family.appliance.close()
    Evening.__init__(family, table=family.table, data_dir=tmp_path)
    assert not family.lays(ANN, "K1 K2 K3").view.paused
    family.draws(BOB).lays(CY, "B1 B2 B3")
    assert (family.view.phase, family.turns) == (Phase.TURN, [(ANN, 3), (BOB, -1)])


def test_a_press_after_a_break_is_a_turn_though_the_draw_shows_nothing():
    family = Family().thinks(600)
    assert family.view.paused
    family.press(ANN, then=5)
    family.press(BOB, then=3)
    assert (family.view.paused, family.turns) == (False, [(ANN, -1), (BOB, -1)])


def test_the_next_games_first_tiles_are_not_a_rack_that_was_never_shown():
    family = swept(won().lays(CY, RACKS[CY])).lays(BOB, RACKS[BOB]).thinks(20)
    assert stored(family)[0].sheet is None


def test_a_rack_that_lies_still_is_whole_though_a_round_may_have_gone_unseen():
    family = Family(edition().override(tiles_dealt=6), players=2).draws(ANN).draws(BOB).thinks(25)
    family.lays(ANN, "R1 R2 R3 R4").lays(BOB, RACKS[BOB]).thinks(10)
    assert family.view.sheet.scores == {"Ann": 35, "Bob": -35}


def test_racks_that_cannot_be_told_apart_are_not_settled_by_a_press():
    family = won().thinks()
    family.table.rows += f" / {RACKS[BOB]} / {RACKS[CY]}"
    family.press(BOB, then=3)
    assert (family.view.game.racks, "cannot tell this rack" in family.view.headline) == ({}, True)


def test_a_tile_that_the_winners_own_arm_brings_is_nobodys_rack():
    family = Family(edition().override(tiles_dealt=4), players=2)
    family.changes(ANN, "R12", "R12 R13").press(ANN, then=3)
    assert family.lays(ANN, "K5").thinks().view.sheet is None


def test_a_rack_that_was_undone_waits_for_its_owners_press():
    family = won().lays(CY, RACKS[CY])
    family.hold(REFEREE)
    assert not family.reaches(ANN).thinks(20).view.game.racks
    family.press(CY, then=3)
    assert list(family.view.game.racks) == [CY]


def test_the_tiles_of_a_typed_rack_are_nobody_elses():
    family = won()
    family.ask(TypeRack(CY, parse_tiles(RACKS[CY])))
    family.lays(BOB, RACKS[CY]).thinks(20)  # whoever sits near may turn them up
    assert family.view.sheet is None
    assert family.lays(BOB, RACKS[BOB]).thinks(20).view.sheet.scores == SCORES


@pytest.mark.parametrize("typed", [{"tiles": parse_tiles("K1 B2 O4 R8")}, {"total": 15}])
def test_a_shown_rack_that_is_corrected_by_typing_does_not_become_the_neighbours(typed):
    family = won().lays(CY, RACKS[CY])
    family.ask(TypeRack(CY, **typed))
    assert family.reaches(ANN).thinks(20).view.sheet is None
    assert family.lays(BOB, RACKS[BOB]).thinks(20).view.sheet.scores == {"Ann": 50, "Bob": -35, "Cy": -15}


def test_the_winners_press_of_a_shared_button_is_for_the_last_turn():
    family = Family(edition().override(tiles_dealt=6), panel=PanelConfig(shared_button=True), opened=False)
    for seat in (ANN, BOB, CY):
        family.lays(seat, OPENINGS[seat]).press(0, then=3)
    for seat in (ANN, BOB, CY):
        family.draws(seat).press(0, then=3)
    family.lays(ANN, "R1 R2 R3 R4").press(0, then=5)
    assert (family.view.game.ended.out, family.view.game.turns[-1].pressed) == (ANN, True)


def test_typing_a_rack_that_was_mixed_up_with_the_next_frees_the_neighbours_tiles():
    family = won().lays(BOB, "O5 K9 / B13 O8 / K1 B2 / O4 R7")
    family.press(BOB, then=3)
    assert len(family.view.queried) == 8
    family.ask(TypeRack(BOB, parse_tiles(RACKS[BOB])))
    family.press(CY, then=3)
    assert family.view.sheet.scores == SCORES
