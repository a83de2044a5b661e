"""Taking back the last turn, ending or rack, or the whole game."""

from dataclasses import replace

from device.referee import seats
from device.referee.intents import Refused
from device.referee.presenting import signals
from device.referee.presenting.view import Phase, Undoing
from device.referee.state import State, move_on, note, notify, say
from device.referee.state_parts import Looking
from scoring.record.facts import Abandoned
from scoring.record.game import Game
from scoring.record.undo import last_step, taking_back
from scoring.words.message import Message


def undo(state: State) -> State:
    """An undone turn is played again on a full clock, since tiles may have to be taken back first."""
    if state.phase is Phase.LOBBY:
        raise Refused(Message("correction.nothing_to_undo"))
    if last_step(state.record) == "start":
        return abandon(state)  # only the start is left to take back
    if state.phase is Phase.SCORES:  # people may have changed chairs for the next game
        state = state.having(replace(state.seating, people=seats.as_in(state.record, state.seating.people)))
    lying = state.table_now
    state = move_on(note(state, *taking_back(state.record))).having(Looking())
    state = state.having(replace(state.trail, table=lying))  # the turn's tiles are still on the table
    lit = () if state.current is None else (state.current,)
    return say(state, signals.UNDONE.at(*lit).saying(Message("correction.undone")))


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
            seat = [seat for seat in game.racks if seat not in game.left][-1]
            return Undoing("rack", Message("undo.rack", name=game.name(seat)), seat)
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
