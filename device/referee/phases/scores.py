"""The end of a game: announcing its scores, and the match's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from device.hardware.panel.signal import Signal
from device.referee import matches, seats
from device.referee.intents import Button, Press, RefereeHold, RefereePress, Refused
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, notify, say
from device.referee.state_parts import Looking
from device.referee.undo import undo
from scoring.words.message import Message

DEAF_SECONDS = 2.0  # chosen: a second press for the last rack must not sweep the scores away


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press() if state.now - state.turn.began >= DEAF_SECONDS:
            return leave(state)
        case RefereePress():
            return announce(state)
        case RefereeHold():
            return undo(state)
    return state


def leave(state: State, *, quietly: bool = False) -> State:
    state = notify(notify(state, "journal", None), "correction", None)  # they have stood for a whole game
    seating = replace(state.seating, recount=True, joined=seats.without_leavers(state))
    state = replace(state, phase=Phase.LOBBY, seating=seating, look=Looking())
    return state if quietly else say(state, signals.JOINED.at(*seating.joined))


def announce(state: State) -> State:
    game = state.record
    if game.sheet is None:
        return say(state, signals.UNSURE.saying(Message("answer.wanted")))
    chairs = {player.name: player.seat for player in game.players}
    state = say(state, _count_out(chairs, game.sheet.scores, game.sheet.winners, "end.wins"))
    if (match := matches.so_far(state)).over:
        state = say(state, _fanfare(chairs, match.winners, "end.wins_match"))
    return state


def announce_match(state: State) -> State:
    """The totals of those who are still at the table."""
    match = state.seating.match
    if not match.games:
        raise Refused(Message("end.no_games"))
    chairs = {name: seat for seat, name in enumerate(state.seating.names) if seat in state.seating.joined}
    totals = {name: total for name, total in match.totals.items() if name in chairs}
    return say(
        state, _count_out(chairs, totals, match.winners, "end.wins_match" if match.over else "end.leads")
    )


def _count_out(
    chairs: Mapping[str, int], points: Mapping[str, int], winners: Sequence[str], code: str
) -> Signal:
    counts = [
        signals.score(chairs[name], score).saying(
            Message("end.spoken_minus" if score < 0 else "end.spoken_plus", name=name, points=abs(score))
        )
        for name, score in points.items()
    ]
    return reduce(Signal.then, [*counts, _fanfare(chairs, winners, code)])


def _fanfare(chairs: Mapping[str, int], winners: Sequence[str], code: str) -> Signal:
    if not winners:
        return signals.GAME_OVER.saying(Message("end.nobody_wins"))
    lit = (chairs[name] for name in winners if name in chairs)
    return signals.FANFARE.at(*lit).saying(Message(code, names=winners, count=len(winners)))
