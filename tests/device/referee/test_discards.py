"""Games with a discard at the table, with typed tiles for a camera. Play runs anticlockwise."""

from dataclasses import replace
from itertools import count

import pytest

from device.referee.intents import (
    CorrectCount,
    CorrectTile,
    PriceHand,
    Resume,
    SetFinish,
    SetIndicator,
    ShowTwin,
    TypeRack,
    Undo,
)
from device.referee.presenting.view import Phase
from scoring import edition, parse_tile, parse_tiles
from scoring.record.game import Need
from scoring.record.layout import Place, Placed
from tests.device.referee.evening import Evening, TypedTable, assess
from vision.verdict.assessment import Rest

ANN, BOB = range(2)
TURNED = 4  # the place of the indicator, beside the piles
OPENING = "R10 R11 R12 R13 / K9 B9 O9 / K10 O10 B10"
HAND = "K1 K2 K3 / B11 B12 B13 B1 / O7 R5 O9 / K5 B5 O5 J"


class TableWithPiles(TypedTable):
    def __init__(self):
        super().__init__()
        self.piles, self.stirred, self._ids = {pile: [] for pile in range(5)}, False, count(1000, 1000)

    def put(self, pile, tile):
        self.piles[pile].append(Placed(next(self._ids), parse_tile(tile), Place(40 * pile, 200, 8, 11, 0)))

    def seen(self, question):
        return replace(
            assess(self.rows, question), lone=tuple(pile[-1] for pile in self.piles.values() if pile)
        )

    def watch(self, camera, question=None):
        stirred, self.stirred = self.stirred, False
        return Rest(stirred, self.seen(question)) if stirred else None

    def look(self, camera, question, since):
        sighting = super().look(camera, question, since)
        return replace(sighting, assessment=self.with_rack(self.seen(question)))


class Deal(Evening):
    def __init__(self, name, turned="B2", players=2, **options):
        super().__init__(edition(name), table=TableWithPiles(), **options)
        self.start(players)
        self.discards(TURNED, turned)

    def discards(self, pile, tile, rows=None, *, taking=False):
        if taking:
            self.table.piles[1 - pile].pop()
        self.table.rows = self.table.rows if rows is None else rows
        self.table.put(pile, tile)
        return self.rests()

    def stays_still(self):
        """For long enough that a lone tile is plainly a discard, or a player plainly done."""
        self.wait(10)
        return self

    def rests(self):
        self.wait(2)
        self.table.stirred = self.appliance.clock.now()
        self.appliance.watch()
        self.wait(4)
        return self


def test_the_wild_tile_is_announced_and_a_discard_ends_the_turn_with_no_press():
    deal = Deal("okey", "R13")
    assert deal.signals[-1].speech == "The indicator is red 13, so red 1 is wild."
    assert (deal.counts, deal.view.pool) == ([15, 14], 76)
    deal.discards(ANN, "K1").discards(BOB, "K2").discards(ANN, "K3")
    assert (deal.view.current, deal.counts, deal.view.pool) == (BOB, [14, 14], 74)
    deal.press(ANN)
    assert len(deal.view.game.turns) == 3


def test_a_taken_discard_uncovers_the_one_below_and_leaves_the_pool_alone():
    deal = Deal("okey").discards(ANN, "K1").discards(BOB, "K2").discards(ANN, "K3")
    deal.discards(BOB, "K4", taking=True)
    assert [[str(placed.tile) for placed in seat.pile] for seat in deal.view.seats[:2]] == [
        ["K1"],
        ["K2", "K4"],
    ]
    assert (deal.view.current, deal.view.pool) == (ANN, 74)


def test_a_discard_just_like_the_last_takes_two_presses():
    deal = Deal("okey").discards(ANN, "K1").discards(BOB, "K2").discards(ANN, "K1")
    deal.press(ANN, then=2)
    assert deal.view.current == ANN
    deal.press(ANN)
    assert deal.view.current == BOB


def test_a_hand_that_does_not_work_scores_nothing_and_one_that_does_wins():
    deal = Deal("okey", "R4").discards(ANN, "K9", HAND.replace("R5", "R6")).stays_still()
    assert deal.view.phase is Phase.FOUL
    deal.table.rows = ""
    deal.rests().stays_still().ask(ShowTwin(BOB))
    deal.discards(BOB, "R5", HAND)
    assert deal.view.sheet.scores == {"Ann": -5, "Bob": 0}


def test_101_charges_a_fitting_discard_and_an_opening_taken_back():
    deal = Deal("okey-101").discards(ANN, "R9", OPENING)
    assert "Penalty for Ann" in deal.view.headline
    deal.discards(BOB, "K1", f"{OPENING} / O1 O2 O3").stays_still()
    deal.table.rows = OPENING
    deal.rests().stays_still()
    assert [(seat.penalty, seat.opened) for seat in deal.view.seats[:2]] == [(101, True), (101, False)]
    deal.ask(CorrectTile(deal.view.seats[ANN].pile[-1].id, parse_tile("R6")))
    assert deal.view.seats[ANN].penalty == 0


