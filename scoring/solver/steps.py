"""What can be done with the tiles of one number, given the runs that reach it.

All that matters about one colour's runs so far is how many have one tile, how many two, and how many are long
enough to stop. So the only choice for a colour is how many runs pass through this number, and what they leave
goes into groups. A joker is used only where a tile is lacking; those never needed are placed afterwards.

Counts are packed into integers: a cell for each colour, the four cells making a column for each number.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from scoring.tiles import COLOURS, SHORTEST

CELL_BITS = 4
CELL = (1 << CELL_BITS) - 1
COLUMN_BITS = CELL_BITS * len(COLOURS)
COLUMN = (1 << COLUMN_BITS) - 1
SHIFTS = range(0, COLUMN_BITS, CELL_BITS)
# A state of the runs is three columns: the runs with one tile, those with two, and the longer ones.
_THREE_CELLS = CELL | CELL << COLUMN_BITS | CELL << 2 * COLUMN_BITS


class Step(NamedTuple):
    left_out: int  # rack tiles of this number that stay on the rack
    jokers_promised: int  # those used here, and those that the short runs will need
    jokers: int
    runs: int  # the state of the runs afterwards
    spare: int  # a column: the tiles that the runs did not take
    groups: int
    through: int  # a column: how many runs pass through this number


def steps(
    stock: int, runs: int, jokers: int, optional: int, to_come: int, groups_allowed: bool
) -> list[Step]:
    """The choices at the lowest column of `stock`, the most promising first.

    `optional` is a column of the tiles that may be left out, and `to_come` counts the columns after this one.
    """
    partial = [(0, 0, 0, 0, 0)]
    to_come = min(to_come, SHORTEST)
    for shift in SHIFTS:
        own = run_choices(stock >> shift & _THREE_CELLS, runs >> shift & _THREE_CELLS, jokers, to_come, shift)
        partial = [
            (promised + more, used + now, after | state, spare | rest, through | count)
            for promised, used, after, spare, through in partial
            for more, now, state, rest, count in own
            if promised + more <= jokers
        ]
    found = [
        Step(left_out, promised + more, used + more, after, spare, groups, through)
        for promised, used, after, spare, through in partial
        for left_out, more, groups in group_choices(spare, optional, groups_allowed)
        if promised + more <= jokers
    ]
    found.sort()
    return found


@lru_cache(maxsize=1 << 15)
def run_choices(
    tiles: int, runs: int, jokers: int, to_come: int, shift: int
) -> list[tuple[int, int, int, int, int]]:
    """For one colour: jokers promised and used, the runs afterwards, tiles spare, and runs through."""
    here, following, third = _cells(tiles)
    ones, twos, long = _cells(runs)
    choices = []
    for through in range(ones + twos, here + jokers + 1):
        continued = min(long, through - ones - twos)
        begun = through - ones - twos - continued
        if begun and to_come < SHORTEST - 1:
            break
        # A joker that begins a run could as well end it, unless the run reaches the last number. And one
        # that is not needed to finish a run is of use only as a bridge to a tile of the next number.
        begins_too_early = begun and to_come != SHORTEST - 1
        if through > here and (
            begins_too_early or through > max(ones + twos, following, third * bool(begun))
        ):
            break
        used = max(0, through - here)
        promised = used + max(0, begun + ones - following) + max(0, begun - third)
        if promised <= jokers:
            worth_keeping = max(0, max(following, third) - begun - ones)
            after = begun | ones << COLUMN_BITS | min(twos + continued, worth_keeping) << 2 * COLUMN_BITS
            choices.append((promised, used, after << shift, here + used - through << shift, through << shift))
    return choices


@lru_cache(maxsize=1 << 15)
def group_choices(spare: int, optional: int, allowed: bool) -> list[tuple[int, int, int]]:
    """For each number of groups worth making: the tiles left out, the jokers used, and that number."""
    counts = [spare >> shift & CELL for shift in SHIFTS]
    fewest = max(
        0, *(count - (optional >> shift & CELL) for count, shift in zip(counts, SHIFTS, strict=True))
    )
    choices: list[tuple[int, int, int]] = []
    for groups in range(max(counts) if allowed else 0, fewest - 1, -1):
        grouped = sum(min(count, groups) for count in counts)
        jokers = max(0, SHORTEST * groups - grouped)
        if not choices or jokers < choices[-1][1]:
            choices.append((sum(counts) - grouped, jokers, groups))
    return choices


@cache
def _cells(packed: int) -> tuple[int, int, int]:
    return packed & CELL, packed >> COLUMN_BITS & CELL, packed >> 2 * COLUMN_BITS
