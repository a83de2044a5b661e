"""The conditions that the sweep knows nothing of, each met by fixing a few rows in advance.

They are an opening's points, locked jokers, and a home for a joker that no meld needed.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, combinations

from scoring.rules.rule_set import Rules
from scoring.solver.candidates import every_meld, fillings, melds_round, short_rows
from scoring.solver.effort import Effort
from scoring.tiles import JOKER, SHORTEST, Row, Table, Tile
from scoring.turn.copies import HELPERS
from scoring.turn.melds import stands_for
from scoring.turn.openings import opening_value

_MOST_ADDED = 2 * (SHORTEST - 1)  # three more tiles at either end of a run could be a run of their own


@dataclass(frozen=True, slots=True)
class Branch:
    """Some decisions about a play, and the conditions that are still to be met."""

    free: Counter[Tile]  # the tiles of table and rack that are in no fixed row
    to_open: bool
    locked: tuple[
        tuple[Row, int], ...
    ]  # each joker that has no place yet: its old meld, and which of its jokers
    fixed: Table = ()
    forced: Counter[Tile] = field(default_factory=Counter)  # rack tiles that must be played
    freeing: Counter[Tile] = field(default_factory=Counter)  # those of them that free a joker
    withheld: int = 0  # jokers that stay on the rack

    def with_rows(self, *rows: Row) -> "Branch":
        return replace(self, free=self.free - Counter(chain(*rows)), fixed=(*self.fixed, *rows))


def branches(branch: Branch, rack: Counter[Tile], rules: Rules, effort: Effort) -> Iterator[Branch]:
    """The ways of meeting the next condition. Every legal play of the branch has its equal in one of them."""
    if branch.to_open:
        melds = sorted(((opening_value(row, rules), row) for row in short_rows(rack, rules)), reverse=True)
        for rows in _openings(melds, rack, rules.opening_points, effort):
            yield replace(branch.with_rows(*rows), to_open=False, forced=Counter(chain(*rows)))
    elif branch.locked:
        yield from _kept(branch, rules)
        yield from _exchanged(branch, rack, rules)
    elif branch.free[JOKER]:
        yield from (branch.with_rows(row) for row in short_rows(branch.free, rules) if JOKER in row)
        if branch.withheld + branch.forced[JOKER] < rack[JOKER]:
            yield replace(branch, free=branch.free - Counter([JOKER]), withheld=branch.withheld + 1)


def _openings(
    melds: list[tuple[int, Row]], rack: Counter[Tile], points: int, effort: Effort
) -> Iterator[Table]:
    """Each choice of these melds, the dearest first, that stops as soon as it has the points."""
    for at, (value, row) in enumerate(melds):
        if value >= points:
            yield (row,)
            continue
        effort.spend(len(melds) - at)
        rest = rack - Counter(row)
        possible = [
            (worth, other)
            for worth, other in melds[at:]
            if all(other.count(tile) <= rest[tile] for tile in other)
        ]
        yield from ((row, *others) for others in _openings(possible, rest, points - value, effort))


def _kept(branch: Branch, rules: Rules) -> Iterator[Branch]:
    """The next joker's meld stays together, with all its jokers standing for what they did."""
    meld, which = branch.locked[0]
    if which:
        return  # an earlier joker of this meld has been exchanged
    placed = replace(branch, locked=branch.locked[meld.count(JOKER) :])
    if Counter(meld) <= branch.free:
        yield placed.with_rows(meld)
    meanings = stands_for(meld, rules)
    numbered = tuple(tile for tile in meld if tile.number)
    for whole in melds_round(numbered, len(meld) + _MOST_ADDED * len(meanings), rules.last_place):
        for row in fillings([whole], branch.free) if len(whole) > len(meld) else ():
            meant = {tile for tile, laid in zip(whole, row, strict=True) if laid == JOKER}
            if Counter(meld) <= Counter(row) and all(meant & faces for faces in meanings):
                yield placed.with_rows(row)


def _exchanged(branch: Branch, rack: Counter[Tile], rules: Rules) -> Iterator[Branch]:
    """A rack tile frees the next joker, which goes into a meld with two more from the rack."""
    meld, which = branch.locked[0]
    for tile in sorted(stands_for(meld, rules)[which] & (rack - branch.freeing).keys()):
        freeing = branch.freeing + Counter([tile])
        freed = replace(branch, locked=branch.locked[1:], freeing=freeing, forced=branch.forced | freeing)
        if any(row.count(JOKER) > 1 for row in branch.fixed):
            yield freed  # into a row that is fixed already
        others = rack - Counter([tile])
        for row in dict.fromkeys(fillings(every_meld(rules.last_place), branch.free)):
            ends = (row[:SHORTEST], row[-SHORTEST:]) if len(row) >= 2 * SHORTEST else ()
            if JOKER not in row or any(JOKER not in end and others.keys().isdisjoint(end) for end in ends):
                continue
            beside = (Counter(row) - Counter([JOKER])) & others
            for helpers in dict.fromkeys(combinations(beside.elements(), HELPERS)):
                yield replace(freed.with_rows(row), forced=freed.forced | Counter([tile, *helpers]))
