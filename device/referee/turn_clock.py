"""The turn's clock: when it runs, and how much is left."""

from dataclasses import replace

from device.referee.presenting.view import Phase, TurnClock
from device.referee.state import State

WARNING_SECONDS = 30
TICKING_SECONDS = 10
GRACE_SECONDS = 15  # the least time to mend a turn's first foul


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


def follow_limit(state: State) -> State:
    """Takes up a change in the player's limit, which never ends the turn on the spot."""
    clock, limit = state.turn.clock, state.record.seconds_for(state.record.to_play)
    if limit == clock.limit:
        return state
    used = clock.spent(state.now)
    state = state.having(replace(state.turn, clock=TurnClock(limit)))
    return with_time_used(state, used if limit is None else min(used, max(0, limit - GRACE_SECONDS)))
