"""Among equally good plays, one that is easier to follow, as tiles stay with their old neighbours."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from scoring.rules.rule_set import Rules
from scoring.tiles import Row, Table
from scoring.turn.additions import with_tile
from scoring.turn.changes import compare
from scoring.turn.melds import is_meld, tidied


def with_fewer_moves(before: Table, after: Table, rules: Rules) -> Table:
    """Moves single tiles between the changed rows, for as long as that brings old melds together."""
    change = compare(before, after)
    old = [Counter(before[at]) for at in change.broken]

    def together(rows: Table) -> int:
        counted = [Counter(row) for row in rows]
        return sum(max((meld & row).total() for row in counted) for meld in old)

    changed = tuple(after[at] for at in change.fresh)
    while old and together(
        better := max(_one_moved(changed, rules), key=together, default=changed)
    ) > together(changed):
        changed = better
    return (*(row for at, row in enumerate(after) if at not in change.fresh), *changed)


def _one_moved(rows: Table, rules: Rules) -> Iterator[Table]:
    for giver, taker in permutations(range(len(rows)), 2):
        for at, tile in enumerate(rows[giver]):
            rest: Row = (*rows[giver][:at], *rows[giver][at + 1 :])
            if is_meld(rest, rules) and (grown := with_tile(rows[taker], tile, rules)):
                moved = {giver: tidied(rest, rules) or rest, taker: tidied(grown, rules) or grown}
                yield tuple(moved.get(place, row) for place, row in enumerate(rows))
