"""The turn's clock: when it runs, and its warnings."""

from dataclasses import replace

from device.referee import signals
from device.referee.phases import turn
from device.referee.state import State, sound
from device.referee.view import Phase, TurnClock
from scoring.words.message import Message

WARNING_SECONDS = 30
TICKING_SECONDS = 10
GRACE_SECONDS = 15  # the least time to mend a turn's first foul
_MARKS = (WARNING_SECONDS, *range(TICKING_SECONDS, 0, -1))


def run_or_stop(state: State) -> State:
    """The clock runs exactly while a player has the table and the referee owes no answer."""
    waiting = state.paused or state.judging or state.turn.timed_out
    should_run = state.phase in (Phase.TURN, Phase.FOUL) and not waiting
    if should_run == state.turn.clock.running:
        return state
    clock = TurnClock(
        state.turn.clock.limit, state.turn.clock.spent(state.now), state.now if should_run else None
    )
    return state.having(replace(state.turn, clock=clock))


def with_time_used(state: State, seconds: float) -> State:
    clock = TurnClock(state.turn.clock.limit, seconds)
    return state.having(replace(state.turn, clock=clock, warned=clock.left(state.now) or 0.0))


def grant_grace(state: State) -> State:
    left, limit = state.turn.clock.left(state.now), state.turn.clock.limit
    if left is None or limit is None or left >= GRACE_SECONDS:
        return state
    return with_time_used(state, limit - GRACE_SECONDS)


def hurried(state: State) -> bool:
    return state.turn.clock.limit is not None and state.turn.warned <= WARNING_SECONDS


def next_warning(state: State) -> float | None:
    return _instant(state.turn.clock, _next_mark(state))


def warn(state: State) -> State:
    """Gives the warning that is due. If several are, only the last is worth giving."""
    seat = state.record.to_play
    while (mark := _next_mark(state)) and _is_due(state, mark):
        state = state.having(replace(state.turn, warned=mark))
    if _is_due(state, 0):
        time_up = signals.TIME_UP.at(seat).saying(Message("play.time_up"))
        state = sound(state.having(replace(state.turn, timed_out=True)), time_up, heard_out=True)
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
