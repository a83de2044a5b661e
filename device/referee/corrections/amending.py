"""Adding a correction, going to wherever the game then stands, and taking it back."""

from collections.abc import Iterable
from dataclasses import replace

from device.referee import seats
from device.referee.intents import (
    Refused,
    Retract,
    Warned,
)
from device.referee.phases import racks, scores, turn
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, move_on, note, notify, say, with_last_foul
from scoring import InputError, Tile
from scoring.record.facts import (
    CountStated,
    Fact,
    Left,
    OpeningStated,
    Undone,
)
from scoring.record.fold import extend
from scoring.record.game import Game
from scoring.rules.editions import check_copies
from scoring.words.message import Message, reason


def amend(state: State, *facts: Fact) -> State:
    """Notes a correction, and goes to wherever the game now stands."""
    before, state = state.record, note(state, *facts)
    game = state.record
    if state.phase is Phase.LOBBY and game.ended:
        return say(state, signals.CORRECTED)
    if game.ended and game.ended != before.ended:
        return racks.end_game(state)
    if not game.ended and (before.ended or game.to_play != before.to_play):
        words = Message("play.to_play", name=game.name(game.to_play))
        return say(_resumed(state), signals.RESUMED.at(game.to_play).saying(words))
    if game.ended and game.to_show != before.to_show:
        state = move_on(state)
    if game.sheet and not before.sheet:
        return scores.announce(say(state, signals.ACCEPTED))
    if state.in_play and (state.judging or state.in_dispute) and not isinstance(facts[0], CountStated | Left):
        return _look_again(state, answered=facts[0] == OpeningStated(game.to_play, True))
    return say(state, signals.CORRECTED.at(*(() if state.current is None else (state.current,))))


def retract(state: State, asked: Retract) -> State:
    if asked.number not in game_to_correct(state).corrections:
        raise Refused(Message("correction.retracted_already"))
    game, undone = state.record, Undone((asked.number,))
    if state.in_play and state.has_tiles_down and extend(game, undone).to_play != game.to_play:
        raise Refused(Message("correction.end_turn_first", name=game.name(game.to_play)))
    state = notify(state, "correction", None).having(replace(state.look, settled=()))
    return amend(state, undone)


def game_to_correct(state: State, seat: int | None = None) -> Game:
    if state.game is None or state.game.abandoned:
        raise Refused(Message("correction.no_game"))
    if seat is not None and seat not in state.game.seats:
        raise Refused(Message("correction.empty_seat"))
    return state.game


def with_caution(state: State, caution: str | None, confirmed: bool) -> State:
    if caution and not confirmed:
        raise Warned(caution)
    return notify(state, "correction", caution)


def refuse_spare_copies(tiles: Iterable[Tile], game: Game, where: str) -> None:
    try:
        check_copies(tiles, game.rules, where)
    except InputError as error:
        raise Refused(Message("correction.too_many", why=reason(error))) from None


def _resumed(state: State) -> State:
    """From the lobby too, where the last game can still be corrected."""
    return with_last_foul(move_on(seats.back_in_the_game(state)))


def _look_again(state: State, *, answered: bool) -> State:
    """What was seen was weighed against the record as it stood. A foul that still stands keeps its price."""
    if state.judging and state.look.awaited:
        return turn.look(state, state.look.awaited.purpose)
    if (state.look.trouble and not answered) or (
        state.record.fouls and state.phase is not Phase.UNSURE
    ):  # it waits for a press
        shown = state if state.look.trouble else with_last_foul(state)
        return say(turn.look(shown, "refresh"), signals.CORRECTED.at(state.record.to_play))
    return turn.judge_now(replace(state, phase=Phase.UNSURE, look=replace(state.look, seen=None)))
