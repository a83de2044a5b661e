"""The clock's warnings, and what happens when it reaches zero."""

from dataclasses import replace

from device.referee.anchors import own_doing
from device.referee.following.closing import verdict_of
from device.referee.following.evidence import Pressed
from device.referee.following.hypothesis import Hypothesis
from device.referee.phases import turn, turn_end
from device.referee.presenting import signals
from device.referee.presenting.view import TurnClock
from device.referee.state import State, say, sound
from device.referee.state_parts import Claim
from device.referee.turn_clock import TICKING_SECONDS, WARNING_SECONDS, with_time_used
from scoring import Outcome
from scoring.words.message import Message

_MARKS = (WARNING_SECONDS, *range(TICKING_SECONDS, 0, -1))  # seconds left
FINISHED = 0.3  # chosen: the chance that a turn was over but for its press at which nobody is timed out


def next_warning(state: State) -> float | None:
    return _instant(state.turn.clock, _next_mark(state))


def warn(state: State) -> State:
    """Gives the warning that is due. If several are, only the last is worth giving."""
    seat = state.record.to_play
    while (mark := _next_mark(state)) and _is_due(state, mark):
        state = state.having(replace(state.turn, warned=mark))
    if _is_due(state, 0):
        return _at_zero(state)
    if state.turn.warned <= TICKING_SECONDS:
        return sound(state, signals.TICK.at(seat))
    # The resting light warns too, so this need not cut a verdict short.
    return sound(state, signals.WARNING.at(seat)) if state.now >= state.sound.sounding_until else state


def _at_zero(state: State) -> State:
    """Nobody is timed out on an inference."""
    game, search, seat = state.record, state.search, state.record.to_play
    time_up = signals.TIME_UP.at(seat).saying(Message("play.time_up"))
    claim = Claim(Pressed(seat, state.seconds, firm=True, by_clock=True))

    def is_done(one: Hypothesis) -> bool:
        drew = one.turn.drew and not game.rules.discards
        played = verdict_of(search.anchor, one).outcome is Outcome.PLAYED and not game.rules.discards
        return one.turn.seat == seat and not one.turn.accepted and (drew or played) and not game.fouls

    def is_later(one: Hypothesis) -> bool:
        return bool(one.ending) or (one.turn.seat != seat and not one.turn.accepted)

    if not game.rules.strict_presses and state.device.has_camera:
        if search.chance(is_later) > FINISHED:
            lead = turn_end.leading(search)
            state = own_doing(turn_end.record(state, lead, None))
            return _restarted(state) if state.in_play else state
        if search.chance(is_done) > FINISHED:
            now = replace(state.turn, timed_out=True, finished=True, claim=claim)
            return turn.look(state.having(now), "verdict", pressed=True)
        one = search.best.hypothesis
        unseen = one.habits.forgets[False].chance * one.habits.draws_unseen[seat].chance
        if unseen > FINISHED and not (one.turn.seat == seat and one.turn.handled):
            return _restarted(state)
    if game.rules.discards:  # a time-out only sounds
        return sound(state.having(replace(state.turn, timed_out=True)), time_up)
    state = sound(state.having(replace(state.turn, timed_out=True, claim=claim)), time_up, heard_out=True)
    return turn.look(state, "verdict", pressed=True)


def _restarted(state: State) -> State:
    """Whoever is thinking now may only just have begun."""
    return say(with_time_used(state, 0), signals.whose_turn(state.record.to_play))


def _next_mark(state: State) -> int:
    return next((mark for mark in _MARKS if mark < state.turn.warned), 0)


def _instant(clock: TurnClock, left: int) -> float | None:
    if clock.limit is None or clock.since is None:
        return None
    return clock.since + clock.limit - clock.used - left


def _is_due(state: State, left: int) -> bool:
    instant = _instant(state.turn.clock, left)
    return instant is not None and instant <= state.now
