"""Cuts what happened between two sights of the table into single moves, each by one arm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from device.referee.following.sides import HAND_ALONE_SPREAD, bearing_of
from scoring import InputError, Rules, best_play, is_meld
from scoring.record.layout import Layout, Place, Placed, by_id, faces, without
from vision.verdict.assessment import Reach

NO_TILES: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Move:
    began: float
    ended: float
    bearing: float | None  # None if no arm was seen
    table: Layout  # as the move left it
    touched: frozenset[int] = NO_TILES  # ids of the tiles in rows that it changed
    slight: bool = False  # an elbow could have done it: one tile parted from its row, or turned face up
    drew: bool = False  # a tile has gone from the pool
    blur: float = 0.0  # by how much more than usual the bearing may be off
    hand: complex | None = None  # where the hand went, in its own widths from the picture's corner


def moves_between(
    before: Layout, after: Layout, reaches: Sequence[Reach], drawn: int, at: float, rules: Rules
) -> list[Move]:
    """In order. Each tile that is new, gone or in another row goes to the arm that came nearest to it."""
    arms = sorted(reaches, key=lambda reach: reach.began)
    was, lying = by_id(before), by_id(after)
    places = {tile: placed.place for tile, placed in (was | lying).items()}
    handled = was.keys() ^ lying.keys() or _touched(before, after)
    movers = {tile: _nearest(arms, places[tile]) for tile in handled}
    moves, table = [], before
    for index, arm in enumerate(arms):
        earlier = table
        if index in movers.values():
            table = without(
                after, [tile for tile, mover in movers.items() if mover > index and tile not in was]
            )
            if any(mover > index for mover in movers.values()):
                passed = [placed for tile, placed in lying.items() if not _miss(arm, placed.place)]
                table = _as_melds(earlier, table, passed, rules)
        move = _move(arm.began, arm.ended, bearing_of(arm), earlier, table)
        hands = [complex(hand.x, hand.y) / hand.width for hand in arm.places]
        blur = HAND_ALONE_SPREAD if arm.heading is None else 0.0
        moves.append(replace(move, blur=blur, hand=sum(hands) / len(hands) if hands else None))
    if handled and not arms:
        moves.append(_move(at, at, None, before, after))
    for index in reversed(range(len(moves))):
        if drawn and not moves[index].touched:
            moves[index], drawn = replace(moves[index], drew=True), drawn - 1
    return [Move(at, at, None, before, drew=True)] * drawn + moves


def _as_melds(before: Layout, table: Layout, passed: Sequence[Placed], rules: Rules) -> Layout:
    """A table that nobody saw, as a later arm has rearranged it since: the most melds that its tiles make.

    If they do not all fit, the tiles that both arms `passed` over may have been laid by this one.
    """
    was, lying = by_id(before), by_id(table)
    locked = rules.locked_jokers and any(placed.tile.is_joker for placed in was.values())
    if locked or not was.keys() <= lying.keys() or all(is_meld(row, rules) for row in faces(table)):
        return table
    own = [placed for tile, placed in lying.items() if tile not in was]
    shared = [placed for placed in passed if placed.id not in lying]
    try:
        play = best_play(faces(before), [placed.tile for placed in own], rules)
        if len(play.tiles) < len(own):
            play = best_play(faces(before), [placed.tile for placed in (*own, *shared)], rules)
    except InputError:  # a misreading has made one copy too many
        return table
    spare = [*(lying[tile] for tile in was), *own, *shared]
    if not play.tiles or Counter(chain(*play.table)) - Counter(placed.tile for placed in spare):
        return table
    return tuple(
        tuple(spare.pop([placed.tile for placed in spare].index(face)) for face in row) for row in play.table
    )


def _move(began: float, ended: float, bearing: float | None, before: Layout, after: Layout) -> Move:
    was = by_id(before)
    new = [row for row in after for placed in row if placed.id not in was]
    more_rows = len(after) - len(before)
    kept = was.keys() <= by_id(after).keys()
    slight = kept and more_rows > 0 and len(new) <= 1 and all(len(row) == 1 for row in new)
    return Move(began, ended, bearing, after, _touched(before, after), slight)


def _touched(before: Layout, after: Layout) -> frozenset[int]:
    old, new = ({frozenset(placed.id for placed in row) for row in table} for table in (before, after))
    return NO_TILES.union(*(old ^ new))


def _nearest(arms: Sequence[Reach], tile: Place) -> int:
    """The last arm whose hand came over the tile or, if none did, the one that came nearest."""
    return min(range(len(arms)), key=lambda index: (_miss(arms[index], tile), -index), default=0)


def _miss(arm: Reach, tile: Place) -> float:
    """By how many pixels the hand failed to come over the tile."""
    gaps = (abs(complex(hand.x - tile.x, hand.y - tile.y)) - hand.width / 2 for hand in arm.places)
    return max(0.0, min(gaps, default=float("inf")))
