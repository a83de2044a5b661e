"""Once a game is over: which of the tiles that have come face up are whose rack, and whether that adds up.

Each seat's count chooses among the ways of `sharing` them out. The counts differ from one history to the
next, so the racks also choose the history: dealt + drawn - laid = shown.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from device.referee.following import costs
from device.referee.following.evidence import Anchor, Pressed
from device.referee.following.habits import cost_of_time, logarithm
from device.referee.following.history import History, cost_of_miscount
from device.referee.following.hypothesis import Ending, Hypothesis, Rack
from device.referee.following.moves import Move, miss
from device.referee.following.piles import is_among, is_known, off_the_piles, pile_under
from device.referee.following.scene import Scene, lies_among
from device.referee.following.sharing import Sharing, sharings
from device.referee.following.sides import bearing_of
from device.referee.following.turns import fits_of
from scoring import Rules, Tile
from scoring.record.layout import Layout, Placed
from scoring.turn.melds import is_legal_row
from vision.verdict.assessment import Reach

CERTAIN = 0.95  # chosen: the chance at which a rack goes on the sheet unasked
MOST_BROUGHT = 600  # tiles by arms; bounds the work
UNSEEN_ARM = 0.15  # assumed: the odds that a tile under one hand came with another, as arms merge

_Way = tuple[float, History, Sharing]  # with its chance


def after_move(anchor: Anchor, one: Hypothesis, move: Move) -> Hypothesis:
    """Anyone may reach now, and several at once. The winner has no tiles to show."""
    assert one.ending is not None
    ending, fits = one.ending, fits_of(anchor, one, move)
    swept, lull = is_swept(ending.table, move.scene), move.began - one.turn.since
    if not (move.touched or move.dropped or swept or lull < 0):
        cost = one.habits.cost_of_fidget(move.at_pool, move.began) - math.log(fmean(fits.values()))
        return one._replace(cost=one.cost + cost, habits=one.habits.with_fidget(move.at_pool))
    likely = max(fit for seat, fit in fits.items() if swept or not (move.added and seat == ending.out))
    cost = min(cost_of_time(one.habits.gaps, lull), costs.SHOWING) + costs.TURN - math.log(likely)
    cost += costs.TRY * bool(move.touched and not (move.added or move.lost or swept))
    cost += costs.TAKES * bool(move.lost & ending.table.tiles.keys() and not swept)
    if (top := move.dropped) and pile_under(one.deal, top) is not None and not is_known(one.deal, top):
        cost += costs.BUILT_ON * (not _is_cleared(one, move.scene))
    ending = ending._replace(presser=None) if move.touched else ending  # the press was for what lay there
    return one._replace(cost=one.cost + cost, turn=one.turn._replace(since=move.ended), ending=ending)


def with_arms(one: Hypothesis, before: Scene, scene: Scene, arms: Sequence[Reach]) -> Hypothesis:
    """Notes which arms may have brought each new tile. They come together, so none is picked yet."""
    if one.ending is None or not arms:
        return one
    earlier = (*before.tiles.values(), *before.lone)
    known, brought = {tile.id for tile in earlier} | one.ending.table.tiles.keys(), list(one.ending.brought)
    new = (
        it for it in (*scene.tiles.values(), *scene.lone) if not (it.id in known or lies_among(it, earlier))
    )
    for tile in sorted(new, key=lambda tile: min((miss(arm, tile.place), arm.began) for arm in arms)[1]):
        near = [math.exp(-costs.WIDE_OF_ALL * min(1.0, miss(arm, tile.place))) for arm in arms]
        ways = [*zip(map(bearing_of, arms), near, strict=True), (None, UNSEEN_ARM)]
        brought += ((tile, bearing, it / (sum(near) + UNSEEN_ARM)) for bearing, it in ways)
    return one._replace(ending=one.ending._replace(brought=tuple(brought[-MOST_BROUGHT:])))


def is_swept(table: Scene, scene: Scene) -> bool:
    """Whether more of the table has gone than a hand can hold."""
    return (table.faces - scene.faces).total() > min(costs.LOOSE_TILES, len(table.tiles) / 2)


def _is_cleared(one: Hypothesis, scene: Scene) -> bool:
    """Melds may only have gone unread, so the tile that was turned up for the deal must have gone too."""
    assert one.ending is not None
    turned = one.deal.turned and one.deal.turned.placed
    return is_swept(one.ending.table, scene) and not (turned and is_among(turned, scene.lone))


def weigh(
    anchor: Anchor, one: Hypothesis, scene: Scene, size: tuple[int, int] | None, at: float
) -> tuple[float, History, Hypothesis]:
    """What the table costs as racks, the history that fits it best, and the hypothesis with those racks."""
    assert one.ending is not None
    ending, swept = one.ending, is_swept(one.ending.table, scene)
    in_view = scene.faces - ending.table.faces + Counter(_faces(scene.lone))
    gone = [
        rack._replace(kept=True)
        for rack in ending.racks
        if rack.kept or swept or Counter(_faces(rack.tiles)) - in_view
    ]
    ignored = [*anchor.ignored, *(tile for rack in gone for tile in rack.tiles)]
    rows = _new_rows(one, scene, ignored, swept, anchor.rules[0])
    if swept and ending.presser is None:  # they may as well be the next game's
        rows = ()
    kept = [rack for rack in gone if rack.whole or (swept and not (rows and rack.seat == ending.presser))]
    typed = dict(anchor.typed)  # their tiles may lie among the others'
    done = {ending.out, *anchor.shown, *(rack.seat for rack in kept)} - typed.keys()
    seats = [seat for seat in anchor.order if seat not in done and (not swept or seat == ending.presser)]
    rows = rows if set(seats) - typed.keys() else ()
    melds = [row for row in rows if is_legal_row(_faces(row), anchor.rules[0])]
    # The longer the table lies still, the less likely it is that more of a rack is on its way.
    more_to_come = math.exp(-costs.PART_SHOWN) * one.habits.gaps.beyond(logarithm(at - one.turn.since))
    in_part = -math.log(more_to_come * (not swept) + math.exp(-costs.PART_UNSEEN))
    sizes_kept = {rack.seat: len(rack.tiles) for rack in kept}
    found = [
        (shared.cost + _cost_of_counts(history, ending, sizes, in_part), history, shared)
        for shared in sharings(anchor, one, rows, seats, size)
        for sizes in [{seat: len(tiles) for seat, tiles in shared.racks.items()} | sizes_kept]
        for history in one.histories
    ]
    least, history, best = min(found, key=lambda way: way[0])
    chances = [(math.exp(least - cost), other, shared) for cost, other, shared in found]
    racks = [
        rack._replace(whole=rack.whole or (rack.own and _is_certain(_fitting(chances, rack), chances)))
        for rack in kept
    ]
    racks += (rack for rack in _racks(best, chances) if rack.seat not in typed)
    arrivals = {tile.id: at for at, (tile, _, _) in enumerate(ending.brought)}
    racks.sort(key=lambda rack: min(arrivals.get(tile.id, 0) for tile in rack.tiles))
    if not swept:  # who holds a meld has mostly laid it, and who builds on the table is playing on
        built = costs.BUILT_ON * _rows_built(ending.table, scene, anchor)
        ending = ending._replace(unlike_an_end=costs.PER_TILE * sum(map(len, melds)) + built)
    least += ending.unlike_an_end
    if ending.out is None and not anchor.over and history.pool:
        least += min(costs.GIVEN_UP, cost_of_miscount(history.pool))
        least += costs.MISCOUNT * (
            history.pool > len(anchor.order)
            and not (_is_cleared(one, scene) or any(it.whole for it in racks))
        )
    elif ending.out is None and not anchor.over and not (rows or swept or anchor.rules[0].discards):
        least += costs.MISCOUNT  # with the pool empty, people go on laying until they show their racks
    return least, history, one._replace(ending=ending._replace(racks=tuple(racks)))


def _racks(best: Sharing, ways: Sequence[_Way]) -> Iterator[Rack]:
    """The surest seat first. Once a rack is taken for whole, its rows are nobody else's."""

    def owning(rack: Rack) -> list[_Way]:
        return [way for way in ways if way[2].racks[rack.seat] == rack.tiles]

    racks = (Rack(seat, tiles) for seat, tiles in best.racks.items() if tiles)
    for rack in sorted(racks, key=lambda rack: -sum(way[0] for way in _fitting(owning(rack), rack))):
        own = owning(rack)
        agreeing = _fitting(own, rack)
        whole = _is_certain(agreeing, ways)
        yield rack._replace(own=_is_certain(own, ways), whole=whole)
        ways = agreeing if whole else ways


