"""The best play where the whole table may be rearranged.

The sweep solves an easier game, with free jokers and no opening, and so gives a bound. If the judge accepts
its answer, that is the best play. If not, the search branches on the condition that was ignored.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain

from scoring.rules.rule_set import Rules
from scoring.solver.arranging import arrange
from scoring.solver.branches import Branch, branches
from scoring.solver.effort import Effort, Exhausted
from scoring.solver.fewer_moves import with_fewer_moves
from scoring.tiles import JOKER, SHORTEST, Row, Table
from scoring.turn.additions import with_tile
from scoring.turn.changes import compare
from scoring.turn.judge import judge_in_play
from scoring.turn.verdict import Outcome

_BRANCH_STEPS = 100  # what setting up and judging a branch costs, in the sweep's steps


def best_rearrangement(
    table: Table, rack: Row, rules: Rules, opened: bool, laying: Effort, tidying: Effort
) -> Table:
    """The table after the best play. `laying` limits the search for tiles, `tidying` the rest."""
    if not opened and not rules.table_in_opening and table:
        return table + best_rearrangement((), rack, rules, opened, laying, tidying)
    search = _Search(table, rack, rules, opened, laying, tidying)
    locked = [(row, which) for row in table for which in range(row.count(JOKER)) if rules.locked_jokers]
    with suppress(Exhausted):
        search.explore(
            Branch(Counter(chain(*table, rack)), not opened and rules.opening_points > 0, tuple(locked))
        )
    easier = with_fewer_moves(table, search.best, rules)
    legal = easier == search.best or not judge_in_play(table, easier, rules, opened=opened).fouls
    return easier if legal else search.best


class _Search:
    def __init__(
        self, table: Table, rack: Row, rules: Rules, opened: bool, laying: Effort, tidying: Effort
    ) -> None:
        self._table, self._rules, self._opened = table, rules, opened
        self._on_table, self._rack = Counter(chain(*table)), Counter(rack)
        self._laying, self._tidying = laying, tidying
        self.best = table
        self._merit = 0, 0, 0  # of the best: the tiles laid, their points, and minus the melds disturbed

    def explore(self, branch: Branch) -> None:
        self._laying.spend(_BRANCH_STEPS)
        arranged = self._arranged(branch)
        if arranged is None:
            return
        rows = (*branch.fixed, *arranged)
        spare = branch.free[JOKER] - sum(row.count(JOKER) for row in arranged)
        change = compare(self._table, rows)
        must_join_old = 0 < spare < SHORTEST and not change.fresh
        laid = Counter(chain(*rows, [JOKER] * spare)) - self._on_table
        bound = laid.total(), self._rules.value(laid.elements()), -len(change.broken) - must_join_old
        if bound > self._merit:
            self._consider(_with_jokers(rows, spare, change.fresh, self._rules))
        if bound > self._merit and (branch.to_open or branch.locked or spare):
            for narrower in branches(branch, self._rack, self._rules, self._laying):
                self.explore(narrower)
                if bound <= self._merit:
                    break

    def _arranged(self, branch: Branch) -> list[Row] | None:
        needed = self._on_table + branch.forced - Counter(chain(*branch.fixed))
        most_left_out = self._rack.total() - branch.withheld - max(1, self._merit[0])
        old = [self._table[at] for at in compare(self._table, branch.fixed).broken]
        return arrange(branch.free, needed, old, most_left_out, self._rules, self._laying, self._tidying)

    def _consider(self, rows: Table) -> None:
        change = compare(self._table, rows)
        merit = change.played.total(), self._rules.value(change.played.elements()), -len(change.broken)
        untouched = (row for at, row in enumerate(self._table) if at not in change.broken)
        after = (*untouched, *(rows[at] for at in change.fresh))
        if merit > self._merit:
            verdict = judge_in_play(self._table, after, self._rules, opened=self._opened)
            if verdict.outcome is Outcome.PLAYED:
                self.best, self._merit = after, merit


def _with_jokers(rows: Table, spare: int, changed: list[int], rules: Rules) -> Table:
    """The rows with as many of the spare jokers as have room, put first into rows that have changed."""
    if spare >= SHORTEST:
        return (*rows, (JOKER,) * spare)
    grown = list(rows)
    for at in (*changed, *range(len(rows))):
        while spare and (longer := with_tile(grown[at], JOKER, rules)):
            grown[at], spare = longer, spare - 1
    return tuple(grown)
