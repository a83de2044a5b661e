"""What people give for a score sheet: racks with their facts, the finish and the indicator.

An answer is for the game on the table, or for an earlier one that still waits for it.
"""

from dataclasses import replace

from device.referee.corrections import cautions
from device.referee.corrections.amending import amend, game_to_correct, refuse_spare_copies, with_caution
from device.referee.intents import Refused, SetFinish, SetIndicator, TypeRack
from device.referee.phases import indicator, racks
from device.referee.state import State
from scoring.record.facts import Fact, Finished, RackShown, Stated, Turned
from scoring.record.fold import extend
from scoring.record.game import Game, Need
from scoring.record.sheet import facts_of
from scoring.record.summary import summarise
from scoring.scores.racks import could_have_laid, could_hold
from scoring.tiles import FACES
from scoring.turn.hands import why_no_hand, winning_hand
from scoring.words.message import Message, sentence

MOST_PENALTY = 9999

Answer = TypeRack | SetFinish | SetIndicator


def answer(state: State, asked: Answer) -> State:
    earlier = asked.game is not None and (asked.game != state.game_key or state.game is None)
    game = _waiting(state, asked.game) if earlier else game_to_correct(state)
    match asked:
        case TypeRack():
            facts = _rack(game, asked)
            warned = with_caution(state, cautions.about_rack(game, asked.seat, asked.tiles), asked.confirmed)
            # Everyone sees a notice, which must not name a leaver's tiles, nor seem to be of a later game.
            state = warned if game.ended and not earlier else state
        case SetFinish():
            facts = (_finish(game, asked),)
        case SetIndicator():
            facts = (_turned(game, asked),)
    if earlier:
        return _with_earlier(state, asked.game, extend(game, *facts))
    first = facts[0]
    if isinstance(first, Turned) and not game.ended:
        return indicator.turn_up(state, first)
    if not isinstance(first, RackShown) or first.seat != state.current:
        return amend(state, *facts)
    if found := state.look.rack_seen:  # it lies on the table, and must not be taken for part of the next rack
        # What was seen but not typed may be a neighbour's.
        own = tuple(placed for placed in found.tiles if placed.tile in (first.tiles or ()))
        first = replace(first, in_view=own, picture=first.picture or state.look.picture)
    return racks.shown(state, first, *facts[1:])


def _waiting(state: State, key: int | None) -> Game:
    for one in state.seating.earlier:
        if one.key == key and one.game:
            return one.game
    raise Refused(Message("answer.not_waiting"))


def _with_earlier(state: State, key: int | None, game: Game) -> State:
    earlier = (
        replace(one, game=game, summary=summarise(game)) if one.key == key else one
        for one in state.seating.earlier
    )
    return state.having(replace(state.seating, earlier=tuple(earlier)))


def _rack(game: Game, asked: TypeRack) -> tuple[Fact, ...]:
    seat = asked.seat
    if seat not in game.seats:
        raise Refused(Message("correction.empty_seat"))
    if game.ended is None and seat not in game.left:
        raise Refused(Message("correction.not_ended"))
    given_since = game.facts[len(game.facts) if asked.entries is None else asked.entries :]
    if any(isinstance(fact, RackShown) and fact.seat == seat for fact in given_since):
        raise Refused(Message("answer.moved_on", name=game.name(seat)))
    stated = Stated(seat, asked.count, asked.opened, asked.pairs, asked.laid, asked.penalty)
    _check_stated(game, stated)
    _check_count(game, asked)
    if asked.tiles or asked.total is not None:
        return (_shown(game, asked),) if stated == Stated(seat) else (_shown(game, asked), stated)
    if stated == Stated(seat) and Need(seat, "rack") in game.needs and Need(seat, "opened") not in game.needs:
        raise Refused(Message("correction.empty_rack"))
    return (stated,)


def _shown(game: Game, asked: TypeRack) -> RackShown:
    rules = game.rules
    if game.ended and asked.seat == game.ended.out:
        if not (rules.shows_hand and asked.tiles):
            raise Refused(Message("correction.went_out", name=game.name(asked.seat)))
        if len(asked.tiles) != rules.tiles_dealt or not (
            rules.awaits_indicator or winning_hand(asked.tiles, rules)
        ):
            raise Refused(why_no_hand(asked.tiles, rules))
    if asked.tiles:
        refuse_spare_copies(asked.tiles, game, Message("correction.on_rack"))
        return RackShown(asked.seat, tuple(asked.tiles), picture=asked.picture)
    if not 1 <= (asked.total or 0) <= _whole_set(game):
        raise Refused(Message("correction.total_range", most=_whole_set(game)))
    return RackShown(asked.seat, None, picture=asked.picture, total=asked.total)


def _check_stated(game: Game, stated: Stated) -> None:
    name, is_out = game.name(stated.seat), game.ended is not None and game.ended.out == stated.seat
    least, most = (0, 0) if is_out else (1, game.rules.tile_count)
    if stated.count is not None and not least <= stated.count <= most:
        raise Refused(Message("correction.count_range", least=least, most=most))
    if not 0 <= (stated.laid or 0) <= _whole_set(game):
        raise Refused(Message("answer.laid_range", most=_whole_set(game)))
    counts = game.rules.scored_by == "laid"
    if counts and stated.laid is not None and not could_have_laid(stated.laid, is_out, game.rules):
        raise Refused(sentence(Message("score.cannot_have_laid", name=name, points=stated.laid)))
    if not 0 <= (stated.penalty or 0) <= MOST_PENALTY:
        raise Refused(Message("answer.penalty_range", most=MOST_PENALTY))
    if stated.penalty and game.rules.penalty_points is None:
        raise Refused(Message("answer.no_penalties"))
    if stated.opened is False and (stated.pairs or stated.laid):
        raise Refused(Message("answer.laid_unopened", name=name))


def _check_count(game: Game, asked: TypeRack) -> None:
    total = asked.total or (None if asked.tiles else facts_of(game, asked.seat).total)
    if asked.count and total and not could_hold(asked.count, total, game.rules):
        raise Refused(Message("answer.count_and_total", tiles=asked.count, points=total))


def _whole_set(game: Game) -> int:
    """The most that tiles can be worth. The wild tile may not be known yet."""
    rules = game.rules
    faces = rules.value(tile for tile in FACES for _ in range(rules.copies_of(tile)))
    return faces + rules.awaits_indicator * rules.copies * rules.joker_on_rack


def _finish(game: Game, asked: SetFinish) -> Finished:
    if game.ended is None or game.ended.out is None:
        raise Refused(Message("answer.nobody_out"))
    if not game.rules.discards:
        raise Refused(Message("answer.no_finish"))
    wild = None if asked.discard else asked.wild
    return Finished(game.ended.out, asked.discard, wild, asked.pairs, asked.at_once, asked.foot)


def _turned(game: Game, asked: SetIndicator) -> Turned:
    if game.rules.turned_tile == "none":
        raise Refused(Message("deal.nothing_turned"))
    turned = game.deal.turned
    return Turned(asked.tile, turned.placed if turned and asked.in_view else None)
