"""Taking back the last turn, ending or rack, or the whole game."""

from dataclasses import replace

from device.referee import signals
from device.referee.intents import Refused
from device.referee.state import State, move_on, note, notify, say
from device.referee.state_parts import Looking
from device.referee.view import Phase
from scoring.record.facts import Abandoned, Undone
from scoring.words.message import Message


def undo(state: State) -> State:
    """An undone turn is played again on a full clock, since tiles may have to be taken back first."""
    if state.phase is Phase.LOBBY:
        raise Refused(Message("correction.nothing_to_undo"))
    if state.in_play and not state.record.turns:
        return abandon(state)  # only the start is left to take back
    state = move_on(note(state, Undone())).having(Looking())
    seats = () if state.current is None else (state.current,)
    return say(state, signals.UNDONE.at(*seats).saying(Message("correction.undone")))


def abandon(state: State) -> State:
    state = move_on(note(state, Abandoned())).having(replace(state.seating, recount=True), Looking())
    return say(
        notify(state, "table", None), signals.UNDONE.at(*state.seating.joined).saying(Message("end.given_up"))
    )
