"""The clock's warnings, and what happens when it reaches zero."""

from dataclasses import replace

from device.referee.phases import keeping_up, turn
from device.referee.presenting import signals
from device.referee.presenting.view import TurnClock
from device.referee.state import State, sound
from device.referee.turn_clock import TICKING_SECONDS, WARNING_SECONDS
from scoring.words.message import Message

_MARKS = (WARNING_SECONDS, *range(TICKING_SECONDS, 0, -1))  # seconds left


def next_warning(state: State) -> float | None:
    return _instant(state.turn.clock, _next_mark(state))


def warn(state: State) -> State:
    """Gives the warning that is due. If several are, only the last is worth giving."""
    seat = state.record.to_play
    while (mark := _next_mark(state)) and _is_due(state, mark):
        state = state.having(replace(state.turn, warned=mark))
    if _is_due(state, 0):
        time_up = signals.TIME_UP.at(seat).saying(Message("play.time_up"))
        if state.record.rules.discards:  # a time-out only sounds
            return sound(state.having(replace(state.turn, timed_out=True)), time_up)
        if played_on := keeping_up.before_time_out(state):
            return played_on
        state = sound(
            state.having(replace(state.turn, timed_out=True, claim=None, pressed_at=state.now)),
            time_up,
            heard_out=True,
        )
        return turn.look(state, "verdict", pressed=True)
    if state.turn.warned <= TICKING_SECONDS:
        return sound(state, signals.TICK.at(seat))
    # The resting light warns too, so this need not cut a verdict short.
    return sound(state, signals.WARNING.at(seat)) if state.now >= state.sound.sounding_until else state


def _next_mark(state: State) -> int:
    return next((mark for mark in _MARKS if mark < state.turn.warned), 0)


def _instant(clock: TurnClock, left: int) -> float | None:
    if clock.limit is None or clock.since is None:
        return None
    return clock.since + clock.limit - clock.used - left


def _is_due(state: State, left: int) -> bool:
    instant = _instant(state.turn.clock, left)
    return instant is not None and instant <= state.now
