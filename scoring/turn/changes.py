"""The difference between two tables, before any rule is applied to it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from scoring.tiles import Row, Table, Tile


@dataclass(frozen=True, slots=True)
class Change:
    """A row counts as unchanged when the same tiles lie together, in whatever order."""

    before: Table
    after: Table
    played: Counter[Tile]
    removed: Counter[Tile]
    broken: list[int]  # rows of `before` that are no longer there as they were
    fresh: list[int]  # rows of `after` that were not there before


def compare(before: Table, after: Table) -> Change:
    # Rows that lie exactly as they did pair off first, so that a new twin is the one that counts as new.
    broken, fresh = list(range(len(before))), list(range(len(after)))
    for key in (_either_way, _any_order):
        waiting: dict[tuple[int, ...], list[int]] = {}
        for at in broken:
            waiting.setdefault(key(before[at]), []).append(at)
        unpaired = []
        for at in fresh:
            if twins := waiting.get(key(after[at])):
                twins.pop(0)
            else:
                unpaired.append(at)
        broken, fresh = sorted(chain.from_iterable(waiting.values())), unpaired
    old = Counter(tile for at in broken for tile in before[at])
    new = Counter(tile for at in fresh for tile in after[at])
    return Change(before, after, new - old, old - new, broken, fresh)


def as_laid(tiles: Counter[Tile], rows: Iterable[Sequence[Tile]]) -> Row:
    """These tiles in the order in which they lie in the rows."""
    left = Counter(tiles)
    found = []
    for tile in chain.from_iterable(rows):
        if left.get(tile):
            left[tile] -= 1
            found.append(tile)
    return tuple(found)


def _either_way(row: Row) -> tuple[int, ...]:
    faces = tuple([tile.index for tile in row])
    return min(faces, faces[::-1])


def _any_order(row: Row) -> tuple[int, ...]:
    return tuple(sorted([tile.index for tile in row]))
