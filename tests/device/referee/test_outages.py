"""Evidence that is missing or late: a camera that is out, an unseen discard, a lagging picture, a restart."""

import pytest

from device.referee.intents import Overrule, Resume
from device.referee.presenting.view import Phase
from scoring import edition
from tests.device.referee.evening import Evening
from tests.device.referee.family import ANN, BOB, CY, OPENINGS, Family
from tests.device.referee.test_discards import OPENING, Deal
from tests.device.referee.test_last_tile import counted_out


def restarted(family, data_dir):
    family.appliance.close()
    Evening.__init__(family, table=family.table, data_dir=data_dir)
    family.ask(Resume())
    return family


def laid(evening):
    return [(turn.seat, len(turn.played)) for turn in evening.view.game.turns]


def test_an_opening_after_an_unseen_discard_is_the_openers():
    deal = Deal("okey-101").discards(ANN, "K1").discards(BOB, "K2")
    deal.discards(ANN, "K5").discards(BOB, "K6").wait(10)
    deal.discards(BOB, "K4", OPENING)
    assert laid(deal)[4:] == [(ANN, 0), (BOB, 10)]


def test_tiles_laid_while_the_camera_was_out_are_not_the_next_players_opening():
    deal = Deal("okey-101").discards(ANN, "K1", OPENING).discards(BOB, "K2")
    deal.table.broken = True
    deal.table.rows += " / O1 O2 O3"
    deal.table.put(ANN, "K3")
    deal.press(ANN, then=4)
    deal.table.broken = False
    deal.wait(10)
    deal.rests().discards(BOB, "K4")
    assert (deal.view.phase, deal.view.current, len(laid(deal))) == (Phase.TURN, ANN, 4)
    assert not any(turn.fouls for turn in deal.view.game.turns)


def test_a_foul_that_is_overruled_while_the_table_moves_keeps_its_discard():
    deal = Deal("okey-101").discards(ANN, "K1", "O1 O2 O3").stays_still()
    assert deal.view.phase is Phase.FOUL
    deal.table.busy = True
    deal.ask(Overrule())
    deal.wait(3)
    deal.table.busy = False
    deal.rests()
    assert [str(turn.discarding.discard.tile) for turn in deal.view.game.turns] == ["K1"]


def test_a_press_with_the_camera_out_loses_no_round():
    family = Family()
    family.table.broken = True
    family.thinks().press(ANN, then=3)
    family.table.broken = False
    family.thinks().draws(BOB).lays(CY, "B1 B2 B3").press(CY, then=2)
    family.press(CY, then=2)
    assert (family.turns[1:], family.view.current) == ([(BOB, -1), (CY, 3)], ANN)


@pytest.mark.parametrize("late", [0, 1.5])
def test_tiles_that_show_after_the_press_are_the_pressers(late):
    family = Family().thinks()
    family.press(ANN, then=late)
    family.table.rows += " / K1 K2 K3"
    family.reaches(ANN, after=0.5).lays(BOB, "B1 B2 B3 B4").press(BOB, then=4)
    assert family.turns == [(ANN, 3), (BOB, 4)]


def test_the_lag_is_learned_from_the_game_and_the_verdict_waits_for_it():
    family = Family(opened=False)
    for seat, row in enumerate([*OPENINGS, "K1 K2 K3"]):
        family.thinks().press(seat % 3, then=0)
        family.table.rows += f" / {row}"
        family.reaches(seat % 3, after=0.5)
    family.thinks().heard()
    family.press(BOB, then=0)
    family.table.rows += " / B1 B2 B3"
    family.reaches(BOB, after=0.5).thinks()
    assert family.turns == [(seat % 3, 3) for seat in range(5)]
    assert "draw" not in family.heard()


def test_a_restart_keeps_the_doubt_whether_someone_has_opened(tmp_path):
    answers = []
    for restart in (False, True):
        family = Family(players=2, opened=False, data_dir=tmp_path / str(restart))
        family.thinks().table.rows = OPENINGS[ANN]  # by an arm that nobody saw
        family.thinks().press(BOB, then=4)
        family.lays(ANN, "K1 K2 K3").press(ANN, then=5)
        if restart:
            restarted(family, tmp_path / "True").press(ANN, then=5)
        answers.append((family.view.phase, family.view.game.fouls))
    assert answers == [(Phase.UNSURE, ())] * 2


def test_a_restart_after_unseen_draws_does_not_end_the_game(tmp_path):
    family = restarted(counted_out(data_dir=tmp_path), tmp_path)
    assert family.thinks().view.game.ended is None


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text[:-30], lambda text: "\0" * 50])
def test_a_game_goes_on_from_its_record_if_the_evidence_is_damaged(tmp_path, damage):
    family = Family(edition(), data_dir=tmp_path)
    family.appliance.close()
    path = tmp_path / "following.jsonl"
    path.write_text(damage(path.read_text()))
    restarted(family, tmp_path).lays(ANN, "K1 K2 K3").press(ANN, then=3)
    assert family.turns == [(ANN, 3)]


def test_a_play_as_the_camera_returns_is_not_called_a_draw():
    family = Family()
    family.table.broken = True
    family.thinks().press(ANN, then=3)
    family.table.broken = False
    family.lays(BOB, "B1 B2 B3").press(BOB, then=3)
    last = family.view.game.turns[-1]
    assert (last.seat, last.outcome) == (BOB, "caught_up")


def test_a_tile_that_a_hand_covers_at_the_press_is_still_the_players():
    family = Family().changes(ANN, "R12", "R12 R13")
    family.table.covered = True
    family.changes(BOB, "R12 R13", "R12").press(ANN, then=3)
    family.table.covered = False
    family.table.rows = family.table.rows.replace("R12", "R12 R13")
    assert family.thinks().turns == [(ANN, 1)]


def test_no_discard_is_taken_for_an_indicator_that_was_never_seen():
    deal = Deal("okey-101", "J")
    deal.table.piles[4].clear()
    deal.table.rows = OPENING
    deal.rests().discards(ANN, "K1")
    assert deal.view.game.deal.turned is None
