"""An independent solver plays games that we must accept, and arranges the tables that we accept."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest
from rummikub_solver import RuleSet

from benchmarks.speed.judging import numbered_melds
from benchmarks.speed.outside_solver import ours, second_tries, solver_for, state_of, without_presolve
from benchmarks.speed.solver import from_a_game, measure
from scoring import JOKER, edition, is_meld, judge_turn, meld_value, parse_table, score_game
from scoring.tiles import FACES
from tests.scoring.turn.tables import random_turn, typed

GAMES = ["sabra"] * 10 + ["official"] * 8 + ["xp"] * 2  # the solver knows nothing of locked jokers


@pytest.fixture(autouse=True)
def second_try():
    with second_tries():
        yield


def laid_out(tiles):
    """The solver ignores layout, so its jokers are put where they are worth most."""
    numbered = sorted(tile for tile in tiles if tile != JOKER)
    layouts = []
    for places in combinations(range(len(tiles)), len(tiles) - len(numbered)):
        rest = iter(numbered)
        layouts.append([JOKER if at in places else next(rest) for at in range(len(tiles))])
    return max(layouts, key=meld_value)


def has_room(row):
    """Whether a joker can join this meld, decided without asking the engine."""
    numbers = {tile.number for tile in row if tile != JOKER}
    return len(row) < (13 if len(numbers) > 1 else 4)


def solve(solver, table, rack, opened):
    """The table after the solver's turn, and the tiles that it played."""
    # An opening is solved on an empty table, since the solver would use the melds there.
    solution = solver.solve(state_of(solver, table if opened else [], rack, opened))
    if solution is None:
        return table, []
    played = ours(solution.tiles)
    after = ([] if opened else table) + [laid_out(ours(meld)) for meld in solution.sets]
    for _ in range(Counter(chain(*table, played))[JOKER] - Counter(chain(*after))[JOKER]):
        spare = next((row for row in after[0 if opened else len(table) :] if has_room(row)), None)
        if spare is None:
            return table, []
        spare.append(JOKER)
    return after, played


@pytest.mark.parametrize(("seed", "name"), list(enumerate(GAMES)))
def test_every_turn_of_the_solver_is_accepted(seed, name):
    rules = edition(name)
    solver = solver_for(rules.copies, rules.jokers)
    pool = [tile for tile in FACES for _ in range(rules.copies_of(tile))]
    Random(seed).shuffle(pool)
    players = 6 if name == "xp" else 2 + seed % 3
    racks = {f"P{seat}": [pool.pop() for _ in range(rules.tiles_dealt)] for seat in range(players)}
    table, opened, passes, turn = [], set(), 0, 0
    while all(racks.values()) and passes < players:
        player = f"P{turn % players}"
        after, played = solve(solver, table, racks[player], player in opened)
        verdict = judge_turn(table, after, rules, opened=player in opened)
        assert (verdict.outcome, verdict.fouls) == ("played" if played else "drew", ())
        assert sorted(verdict.played) == sorted(played)
        for tile in played:
            racks[player].remove(tile)
        passes = 0 if played or pool else passes + 1
        if played:
            opened.add(player)
        elif pool:
            racks[player].append(pool.pop())
        table, turn = after, turn + 1
    assert opened
    assert len([*chain(pool, *table, *racks.values())]) == rules.tile_count
    assert sum(score_game(racks, rules).scores.values()) == 0


def can_arrange(table):
    solver = solver_for(3, 4)
    with without_presolve():
        arrangement = solver.arrange_table(state_of(solver, table))
    return arrangement is not None and sorted(ours(chain(*arrangement.sets))) == sorted(chain(*table))


def test_the_solver_can_arrange_the_joker_free_tables_that_we_accept():
    accepted = 0
    for seed in range(150):
        before, after = map(parse_table, map(typed, random_turn(Random(seed), copies=2, jokers=0)))
        if judge_turn(before, after, edition()).outcome == "played":
            accepted += 1
            assert can_arrange(after), after
    assert accepted >= 60


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_can_arrange_crowded_tables_that_we_accept(seed):
    table = numbered_melds(Random(seed))[5 * seed :]
    assert judge_turn([], table, edition("xp")).outcome == "played"
    assert can_arrange(table)


def test_the_solver_can_arrange_every_joker_free_meld_that_we_accept():
    """It lists its own melds of up to five tiles, and a longer run is two of those end to end."""
    solver = RuleSet(jokers=0)
    known = {tuple(ours(meld)) for meld in solver.sets}
    assert all(map(is_meld, known))
    one_colour_or_number = [FACES[:13], *(FACES[number:-1:13] for number in range(13))]
    rows = chain(
        combinations(FACES[:-1], 3),
        (row for tiles in one_colour_or_number for size in (4, 5) for row in combinations(tiles, size)),
    )
    assert {row for row in rows if is_meld(row)} <= known


@pytest.mark.parametrize(("name", "seed"), [("sabra", 900), ("xp", 901)])
def test_our_solver_lays_no_fewer_tiles_than_the_other(name, seed):
    positions = [position for position in from_a_game(seed, edition(name)) if position.opened][:12]
    results = [*map(measure, positions)]
    assert len(results) >= 6
    assert all(result.legal and result.more >= 0 for result in results)
