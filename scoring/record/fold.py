"""From facts to the game: what is undone goes, corrections reach back, and the rest is counted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from scoring.record.counting import count_fact
from scoring.record.facts import (
    Ended,
    Ending,
    Fact,
    Fouled,
    LeftOver,
    PileSeen,
    RackShown,
    Started,
    TileCorrected,
    Turned,
    TurnEnded,
    Undone,
)
from scoring.record.game import Game
from scoring.record.mends import gather, reaches_back
from scoring.record.sheet import scored
from scoring.record.tally import Tally


def fold(facts: Sequence[Fact]) -> Game:
    if not facts or not isinstance(started := facts[0], Started):
        raise ValueError("a game's first fact is its start")
    kept = standing(facts)
    tally = Tally(started, gather(kept.values(), (fact for at, fact in enumerate(facts) if at not in kept)))
    for number, fact in kept.items():
        count_fact(tally, number, fact)
    return _game(tuple(facts), tally, _next_id(facts, 1))


def extend(game: Game, *facts: Fact) -> Game:
    """The game with more facts. Unless one reaches back, it takes no longer late in a game than early."""
    if any(map(reaches_back, facts)):
        return fold((*game.facts, *facts))
    tally = game.tally.copy()
    for number, fact in enumerate(facts, len(game.facts)):
        count_fact(tally, number, fact)
    return _game(game.facts + facts, tally, _next_id(facts, game.next_id))


def standing(facts: Sequence[Fact]) -> dict[int, Fact]:
    """Those that have not been undone, by their places in the record."""
    undone = {number for fact in facts if isinstance(fact, Undone) for number in fact.numbers}
    return {at: fact for at, fact in enumerate(facts) if at not in undone and not isinstance(fact, Undone)}


def _next_id(facts: Iterable[Fact], least: int) -> int:
    """Undone turns count too: a correction that names one of their tiles must not catch a later tile."""
    for fact in facts:
        match fact:
            case TurnEnded() | Fouled():
                ids = [placed.id for placed in chain.from_iterable(fact.table)]
                if isinstance(fact, TurnEnded) and fact.discarding and fact.discarding.discard:
                    ids.append(fact.discarding.discard.id)
            case Turned(placed=placed) if placed:
                ids = [placed.id]
            case PileSeen():
                ids = [fact.top.id]
            case LeftOver():
                ids = [placed.id for placed in fact.tiles]
            case RackShown():
                ids = [placed.id for placed in fact.in_view or ()]
            case TileCorrected():
                ids = [fact.id]
            case _:
                continue
        least = max(least, max(ids, default=0) + 1)
    return least


def _ending(tally: Tally) -> Ended | None:
    """By the players' word, or else by the counts as they now stand."""
    playing = [seat for seat in tally.order if seat not in tally.left]
    if tally.ended:
        return tally.ended
    if len(playing) == 1:
        return Ended(Ending.OTHERS_LEFT)
    if empty := [seat for seat in playing if tally.counts.racks[seat] == 0]:
        last = tally.turns[-1].seat if tally.turns else None
        return Ended(Ending.COUNTED_OUT, last if last in empty else empty[0])
    # With a discard nobody can pass, and an empty pool is enough.
    all_passed = not tally.played_on if tally.rules.discards else tally.passes >= len(playing)
    return Ended(Ending.BLOCKED) if not tally.counts.pool and all_passed else None


def _game(facts: tuple[Fact, ...], tally: Tally, next_id: int) -> Game:
    ended, counts = _ending(tally), tally.counts.copy()
    out = [] if ended is None or ended.out is None else [ended.out]
    racks = {
        seat: rack
        for seat, rack in tally.racks.items()
        if (ended or seat in tally.left) and (seat not in out or _is_hand(rack, tally))
    }
    for seat, rack in racks.items():
        if rack.tiles is not None:
            counts.set(seat, len(rack.tiles))
    for seat in out:
        counts.set(seat, 0)
    ignored = tuple(tally.ignored.values())
    game = Game(
        facts=facts,
        rules=tally.rules,
        players=tuple(player for _, player in sorted(tally.players.items())),
        order=tally.order,
        turns=tuple(tally.turns),
        table=tally.table,
        counts=counts.racks,
        pool=counts.pool,
        opened=frozenset({*tally.opened, *out}),
        laid=tally.laid,
        owners=tally.owners,
        passes=tally.passes,
        fouls=tally.fouls,
        left_over=ignored,
        left=frozenset(tally.left),
        corrections=tally.corrections,
        next_id=next_id,
        ended=ended,
        racks=racks,
        sheet=None,
        abandoned=tally.abandoned,
        deal=tally.deal,
        tally=tally,
    )
    if any(fouled.seat != game.to_play for fouled in game.fouls):  # the turn has gone to another since
        game = replace(game, fouls=tuple(fouled for fouled in game.fouls if fouled.seat == game.to_play))
    return game if ended is None or game.abandoned else scored(_with_free_last_discard(game, ended))


def _is_hand(rack: RackShown, tally: Tally) -> bool:
    return tally.rules.shows_hand and len(rack.tiles or ()) == tally.rules.tiles_dealt


def _with_free_last_discard(game: Game, ended: Ended) -> Game:
    """The discard that ends the game costs nothing, whatever it is."""
    last = game.turns[-1] if game.turns and game.started.asks else None
    if last is None or last.seat != ended.out or last.discarding is None or not last.discarding.wasteful:
        return game
    charged = game.deal.penalties[last.seat] - (game.rules.penalty_points or 0)
    return replace(
        game,
        turns=(*game.turns[:-1], replace(last, discarding=replace(last.discarding, wasteful=False))),
        deal=replace(game.deal, penalties={**game.deal.penalties, last.seat: charged}),
    )
