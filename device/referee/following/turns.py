"""Each way in which a move or a press can be explained in play, as the hypothesis that would follow.

A turn is *lay or draw*, or with `rules.discards` it is *take, lay, discard*. Nothing else differs by game.
"""

import math
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from device.referee.following import costs
from device.referee.following.closing import QUICKEST_TURN, is_excused, later_turns, seat_after, verdict_of
from device.referee.following.evidence import Anchor, Pressed
from device.referee.following.habits import Normal, cost_of_time, logarithm
from device.referee.following.history import Turn
from device.referee.following.hypothesis import Hypothesis
from device.referee.following.moves import GLIMPSE, NO_TILES, Move
from device.referee.following.piles import is_known, off_the_piles, pile_under
from device.referee.following.scene import Scene, lies_among
from device.referee.following.sides import ODD_REACHES
from scoring.record.judging import NO_MOVE
from scoring.record.layout import without

BUSTLE = 1.2  # assumed: the most seconds between two reaches of a deal that is under way
SORTING = Normal(math.log(20), 1.0, 0)  # assumed: log seconds from the deal to the first move


def fits_of(anchor: Anchor, one: Hypothesis, move: Move) -> dict[int, float]:
    return {seat: _fit(anchor, one, seat, move) for seat in anchor.order}


def _fit(anchor: Anchor, one: Hypothesis, seat: int, move: Move) -> float:
    """How many times likelier the move's bearing is from this seat than from anywhere."""
    if move.bearing is None:
        return 1.0
    side = one.habits.side(seat, sorted(anchor.order))
    return 1.0 if side is None else side.fit(move.bearing, move.trust)


def after_move(anchor: Anchor, one: Hypothesis, move: Move, limit: float) -> Iterator[Hypothesis]:
    if move.goes_on and move.touched and one.stage == "playing" and not one.turn.waits:
        turn = one.turn._replace(drew=False, went_on=one.turn.ended)  # what looked like a draw was a play
        yield from _by_the_player(anchor, one._replace(turn=turn), move)
        one = one.paying(costs.MISSED_REACH)
    for later in later_turns(anchor, one, move.began, limit):
        yield from _by_the_player(anchor, later, move)
    if one.stage == "dealing":
        yield _dealing(anchor, one, move)
    else:
        yield from _by_another(anchor, one, move)


def _dealing(anchor: Anchor, one: Hypothesis, move: Move) -> Hypothesis:
    """Anyone may reach, and several at once. Few tiles come face up."""
    cost = costs.LULL if move.began > one.turn.since + BUSTLE else costs.TURN
    cost += costs.LOOSE_TILE * len(move.added)
    cost -= math.log(fmean(fits_of(anchor, one, move).values()))
    cost += costs.LOOSE_TILE * bool(move.dropped and not is_known(one.deal, move.dropped))
    return one._replace(cost=one.cost + cost, turn=one.turn._replace(since=max(move.ended, one.turn.since)))


def _stirred(anchor: Anchor, one: Hypothesis, began: float, ended: float, *, laying: bool) -> Hypothesis:
    """With the cost of the player's moving just then."""
    turn, habits, seconds = one.turn, one.habits, began - one.turn.since
    if turn.waits:
        # The first turn of all begins whenever the racks are sorted.
        first = not (anchor.turns or one.histories[0].turn or any(past.noticed for past in one.closed))
        if first:
            cost = costs.TURN + cost_of_time(
                SORTING, seconds - (turn.waits - 1) * math.exp(habits.waits.mean)
            )
        else:
            cost = costs.TURN + cost_of_time(habits.waits, seconds, turn.waits)
        if turn.waits == 1 and not first:
            habits = habits._replace(waits=habits.waits.with_value(logarithm(seconds)))
    elif turn.called or turn.by_clock:
        cost = cost_of_time(habits.waits, seconds) + habits.goes_on.cost(True) * (turn.accepted and laying)
    elif turn.ended and not turn.went_on:
        cost = cost_of_time(habits.gaps, seconds) + (habits.goes_on.cost(True) if laying else costs.LATE_DRAW)
        due = anchor.rules[0].discards and turn.discard is None
        if laying and turn.pressed is not None and not due:  # a hand that lays after a press was on its way
            cost += 2 * min(
                max(0.0, one.seconds(turn.pressed, began) - max(GLIMPSE, habits.longest_lag - 1)),
                costs.AFTERTHOUGHT,
            )
        turn = turn._replace(went_on=laying)
    else:
        cost = cost_of_time(habits.gaps, seconds)
        cost += costs.GOES_BACK * (turn.handled and not verdict_of(anchor, one).fouls)
        habits = habits._replace(gaps=habits.gaps.with_value(logarithm(seconds)))
    turn = turn._replace(since=max(ended, turn.since), waits=0)
    return one._replace(cost=one.cost + cost, habits=habits, turn=turn)


