"""Evenings that are written beforehand: the film must show what the answer key says."""

from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from device.simulator.marking.answer_key import Fate
from device.simulator.players.open_loop.evenings import write_evening
from device.simulator.players.open_loop.script import Pressing
from device.simulator.players.truth import tally
from device.simulator.scene.arms import Errand
from device.simulator.scene.room import calm_room
from device.simulator.scene.seating import Pool
from scoring import edition
from scoring.turn.melds import is_legal_row

BUSY = {"tries": 0.3, "helps": 0.3, "tidies": 0.3, "fouls": 0.25, "hasty": 0.0, "blocks": 0.0}
SHORT = {"sabra": {"tiles_dealt": 7, "opening_points": 10}, "okey-101": {"opening_points": 40}}


@cache
def evening(name):
    rules = edition(name).override(**SHORT[name])
    return write_evening(3, calm_room(), rules, games=2, players=3, pool=Pool.IN_VIEW, **BUSY)


def scene_at(film, when):
    return [scene for at, scene in film.cues if at <= when + 1e-6][-1]


def face_up(film, when):
    return tally(line.row for line in scene_at(film, when).rows)


def test_each_turn_leaves_its_tiles_on_the_table_unless_they_are_put_back():
    script, film = evening("sabra")
    for game in script.games:
        laid, unnoticed = Counter(), False
        for turn in game.turns:
            laid.update(turn.tiles)
            put_back = turn.foul is not None and turn.foul.fate is Fate.PUT_BACK
            assert (face_up(film, turn.ended) == laid) != (put_back or unnoticed)
            assert turn.ended - turn.began < script.rules.turn_seconds
            unnoticed = put_back


def test_each_discard_tops_a_pile():
    script, film = evening("okey-101")
    for game in script.games:
        assert [top.tile for top in scene_at(film, game.dealt).lone] == [game.indicator]
        for turn in game.turns:
            assert turn.discard in [top.tile for top in scene_at(film, turn.ended).lone]


@pytest.mark.parametrize("name", SHORT)
def test_racks_come_up_beside_the_melds_and_then_all_is_swept(name):
    script, film = evening(name)
    for game in script.games:
        racks = tally(game.racks[seat] for seat in game.shown)
        assert face_up(film, game.swept) == face_up(film, game.turns[-1].ended) + racks
        assert not game.withheld
    assert not face_up(film, script.games[1].dealt)
    assert not scene_at(film, script.seconds).pieces


def test_hands_are_busy_and_tables_lie_half_done():
    script, film = evening("sabra")
    errands = {reach.why for reach in script.reaches}
    assert errands >= {Errand.LAY, Errand.MOVE, Errand.PUT_BACK, Errand.TIDY, Errand.SWEEP, Errand.DEAL}
    in_play = [scene for at, scene in film.cues if at < script.games[0].turns[-1].ended]
    assert any(len(line.row) == 1 for scene in in_play for line in scene.rows)
    assert any(
        scene.rows and all(is_legal_row(one.row, script.rules) for one in scene.rows) for scene in in_play
    )


def test_a_rack_that_is_swept_unseen_is_withheld():
    rules = edition().override(**SHORT["sabra"])
    script, _ = write_evening(1, calm_room(), rules, games=1, players=3, hasty=1.0, blocks=0.0)
    (game,) = script.games
    assert len(game.withheld) == len(game.shown) == 1
    assert {*game.withheld, *game.shown, game.out} == {0, 1, 2}


def test_presses_are_forgotten_lagged_and_made_early_with_no_change_to_the_film():
    script, _ = evening("sabra")
    every, some = (script.made(Pressing(forgotten, lag=0, first=0)) for forgotten in (0, 0.25))
    assert not script.made(Pressing(1))
    assert 0.5 < len(some) / len(every) < 1
    lagged = script.made(Pressing(lag=2, first=0))
    assert [press.at + 2 for press in lagged] == pytest.approx([press.at for press in every])
    early = script.made(Pressing(lag=0, first=1))
    assert sum(one.at < script.games[one.game].turns[one.turn].ended for one in early) > 0.9 * len(early)
    assert all(one.at < other.at for one, other in pairwise(early))
    pressed = sum(turn.pressed for game in script.truth(Pressing(0.25)) for turn in game.turns)
    assert pressed == sum(not press.foul for press in some)


def test_a_seed_repeats():
    assert evening.__wrapped__("sabra")[0] == evening("sabra")[0]
