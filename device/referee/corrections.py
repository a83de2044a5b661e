"""What people tell the referee that it got wrong. Each is one more fact, and all else follows from it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from device.referee import cautions, seats, signals
from device.referee.following.trail import as_recorded
from device.referee.intents import (
    CorrectCount,
    CorrectOpening,
    CorrectTile,
    GiveTiles,
    Leave,
    PriceHand,
    Refused,
    Retract,
    Settle,
    ShowTwin,
    TypeRack,
    Warned,
)
from device.referee.phases import racks, turn, verdicts
from device.referee.state import State, move_on, note, notify, say, with_last_foul
from device.referee.view import Phase
from scoring import InputError, Tile
from scoring.record.facts import (
    CountStated,
    Fact,
    HandPriced,
    Left,
    OpeningStated,
    Pardoned,
    RackShown,
    TileCorrected,
    TilesGiven,
    TwinShown,
    Undone,
)
from scoring.record.fold import extend, fold
from scoring.record.game import Game
from scoring.record.layout import Place, Placed, by_id, mended
from scoring.rules.editions import check_copies
from scoring.tiles import FACES
from scoring.words.message import Message, reason
from vision.verdict.assessment import Settled

MOST_PRICE = 9999
SAME_PLACE = 0.5  # tile widths between two centres


def settle(state: State, asked: Settle) -> State:
    if state.look.seen is None and state.look.rack_seen is None:
        raise Refused(Message("correction.settled_already"))
    state = _with_answer(state, Settled(asked.place, asked.tile))
    return racks.look(state) if state.phase is Phase.RACKS else turn.look(state, "verdict")


def correct_tile(state: State, asked: CorrectTile) -> State:
    game = _game(state)
    if (placed := _ever_laid(game, asked.id)) is None:
        return _correct_new_tile(state, asked)
    if asked.tile is not None:
        others = [other.tile for other in by_id(game.table).values() if other.id != asked.id]
        _check_copies(
            [*(tile for tile in others if tile == asked.tile), asked.tile],
            game,
            Message("correction.on_table"),
        )
    state = _caution(state, cautions.about_face(game, game.table, asked.id, asked.tile), asked.confirmed)
    return amend(state, TileCorrected(asked.id, asked.tile, placed.tile))


def _correct_new_tile(state: State, asked: CorrectTile) -> State:
    """One that the camera has seen, in a turn or a rack that is not accepted."""
    lying = next((placed for placed in _not_accepted(state) if placed.id == asked.id), None)
    if lying is None:
        raise Refused(Message("correction.tile_gone"))
    state = _with_answer(state, Settled(lying.place, asked.tile))
    if state.phase is Phase.RACKS:
        return racks.look(state)
    return amend(state, TileCorrected(asked.id, asked.tile, lying.tile))


def correct_count(state: State, asked: CorrectCount) -> State:
    game = _game(state, asked.seat)
    if (asked.seat in game.racks and game.rack_is_known(asked.seat)) or state.phase is Phase.LOBBY:
        raise Refused(Message("correction.rack_decides"))
    if asked.entries is not None and _moved_on(game, asked.entries, asked.seat):
        raise Refused(Message("correction.count_moved_on", name=game.name(asked.seat)))
    # Every other rack holds at least one tile, or the game would be over.
    most = game.pool + sum(game.counts.values()) - (len(game.seats) - 1)
    least = 1 if game.ended and game.ended.out != asked.seat else 0
    if not least <= asked.count <= most:
        raise Refused(Message("correction.count_range", least=least, most=most))
    laying = state.in_play and asked.seat == game.to_play and asked.count > 0
    pending = tuple(at for at in by_id(state.table_now) if at not in by_id(game.table)) if laying else ()
    return amend(state, CountStated(asked.seat, asked.count, pending))


def correct_opening(state: State, asked: CorrectOpening) -> State:
    _game(state, asked.seat)
    return amend(state, OpeningStated(asked.seat, asked.opened))


def give_tiles(state: State, asked: GiveTiles) -> State:
    game = _game(state, asked.seat)
    laid = {at: placed.tile for at in asked.ids if (placed := _ever_laid(game, at))}
    if not laid or laid.keys() != set(asked.ids):
        raise Refused(Message("correction.not_accepted"))
    given = TilesGiven(tuple(laid), asked.seat, asked.earlier, tuple(laid.values()))
    caution = cautions.about_gift(game, extend(game, given), given.ids, asked.seat)
    return amend(_caution(state, caution, asked.confirmed), given)


def type_rack(state: State, asked: TypeRack) -> State:
    game = _game(state, asked.seat)
    if game.ended is None and asked.seat not in game.left:
        raise Refused(Message("correction.not_ended"))
    if game.ended and asked.seat == game.ended.out:
        raise Refused(Message("correction.went_out", name=game.name(asked.seat)))
    if asked.total is not None and not asked.tiles:
        most = game.rules.value(tile for tile in FACES for _ in range(game.rules.copies_of(tile)))
        if not 1 <= asked.total <= most:
            raise Refused(Message("correction.total_range", most=most))
        rack = RackShown(asked.seat, None, picture=asked.picture, total=asked.total)
    elif not asked.tiles:
        raise Refused(Message("correction.empty_rack"))
    else:
        _check_copies(asked.tiles, game, Message("correction.on_rack"))
        rack = RackShown(asked.seat, tuple(asked.tiles), picture=asked.picture)
    state = _caution(state, cautions.about_rack(game, asked.seat, asked.tiles), asked.confirmed)
    if asked.seat == state.current and (found := state.look.rack_seen):
        # It lies on the table, and must not be taken for part of the next rack.
        in_view = (*found.remaining, *found.rack)
        rack = replace(rack, in_view=in_view, picture=rack.picture or state.look.picture)
    if asked.seat == state.current or (state.phase is Phase.SCORES and game.sheet is None):
        return racks.shown(state, rack)
    return amend(state, rack)


def retract(state: State, asked: Retract) -> State:
    if asked.number not in _game(state).corrections:
        raise Refused(Message("correction.retracted_already"))
    state = notify(state, "correction", None).having(replace(state.look, settled=()))
    return amend(state, Undone((asked.number,)))


def leave(state: State, asked: Leave) -> State:
    game = _game(state, asked.seat)
    if not state.in_play or asked.seat in game.left:
        raise Refused(Message("correction.not_playing"))
    if asked.seat == game.to_play and (
        game.fouls or by_id(state.table_now).keys() != by_id(game.table).keys()
    ):
        raise Refused(Message("correction.end_turn_first", name=game.name(asked.seat)))
    return amend(state, Left(asked.seat))


def show_twin(state: State, asked: ShowTwin) -> State:
    game = _game(state, asked.seat)
    if not game.rules.shows_hand or game.deal.twins:
        raise Refused(Message("deal.no_twin"))
    return amend(state, TwinShown(asked.seat))


def price_hand(state: State, asked: PriceHand) -> State:
    game = _game(state, asked.seat)
    if game.rules.deal_scoring != "bonus" or asked.seat in game.left:
        raise Refused(Message("deal.no_hands"))
    if not 1 <= asked.price <= MOST_PRICE:
        raise Refused(Message("deal.price_range", most=MOST_PRICE))
    return amend(state, HandPriced(asked.seat, asked.price))


def not_me(state: State) -> State:
    if state.phase not in (Phase.FOUL, Phase.PUT_BACK) or not state.record.fouls:
        raise Refused(Message("play.no_dispute"))
    return verdicts.put_right(note(state, Pardoned()), state.record.fouls[-1].fouls[0].message)


def amend(state: State, fact: Fact) -> State:
    """Notes a correction, and goes to wherever the game now stands."""
    before, state = state.record, note(state, fact)
    game = state.record
    if state.in_play:
        trail = replace(state.trail, table=mended(state.trail.table, game.tally.mends.faces))
        state = state.having(as_recorded(trail, game), replace(state.turn, whose=None))
    if state.phase is Phase.LOBBY and game.ended:
        return say(state, signals.CORRECTED)
    if game.ended and game.ended != before.ended:
        return racks.end_game(state)
    if not game.ended and (before.ended or game.to_play != before.to_play):
        words = Message("play.to_play", name=game.name(game.to_play))
        return say(_resumed(state), signals.RESUMED.at(game.to_play).saying(words))
    if game.ended and game.to_show != before.to_show:
        state = move_on(state)
    if state.in_play and (state.judging or state.in_dispute) and not isinstance(fact, CountStated | Left):
        return _look_again(state)
    return say(state, signals.CORRECTED.at(*(() if state.current is None else (state.current,))))


def _resumed(state: State) -> State:
    """From the lobby too, where the last game can still be corrected."""
    game, seating = state.record, state.seating
    if state.phase in (Phase.LOBBY, Phase.SCORES):
        seating = replace(seating, joined=frozenset(game.seats), people=seats.as_in(game, seating.people))
    return with_last_foul(move_on(state.having(seating)))


def _look_again(state: State) -> State:
    """What was seen was weighed against the record as it stood. A foul that still stands keeps its price."""
    if state.judging and state.look.awaited:
        return turn.look(state, state.look.awaited.purpose)
    if state.record.fouls and state.phase is not Phase.UNSURE:
        return say(turn.look(with_last_foul(state), "refresh"), signals.CORRECTED.at(state.record.to_play))
    return turn.look(replace(state, phase=Phase.UNSURE, look=replace(state.look, seen=None)), "verdict")


def _caution(state: State, caution: str | None, confirmed: bool) -> State:
    if caution and not confirmed:
        raise Warned(caution)
    return notify(state, "correction", caution)


def _moved_on(game: Game, entries: int, seat: int) -> bool:
    """Whether the seat's count has changed since the record had so many entries."""
    return not 0 < entries <= len(game.facts) or fold(game.facts[:entries]).counts[seat] != game.counts[seat]


