"""A game that stands still."""

from dataclasses import replace

from device.referee.anchors import tell
from device.referee.following.evidence import Pressed, Resumed
from device.referee.intents import Button, Hold, Press, RefereeHold, RefereePress, Refused
from device.referee.phases import doubts
from device.referee.phases.racks import end_game
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, note, notify, say
from device.referee.state_parts import Claim
from device.referee.undo import undo
from scoring.record.facts import Ended, Ending
from scoring.words.message import Message


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Hold(together=True):
            return end_blocked(state)
        case Press() if not state.sound.unsaid and state.now >= state.sound.sounding_until:
            return say(state, signals.PAUSED.at(state.record.to_play).saying(Message("play.is_paused")))
        case RefereePress():
            return resume(state)
        case RefereeHold():
            return undo(state)
    return state


def is_woken_by(state: State, seat: int) -> bool:
    """A player's press ends a pause that was the referee's own, as people are playing on."""
    return state.dozing and state.watching and seat in state.record.playing


def resume(state: State) -> State:
    if not state.in_play:
        raise Refused(Message("play.nothing_to_resume"))
    if not state.paused:
        return state
    state = notify(tell(replace(state, paused=False, dozing=False), Resumed(state.seconds)), "table", None)
    if state.phase is Phase.PUT_BACK:
        state = doubts.recheck_soon(state, afresh=True)
    seat, turn = state.record.to_play, state.search.best.hypothesis.turn
    unanswered = turn.seat == seat and not (turn.accepted or turn.by_clock or state.turn.claim)
    if unanswered and turn.pressed is not None:  # a restart came between the press and its verdict
        claim = Claim(Pressed(seat, turn.pressed, firm=True), insisted=turn.called, told=True)
        state = ask(state.having(replace(state.turn, claim=claim)), "verdict")
    return say(
        state, signals.RESUMED.at(seat).saying(Message("play.to_play", name=state.seating.names[seat]))
    )


def end_blocked(state: State) -> State:
    if not state.in_play:
        raise Refused(Message("play.nothing_to_end"))
    return end_game(note(state, Ended(Ending.BLOCKED)))
