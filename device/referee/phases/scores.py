"""The end of a game: announcing its scores, and the match's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from device.hardware.panel.signal import Signal
from device.referee import signals
from device.referee.intents import Button, Press, RefereeHold, RefereePress, Refused
from device.referee.state import State, notify, say
from device.referee.undo import undo
from device.referee.view import Phase
from scoring.words.message import Message

DEAF_SECONDS = 2.0  # a second press for the last rack must not sweep the scores away


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press() if state.now - state.turn.began >= DEAF_SECONDS:
            return leave(state)
        case RefereePress():
            return announce(state)
        case RefereeHold():
            return undo(state)
    return state


def leave(state: State) -> State:
    state = notify(state, "journal", None)  # it has stood for a whole game
    return say(
        replace(state, phase=Phase.LOBBY, seating=replace(state.seating, recount=True)),
        signals.JOINED.at(*state.seating.joined),
    )


def announce(state: State) -> State:
    sheet = state.record.sheet
    if sheet is None:
        return say(state, signals.UNSURE.saying(Message("end.type_missing")))
    return say(state, _count_out(state, sheet.scores, sheet.winners, "end.wins"))


def announce_match(state: State) -> State:
    if not state.seating.match.games:
        raise Refused(Message("end.no_games"))
    leaders = state.seating.match.winners
    return say(state, _count_out(state, state.seating.match.totals, leaders, "end.leads"))


def _count_out(state: State, points: Mapping[str, int], winners: Sequence[str], code: str) -> Signal:
    counts = [
        signals.score(state.seating.names.index(name), score).saying(
            Message("end.spoken_minus" if score < 0 else "end.spoken_plus", name=name, points=abs(score))
        )
        for name, score in points.items()
    ]
    fanfare = signals.FANFARE.at(*map(state.seating.names.index, winners)).saying(
        Message(code, names=winners, count=len(winners))
    )
    return reduce(Signal.then, [*counts, fanfare])
