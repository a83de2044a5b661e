"""From the raw edges of buttons to presses and holds."""

from dataclasses import replace

from device.referee.events import Edge
from device.referee.intents import Button, Hold, Press, RefereeHold, RefereePress
from device.referee.presenting.view import Phase
from device.referee.state import State
from device.referee.state_parts import Finger

HOLD_SECONDS = 3.0
DOUBLE_PRESS_SECONDS = 0.4  # from a release to the next push of the same button
# A shared button cannot tell the next player from the last one pressing twice, or just too late.
SHARED_DEAF_SECONDS = 2.0


def edge(state: State, event: Edge) -> tuple[State, Button | None]:
    if event.button is not None and event.button >= len(state.seating.names):
        return state, None
    finger = next((finger for finger in state.buttons.fingers if finger.button == event.button), None)
    if event.down:
        return (state, None) if finger else _push(state, event.button)
    if finger is None:
        return state, None
    state = state.having(
        replace(
            state.buttons,
            fingers=tuple(other for other in state.buttons.fingers if other is not finger),
            lifted=tuple((dict(state.buttons.lifted) | {finger.button: state.now}).items()),
        )
    )
    if finger.spent:
        return state, None
    return state, RefereePress() if finger.seat is None else Press(finger.seat)


def next_hold(state: State) -> float | None:
    return min(
        (finger.since + HOLD_SECONDS for finger in state.buttons.fingers if not finger.held), default=None
    )


def hold(state: State) -> tuple[State, Button | None]:
    """The hold that `next_hold` announced."""
    finger = min(
        (finger for finger in state.buttons.fingers if not finger.held), key=lambda finger: finger.since
    )
    others = tuple(other for other in state.buttons.fingers if other is not finger)
    state = state.having(replace(state.buttons, fingers=(*others, replace(finger, held=True, spent=True))))
    if finger.seat is None:
        # A doubt can settle itself during the hold, and what began as an overrule must not end as an undo.
        return state, RefereeHold() if finger.in_dispute == state.in_dispute else None
    together = state.device.shared_button or any(other.held and other.seat is not None for other in others)
    return state, Hold(finger.seat, together)


def _push(state: State, button: int | None) -> tuple[State, Button | None]:
    last = dict(state.buttons.lifted).get(button)
    repeated = last is not None and state.now - last < DOUBLE_PRESS_SECONDS
    seat = button
    if button is not None and state.device.shared_button and state.current is not None:
        seat = state.current
        turns = state.record.turns
        if state.phase is Phase.TURN and turns and state.now - state.turn.began < SHARED_DEAF_SECONDS:
            seat, repeated = turns[-1].seat, True
    # In play, a press and a hold both begin by ending the turn, so neither waits for the release.
    at_once = seat is not None and state.in_play and not state.paused
    finger = Finger(button, seat, state.now, repeated or at_once, state.in_dispute)
    state = state.having(replace(state.buttons, fingers=(*state.buttons.fingers, finger)))
    return state, Press(seat) if seat is not None and at_once and not repeated else None
