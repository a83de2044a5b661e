"""The verdict on a hypothesis's open turn, and what it costs to take that turn for over."""

from collections.abc import Iterator

from device.referee.following import costs
from device.referee.following.evidence import Anchor
from device.referee.following.history import Turn
from device.referee.following.hypothesis import Ending, Hypothesis, OpenTurn
from device.referee.following.piles import is_among, off_the_piles, what_was_taken
from device.referee.following.scene import Scene
from scoring import FoulKind, Move, Rules, Verdict
from scoring.record.facts import Discarding, TurnOutcome
from scoring.record.judging import NO_MOVE
from scoring.record.layout import Placed, without

MOST_UNSEEN_ROUNDS = 3  # between two signs of life; bounds the work
QUICKEST_TURN = 2.0  # assumed: seconds, of a turn with no sign


def rules_of(anchor: Anchor, seat: int) -> Rules:
    return anchor.rules[anchor.order.index(seat)]


def seat_after(anchor: Anchor, seat: int) -> int:
    return anchor.order[(anchor.order.index(seat) + 1) % len(anchor.order)]


def table_of(anchor: Anchor, one: Hypothesis) -> Scene:
    """What the open turn is judged by. A hand that is shown may have tiles lying apart."""
    table = one.turn.table
    if not (anchor.rules[0].shows_hand and table.rows):
        return table
    return Scene((*table.rows, *((tile,) for tile in loose_tiles(one))), table.lone, table.sure, table.mends)


def loose_tiles(one: Hypothesis) -> list[Placed]:
    """Those that this turn has laid alone, on no pile."""
    turn = one.turn
    return off_the_piles(one.deal, turn.table.lone, (*turn.start.lone, *filter(None, [turn.discard])))


def verdict_of(anchor: Anchor, one: Hypothesis) -> Verdict:
    turn, table = one.turn, table_of(anchor, one)
    rules, move = rules_of(anchor, turn.seat), NO_MOVE
    if rules.discards:
        took, laid = what_was_taken(one.deal, table.lone, rules), len(table.tiles) - len(turn.start.tiles)
        move = Move(
            discard=turn.discard.tile if turn.discard else None,
            taken=one.deal.offered.tile if one.deal.offered and took == "discard" and turn.ended else None,
            took_trump=took == "trump" and turn.ended,
            pairs=turn.seat in one.deal.pairs,
            last=laid >= one.histories[0].counts[turn.seat],
        )
    # Putting back is no opening, and after turns that nobody saw the new tiles may be anyone's.
    put_back = (turn.called or turn.pressed is None) and len(table.tiles) == len(turn.start.tiles)
    return table.verdict(turn.start, rules, turn.seat in one.opened or turn.caught_up or put_back, move)


def is_excused(one: Hypothesis, verdict: Verdict) -> bool:
    """Whether a neighbour's arm may have caused the fouls. A row built on a lone tile is one's own."""
    rows = {foul.row for foul in verdict.fouls}
    return any(
        any(tile.id in one.strays for tile in row) or (len(row) == 1 and row[0].id in one.knocked)
        for at, row in enumerate(one.turn.table.rows)
        if at in rows or None in rows
    )


def cost_of_disorder(one: Hypothesis, verdict: Verdict) -> float:
    """A turn in progress leaves few tiles loose or off the table. Racks and a sweep leave many."""
    start, gone, loose = one.turn.start.tiles, 0, 0
    for foul in verdict.fouls:
        if foul.kind is FoulKind.TILE_REMOVED:
            gone += len(foul.tiles)
        elif foul.kind is FoulKind.INVALID_MELD and foul.row is not None:
            loose += sum(tile.id not in start for tile in one.turn.table.rows[foul.row])
    return costs.PER_TILE * max(0, gone - costs.LOOSE_TILES) + costs.JUMBLED * max(
        0, loose - costs.LOOSE_TILES
    )


