import cmath

import numpy as np
import pytest

from device.simulator.players.habits import Trouble
from device.simulator.scene.laying import Area
from device.simulator.scene.seating import Pool, seat_players
from scoring import parse_table
from tests.device.simulator.evenings import evening_with_oracle
from vision.verdict.assessment import TurnQuestion


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("one_edge", [False, True])
def test_seats_go_clockwise_and_share_an_edge_only_if_asked_or_crowded(players, one_edge):
    for seed in range(10):
        seating = seat_players(
            np.random.default_rng(seed), Area(-19, -10, 19, 10), players, Pool.BAG, one_edge=one_edge
        )
        turns = [cmath.phase(chair.body / seating.chairs[0].body) % cmath.tau for chair in seating.chairs[1:]]
        assert len(turns) == players - 1 and turns == sorted(turns)
        assert seating.one_edge is (one_edge or players > 4)


def test_the_oracle_sees_a_reach_point_back_to_its_chair_and_keeps_ids():
    evening = evening_with_oracle(0, chances={Trouble.ONE_EDGE: 0}, players=4)
    with evening.appliance as appliance:
        question, table, ids = TurnQuestion((), appliance.view.rules, True, 0), "R1 R2 R3", []
        for seat, chair in enumerate(evening.seating.chairs):
            arm = evening.tabletop.lay(seat, parse_table(table := f"{table} R{seat + 4}"), dwell=1)
            appliance.clock.sleep(arm.arrives - appliance.clock.now())
            assert evening.eyes.watch(evening.camera, question) is None
            appliance.clock.sleep(5)
            rest = evening.eyes.watch(evening.camera, question)
            ids.append([placed.id for placed in rest.assessment.table[0]])
            for reach in rest.reaches:
                assert ((complex(*reach.entry) - (0.5 + 0.5j)) / chair.edge).real > 0
    assert len(evening.eyes.reaches) >= 3
    assert all(ids[-1][: len(earlier)] == earlier for earlier in ids)