def _fitting(ways: Sequence[_Way], rack: Rack) -> list[_Way]:
    return [way for way in ways if way[1].counts[rack.seat] == len(rack.tiles)]


def _is_certain(some: Sequence[_Way], ways: Sequence[_Way]) -> bool:
    return sum(way[0] for way in some) > CERTAIN * sum(way[0] for way in ways)


def _rows_built(table: Scene, scene: Scene, anchor: Anchor) -> int:
    """How many melds have been made with the table's tiles since, which is to play on."""
    was = {frozenset(tile.id for tile in row) for row in table.rows}
    changed = (row for row in scene.rows if not any(ids >= {tile.id for tile in row} for ids in was))
    return sum(
        any(tile.id in table.tiles for tile in row) and is_legal_row(_faces(row), anchor.rules[0])
        for row in changed
    )


def _faces(tiles: Sequence[Placed]) -> list[Tile]:
    return [placed.tile for placed in tiles]


def _new_rows(one: Hypothesis, scene: Scene, ignored: Sequence[Placed], swept: bool, rules: Rules) -> Layout:
    """On a swept table an id proves little, as the camera takes a rack's tile for its twin that has gone."""
    assert one.ending is not None
    table = one.ending.table
    mates = {tile.id: at for at, row in enumerate(table.rows) for tile in row}
    gone = [tile for at, tile in table.tiles.items() if at not in scene.tiles]

    def is_old(tile: Placed, row: Sequence[Placed]) -> bool:
        if tile.id not in mates:
            return lies_among(tile, [*gone, *ignored]) or any(tile.id == other.id for other in ignored)
        together = sum(mates.get(other.id) == mates[tile.id] for other in row) > 1
        return not swept or together or lies_among(tile, [table.tiles[tile.id]])

    # A tile that has been built into one of the table's melds is on nobody's rack.
    aside = (
        row
        for row in scene.rows
        if swept or not (any(tile.id in mates for tile in row) and is_legal_row(_faces(row), rules))
    )
    # After the sweep, lone tiles are the next deal's indicator and discards.
    rows = (*aside, *((tile,) for tile in off_the_piles(one.deal, scene.lone, table.lone) if not swept))
    return tuple(filter(None, (tuple(tile for tile in row if not is_old(tile, row)) for row in rows)))