def as_ended(anchor: Anchor, one: Hypothesis) -> Turn:
    """The open turn as it would go into the record."""
    if one.turn.waits and not (anchor.rules[0].discards or one.turn.missed):
        return Turn(one.turn.seat, one.turn.start.rows, one.turn.since, 0, anchor.rules[0].draw_after_no_play)
    if not one.turn.ended and not one.turn.handled:  # whatever has changed, it was not this player's doing
        one = one._replace(turn=one.turn._replace(table=one.turn.start))
    elif strays := [row[0].id for row in one.turn.table.rows if len(row) == 1 and row[0].id in one.knocked]:
        table = one.turn.table
        one = one._replace(
            turn=one.turn._replace(
                table=Scene(without(table.rows, strays), table.lone, table.sure, table.mends)
            )
        )
    turn, rules, verdict = one.turn, rules_of(anchor, one.turn.seat), verdict_of(anchor, one)
    table, discarding = table_of(anchor, one), None
    if rules.shows_hand and verdict.fouls:  # a hand that does not win goes back on its rack
        table = turn.start
    if rules.discards and not turn.missed:
        plain = table.sure and not turn.changed_discard
        took = what_was_taken(one.deal, table.lone, rules)
        # A pile that looks as it did, after a press, has had its top tile's twin laid on it.
        top = one.deal.piles.get(turn.seat, ())[-1:]
        twin = top[0] if top and turn.pressed is not None and is_among(top[0], table.lone) else None
        discarding = Discarding(
            turn.discard or twin, took, verdict.opening, verdict.added, plain and verdict.penalty > 0
        )
    owed = rules.draw_after_no_play if turn.owed is None else turn.owed
    missed = TurnOutcome.CAUGHT_UP if turn.caught_up else TurnOutcome.UNSEEN if turn.missed else None
    return Turn(
        turn.seat,
        table.rows,
        turn.since if turn.pressed is None else turn.pressed,
        0 if missed else len(table.tiles) - _real(turn.start, table) + is_first_of_starter(anchor, one),
        owed if anchor.has_camera and not rules.discards else 0,
        turn.pressed is not None and not turn.by_clock,
        turn.drew,
        not turn.waits,
        missed,
        () if missed or is_excused(one, verdict) else verdict.fouls,
        discarding,
    )


def is_first_of_starter(anchor: Anchor, one: Hypothesis) -> bool:
    """Whether the open turn only discards, as its player was dealt a tile more."""
    return anchor.rules[0].starter_extra_tile and not (anchor.turns or one.closed or one.histories[0].turn)


def _real(start: Scene, table: Scene) -> int:
    """How many tiles the turn found, without any that have since turned out to be none."""
    return sum(table.mends.get(at, True) is not None for at in start.tiles)


def closed(anchor: Anchor, one: Hypothesis) -> Hypothesis:
    """With the open turn over, and the next one open."""
    turn, ended, habits, rules = one.turn, as_ended(anchor, one), one.habits, anchor.rules[0]
    played, cost = ended.laid > 0, costs.TURN * (turn.waits > 0)
    if anchor.seat is None and not (table_of(anchor, one).rows or turn.pressed):
        cost += costs.TURN  # before the referee has begun the game, even those who always press may not
    elif not (turn.by_clock or (turn.accepted and turn.pressed is None and not rules.discards)):
        cost += habits.forgets[played].cost(turn.pressed is None)
        habits = habits.with_turn(played, turn.pressed is None)
    if turn.pressed is not None and not (turn.called or turn.by_clock):
        habits = habits._replace(goes_on=habits.goes_on.with_one(turn.went_on))
        if played and turn.moved is not None:
            habits = habits._replace(
                press_delay=habits.press_delay.with_value(one.seconds(turn.moved, turn.pressed))
            )
    if (rules.discards or not played) and one.histories[0].pool and not (turn.missed or turn.by_clock):
        cost += 0 if turn.drew else habits.draws_unseen[turn.seat].cost(True)
        habits = habits.with_drawing_turn(turn.seat, not turn.drew)
    cost += costs.TRY * (turn.handled and not (played or turn.called or turn.settled or ended.missed))
    cost += costs.UNSEEN_DISCARD * bool(ended.discarding and not turn.discard)
    fouled = one.fouled if one.fouled and one.fouled[0] != turn.seat else None
    table = turn.table if ended.table is turn.table.rows else Scene(ended.table, turn.table.lone)
    if ended.fouls:
        cost += costs.UNNOTICED_FOUL * (1 + bool(fouled) + turn.accepted)
        cost += cost_of_disorder(one, verdict_of(anchor, one))
        fouled = turn.seat, frozenset(table.tiles.keys() - turn.start.tiles.keys())
        ended = ended if turn.table.sure else ended._replace(fouls=())  # nobody is accused on a doubt
    if turn.tidied and turn.tidied.faces == table.faces:
        table = turn.tidied
    opened = one.opened | {turn.seat} if table.faces - turn.start.faces else one.opened
    if turn.caught_up:  # anyone may have, and must not be called for it later
        opened = frozenset(anchor.order)
    deal = one.deal
    if rules.discards:
        deal = deal.after(turn.seat, ended.discarding or Discarding(), rules)
    seat = seat_after(anchor, turn.seat)
    return one._replace(
        cost=one.cost + cost,
        habits=habits,
        turn=OpenTurn(seat, table, table, turn.since, turn.waits + 1, blind=turn.blind, missed=turn.blind),
        opened=opened,
        deal=deal,
        closed=(*one.closed, ended),
        fouled=fouled,
    )


