"""A hint for a child: a table and a rack go in, and the play that is easiest to follow comes out.

>>> from scoring import edition, parse_table, parse_tiles
>>> steps = hint(parse_table("R4 R5 R6 R7 R8"), parse_tiles("R6 R9 K1"), edition())
>>> [step.message for step in steps]
['Add red 9 from your rack to red 4 5 6 7 8.']
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from scoring.rules.rule_set import Rules
from scoring.solver.candidates import short_rows
from scoring.solver.plays import Play, best_play_in_game
from scoring.solver.walkthrough import Step, walk_through
from scoring.tiles import Row, Table
from scoring.turn.additions import with_tile
from scoring.turn.judge import judge_in_play
from scoring.turn.verdict import Move, Outcome

MOST_TRIES = 40  # searches with one or two rack tiles, which bounds the wait


def hint(table: Table, rack: Row, rules: Rules, *, opened: bool = True, pairs: bool = False) -> list[Step]:
    """The steps of a legal play. There are some whenever the solver finds any play."""
    best = best_play_in_game(table, rack, rules, opened=opened, pairs=pairs)
    if not best.tiles:
        return []

    def is_legal(after: Table) -> bool:
        verdict = judge_in_play(table, after, rules, opened=opened, move=Move(pairs=pairs))
        return verdict.outcome is Outcome.PLAYED and len(verdict.played) <= len(rack) - rules.discards

    def difficulty(steps: list[Step]) -> tuple[int, ...]:
        """Few tiles of the table move, in few steps. Then the wild tiles are saved, and most is laid."""
        laid = [tile for step in steps for tile in step.from_rack]
        return sum(step.moved for step in steps), len(steps), sum(map(rules.is_wild, laid)), -len(laid)

    plays = [*filter(is_legal, _plain_plays(table, rack, rules, opened))]
    if not plays and opened and not rules.discards:
        plays = [*_small_rearrangements(table, rack, best, rules)]
    return min((walk_through(table, after) for after in (*plays, best.table)), key=difficulty)


def _plain_plays(table: Table, rack: Row, rules: Rules, opened: bool) -> Iterator[Table]:
    """Tables that may be legal, with nothing moved: one tile is added, or melds come from the rack."""
    for tile in dict.fromkeys(rack):
        for at, row in enumerate(table):
            if longer := with_tile(row, tile, rules):
                yield (*table[:at], longer, *table[at + 1 :])
    for row in short_rows(Counter(rules.as_played(rack)), rules):
        yield (*table, tuple(rules.as_played(row)))
    if not opened:
        yield table + best_play_in_game((), rack, rules, opened=False).table


def _small_rearrangements(table: Table, rack: Row, best: Play, rules: Rules) -> Iterator[Table]:
    few = dict.fromkeys([*combinations(rack, 1), *combinations(sorted(best.tiles), 2)])
    for tiles in [*few][:MOST_TRIES]:
        if (play := best_play_in_game(table, tiles, rules)).tiles:
            yield play.table
