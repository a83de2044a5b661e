"""The end of a game: announcing its scores, and the match's."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce

from device.hardware.panel.signal import Signal
from device.referee import signals
from device.referee.intents import Button, Press, RefereeHold, RefereePress, Refused
from device.referee.state import State, notify, say
from device.referee.undo import undo
from device.referee.view import Phase
from scoring.words.phrases import listed

DEAF_SECONDS = 2.0  # a second press for the last rack must not sweep the scores away


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press() if state.now - state.began >= DEAF_SECONDS:
            return leave(state)
        case RefereePress():
            return announce(state)
        case RefereeHold():
            return undo(state)
    return state


def leave(state: State) -> State:
    state = notify(state, "journal", None)  # it has stood for a whole game
    return say(replace(state, phase=Phase.LOBBY, recount=True), signals.JOINED.at(*state.joined))


def announce(state: State) -> State:
    sheet = state.record.sheet
    if sheet is None:
        return say(state, signals.UNSURE.saying("Type the missing racks on the page to get the scores."))
    verb = "wins" if len(sheet.winners) == 1 else "win"
    return say(state, _count_out(state, sheet.scores, sheet.winners, verb))


def announce_match(state: State) -> State:
    if not state.match.games:
        raise Refused("No game of this match has been scored yet.")
    leaders = state.match.winners
    return say(
        state, _count_out(state, state.match.totals, leaders, "leads" if len(leaders) == 1 else "lead")
    )


def _count_out(state: State, points: Mapping[str, int], winners: Collection[str], verb: str) -> Signal:
    counts = [
        signals.score(state.names.index(name), score).saying(
            f"{name}, {'minus ' if score < 0 else ''}{abs(score)}."
        )
        for name, score in points.items()
    ]
    fanfare = signals.FANFARE.at(*map(state.names.index, winners)).saying(f"{listed(winners)} {verb}.")
    return reduce(Signal.then, [*counts, fanfare])
