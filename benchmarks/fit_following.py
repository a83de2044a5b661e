"""Fits the costs of following a game, by trying each a step up and down until none helps.

    python -m benchmarks.fit_following FOLDER

FOLDER is what `benchmarks.stretches` wrote. A cost is judged by the chance that the accounts of each press
give to what really happened. Copy those that are printed to `device/referee/following/costs.py`.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.stretches import Stretch, load
from device.referee.following import costs, meanings
from device.referee.following import trail as trails
from device.referee.following.accounts import Account, share
from device.referee.following.trail import Trail
from scoring import Outcome
from scoring.record.layout import Layout, by_id

# Those of a neighbour's slips are left out: they also decide who is excused a foul, which is not marked here.
FITTED = (
    *(
        "TIDYING",
        "ANOTHER_MOVE",
        "LAYS_AND_DRAWS",
        "HASTY_TURN",
        "AFTER_THE_PRESS",
        "LATE_DRAW",
        "TARDY_DRAW",
    ),
    *("MISSED_REACH", "WIDE_OF_ALL", "WIDE_OF_A_ROW", "SEEN_EARLIER", "NOT_SEEN_YET"),
    "UNNOTICED_FOUL",
)
STEP = 1.4  # times
RESTRAINT = 2.0  # the loss that a step must save, so that no cost is fitted to one press
LEAST_CHANCE = 0.002  # a press that no costs would get right counts for no more than this


def accounts_of_press(trail: Trail, stretch: Stretch) -> Trail:
    game, (*rests, look) = stretch.game, stretch.sights
    for rest in rests:
        if rest.assessment.obstructed:
            trail = trails.with_waiting(trail, rest.reaches, rest.assessment.table)
        else:
            told = trails.news(trail, game, rest.assessment.table, rest.reaches, rest.at)
            trail = replace(trails.extended(trail, game, told), table=rest.assessment.table)
    told = trails.news(trail, game, look.assessment.table, look.reaches, look.at)
    parted = meanings.parted_at_press(trail, game, told, stretch.seat, stretch.pressed_at)
    trail = trails.extended(trail, game, parted[:1] if parted else told)
    return replace(
        trail, accounts=meanings.read_press(trail, game, stretch.seat, stretch.pressed_at).ends_turn
    )


def is_true(account: Account, stretch: Stretch) -> bool:
    def laid(table: Layout, ids: frozenset[int]) -> list[object]:
        return [*sorted(by_id(table)[tile].tile for tile in ids)]

    closed = [(turn.seat, laid(turn.table, turn.tiles)) for turn in account.closed]
    return closed == [(turn.seat, sorted(turn.tiles)) for turn in stretch.unpressed]


def chances(game: Sequence[Stretch]) -> Iterator[float]:
    """Of the truth, at each press. The referee learns from its own accounts, as it does at a table."""
    trail, drew = Trail(), True
    for stretch in game:
        last = stretch.game.turns[-1]
        owing = (last.seat, last.drawn) if last.drawn > drew else None
        trail = accounts_of_press(trails.begin(stretch.game, stretch.since, trail, owing), stretch)
        accounts = trail.accounts
        yield share((one for one in accounts if is_true(one, stretch)), accounts) if accounts else 0.0
        if accounts:
            outcome = trails.accountant(trail, stretch.game).outcome(accounts[0], trail.table)
            trail, drew = replace(trail, recorded=accounts[0].closed), accounts[0].drew != "nothing"
            trail = trails.learned(trail, len(stretch.game.playing), outcome is Outcome.DREW)


def marks(games: Sequence[Sequence[Stretch]]) -> tuple[float, int]:
    """The loss, and at how many presses the truth was less likely than not."""
    every = [chance for game in games for chance in chances(game)]
    return sum(-math.log(max(chance, LEAST_CHANCE)) for chance in every), sum(one < 0.5 for one in every)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    games = [load(path) for path in sorted(parser.parse_args().folder.glob("*.pickle"))]
    (least, wrong), improved = marks(games), True
    print(
        f"{sum(map(len, games))} presses in {len(games)} games: loss {least:.0f}, {wrong} wrong", flush=True
    )
    while improved:
        improved = False
        for name in FITTED:
            for factor in (STEP, 1 / STEP):
                setattr(costs, name, (was := getattr(costs, name)) * factor)
                loss, wrong = marks(games)
                if loss < least - RESTRAINT:
                    print(
                        f"{name} 1 in {math.exp(was * factor):.1f}: loss {loss:.0f}, {wrong} wrong",
                        flush=True,
                    )
                    least, improved = loss, True
                    break
                setattr(costs, name, was)


if __name__ == "__main__":
    main()
