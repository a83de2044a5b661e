"""A tile's face, whether it is there at all, and who laid it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from device.referee.corrections import cautions
from device.referee.corrections.amending import amend, game_to_correct, refuse_spare_copies, with_caution
from device.referee.intents import (
    CorrectTile,
    GiveTiles,
    Refused,
    Settle,
)
from device.referee.phases import racks, turn
from device.referee.presenting.view import Phase
from device.referee.state import State
from scoring.record.facts import (
    TileCorrected,
    TilesGiven,
)
from scoring.record.fold import extend
from scoring.record.game import Game
from scoring.record.layout import Place, Placed, by_id
from scoring.words.message import Message
from vision.verdict.assessment import Settled

SAME_PLACE = 0.5  # tile widths between two centres


def settle(state: State, asked: Settle) -> State:
    if state.look.seen is None and state.look.rack_seen is None:
        raise Refused(Message("correction.settled_already"))
    state = _with_answer(state, Settled(asked.place, asked.tile))
    return racks.look(state) if state.phase is Phase.RACKS else turn.judge_now(state)


def correct_tile(state: State, asked: CorrectTile) -> State:
    game = game_to_correct(state)
    if (placed := _ever_laid(game, asked.id)) is None:
        return _correct_new_tile(state, asked)
    if asked.tile is not None:
        others = [other.tile for other in by_id(game.table).values() if other.id != asked.id]
        refuse_spare_copies(
            [*(tile for tile in others if tile == asked.tile), asked.tile],
            game,
            Message("correction.on_table"),
        )
    state = with_caution(state, cautions.about_face(game, game.table, asked.id, asked.tile), asked.confirmed)
    return amend(state, TileCorrected(asked.id, asked.tile, placed.tile))


def give_tiles(state: State, asked: GiveTiles) -> State:
    game = game_to_correct(state, asked.seat)
    laid = {at: placed.tile for at in asked.ids if (placed := _ever_laid(game, at))}
    if not laid or laid.keys() != set(asked.ids):
        raise Refused(Message("correction.not_accepted"))
    own = [past for past in state.search.best.history.turns() if past.seat == asked.seat]
    given = TilesGiven(
        tuple(laid), asked.seat, asked.earlier, tuple(laid.values()), bool(own and own[-1].drew)
    )
    caution = cautions.about_gift(game, extend(game, given), given.ids, asked.seat)
    return amend(with_caution(state, caution, asked.confirmed), given)


def _correct_new_tile(state: State, asked: CorrectTile) -> State:
    """One that the camera has seen, in a turn or a rack that is not accepted."""
    lying = next((placed for placed in _not_accepted(state) if placed.id == asked.id), None)
    if lying is None:
        raise Refused(Message("correction.tile_gone"))
    state = _with_answer(state, Settled(lying.place, asked.tile))
    if state.phase is Phase.RACKS:
        return racks.look(state)
    return amend(state, TileCorrected(asked.id, asked.tile, lying.tile))


def _with_answer(state: State, answer: Settled) -> State:
    kept = tuple(old for old in state.look.settled if not _same(old.place, answer.place))
    return state.having(replace(state.look, settled=(*kept, answer)))


def _ever_laid(game: Game, tile_id: int) -> Placed | None:
    laid: Iterable[Placed] = (placed for past in reversed(game.turns) for row in past.table for placed in row)
    laid = chain(laid, *game.deal.piles.values())
    return next((placed for placed in laid if placed.id == tile_id), None)


def _not_accepted(state: State) -> Iterable[Placed]:
    if state.look.rack_seen:
        return state.look.rack_seen.tiles
    return chain(*state.table_now, state.look.seen.lone if state.look.seen else ())


def _same(one: Place, other: Place) -> bool:
    return abs(complex(one.x - other.x, one.y - other.y)) < SAME_PLACE * one.width