def _with_answer(state: State, answer: Settled) -> State:
    kept = tuple(old for old in state.look.settled if not _same(old.place, answer.place))
    return state.having(replace(state.look, settled=(*kept, answer)))


def _game(state: State, seat: int | None = None) -> Game:
    if state.game is None or state.game.abandoned:
        raise Refused(Message("correction.no_game"))
    if seat is not None and seat not in state.game.seats:
        raise Refused(Message("correction.empty_seat"))
    return state.game


def _ever_laid(game: Game, tile_id: int) -> Placed | None:
    laid: Iterable[Placed] = (placed for past in reversed(game.turns) for row in past.table for placed in row)
    laid = chain(laid, *game.deal.piles.values())
    return next((placed for placed in laid if placed.id == tile_id), None)


def _not_accepted(state: State) -> Iterable[Placed]:
    if state.look.rack_seen:
        return state.look.rack_seen.rack
    return chain(*state.table_now, state.look.seen.lone if state.look.seen else ())


def _same(one: Place, other: Place) -> bool:
    return abs(complex(one.x - other.x, one.y - other.y)) < SAME_PLACE * one.width


def _check_copies(tiles: Iterable[Tile], game: Game, where: str) -> None:
    try:
        check_copies(tiles, game.rules, where)
    except InputError as error:
        raise Refused(Message("correction.too_many", why=reason(error))) from None
