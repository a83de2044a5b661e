from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from device.simulator.players import moves
from device.simulator.players.fouls import look_alikes, may_pass_for_legal, plant_foul
from device.simulator.players.truth import deal, tally
from scoring import FoulKind, Outcome, edition, parse_table, parse_tile, parse_tiles
from scoring.rules.editions import EDITIONS
from scoring.tiles import FACES, write_table


def holding(rack, table="", rules="sabra", opened=True):
    truth = deal(np.random.default_rng(0), edition(rules), [0, 1], 0)
    racks = {**truth.racks, 0: parse_tiles(rack)}
    return replace(truth, racks=racks, table=parse_table(table), opened=frozenset({0} if opened else ()))


@cache
def game(rules, keeps=0):
    rng = np.random.default_rng(3)
    truths = [deal(rng, edition(rules), range(4), 1)]
    while not (truth := truths[-1]).over:
        play = moves.find_play(rng, truth, keeps)
        truths.append(truth.played(play) if play else truth.drew(1))
    return truths


@pytest.mark.parametrize("rules", [name for name, rules in EDITIONS.items() if not rules.discards])
def test_a_game_is_legal_to_its_end_and_loses_no_tile(rules):
    truths = game(rules)
    whole_set = Counter({tile: edition(rules).copies_of(tile) for tile in FACES})
    for before, after in pairwise(truths):
        assert before.judge(after.table).outcome is not Outcome.FOUL
        assert tally([*after.table, *after.racks.values(), after.pool]) == whole_set
    assert truths[-1].out is not None


def test_hoarders_block_the_game():
    end = game("official", keeps=3)[-1]
    assert (end.out, end.pool) == (None, ())
    assert sum(end.scores().values()) == 0


def test_play_goes_round_in_the_editions_direction():
    assert game("sabra")[0].order == (1, 2, 3, 0)
    assert game("rummy-o")[0].order == (1, 0, 3, 2)


def test_a_player_may_stop_halfway_at_a_legal_table():
    truth = holding("R7 K9 B9 O9", "R4 R5 R6")
    assert write_table(moves.halfway(truth, parse_table("R4 R5 R6 R7 / K9 B9 O9"))) == "R4 R5 R6 / K9 B9 O9"
    assert moves.halfway(truth, parse_table("R4 R5 R6 / K9 B9 O9")) is None


def test_a_forgotten_draw_stays_in_the_pool_until_it_is_taken():
    truth = holding("R1")
    forgot = truth.drew(3, forgotten=True)
    assert (forgot.pool, forgot.spare) == (truth.pool, truth.spare - 3)
    assert forgot.paid_up().racks[0] == truth.drew(3).racks[0]


def test_every_kind_of_foul_is_planted_from_tiles_within_reach():
    rng, kinds = np.random.default_rng(0), set()
    for truth in [*game("rummy-o")[:-1], holding("R5 K7", "R4 J R6 / B1 B2 B3", "rummy-o")]:
        if planted := plant_foul(rng, truth):
            fouls = truth.judge(planted.table).fouls
            assert fouls
            assert tally(planted.table) - tally(truth.table) <= Counter(truth.rack)
            kinds |= {foul.kind for foul in fouls}
    assert kinds == set(list(FoulKind)[:5])


def test_a_row_that_reads_as_two_melds_is_no_foul_to_plant():
    truth = holding("R5 R6 R7", "R1 R2 R3")
    assert may_pass_for_legal(truth, parse_table("R1 R2 R3 R5 R6 R7"))
    assert not may_pass_for_legal(truth, parse_table("R1 R2 R3 R5 R6"))


def test_look_alikes():
    assert set(look_alikes(parse_tile("R9"))) == set(parse_tiles("R6 O9"))
    assert set(look_alikes(parse_tile("K3"))) == set(parse_tiles("K8 B3"))
