"""Cuts what happened between two sights of the table into single moves, each by one arm."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from device.referee.following import costs
from device.referee.following.between import table_between
from device.referee.following.sides import HAND_ALONE_SPREAD, bearing_of
from scoring import Rules
from scoring.record.layout import Layout, Place, Placed, by_id, faces, lies_alone, without
from vision.verdict.assessment import Reach

NO_TILES: frozenset[int] = frozenset()
TELLINGS_DEPTH = 4.0  # a telling that costs this much more than the best is dropped
_UNSEEN_ARM = -1


@dataclass(frozen=True, slots=True)
class Move:
    began: float
    ended: float
    bearing: float | None  # None if no arm was seen
    table: Layout  # as the move left it
    touched: frozenset[int] = NO_TILES  # ids of the tiles in rows that it changed
    slight: bool = False  # an elbow could have done it: one tile parted from its row, or turned face up
    at_pool: bool = False  # the hand went to face-down tiles
    blur: float = 0.0  # by how much more than usual the bearing may be off
    hand: complex | None = None  # where the hand went, in its own widths from the picture's corner


@dataclass(frozen=True, slots=True)
class Telling:
    """One way to share the table's changes out among the arms."""

    moves: tuple[Move, ...]
    cost: float = 0.0


def tellings(
    before: Layout, after: Layout, reaches: Sequence[Reach], at: float, rules: Rules
) -> list[Telling]:
    """The likeliest first. The tiles to share out are those that are new, gone or in another row."""
    arms = sorted(reaches, key=lambda reach: reach.ended)
    was, lying = by_id(before), by_id(after)
    handled = was.keys() ^ lying.keys() or _touched(before, after)
    places = {tile: placed.place for tile, placed in (was | lying).items() if tile in handled}
    rows = [{placed.id for placed in row} & handled for row in (*after, *without(before, lying))]
    new = {tile: lying[tile] for tile in lying.keys() - was.keys()}
    shown = {index: _shown(arm, new, before) for index, arm in enumerate(arms[:-1]) if arm.left}
    ways = {
        frozenset(movers.items()): _cost_by_hands(movers, arms, places, [row for row in rows if row])
        + _cost_by_faces(movers, shown, new)
        for movers in _sharings(arms, places, shown)
    }
    least = min(ways.values())
    return [
        Telling(tuple(_moves(before, after, arms, dict(movers), at, rules)), cost - least)
        for movers, cost in sorted(ways.items(), key=lambda way: way[1])
        if cost < least + TELLINGS_DEPTH
    ]


def _shown(arm: Reach, new: Mapping[int, Placed], before: Layout) -> set[int]:
    """The new tiles whose faces were in view once the arm had gone. Of twins, the nearer to its hand."""
    more, found = Counter(arm.left) - Counter(chain(*faces(before))), set()
    for placed in sorted(new.values(), key=lambda placed: _miss(arm, placed.place)):
        if more[placed.tile]:
            more[placed.tile] -= 1
            found.add(placed.id)
    return found


def _cost_by_faces(movers: Mapping[int, int], shown: Mapping[int, set[int]], new: Iterable[int]) -> float:
    return sum(
        costs.SEEN_EARLIER * (movers[tile] > index)
        if tile in ids
        else costs.NOT_SEEN_YET * (movers[tile] <= index)
        for tile in new
        for index, ids in shown.items()
    )


def _sharings(
    arms: Sequence[Reach], places: Mapping[int, Place], shown: Mapping[int, set[int]]
) -> Iterator[dict[int, int]]:
    """By tile, the index of the arm that moved it: by what showed between, the nearest, or one for all."""
    for index, ids in shown.items():
        earlier, later = range(index + 1), range(index + 1, len(arms))
        first, second = (
            min(some, key=lambda at: sum(_miss(arms[at], places[tile]) for tile in tiles))
            for some, tiles in ((earlier, ids), (later, places.keys() - ids))
        )
        yield {tile: first if tile in ids else second for tile in places}
    for latest in (-1, 1) if arms else ():  # of two hands that both came over a tile
        yield {
            tile: min((_miss(arm, place), latest * index, index) for index, arm in enumerate(arms))[2]
            for tile, place in places.items()
        }
    for index in (*range(len(arms)), _UNSEEN_ARM):
        yield dict.fromkeys(places, index)


def _cost_by_hands(
    movers: Mapping[int, int], arms: Sequence[Reach], places: Mapping[int, Place], rows: Sequence[set[int]]
) -> float:
    if _UNSEEN_ARM in movers.values():
        return costs.MISSED_REACH + costs.WIDE_OF_A_ROW * len(rows) / 2
    misses = {tile: min(1.0, _miss(arms[index], places[tile])) for tile, index in movers.items()}
    nearest = (min(misses[tile] for tile in movers if movers[tile] == arm) for arm in set(movers.values()))
    wide = (sum(misses[tile] for tile in row) / len(row) for row in rows)
    return costs.WIDE_OF_ALL * sum(nearest) + costs.WIDE_OF_A_ROW * sum(wide)


def _moves(
    before: Layout, after: Layout, arms: Sequence[Reach], movers: Mapping[int, int], at: float, rules: Rules
) -> Iterator[Move]:
    was, lying, table = by_id(before), by_id(after), before
    if _UNSEEN_ARM in movers.values():  # had it come after the others, the table would have rested between
        began, table = min((arm.began for arm in arms), default=at), after
        yield _move(began, began, None, before, after)
    for index, arm in enumerate(arms):
        earlier = table
        if index in movers.values():
            later = [lying[tile] for tile, mover in movers.items() if mover > index and tile not in was]
            later.sort(key=lambda placed: _miss(arm, placed.place))
            table = after if max(movers.values()) == index else table_between(earlier, after, later, rules)
        hands = [complex(hand.x, hand.y) / hand.width for hand in arm.places]
        yield replace(
            _move(arm.began, arm.ended, bearing_of(arm), earlier, table),
            at_pool=arm.at_pool,
            blur=HAND_ALONE_SPREAD if arm.heading is None else 0.0,
            hand=sum(hands) / len(hands) if hands else None,
        )


def _move(began: float, ended: float, bearing: float | None, before: Layout, after: Layout) -> Move:
    was = by_id(before)
    new = [placed for row in after for placed in row if placed.id not in was]
    more_rows = len(after) - len(before)
    kept = was.keys() <= by_id(after).keys()
    slight = (
        kept
        and more_rows > 0
        and len(new) <= 1
        and all(lies_alone(one, by_id(after).values()) for one in new)
    )
    return Move(began, ended, bearing, after, _touched(before, after), slight)


def _touched(before: Layout, after: Layout) -> frozenset[int]:
    old, new = ({frozenset(placed.id for placed in row) for row in table} for table in (before, after))
    return NO_TILES.union(*(old ^ new))


def _miss(arm: Reach, tile: Place) -> float:
    """By how many of its own widths the hand failed to come over the tile."""
    gaps = (abs(complex(hand.x - tile.x, hand.y - tile.y)) / hand.width - 1 / 2 for hand in arm.places)
    return max(0.0, min(gaps, default=float("inf")))
