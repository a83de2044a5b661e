"""Arranging tiles into melds by a sweep from 1 to 13, after van Rijn, Takes and Vis (2016).

The sweep is a depth-first search that remembers its dead ends, which keeps its time polynomial.
`lay` looks for an arrangement that leaves little out, and `keep` for one that also keeps old melds whole.
What is left out is measured as TILE_COST for each tile plus its points, so tiles count before points.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from scoring.solver.effort import Effort
from scoring.solver.steps import CELL, CELL_BITS, COLUMN, COLUMN_BITS, Step, steps
from scoring.tiles import HIGH_ONE, HIGHEST, Row

# The top bit of every cell. It is clear in any stock, and set by taking more tiles than a cell holds.
_OVERDRAWN = sum(CELL + 1 >> 1 << shift for shift in range(0, HIGH_ONE * COLUMN_BITS, CELL_BITS))
TILE_COST = 1 << 12  # more than the points of any rack
_NODE_STEPS = 6  # what looking at a state costs, in units of looking at one of its choices


class OldMeld(NamedTuple):
    row: Row
    column: int  # that of its lowest tile
    tiles: int  # packed, from that column on
    jokers: int


class Path(NamedTuple):
    """An arrangement from some column on, as a linked list."""

    left_out: int
    disturbed: int
    step: Step | None = None
    kept: Sequence[OldMeld] = ()
    rest: "Path | None" = None


_END = Path(0, 0)
_State = tuple[
    int, int, int, int
]  # the column, the stock from it on, the runs that reach it, the jokers left


class Sweep:
    """One arranging problem. `stock` packs the numbered tiles, and `optional` those that may stay out."""

    def __init__(self, stock: int, optional: int, jokers: int, points: Sequence[int]) -> None:
        """`points` has what a tile counts, for each column."""
        columns = len(points)
        self._costs = [TILE_COST + each for each in points]
        self._start = 0, stock, 0, jokers
        self._optional = [optional >> at * COLUMN_BITS & COLUMN for at in range(columns)]
        self._columns = columns
        self._effort = Effort(0)
        self._steps: dict[_State, list[Step]] = {}
        self._laid: dict[_State, Path] = {}
        self._too_few_left_out: dict[_State, int] = {}
        self._too_few_disturbed: dict[tuple[_State, int], int] = {}
        self._old: list[list[OldMeld]] = []

    def lay(self, left_out: int, effort: Effort) -> Path | None:
        """Any arrangement that leaves at most so much out."""
        self._effort = effort
        return self._lay(self._start, left_out)

    def keep(self, melds: Sequence[OldMeld], left_out: int, disturbed: int, effort: Effort) -> Path | None:
        """The same, and with at most so many of these melds changed. The melds are the same in every call."""
        self._effort = effort
        self._old = [[meld for meld in melds if meld.column == at] for at in range(self._columns)]
        return self._keep(self._start, left_out, disturbed)

    def _choices(self, state: _State) -> list[Step]:
        at, stock, runs, jokers = state
        key = at, stock & (1 << 3 * COLUMN_BITS) - 1, runs, jokers
        found = self._steps.get(key)
        if found is None:
            to_come = self._columns - at - 1
            found = self._steps[key] = steps(key[1], runs, jokers, self._optional[at], to_come, at < HIGHEST)
            self._effort.spend(_NODE_STEPS + len(found))
        return found

    def _lay(self, state: _State, left_out: int) -> Path | None:
        at, stock, _, jokers = state
        if at == self._columns:
            return _END
        known = self._laid.get(state)
        if known and known.left_out <= left_out:
            return known
        self._effort.spend(1)
        failed, stock = self._too_few_left_out, stock >> COLUMN_BITS
        for step in self._choices(state):
            allowed = left_out - step.left_out * self._costs[at]
            if allowed < 0:
                break
            after = at + 1, stock, step.runs, jokers - step.jokers
            if failed.get(after, -1) < allowed and (rest := self._lay(after, allowed)):
                path = self._laid[state] = Path(left_out - allowed + rest.left_out, 0, step, (), rest)
                return path
        failed[state] = left_out
        return None

    def _keep(self, state: _State, left_out: int, disturbed: int) -> Path | None:
        at = state[0]
        if at == self._columns:
            return _END
        if self._too_few_disturbed.get((state, left_out), -1) >= disturbed:
            return None
        failed = self._too_few_left_out
        for kept, reduced in self._ways_to_keep(state, disturbed):
            # Where some tiles must stay on the rack, the plain sweep quickly rules out most choices.
            if failed.get(reduced, -1) >= left_out or (
                left_out >= TILE_COST and not self._lay(reduced, left_out)
            ):
                continue
            _, stock, _, jokers = reduced
            changed = len(self._old[at]) - len(kept)
            for step in self._choices(reduced):
                allowed = left_out - step.left_out * self._costs[at]
                if allowed < 0:
                    break
                after = at + 1, stock >> COLUMN_BITS, step.runs, jokers - step.jokers
                if failed.get(after, -1) < allowed and (
                    rest := self._keep(after, allowed, disturbed - changed)
                ):
                    return Path(
                        left_out - allowed + rest.left_out, changed + rest.disturbed, step, kept, rest
                    )
        self._too_few_disturbed[state, left_out] = disturbed
        return None

    def _ways_to_keep(self, state: _State, disturbed: int) -> Iterator[tuple[Sequence[OldMeld], _State]]:
        """Each choice among the old melds that begin here, the largest first, and the state without them."""
        at, whole_stock, runs, all_jokers = state
        melds = self._old[at]
        for size in range(len(melds), max(0, len(melds) - disturbed) - 1, -1):
            for kept in combinations(melds, size):
                self._effort.spend(2)
                stock, jokers = whole_stock, all_jokers
                for meld in kept:
                    stock, jokers = stock - meld.tiles, jokers - meld.jokers
                if jokers >= 0 and not stock & _OVERDRAWN:
                    yield kept, (at, stock, runs, jokers)