def _by_the_player(anchor: Anchor, one: Hypothesis, move: Move) -> Iterator[Hypothesis]:
    seat, discards = one.turn.seat, anchor.rules[0].discards
    dropped = None if move.dropped is None or is_known(one.deal, move.dropped) else move.dropped
    laying = bool(move.touched or dropped)
    if move.bearing is None and not laying:
        return
    was, one = one.turn, _stirred(anchor, one, move.began, move.ended, laying=laying)
    one = one.paying(-math.log(_fit(anchor, one, seat, move)))
    turn, habits = one.turn, one.habits.with_reach(seat, move.bearing, move.trust, laying=laying)
    if not laying:
        if was.handled or was.drew:
            yield one.paying(costs.HOVER + costs.DRAWS_AGAIN * was.drew)
        if one.histories[0].pool:
            cost = habits.cost_of_draw(seat, move.at_pool, move.hand)
            cost += costs.DRAWS_AGAIN * (was.drew and (was.owed or 1) == 1 and not was.called)
            cost += costs.LAYS_AND_DRAWS * (len(was.table.tiles) > len(was.start.tiles))
            habits = habits.with_draw(move.at_pool, move.hand)
            yield one._replace(cost=one.cost + cost, habits=habits, turn=turn._replace(drew=True))
        return
    cost = costs.LAYS_AND_DRAWS * (was.drew and bool(move.added) and not discards)
    cost += costs.TAKES * bool(move.lost & was.start.tiles.keys())
    if was.ended and not (was.called or was.went_on):
        unseen = move.bearing is None and bool(move.touched or was.discard)
        cost += costs.AFTERTHOUGHT * (unseen + was.settled + bool(was.discard and move.added))
    if _is_helped_with(anchor, one, move):
        cost, habits = cost + habits.helps.cost(False), habits._replace(helps=habits.helps.with_one(False))
    moved = turn.moved if move.bearing is None else move.ended
    turn = turn._replace(
        table=move.scene, handled=was.handled or bool(move.touched), moved=moved, tidied=None
    )
    strays = NO_TILES if one.strays and move.scene.all_melds(anchor.rules[0]) else one.strays
    one = one._replace(cost=one.cost + cost, habits=habits, turn=turn, strays=strays)
    if dropped is None:
        if was.discard and was.discard.id in move.scene.tiles:  # it was the first tile of a meld
            one = one._replace(cost=one.cost + costs.CHANGED_DISCARD, turn=turn._replace(discard=None))
        yield one
        return
    pile = pile_under(one.deal, dropped)
    cost = costs.WRONG_PILE * (pile != seat and (pile is not None or seat in one.deal.spots))
    if was.discard:  # it has been taken back, or covered
        cost += costs.WRONG_PILE if lies_among(was.discard, move.scene.lone) else costs.CHANGED_DISCARD
    if not (anchor.rules[0].shows_hand and move.scene.rows):  # by now they should have joined a meld
        cost += costs.LOOSE_TILE * len(off_the_piles(one.deal, move.scene.lone, (*was.start.lone, dropped)))
    yield one._replace(
        cost=one.cost + cost, turn=turn._replace(discard=dropped, changed_discard=was.discard is not None)
    )
    if pile is None:
        yield one._replace(cost=one.cost + costs.LOOSE_TILE, turn=turn._replace(handled=True))


def _is_helped_with(anchor: Anchor, one: Hypothesis, move: Move) -> bool:
    """Whether a neighbour might make this move for the player: it rearranges a table that is half done."""
    turn = one.turn
    rearranges = bool(move.touched) and not (move.added or move.lost) and turn.handled and not turn.accepted
    return rearranges and bool(verdict_of(anchor, one).fouls)


