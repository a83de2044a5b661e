"""Tables whose melds are added to and never rearranged: which new row each old one has become."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from scoring.rules.rule_set import Rules
from scoring.tiles import JOKER, Row, Tile
from scoring.turn.changes import Change
from scoring.turn.melds import is_legal_row, is_meld, is_pair, readings, tidied

# Bounds the work on a table that was shuffled. An honest turn has a handful of accounts at most.
MOST_ACCOUNTS = 256


@dataclass(frozen=True, slots=True)
class Account:
    """One way of telling the rows apart. Old rows index the table before, and new rows the table after."""

    became: Mapping[int, int]  # changed old rows that are still whole, and the new row of each
    swaps: Mapping[int, int]  # for each of those, how many of its wild tiles were swapped for their faces
    lost: list[int]  # old rows that were taken apart
    laid: list[int]  # new rows that hold no old one


def accounts(change: Change, rules: Rules) -> Iterator[Account]:
    """The ways in which the changed old rows can have grown into different new ones."""
    options = {
        old: {
            new: swaps
            for new in change.fresh
            if (swaps := swaps_to_grow(change.before[old], change.after[new], rules)) is not None
        }
        for old in change.broken
    }

    def extend(became: dict[int, int], waiting: list[int]) -> Iterator[dict[int, int]]:
        if not waiting:
            yield became
            return
        free = [new for new in options[waiting[0]] if new not in became.values()]
        for new in free:
            yield from extend({**became, waiting[0]: new}, waiting[1:])
        if not free:
            yield from extend(became, waiting[1:])

    fussiest_first = sorted(options, key=lambda old: len(options[old]))
    for became in islice(extend({}, fussiest_first), MOST_ACCOUNTS):
        yield Account(
            became,
            {old: options[old][new] for old, new in became.items()},
            [old for old in change.broken if old not in became],
            [new for new in change.fresh if new not in became.values()],
        )


def swaps_to_grow(old: Row, new: Row, rules: Rules) -> int | None:
    """The fewest swaps of a wild tile for its face by which one row grows into the other. None if it cannot.

    Every wild tile that stays must go on standing for the same face. Where either row is no meld, it is
    enough that the tiles are still together: what is wrong then is another foul.
    """
    was, now = Counter(rules.as_played(old)), Counter(rules.as_played(new))
    lacking = was - now
    if len(new) < len(old) or lacking.keys() - {JOKER}:
        return None
    if is_pair(old, rules) and is_pair(new, rules):
        return lacking.total()
    if not (is_meld(old, rules) and is_meld(new, rules)):
        return None if lacking and is_legal_row(new, rules) else 0
    grown = [set(reading) for reading in readings(new, rules)]
    return min(
        (
            sum(tile in now and tile not in was for tile in reading)
            for reading in readings(old, rules)
            if any(faces.issuperset(reading) for faces in grown)
        ),
        default=None,
    )


def most_at_one_end(old: Row, new: Row, rules: Rules) -> int:
    """How many tiles the busier end of a run has gained, in the reading that makes it fewest."""
    added = len(new) - len(old)
    below = (
        grown.index(reading[0])
        for reading in readings(old, rules)
        for grown in readings(new, rules)
        if set(grown).issuperset(reading)
    )
    return min((min(added, max(count, added - count)) for count in below), default=0)


def with_tile(meld: Row, tile: Tile, rules: Rules) -> Row | None:
    """The meld with the tile added at one end, if that leaves every wild tile standing for what it did."""
    if not (is_meld((*meld, tile), rules) and is_meld(meld, rules)):
        return None
    ends = [row for row in ((*meld, tile), (tile, *meld)) if swaps_to_grow(meld, row, rules) == 0]
    return min(ends, key=lambda row: tidied(row, rules) is not None, default=None)
