"""What people tell the referee that it got wrong. Each is one more fact, and all else follows from it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from device.referee import signals
from device.referee.intents import CorrectCount, CorrectTile, GiveTiles, Refused, Settle, TypeRack
from device.referee.phases import racks, turn
from device.referee.state import State, note, say
from device.referee.state_parts import Purpose
from device.referee.view import Phase
from scoring import InputError, Tile
from scoring.record.facts import CountCorrected, Pardoned, RackShown, TileCorrected, TilesGiven
from scoring.record.game import Game
from scoring.record.layout import Place, Placed
from scoring.rules.editions import check_copies
from scoring.words.message import Message, reason
from vision.verdict.assessment import Settled

SAME_PLACE = 0.5  # tile widths between two centres


def settle(state: State, asked: Settle) -> State:
    if state.look.seen is None and state.look.rack_seen is None:
        raise Refused(Message("correction.settled_already"))
    kept = tuple(old for old in state.look.settled if not _same(old.place, asked.place))
    state = state.having(replace(state.look, settled=(*kept, Settled(asked.place, asked.tile))))
    return racks.look(state) if state.phase is Phase.RACKS else turn.look(state, "verdict")


def correct_tile(state: State, asked: CorrectTile) -> State:
    game = _game(state)
    if asked.id not in _ever_laid(game):
        lying = next((placed for placed in _not_accepted(state) if placed.id == asked.id), None)
        if lying is None:
            raise Refused(Message("correction.tile_gone"))
        return settle(_pardon(state), Settle(lying.place, asked.tile))
    if asked.tile is not None:
        copies = [
            placed.tile
            for row in game.table
            for placed in row
            if placed.tile == asked.tile and placed.id != asked.id
        ]
        _check_copies([*copies, asked.tile], game, "on the table")
    return _follow(_pardon(note(state, TileCorrected(asked.id, asked.tile))))


def correct_count(state: State, asked: CorrectCount) -> State:
    game = _game(state, asked.seat)
    if game.rack(asked.seat) is not None or state.phase in (Phase.LOBBY, Phase.SCORES):
        raise Refused(Message("correction.rack_decides"))
    # Every other rack holds at least one tile, or the game would be over.
    most = game.pool + sum(game.counts.values()) - (len(game.seats) - 1)
    least = 1 if game.ended else 0
    if not least <= asked.count <= most:
        raise Refused(Message("correction.count_range", least=least, most=most))
    change = CountCorrected(asked.seat, asked.count - game.counts[asked.seat])
    return _follow(note(state, change), look=False)


def give_tiles(state: State, asked: GiveTiles) -> State:
    game = _game(state, asked.seat)
    if not asked.ids or not set(asked.ids) <= _ever_laid(game):
        raise Refused(Message("correction.not_accepted"))
    return _follow(note(state, TilesGiven(tuple(asked.ids), asked.seat)))


def type_rack(state: State, asked: TypeRack) -> State:
    game = _game(state, asked.seat)
    if game.ended is None:
        raise Refused(Message("correction.not_ended"))
    if asked.seat == game.ended.out:
        raise Refused(Message("correction.went_out", name=game.name(asked.seat)))
    if not asked.tiles:
        raise Refused(Message("correction.empty_rack"))
    _check_copies(asked.tiles, game, "on that rack")
    rack = RackShown(asked.seat, tuple(asked.tiles))
    if asked.seat == state.current:
        # If it lies on the table, it must not be taken for part of the next rack.
        found = state.look.rack_seen
        return racks.shown(state, replace(rack, in_view=(*found.remaining, *found.rack)) if found else rack)
    if state.phase is Phase.SCORES and game.sheet is None:
        return racks.shown(state, rack)
    return _follow(note(state, rack))


def _game(state: State, seat: int | None = None) -> Game:
    if state.game is None or state.game.abandoned:
        raise Refused(Message("correction.no_game"))
    if seat is not None and seat not in state.game.seats:
        raise Refused(Message("correction.empty_seat"))
    return state.game


def _ever_laid(game: Game) -> set[int]:
    return {placed.id for past in game.turns for row in past.table for placed in row}


def _not_accepted(state: State) -> Iterable[Placed]:
    if state.look.rack_seen:
        return state.look.rack_seen.rack
    return chain.from_iterable(state.look.seen.table) if state.look.seen else ()


def _same(one: Place, other: Place) -> bool:
    return abs(complex(one.x - other.x, one.y - other.y)) < SAME_PLACE * one.width


def _check_copies(tiles: Iterable[Tile], game: Game, where: str) -> None:
    try:
        check_copies(tiles, game.rules, where)
    except InputError as error:
        raise Refused(Message("correction.too_many", why=reason(error))) from None


def _pardon(state: State) -> State:
    """A foul that was called on a misread table is called again only if the true one earns it."""
    if state.phase not in (Phase.FOUL, Phase.PUT_BACK):
        return state
    return replace(note(state, Pardoned()), phase=Phase.UNSURE)


def _follow(state: State, *, look: bool = True) -> State:
    if state.in_play:
        if ended := state.record.ending_due:
            return racks.end_game(state, ended)
        if look and (state.judging or state.phase is not Phase.TURN):
            # What was seen, or is being looked at, was weighed against the record as it stood.
            overruling = state.look.awaited is not None and state.look.awaited.purpose == "overrule"
            quiet = state.phase is Phase.PUT_BACK and not state.judging
            purpose: Purpose = "overrule" if overruling else "recheck" if quiet else "verdict"
            return turn.look(state.having(replace(state.look, seen=None)), purpose)
    return say(state, signals.CORRECTED.at(*(() if state.current is None else (state.current,))))