def _cost_of_counts(history: History, ending: Ending, sizes: Mapping[int, int], in_part: float) -> float:
    """`sizes` are of the racks in view, by seat. `in_part` is the cost of seeing only part of one."""
    cost = history.cost
    for seat, size in sizes.items():
        more = size - history.counts[seat]
        if more > 0:
            cost += cost_of_miscount(more)
        elif more < 0 and size:
            cost += in_part + math.log(history.counts[seat])
        elif more < 0 and seat == ending.presser:
            cost += costs.MISCOUNT
        elif more < 0 and any(sizes.values()):  # others have shown theirs
            cost += costs.PART_SHOWN
    return cost


def after_press(one: Hypothesis, press: Pressed, scene: Scene) -> Hypothesis:
    """It is for a rack, or it is the winner's, who had not pressed for the last turn yet."""
    assert one.ending is not None
    last = one.histories[0].turn
    if press.by_clock:  # a table that lies still for so long is no likelier after an end than before it
        return one.paying(costs.STUCK * (not one.ending.racks))
    if last and press.seat in (None, last.seat) and last.seat == one.ending.out and not last.pressed:
        histories = (
            past._replace(turn=past.turn and past.turn._replace(pressed=True, at=press.at))
            for past in one.histories
        )
        forgets = one.habits.forgets[True]
        cost = costs.SHOWING + forgets.cost(False) - min(forgets.cost(True), costs.LATE)
        return one._replace(cost=one.cost + cost, histories=tuple(histories))
    presser = one.ending.presser if press.seat == one.ending.out else press.seat
    cost = costs.WRONG_BUTTON if scene.key == one.ending.table.key else costs.SHOWING
    return one._replace(cost=one.cost + cost, ending=one.ending._replace(presser=presser))
