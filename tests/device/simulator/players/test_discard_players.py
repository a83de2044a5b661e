from collections import Counter
from functools import cache

import numpy as np
import pytest

from device.simulator.players.discard_moves import find_turn, plant_turn
from device.simulator.players.truth import deal, tally
from scoring import FoulKind, edition
from scoring.rules.editions import EDITIONS
from scoring.tiles import FACES


@cache
def game(name, seed=1):
    rng = np.random.default_rng(seed)
    truth, steps = deal(rng, edition(name), range(3), 1), []
    while not truth.over:
        steps.append((truth, find_turn(rng, truth, careless=truth.turns % 4 == 0)))
        truth = truth.after(steps[-1][1])
    return steps, truth


@pytest.mark.parametrize("name", [name for name, rules in EDITIONS.items() if rules.discards])
def test_a_deal_is_legal_to_its_end_and_loses_no_tile(name):
    steps, end = game(name)
    assert not any(truth.judge_with_discard(turn).fouls for truth, turn in steps)
    assert any(turn.from_pile for _, turn in steps)
    held = tally([*end.table, *end.racks.values(), *end.piles.values(), end.pool, [end.rules.indicator]])
    assert held == Counter({tile: end.rules.copies_of(tile) for tile in FACES})
    assert end.out is not None or not end.pool


def test_careless_discards_are_charged_in_the_scores():
    end = game("okey-101")[1]
    charged = next(turn.seat for turn in end.log if turn.penalty == 101)
    assert end.scores()[charged] >= 0


def test_planted_turns_are_fouls_of_every_kind_made_of_the_players_own_tiles():
    rng, kinds = np.random.default_rng(0), set()
    for truth, legal in [*game("okey-101")[0], *game("okey")[0], *game("american")[0]]:
        if planted := plant_turn(rng, truth, legal):
            wrong = planted[1]
            assert truth.judge_with_discard(wrong).fouls
            assert tally([*wrong.table, [wrong.discard]]) <= tally([*truth.table, truth.hand(wrong)])
            kinds |= {foul.kind for foul in truth.judge_with_discard(wrong).fouls}
    assert kinds >= {FoulKind.OPENING_TOO_LOW, FoulKind.DISCARD_MISUSED, FoulKind.NO_WINNING_HAND}
