"""What one recorded table adds to the one before it, tile by tile."""

from dataclasses import dataclass

from scoring.record.layout import Layout, Placed, by_id


@dataclass(frozen=True, slots=True)
class TableChange:
    table: Layout
    new: tuple[Placed, ...]
    taken: tuple[Placed, ...]  # back to the player's rack
    renumbered: tuple[tuple[int, int], ...]  # the old and the new id of what is one tile


def follow(before: Layout, after: Layout, *, may_take: bool) -> TableChange:
    """Unless the player `may_take` tiles, none has left the table.

    One that seems to was said to be no tile while this turn was played, and that has since been undone.
    The camera then either gave it a new id, or left it out.
    """
    was, lying = by_id(before), by_id(after)
    new = [placed for at, placed in lying.items() if at not in was]
    taken, renumbered = [], []
    for gone in (placed for at, placed in was.items() if at not in lying):
        if twin := next((placed for placed in new if placed.tile == gone.tile), None):
            new.remove(twin)
            renumbered.append((gone.id, twin.id))
        elif may_take:
            taken.append(gone)
        else:
            after = _with(gone, next(row for row in before if gone in row), after)
    return TableChange(after, tuple(new), tuple(taken), tuple(renumbered))


def _with(tile: Placed, old_row: tuple[Placed, ...], table: Layout) -> Layout:
    """The table with the tile beside the nearest of its old neighbours."""
    was = old_row.index(tile)
    for index, neighbour in sorted(enumerate(old_row), key=lambda pair: abs(pair[0] - was)):
        for at, row in enumerate(table):
            if neighbour.id in (ids := [placed.id for placed in row]):
                cut = ids.index(neighbour.id) + (index < was)
                return (*table[:at], (*row[:cut], tile, *row[cut:]), *table[at + 1 :])
    return (*table, (tile,))