def test_101_asks_no_rack_of_one_who_never_opened():
    deal = Deal("okey-101").discards(ANN, "K1", OPENING).discards(BOB, "K2")
    deal.discards(ANN, "K3", f"{OPENING} / O1 O2 O3 O4 O5 O6 O7 O8 / R1 R2 R3")
    assert deal.view.sheet.scores == {"Ann": -101, "Bob": 202}


def test_a_time_out_only_sounds():
    deal = Deal("okey-101")
    deal.wait(400)
    assert (deal.heard().count("time_up"), deal.view.game.turns) == (1, ())
    assert deal.discards(ANN, "K1").view.current == BOB


def test_a_discard_that_is_changed_at_once_is_the_same_turn():
    deal = Deal("okey").discards(ANN, "K1")
    deal.table.piles[ANN].pop()
    deal.discards(ANN, "K2")
    assert (len(deal.view.game.turns), str(deal.view.seats[ANN].pile[-1].tile)) == (1, "K2")


def test_piles_that_have_new_ids_after_a_restart_are_no_new_discards(tmp_path):
    deal = Deal("okey", data_dir=tmp_path).discards(ANN, "K1").discards(BOB, "K2")
    deal.appliance.close()
    table = deal.table
    table.piles = {at: [replace(one, id=one.id + 7000) for one in pile] for at, pile in table.piles.items()}
    Evening.__init__(deal, table=table, data_dir=tmp_path)
    deal.ask(Resume())
    assert (len(deal.rests().view.game.turns), str(deal.view.rules.wild_tile)) == (2, "B3")


@pytest.mark.parametrize(("undone", "phase"), [(False, Phase.SCORES), (True, Phase.TURN)])
def test_a_hands_price_is_typed(undone, phase):
    deal = Deal("international").discards(ANN, "K1", "R10 R11 R12 / K10 K11 K12")
    deal.ask(SetIndicator(parse_tile("B3")))
    deal.ask(PriceHand(BOB, 800))
    deal.ask(Undo() if undone else TypeRack(ANN, parse_tiles("K1 R12 B4")))
    assert deal.view.phase is phase
    if not undone:  # the camera did not see Bob's last discard, and a joker would double the scores
        assert deal.view.game.needs == (Need(BOB, "finish"),)
        deal.ask(SetFinish())
    assert undone or deal.view.sheet.scores == {"Ann": 24, "Bob": -800}


def test_a_penalty_goes_with_a_misread_indicator():
    deal = Deal("okey-101").discards(ANN, "B3")
    deal.ask(SetIndicator(parse_tile("B7")))
    assert (deal.view.seats[ANN].penalty, "Penalty" in deal.view.headline) == (0, False)


def test_the_turn_that_empties_the_pool_can_be_undone():
    deal = Deal("okey").discards(ANN, "K1")
    deal.ask(CorrectCount(ANN, 14 + deal.view.pool - 1))
    deal.discards(BOB, "K2")
    assert deal.view.phase is Phase.SCORES
    deal.ask(Undo())
    deal.ask(Undo())
    assert (deal.view.phase, len(deal.view.game.turns)) == (Phase.TURN, 1)


def after_a_round_of_four(name):
    deal = Deal(name, players=4)
    for seat, tile in ((0, "K1"), (3, "K2"), (2, "K3"), (1, "K4")):
        deal.discards(seat, tile)
    return deal


def test_a_discard_that_shows_late_closes_nobodys_turn():
    deal = after_a_round_of_four("okey-101")
    deal.press(ANN, then=2)
    deal.press(ANN, then=2)
    deal.discards(ANN, "K5", "R5 R6")  # as the next player is halfway through an opening
    assert (deal.view.current, deal.view.phase, len(deal.view.game.turns)) == (3, Phase.TURN, 5)
    deal.table.rows = ""
    deal.rests().discards(3, "K6")
    assert (len(deal.view.game.turns), str(deal.view.seats[ANN].pile[-1].tile)) == (6, "K5")


def test_a_pile_that_is_read_anew_far_from_its_turn_closes_none():
    deal = after_a_round_of_four("okey").discards(2, "K8")
    assert (deal.view.current, len(deal.view.game.turns)) == (ANN, 4)


def test_a_pile_that_is_not_seen_was_not_taken_from():
    deal = Deal("okey-101").discards(ANN, "K1").discards(BOB, "K2").discards(ANN, "K3")
    deal.table.piles[ANN].clear()
    deal.discards(BOB, "K4")
    assert (deal.view.phase, deal.view.game.turns[-1].discarding.took) == (Phase.TURN, "pool")


