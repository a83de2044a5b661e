"""The best play missed, in games played through the referee."""

from device.referee.intents import TypeRack
from scoring import edition, parse_tile, parse_tiles
from scoring.record.facts import Discarding, Player, RackShown, Started, TurnEnded, TurnOutcome
from scoring.record.fold import fold
from scoring.record.layout import Placed
from scoring.record.missed import missed_plays
from scoring.tiles import write_tiles
from tests.device.referee.evening import Evening, lay, place

ANN, BOB = 0, 1
OPENINGS = "R10 R11 R12", "R10 R11 R12 / K10 K11 K12"


def played(tables, bobs_rack):
    """Five tiles each. None is a draw, and Ann goes out in the last turn."""
    evening = Evening(edition().override(tiles_dealt=5)).start()
    for table in (*OPENINGS, *tables):
        evening.play(table)
    assert missed_plays(evening.view.game) == {}
    evening.show(bobs_rack)
    assert evening.view.game.sheet
    return missed_plays(evening.view.game)


def test_each_is_told_of_the_first_turn_in_which_they_could_have_gone_out():
    missed = played(
        [
            "R9 R10 R11 R12 / K10 K11 K12",
            "R9 R10 R11 R12 / K9 K10 K11 K12",
            "R8 R9 R10 R11 R12 / K9 K10 K11 K12",
        ],
        "K8",
    )
    assert [(missed[seat].turn, missed[seat].play.out) for seat in (ANN, BOB)] == [(0, True), (1, True)]
    assert (write_tiles(missed[BOB].rack), write_tiles(missed[BOB].laid)) == (
        "K8 K9 K10 K11 K12",
        "K10 K11 K12",
    )
    assert [step.message for step in missed[BOB].steps] == ["Lay black 8 9 10 11 12 from your rack."]


def test_nothing_is_claimed_of_the_last_draw_or_before_it():
    missed = played(["R9 R10 R11 R12 / K10 K11 K12", None, "R8 R9 R10 R11 R12 / K10 K11 K12"], "K8 K9 K13")
    assert BOB not in missed


def test_nothing_is_claimed_of_a_rack_that_does_not_match_the_count():
    tables = [
        "R9 R10 R11 R12 / K10 K11 K12",
        "R9 R10 R11 R12 / K9 K10 K11 K12",
        "R8 R9 R10 R11 R12 / K9 K10 K11 K12",
    ]
    evening = Evening(edition().override(tiles_dealt=5)).start()
    for table in (*OPENINGS, *tables):
        evening.play(table)
    evening.ask(TypeRack(BOB, parse_tiles("K8 K13")))
    assert [*missed_plays(evening.view.game)] == [ANN]


def test_with_a_discard_only_the_last_turn_is_known():
    def turn(seat, table, discard, **how):
        discarding = Discarding(Placed(90 + seat, parse_tile(discard), place(5, seat)), **how)
        return TurnEnded(seat, TurnOutcome.PLAYED if how else TurnOutcome.DREW, table, discarding=discarding)

    rules = edition("american").override(tiles_dealt=4)
    started = Started((Player(ANN, "Ann"), Player(BOB, "Bob")), BOB, rules)
    out = turn(ANN, lay("R7 R8 R9 R10", (), 1)[0], "K1", opening="melds")
    game = fold([started, turn(BOB, (), "B9"), out, RackShown(BOB, parse_tiles("B7 B8 K2 O4"))])
    assert {seat: write_tiles(missed.play.tiles) for seat, missed in missed_plays(game).items()} == {
        BOB: "B7 B8 B9"
    }
