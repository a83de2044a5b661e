"""Shares out the rows that have come face up after a game's end: the likeliest ways to give each an owner.

The arm that brought a row and the nearest shoulder say whose it is, and so do the rows that lie beside it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

from device.referee.following import costs
from device.referee.following.evidence import Anchor
from device.referee.following.history import cost_of_miscount
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.scene import apart, lies_among
from device.referee.following.sides import ASPECT
from scoring.record.layout import Layout, Placed
from scoring.tiles import FACES, Tile

MOST_SHARINGS = 64  # bounds the work
HEAP = 3.0  # assumed: tile widths between the centres of two tiles of a rack that was tipped out
NEAR_OWNER = 7.0  # the cost of a picture's height between a rack and a shoulder; fitted on 40 filmed racks


class Sharing(NamedTuple):
    cost: float
    racks: dict[int, tuple[Placed, ...]]  # by seat, which may have none


def sharings(
    anchor: Anchor, one: Hypothesis, rows: Layout, seats: Sequence[int], size: tuple[int, int] | None
) -> list[Sharing]:
    """Among these `seats`. A rack that was typed may lie there too. `size` is the picture's."""
    typed = {seat: Counter(tiles) for seat, tiles in anchor.typed if tiles}
    most = {seat: max(history.counts[seat] for history in one.histories) for seat in seats}

    def likeliest(ways: Sequence[Sharing]) -> list[Sharing]:
        """One that overfills a rack must not crowd out those that the counts will bear out."""
        ranked = sorted(
            ways,
            key=lambda way: (
                way.cost + sum(cost_of_miscount(max(0, len(way.racks[seat]) - most[seat])) for seat in seats)
            ),
        )
        return ranked[:MOST_SHARINGS]

    def given(ways: Sequence[Sharing], tiles: tuple[Placed, ...], beside: Sequence[Placed]) -> list[Sharing]:
        fits = {seat: _fit(one, tiles, seat, anchor.order, size) for seat in seats}
        total, found = sum(fits.values()), []
        for (cost, racks), seat in product(ways, seats):
            rack = (*racks[seat], *tiles)
            if seat in typed:
                cost += _cost_of_faces(rack, typed[seat]) - _cost_of_faces(racks[seat], typed[seat])
            cost += costs.SHARED_HEAP * (bool(beside) and not any(it in beside for it in racks[seat][-1:]))
            found.append(Sharing(cost - math.log(fits[seat] / total), {**racks, seat: rack}))
        return likeliest(found)

    ways = [Sharing(0.0, dict.fromkeys(seats, ()))]
    for heap in _heaps(rows):
        # The rows of one heap are mostly one rack, and then one arm's word counts once for them all.
        whole = given(ways, tuple(chain(*heap)), ()) if len(heap) > 1 else []
        for at, row in enumerate(heap):
            ways = given(ways, row, tuple(chain(*heap[:at])))
        dearest_first = sorted([*whole, *ways], key=lambda way: -way.cost)
        ways = likeliest(list({tuple(way.racks.values()): way for way in dearest_first}.values()))
    return ways


def _cost_of_faces(rack: Sequence[Placed], typed: Counter[Tile]) -> float:
    """That these are the tiles that were typed. Another rack's would match only by chance."""
    matching = (Counter(placed.tile for placed in rack) & typed).total()
    return matching * math.log(len(typed) / len(FACES)) + (len(rack) - matching) * costs.MISTYPED


def _heaps(rows: Layout) -> list[Layout]:
    """Those that lie together."""
    heaps: list[Layout] = []
    for row in rows:
        near = [heap for heap in heaps if any(apart(a, b) < HEAP for a in chain(*heap) for b in row)]
        heaps = [*(heap for heap in heaps if heap not in near), (*chain(*near), row)]
    return heaps


def _fit(
    one: Hypothesis, tiles: Sequence[Placed], seat: int, order: Sequence[int], size: tuple[int, int] | None
) -> float:
    assert one.ending is not None
    brought, side = one.ending.brought, one.habits.side(seat, sorted(order))
    ids = {tile.id for tile in tiles}
    arms = [(bearing, share) for old, bearing, share in brought if old.id in ids or lies_among(old, tiles)]
    likely = math.exp(costs.PART_SHOWN * (seat == one.ending.presser))
    if side and arms:
        fits = (share * (1 if bearing is None else side.fit(bearing)) for bearing, share in arms)
        likely *= sum(fits) / sum(share for _, share in arms)
    if side and size:
        places = [complex(tile.place.x * ASPECT / size[0], tile.place.y / size[1]) for tile in tiles]
        middle = sum(places) / len(places) - complex(ASPECT, 1) / 2
        likely *= math.exp(-NEAR_OWNER * abs(middle - side.shoulder))
    return likely