def _by_another(anchor: Anchor, one: Hypothesis, move: Move) -> Iterator[Hypothesis]:
    turn, habits = one.turn, one.habits
    dropped = None if move.dropped is None or is_known(one.deal, move.dropped) else move.dropped
    fits = fits_of(anchor, one, move)
    if not (move.touched or dropped):
        if move.bearing is None:
            yield one
            return
        cost = habits.cost_of_fidget(move.at_pool, move.began) - math.log(fmean(fits.values()))
        yield one._replace(cost=one.cost + cost, habits=habits.with_fidget(move.at_pool))
        yield from _drawing_late(anchor, one, move, fits)
        return
    if dropped and (pile := pile_under(one.deal, dropped)) is not None:
        one = one._replace(deal=one.deal.with_top(pile, dropped))
    if not dropped:
        yield from _going_back(anchor, one, move, fits)
    if move.bearing is None or not move.touched:  # the next to move or press answers for the table
        idle = 0 if move.bearing is None else habits.cost_of_fidget(move.at_pool, move.began)
        phantom = dropped is not None and pile_under(one.deal, dropped) is None
        more = costs.PER_TILE * max(0, len(move.added) - 1) + costs.LOOSE_TILE * phantom
        more += math.log(len(anchor.order)) * bool(dropped and not phantom)  # it is one pile of several
        yield one.paying(costs.MISREADING + idle + more)
        return
    fouls = turn.handled and verdict_of(anchor, one).fouls
    # Once a turn looks done, what the next player does to the table is that player's own turn.
    done = turn.ended or turn.drew or (turn.handled and not fouls)
    in_order = move.scene.all_melds(anchor.rules[0]) and move.scene.faces == turn.table.faces
    in_order = in_order and not move.scene.verdict(turn.table, anchor.rules[0], True, NO_MOVE).fouls
    players = {turn.seat} if not turn.accepted else set()
    if (turn.ended and not in_order) or (done and not (in_order or move.knock)):
        players.add(seat_after(anchor, turn.seat))
    others = [likely for seat, likely in fits.items() if seat not in players] or [ODD_REACHES]
    likely = max(fmean(others), max(fits.values()) * (move.knock and move.at_pool))
    cost = costs.MEDDLING if move.added and not move.knock else costs.HELP if in_order else costs.KNOCK
    cost += costs.TAKES * bool(move.lost) + costs.PER_TILE * len(move.added[1:])
    if _is_helped_with(anchor, one, move):
        cost = min(cost, cost_of_time(habits.gaps, move.began - turn.since) + habits.helps.cost(True))
        one = one._replace(habits=habits._replace(helps=habits.helps.with_one(True)))
        turn = turn._replace(since=max(move.ended, turn.since))
    strays, knocked = one.strays, one.knocked
    if move.knock:
        knocked |= {move.added[0].id}
    elif not in_order:
        strays |= move.touched
    elif turn.handled:
        strays, turn = NO_TILES, turn._replace(tidied=move.scene)
    else:
        strays, turn = NO_TILES, turn._replace(start=move.scene, table=move.scene)
    if fouls and not turn.accepted:  # a helping hand
        turn = turn._replace(table=move.scene)
    yield one._replace(cost=one.cost + cost - math.log(likely), turn=turn, strays=strays, knocked=knocked)


def _drawing_late(
    anchor: Anchor, one: Hypothesis, move: Move, fits: dict[int, float]
) -> Iterator[Hypothesis]:
    """By a player who has taken a foul back after the next one had begun."""
    for past in one.histories[0].turns(len(anchor.order)):
        if past.fouls and past.laid <= 0 and not (past.drew or past.discarding):
            cost = one.habits.cost_of_draw(past.seat, move.at_pool, move.hand) + costs.LATE + costs.MENDING
            histories = (it.revised(past.seat, partial(Turn._replace, drew=True)) for it in one.histories)
            yield one._replace(cost=one.cost + cost - math.log(fits[past.seat]), histories=tuple(histories))


