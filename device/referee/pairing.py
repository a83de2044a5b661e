"""Letting a phone make changes, on the word of someone who can reach the referee button."""

from dataclasses import replace

from device.referee.intents import Refused
from device.referee.presenting import signals
from device.referee.presenting.view import Pairing, Phase
from device.referee.state import State, say
from scoring.words.message import Message

PAIRING_SECONDS = 30.0


def waiting(state: State) -> Pairing | None:
    return state.device.pairing if state.device.pairing and state.device.pairing.state == "waiting" else None


def ask(state: State) -> State:
    if not _allowed(state):
        raise Refused(Message("device.pause_to_pair"))
    if waiting(state):
        raise Refused(Message("device.another_pairs"))
    number = state.device.pairing.number + 1 if state.device.pairing else 1
    state = state.having(
        replace(state.device, pairing=Pairing(number, "waiting", state.now + PAIRING_SECONDS))
    )
    return say(state, signals.PAIRING.saying(Message("device.asks_to_pair")))


def grant(state: State, request: Pairing) -> State:
    return say(
        state.having(replace(state.device, pairing=replace(request, state="granted"))),
        signals.PAIRED.saying(Message("device.paired")),
    )


def lapse(state: State) -> State:
    request = waiting(state)
    if request is None or (_allowed(state) and state.now < request.until):
        return state
    return state.having(replace(state.device, pairing=replace(request, state="lapsed")))


def _allowed(state: State) -> bool:
    return state.phase is Phase.LOBBY or state.paused
