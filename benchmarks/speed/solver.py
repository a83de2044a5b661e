"""`best_play` side by side with `rummikub-solver` on 500 seeded positions, in processor time.

Fails if a play of ours is refused by the judge or lays fewer tiles, if our median is not three times as fast,
or if our slowest search is slower than the other's slowest, in `xp` games or on tables of all 160 tiles.
"""

import sys
import time
from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.figures import TIMING_NOISE, Figure, check
from benchmarks.speed.judging import XP, numbered_melds
from benchmarks.speed.outside_solver import second_tries, solver_for, state_of
from scoring import JOKER, Rules, best_play, edition, judge_turn
from scoring.solver import steps
from scoring.tiles import FACES, Row, Table, Tile

LEAST_RATIO = 3.0
TITLES = {  # in the manual
    "games of sabra": "300 from games of `sabra`",
    "games of xp": "150 from games of `xp`",
    "all 160 tiles": "50 with all 160 tiles",
}


class Position(NamedTuple):
    table: Table
    rack: Row
    rules: Rules
    opened: bool


class Result(NamedTuple):
    ours: float  # ms
    theirs: float
    more: int  # the tiles that we lay beyond theirs
    legal: bool
    certain: bool


def from_a_game(seed: int, rules: Rules) -> Iterator[Position]:
    """The turns of a game in which half of the plays are overlooked, so that racks stay worth solving."""
    random = Random(seed)
    pool = [tile for tile in FACES for _ in range(rules.copies_of(tile))]
    random.shuffle(pool)
    racks = [[pool.pop() for _ in range(rules.tiles_dealt)] for _ in range(rules.max_players)]
    table: Table = ()
    opened: set[int] = set()
    for turn in count():
        seat = turn % len(racks)
        if not (pool and all(racks)):
            return
        yield Position(table, tuple(racks[seat]), rules, seat in opened)
        play = best_play(table, racks[seat], rules, opened=seat in opened)
        if play.tiles and (seat not in opened or random.random() < 0.5):
            table = play.table
            opened.add(seat)
            for tile in play.tiles:
                racks[seat].remove(tile)
        else:
            racks[seat].append(pool.pop())


def with_every_tile(seed: int) -> Position:
    """All 160 tiles: up to 40 on the rack, and the jokers in place of tiles that are on the rack too."""
    random = Random(seed)
    rows = numbered_melds(random)
    random.shuffle(rows)
    rack: list[Tile] = []
    size = random.randint(0, 30)
    while len(rack) < size:
        rack += rows.pop()
    for row in random.sample(rows, XP.jokers):
        at = random.randrange(len(row))
        rack.append(row[at])
        row[at] = JOKER
    return Position(tuple(map(tuple, rows)), tuple(rack), XP, True)


def positions(first_seed: int = 0) -> dict[str, list[Position]]:
    def games(rules: Rules, wanted: int) -> list[Position]:
        return list(
            islice(chain.from_iterable(from_a_game(seed, rules) for seed in count(first_seed)), wanted)
        )

    return {
        "games of sabra": games(edition("sabra"), 300),
        "games of xp": games(XP, 150),
        "all 160 tiles": [with_every_tile(first_seed + seed) for seed in range(50)],
    }


def measure(position: Position) -> Result:
    """We start with empty caches each time. The other solver keeps its compiled problem."""
    table, rack, rules, opened = position
    solver = solver_for(rules.copies, rules.jokers)
    # An opening is solved on an empty table, since the other solver would use the melds there.
    state = state_of(solver, table if opened else (), rack, opened)
    steps.run_choices.cache_clear()
    steps.group_choices.cache_clear()
    start = time.process_time()
    play = best_play(table, rack, rules, opened=opened)
    middle = time.process_time()
    solution = solver.solve(state)
    end = time.process_time()
    verdict = judge_turn(table, play.table, rules, opened=opened)
    more = len(play.tiles) - (len(solution.tiles) if solution else 0)
    legal = not verdict.fouls and verdict.played == play.tiles
    return Result((middle - start) * 1000, (end - middle) * 1000, more, legal, play.certain)


def main() -> int:
    with second_tries():
        results = {name: [*map(measure, own)] for name, own in positions().items()}
    results["all"] = everything = [*chain(*results.values())]
    print(f"{'ms':16}{'positions':>10}{'median':>8}{'theirs':>8}{'slowest':>9}{'theirs':>8}", end="")
    print(f"{'refused':>9}{'fewer':>7}{'more':>6}{'at the limit':>14}")
    slower = False
    for name, own in results.items():
        ours, theirs = [one.ours for one in own], [one.theirs for one in own]
        slower |= name in ("games of xp", "all 160 tiles") and max(ours) > max(theirs)
        print(
            f"{name:16}{len(own):10}{median(ours):8.1f}{median(theirs):8.1f}{max(ours):9.0f}{max(theirs):8.0f}"
            f"{sum(not one.legal for one in own):9}{sum(one.more < 0 for one in own):7}"
            f"{sum(one.more > 0 for one in own):6}{sum(not one.certain for one in own):14}"
        )
    ratio = median(one.theirs for one in everything) / median(one.ours for one in everything)
    print(f"The median is {ratio:.1f} times as fast, and must be {LEAST_RATIO:.0f}.")
    wrong = any(not one.legal or one.more < 0 for one in everything)
    medians = (
        Figure(title, median(one.ours for one in results[name]), unit=" ms", noise=TIMING_NOISE)
        for name, title in TITLES.items()
    )
    return check(medians, "solving.md", "Median") or int(wrong or slower or ratio < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
