"""Hands a press or a hold, from the panel or a phone, to the phase that the game is in."""

from dataclasses import replace

from device.referee import intents, pairing
from device.referee.buttons import DOUBLE_PRESS_SECONDS
from device.referee.intents import Button, Refused
from device.referee.phases import lobby, next_game, paused, racks, scores, turn
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, say, sound
from scoring.words.message import Message, reason


def push(state: State, pushed: Button | None) -> State:
    if pushed is None:
        return state
    if isinstance(pushed, intents.RefereePress) and (request := pairing.waiting(state)):
        return pairing.grant(state, request)
    if isinstance(pushed, intents.Press) and paused.is_woken_by(state, pushed.seat):
        state = paused.resume(state)
    phases = {Phase.LOBBY: lobby.button, Phase.RACKS: racks.button, Phase.SCORES: scores.button}
    if isinstance(pushed, intents.Press) and next_game.is_a_turn(state, pushed.seat):
        return next_game.press(state, pushed.seat)
    try:
        after = phases.get(state.phase, paused.button if state.paused else turn.button)(state, pushed)
    except Refused as refusal:
        return say(state, signals.REFUSED.at(*state.seating.joined).saying(reason(refusal)))
    if after is not state and isinstance(pushed, intents.Hold | intents.RefereeHold):
        return sound(after, signals.HELD, heard_out=True)
    return after


def from_phone(state: State, asked: intents.PhoneButton) -> State:
    seat, lifted = asked.seat, dict(state.buttons.lifted)
    if seat is not None and seat not in range(len(state.seating.people)):
        raise Refused(Message("lobby.seats_on_panel", seats=len(state.seating.people)))
    if asked.moment not in (None, state.moment):
        raise Refused(Message("play.press_too_late"))
    if seat in lifted and state.now - lifted[seat] < DOUBLE_PRESS_SECONDS:
        return state
    state = state.having(replace(state.buttons, lifted=tuple((lifted | {seat: state.now}).items())))
    if asked.moment is None:  # it may be the last press again, and so confirms nothing
        state = state.having(replace(state.turn, flashed=None))
    if seat is None:
        if pairing.waiting(state):  # pairing takes the word of someone at the real button
            raise Refused(Message("device.asks_to_pair"))
        return push(state, intents.RefereeHold() if asked.held else intents.RefereePress())
    return push(state, intents.Hold(seat) if asked.held else intents.Press(seat))
