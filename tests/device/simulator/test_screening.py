"""Short seeded evenings with no ritual, through the real referee: nobody corrects or answers anything."""

from collections import Counter

import pytest

from device.simulator.marking.evenings import counted
from device.simulator.players.open_loop.evenings import write_evening
from device.simulator.players.open_loop.script import Pressing
from device.simulator.scene.room import calm_room
from device.simulator.scene.seating import Pool
from device.simulator.screening import with_oracle
from scoring import edition

SHORT = edition().override(copies=1, tiles_dealt=13, opening_points=9)
PLAIN = {"pool": Pool.IN_VIEW, "one_edge": False, "blocks": 0.0, "tea": 0.0, "fouls": 0.0}


def refereed(seed, pressing, **customs):
    script, film = write_evening(seed, calm_room(), SHORT, players=3, **PLAIN | customs)
    screening = with_oracle(script, film, calm_room(), pressing)
    with screening.appliance:
        return script, sum((counted(game, SHORT) for game in screening.run()), Counter())


@pytest.mark.parametrize("forgotten", [0.25, 1])
def test_two_games_are_followed_and_scored_and_a_last_deal_that_nobody_plays_stores_nothing(forgotten):
    script, counts = refereed(0, Pressing(forgotten), games=2, hasty=0.0)
    assert script.idle_deal
    assert counts["exact"] == counts["games"] == 2
    assert counts["right"] == counts["turns"]
    assert not any(counts[name] for name in ("invented", "never played", "penalised", "false fouls"))


def test_a_rack_that_was_swept_away_is_waited_for_and_packing_up_stores_nothing():
    script, counts = refereed(1, Pressing(0.25), games=1, hasty=1.0)
    assert script.idle_deal is None
    assert counts["unshown, waiting"] == counts["games"] == 1
    assert not counts["never played"]
