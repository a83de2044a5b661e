"""Slips of the finger, and corrections that are made and taken back."""

from dataclasses import replace

from device.referee.intents import (
    CorrectCount,
    CorrectOpening,
    CorrectTile,
    GiveTiles,
    PhoneButton,
    Retract,
    Undo,
)
from device.referee.presenting.view import Phase
from scoring import parse_tile
from tests.device.referee.evening import Evening
from tests.device.referee.family import ANN, BOB, CY, Family

DI = 3


def retract(evening):
    evening.ask(Retract(max(evening.view.game.corrections)))


def test_a_child_who_taps_out_of_turn_ends_no_turn():
    evening = Evening().start(players=4)
    for _ in range(4):
        evening.press(DI, then=0.9)
    assert evening.view.game.turns == ()


def test_one_undo_takes_back_all_the_turns_that_one_press_ended():
    evening = Evening().start(players=4)
    evening.press(DI, then=2)
    evening.press(DI, then=2)
    assert len(evening.view.game.turns) == 4
    evening.ask(Undo())
    assert (evening.view.game.turns, evening.counts) == ((), [14] * 4)


def test_out_from_a_phone_with_no_tile_laid_is_refused_and_draws_nothing():
    family = Family().thinks()
    family.heard()
    family.ask(PhoneButton(ANN, held=True))
    family.wait(3)
    assert (family.turns, family.view.current, family.heard()[-1]) == ([], ANN, "refused")


def test_a_count_stated_after_a_penalty_draw_has_it_in():
    family = Family().lays(ANN, "K1 K2")
    family.press(ANN, then=5)
    family.changes(ANN, "K1 K2", "").draws(ANN)
    family.ask(CorrectCount(ANN, 14))
    family.press(ANN, then=3)
    assert (family.turns, family.counts[ANN]) == ([(ANN, -3)], 14)


def test_taking_back_not_opened_takes_back_the_penalty_that_it_caused():
    family = Family()
    family.ask(CorrectOpening(ANN, False))
    family.changes(ANN, "R12", "R12 R13").press(ANN, then=5)
    family.changes(ANN, " R13", "").press(ANN, then=3)
    assert family.turns == [(ANN, -3)]
    retract(family)
    assert (family.turns, family.view.game.turns[-1].fouls) == ([(ANN, -1)], ())


def test_taking_back_a_face_mends_the_turns_since_and_makes_no_foul():
    evening = Evening().start()
    evening.play("K10 B10 O10")
    tile = evening.view.game.table[0][2]
    evening.ask(CorrectTile(tile.id, parse_tile("R10")))
    evening.play("K10 B10 R10")
    retract(evening)
    assert [replace(turn.table[0][2], place=tile.place) for turn in evening.view.game.turns] == [tile] * 2
    evening.play("K10 B10 O10")
    assert (evening.view.phase, len(evening.view.game.turns)) == (Phase.TURN, 3)


def test_giving_someone_tiles_keeps_a_draw_that_was_seen():
    family = Family().draws(ANN)
    family.press(ANN, then=3)
    family.lays(BOB, "K1 K2 K3 K4").press(BOB, then=3)
    before = family.counts
    family.ask(GiveTiles((family.view.game.turns[-1].played[0].id,), ANN))
    assert family.counts == [before[ANN] - 1, before[BOB] + 1, before[CY]]