def _going_back(anchor: Anchor, one: Hypothesis, move: Move, fits: dict[int, float]) -> Iterator[Hypothesis]:
    """The move belongs to a turn that is over: it mends a foul, or it came late."""
    turn, scene, node = one.turn, move.scene, one.histories[0]
    if one.fouled and move.lost and move.lost <= one.fouled[1] and turn.handled:
        start = Scene(without(turn.start.rows, move.lost), turn.start.lone)

        def taken_back(past: Turn, tiles: int = 0) -> Turn:
            return past._replace(table=without(past.table, move.lost), laid=past.laid - tiles)

        seat = one.fouled[0]
        yield one._replace(
            cost=one.cost + costs.MENDING - math.log(max(fits[seat], 1)),
            histories=tuple(
                history.revised(seat, lambda past: taken_back(past, len(move.lost)), taken_back)
                for history in one.histories
            ),
            turn=turn._replace(start=start, table=scene),
        )
    while not turn.handled and node.turn and node.earlier and node.turn.seat != turn.seat:
        past, more = node.turn, len(scene.tiles) - len(turn.start.tiles)
        if one.fouled and one.fouled[0] == past.seat and not (more > 0 and turn.ended):
            cost = costs.MENDING
        elif more > 0 and not scene.verdict(turn.start, anchor.rules[0], True, NO_MOVE).fouls:
            cost = costs.AFTERTHOUGHT + cost_of_time(one.habits.gaps, one.seconds(past.at, move.began))
            cost += costs.AFTERTHOUGHT * (move.bearing is None) + costs.LAYS_AND_DRAWS * (not past.laid)
        else:
            cost = math.inf
        if cost < math.inf:
            yield one._replace(
                cost=one.cost + cost - math.log(fits.get(past.seat, 1)),
                histories=tuple(
                    history.revised(past.seat, partial(_left, scene, more), partial(_left, scene, 0))
                    for history in one.histories
                ),
                turn=turn._replace(start=scene, table=scene),
                opened=one.opened | {past.seat} if more > 0 else one.opened,
            )
        if past.laid:
            return
        node = node.earlier


def _left(scene: Scene, more: int, turn: Turn) -> Turn:
    """The turn as if it had left this table, with so many more tiles laid."""
    return turn._replace(table=scene.rows, laid=turn.laid + more)


def after_press(
    anchor: Anchor, one: Hypothesis, press: Pressed, scene: Scene, limit: float
) -> Iterator[Hypothesis]:
    """The press ends a turn, or comes late for the last one, or is a slip. `scene` is the table by then."""
    habits, at = one.habits, press.at + one.habits.lag
    order, seat = anchor.order, one.turn.seat
    between = (order.index(press.seat) - order.index(seat) - 1) % len(order) if press.seat in order else 0
    until = max(at, one.turn.since + QUICKEST_TURN * between * press.firm)  # nobody is refused for haste
    for later in later_turns(anchor, one, until, limit + costs.WRONG_BUTTON * 2 * press.firm):
        turn = later.turn
        late = turn.pressed is None or turn.by_clock  # its discard, or the clock, had ended the turn
        if press.seat not in (None, turn.seat) or (turn.accepted and (press.firm or not late)):
            continue
        if press.by_clock:
            later = later.paying(
                -math.log(habits.waits.beyond(logarithm(at - turn.since))) + costs.TURN * turn.waits
            )
        elif turn.waits:  # few press while the last player's hand is still at work
            overlap = min(2 * max(0.0, turn.since - at), costs.AFTERTHOUGHT)
            later = _stirred(anchor, later, at, at, laying=False).paying(overlap)
        elif turn.pressed is None and not turn.called:
            later = later.paying(habits.cost_of_delay(press.at - turn.since))
        elif turn.pressed is not None and not press.firm:
            continue
        if turn.accepted and turn.discard and turn.pressed is None:  # it will be priced as forgotten
            later = later.paying(-habits.forgets[turn.handled].odds_against)
        elif not turn.accepted:
            turn = later.turn._replace(pressed=press.at, by_clock=press.by_clock, table=scene)
            later = later._replace(turn=turn._replace(since=max(at, turn.since), waits=0))
            verdict = verdict_of(anchor, later)
            again = turn.called and one.turn.table.key == scene.key  # it has been paid for
            if verdict.fouls and not (again or is_excused(later, verdict)):
                later = later.paying(costs.FOUL + costs.TRY * (scene.faces == turn.start.faces))
        yield later
        if press.by_clock:  # it is no sign of anything
            return
    last = one.histories[0].turn
    if last and last.seat == press.seat and not last.pressed and not press.by_clock:
        cost = costs.LATE_PRESS - habits.forgets[last.laid > 0].odds_against
        cost += costs.LATE * (not last.noticed)
        yield one._replace(
            cost=one.cost + cost + habits.cost_of_delay(one.seconds(last.at, press.at)),
            histories=tuple(
                history.revised(last.seat, lambda own: own._replace(pressed=True, at=press.at))
                for history in one.histories
            ),
        )
    if not press.firm:
        again = one.turn.seat == press.seat and one.turn.pressed is not None
        repeat = costs.REPEATED_PRESS + cost_of_time(habits.gaps, at - one.turn.since) if again else math.inf
        yield one.paying(min(costs.WRONG_BUTTON, repeat))
