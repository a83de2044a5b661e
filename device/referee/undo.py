"""Taking back the last turn, ending or rack, or the whole game."""

from dataclasses import replace

from device.referee import seats
from device.referee.intents import Refused
from device.referee.presenting import signals
from device.referee.presenting.view import Phase, Undoing
from device.referee.state import State, move_on, note, notify, say, with_last_foul
from device.referee.state_parts import Looking
from scoring.record.facts import Abandoned, RackShown
from scoring.record.game import Game
from scoring.record.undo import last_answer, last_step, taking_back
from scoring.words.message import Message


def undo(state: State) -> State:
    """An undone turn is played again on a full clock, since tiles may have to be taken back first."""
    if not may_undo(state):
        raise Refused(Message("correction.nothing_to_undo"))
    if state.record.abandoned:
        return _bring_back(state)
    if last_step(state.record) == "start":
        return abandon(state)  # only the start is left to take back
    state = seats.back_in_the_game(state)
    a_turn, state = last_step(state.record) == "turn", note(state, *taking_back(state.record))
    # Turns that were only inferred from that one go with it.
    while a_turn and last_step(state.record) == "turn" and state.record.turns[-1].inferred:
        state = note(state, *taking_back(state.record))
    state = move_on(state).having(Looking())
    lit = () if state.current is None else (state.current,)
    return say(state, signals.UNDONE.at(*lit).saying(Message("correction.undone")))


def may_undo(state: State) -> bool:
    return state.game is not None and (state.phase is not Phase.LOBBY or state.game.abandoned)


def _bring_back(state: State) -> State:
    """A game that was given up comes back paused, since its tiles may have to be put back."""
    state = move_on(seats.back_in_the_game(note(state, *taking_back(state.record))))
    turn = replace(state.turn, timed_out=state.phase is Phase.PUT_BACK)
    state = with_last_foul(replace(state, paused=state.in_play, turn=turn))
    return say(state, signals.UNDONE.at(*state.record.playing).saying(Message("correction.undone")))


def preview(game: Game) -> Undoing:
    """What `undo` would take back."""
    match last_step(game):
        case "turn":
            last = game.turns[-1]
            name, tiles = game.name(last.seat), tuple(placed.tile for placed in last.played)
            if tiles:
                words = Message("undo.play", name=name, tiles=tiles, count=len(tiles))
            elif last.discarding and last.discarding.discard:
                words = Message("undo.discard", name=name, tile=last.discarding.discard.tile)
            elif last.drawn:
                words = Message("undo.draw", name=name, count=last.drawn)
            else:
                words = Message("undo.pass", name=name)
            return Undoing("turn", words, last.seat, tiles)
        case "rack":
            first = last_answer(game)[0][1]
            code = "undo.rack" if isinstance(first, RackShown) else "undo.answer"
            return Undoing("rack", Message(code, name=game.name(first.seat)), first.seat)
        case "finish":
            seat = last_answer(game)[0][1].seat
            return Undoing("finish", Message("undo.finish", name=game.name(seat)), seat)
        case "giving_up":
            return Undoing("giving_up", Message("undo.giving_up"))
        case "leaving":
            seat = game.tally.leavings[-1][1]
            return Undoing("leaving", Message("undo.leaving", name=game.name(seat)), seat)
        case "ending":
            return Undoing("ending", Message("undo.ending"))
    return Undoing("start", Message("undo.start"))


def abandon(state: State) -> State:
    state = move_on(note(state, Abandoned())).having(replace(state.seating, recount=True), Looking())
    return say(
        notify(state, "table", None), signals.UNDONE.at(*state.seating.joined).saying(Message("end.given_up"))
    )