def test_no_foul_is_called_while_the_wild_tile_is_unknown():
    deal = Deal("okey-101", "J")
    deal.table.rows = "R10 R11 K6 R13"
    deal.table.put(ANN, "J")
    deal.rests().stays_still()
    assert (deal.view.phase, deal.view.game.fouls) == (Phase.UNSURE, ())


def test_a_lone_tile_that_starts_a_meld_is_no_discard_and_no_foul():
    deal = Deal("okey-101").discards(ANN, "K9", "R10 R11 R12 R13")
    assert not deal.view.game.fouls
    deal.table.piles[ANN].pop()
    deal.discards(ANN, "K1", OPENING)
    (turn,) = deal.view.game.turns
    assert (len(turn.played), turn.fouls, str(turn.discarding.discard.tile)) == (10, (), "K1")


def test_an_opening_that_is_picked_up_and_laid_again_is_not_taken_back():
    deal = Deal("okey-101").discards(ANN, "K1", "O1 O2 O3").stays_still()
    assert deal.view.phase is Phase.FOUL
    for rows in ("", OPENING):
        deal.table.rows = rows
        deal.rests()
    assert (deal.view.current, deal.view.seats[ANN].penalty, deal.view.seats[ANN].opened) == (BOB, 0, True)


def test_presses_that_come_after_the_verdict_are_not_the_next_turns():
    deal = Deal("okey-101")
    for seat, tile in zip(
        [ANN, BOB] * 5, ["K1", "K2", "K3", "K4", "K5", "K6", "K7", "K8", "K9", "K10"], strict=True
    ):
        deal.table.put(seat, tile)
        deal.table.stirred = deal.appliance.clock.now()
        deal.appliance.watch()
        deal.wait(0.5)
        deal.press(seat, then=5)
    assert [(turn.seat, turn.discarding.discard.tile.number) for turn in deal.view.game.turns] == [
        (number % 2, number + 1) for number in range(10)
    ]


def test_no_foul_is_called_while_a_tile_lies_off_every_pile_and_meld():
    deal = Deal("okey-101").discards(ANN, "K1").stays_still().discards(BOB, "K2").stays_still()
    deal.discards(2, "K9", "R10 R11 R12 R13").discards(ANN, "K3").press(ANN, then=12)
    assert (deal.view.phase, deal.view.game.fouls) == (Phase.UNSURE, ())


def test_a_discard_just_like_the_last_takes_a_second_press_however_late():
    deal = Deal("okey-101").discards(ANN, "K1").stays_still().discards(BOB, "K2").stays_still()
    deal.press(ANN, then=20)
    assert len(deal.view.game.turns) == 2
    deal.press(ANN, then=2)
    assert str(deal.view.game.turns[2].discarding.discard.tile) == "K1"


def test_a_discard_that_a_new_meld_comes_close_to_is_no_row():
    deal = Deal("okey-101").discards(ANN, "K1", "O1 O2 O3").stays_still()

    def crowded(question, seen=deal.table.seen):
        found, top = seen(question), deal.table.piles[ANN][-1]
        return replace(found, table=(*found.table, (top,)), lone=tuple(set(found.lone) - {top}))

    deal.table.seen, deal.table.rows = crowded, OPENING
    deal.rests().press(ANN, then=5)
    (turn,) = deal.view.game.turns
    assert (len(turn.played), str(turn.discarding.discard.tile)) == (10, "K1")


def test_a_stray_tile_does_not_hold_up_the_turns_after_it():
    deal = Deal("okey-101").discards(ANN, "K1").stays_still().discards(BOB, "K2").stays_still()
    deal.discards(2, "K9").stays_still()
    for turn, tile in enumerate(tiles := ["K3", "K4", "K5", "K6"]):
        deal.discards(turn % 2, tile).stays_still()
    assert [str(turn.discarding.discard.tile) for turn in deal.view.game.turns[2:]] == tiles


def test_the_next_deals_indicator_is_not_a_rack_of_one_tile_that_was_never_shown():
    deal = Deal("okey-101").discards(ANN, "K1", OPENING).stays_still()
    deal.discards(BOB, "K2", f"{OPENING} / K11 B11 O11 R11 / K12 B12 O12 / K13 B13 O13").stays_still()
    deal.ask(CorrectCount(BOB, 1))
    deal.ask(CorrectCount(ANN, 0))
    deal.table.rows, deal.table.piles = "", {pile: [] for pile in range(5)}
    deal.rests().stays_still()
    deal.table.put(3, "R2")
    deal.rests().stays_still().press(BOB, then=5)
    assert Need(BOB, "rack") in deal.view.game.needs
