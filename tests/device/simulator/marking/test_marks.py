from types import SimpleNamespace

from device.simulator.marking.answer_key import TrueTurn
from device.simulator.marking.marks import mark_turns
from scoring import edition, parse_tiles


def true(*turns):
    return [TrueTurn(seat, parse_tiles(tiles), drawn=int(not tiles)) for seat, tiles in turns]


def recorded(*turns, drawn=1):
    def turn(seat, tiles):
        played = [SimpleNamespace(tile=tile) for tile in parse_tiles(tiles)]
        return SimpleNamespace(seat=seat, played=played, discarding=None, drawn=0 if tiles else drawn)

    return [turn(*one) for one in turns]


def test_a_missed_round_costs_only_its_own_turns():
    marks = mark_turns(
        true((0, "R1"), (1, ""), (0, ""), (1, "B2 B3"), (0, "")), recorded((0, "R1"), (1, "B3 B2"), (0, ""))
    )
    assert [mark.right for mark in marks] == [True, False, False, True, True]


def test_tiles_given_to_the_wrong_player_spoil_both_turns():
    marks = mark_turns(true((0, "R1"), (1, ""), (2, "")), recorded((0, ""), (1, "R1"), (2, ""), (0, "")))
    assert [(mark.right, mark.true is None) for mark in marks] == [(False, False)] * 2 + [
        (True, False),
        (False, True),
    ]


def test_only_a_draw_that_was_not_owed_is_a_wrong_penalty():
    three = recorded((0, ""), drawn=3)
    assert mark_turns(true((0, "")), three)[0].penalised_wrongly(edition())
    assert not mark_turns([TrueTurn(0, drawn=3)], three)[0].penalised_wrongly(edition())