def later_turns(anchor: Anchor, one: Hypothesis, at: float, limit: float) -> Iterator[Hypothesis]:
    """The hypothesis as it is, and with one turn after another ended, all but the first with no sign.

    None is given that has no time for its turns by `at`, or costs more than the `limit`.
    """
    if one.stage == "dealing":
        for seat in anchor.order:
            extra = anchor.rules[0].starter_extra_tile
            counts = tuple(count + extra * (at == seat) for at, count in enumerate(anchor.counts))
            histories = (one.histories[0]._replace(counts=counts),)
            turn = one.turn._replace(seat=seat)
            yield from later_turns(
                anchor, one._replace(stage="playing", turn=turn, histories=histories), at, limit
            )
        return
    yield one
    unseen = int((at - one.turn.since) / QUICKEST_TURN + 0.01)
    for _ in range(min(max(1, unseen + 1), MOST_UNSEEN_ROUNDS * len(anchor.order))):
        if anchor.rules[0].strict_presses and not one.turn.accepted:
            return
        one = closed(anchor, one)
        if one.cost > limit:
            return
        yield one


def game_over(anchor: Anchor, one: Hypothesis, least: float) -> Iterator[Hypothesis]:
    """The hypothesis with its open turn as the game's last. `least` is the likeliest one's cost."""
    turn, rules = one.turn, anchor.rules[0]
    if one.stage != "playing" or turn.blind or (rules.strict_presses and not turn.accepted):
        return
    # With more left than this, an ending would cost more than is ever kept.
    laid, history = len(turn.table.tiles) - len(turn.start.tiles), one.histories[0]
    few_left = min(past.counts[turn.seat] for past in one.histories) - laid <= costs.LOOSE_TILES + 1
    if not (few_left or history.pool <= len(anchor.order) * MOST_UNSEEN_ROUNDS or one.cost <= least):
        return
    last = one if turn.waits else closed(anchor, one)
    if last.closed and last.fouled and (rules.shows_hand or laid != history.counts[turn.seat]):
        return  # only a last tile laid speaks for an ending on a table that seems illegal
    watched = bool(last.closed and last.closed[-1].fouls)  # everybody looks at a last turn
    over = last._replace(stage="over", cost=last.cost + costs.UNNOTICED_FOUL * watched)
    if last.closed and last.closed[-1].laid > 0 and turn.handled and few_left:
        # Even where everyone presses, the winner may only call out.
        refund = 0 if turn.ended else max(0, one.habits.forgets[True].cost(True) - costs.LATE)
        yield over._replace(cost=over.cost - refund, ending=Ending(turn.seat, last.turn.start))
    if last.closed or one.histories[0].turn or anchor.turns:
        yield over._replace(ending=Ending(None, last.turn.start))
