"""The table as one arm left it, where nobody saw it before the next had changed it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from scoring import InputError, Rules, is_meld
from scoring.record.layout import Layout, Placed, by_id, faces, without
from scoring.solver.plays import best_play_in_game

MOST_TRIED = 6  # of the later tiles; bounds the work


def table_between(
    before: Layout, after: Layout, laid: Sequence[Placed], handled: set[int], rules: Rules
) -> Layout:
    """The next arm has `handled` some tiles, and seems to have `laid` these of them, the least certain first.

    It is all melds if it can be: with that arm's rows as they were, as the rows lie now, rearranged, or with
    a few of those tiles after all. A row that was no meld before need not become one.
    """
    ids, was, old_rows = [placed.id for placed in laid], by_id(before), faces(before)

    def in_order(table: Layout) -> bool:
        return all(row in old_rows or is_meld(row, rules) for row in faces(table))

    own = tuple(row for row in after if handled.isdisjoint(by_id((row,))))
    undone = (*own, *without(before, by_id(own)))
    if by_id(undone).keys() >= by_id(after).keys() - ids and in_order(undone):
        return undone
    locked = rules.locked_jokers and any(placed.tile.is_joker for placed in was.values())
    for gone in (set(ids), *(set(ids) - {tile} for tile in ids[:MOST_TRIED])):
        if in_order(table := without(after, gone)):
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
