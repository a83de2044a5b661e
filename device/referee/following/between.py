"""The table as one arm left it, where nobody saw it before the next had changed it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from scoring import InputError, Rules, is_meld
from scoring.record.layout import Layout, Placed, by_id, faces, without
from scoring.solver.plays import best_play_in_game

MOST_TRIED = 6  # of the later tiles; bounds the work


def table_between(before: Layout, after: Layout, later: Sequence[Placed], rules: Rules) -> Layout:
    """`later` are the new tiles that the next arm seems to have laid, the least certain first.

    It is all melds if it can be: as the rows lie now, rearranged, or with a few of those tiles after all.
    """
    ids, was = [placed.id for placed in later], by_id(before)
    fewer = [set(ids), *(set(ids) - {tile} for tile in ids[:MOST_TRIED])]
    locked = rules.locked_jokers and any(placed.tile.is_joker for placed in was.values())
    for gone in fewer:
        table = without(after, gone)
        if all(is_meld(row, rules) for row in faces(table)):
            return table
        if not locked and (melds := _rearranged(before, table, rules)):
            return melds
    return without(after, ids)


def _rearranged(before: Layout, table: Layout, rules: Rules) -> Layout | None:
    """The same tiles in melds, if a play could have laid all those that are new."""
    was, lying = by_id(before), list(by_id(table).values())
    try:
        play = best_play_in_game(
            faces(before), [placed.tile for placed in lying if placed.id not in was], rules
        )
    except InputError:  # a misreading has made one copy too many
        return None
    if Counter(chain(*play.table)) != Counter(placed.tile for placed in lying):
        return None
    return tuple(
        tuple(lying.pop([placed.tile for placed in lying].index(face)) for face in row) for row in play.table
    )
