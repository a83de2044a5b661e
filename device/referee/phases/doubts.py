"""The referee says that it is unsure, and looks again until it can tell. No doubt costs anyone anything."""

from dataclasses import replace

from device.referee import turn_clock
from device.referee.anchors import tell
from device.referee.following.evidence import Called
from device.referee.phases import turn
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, note, phase_of, say
from device.referee.state_parts import Purpose
from scoring.record.facts import Queried
from scoring.words.message import Message

# Chosen, as how long people will wait.
RECHECK_SECONDS = 2.0
RECHECK_FOR_SECONDS = 120.0  # after a press; by then the players have pressed again, or left
BUSY_SECONDS = 20.0  # for which arms that are at work may put off the answer to a press without a word
BUSY = Message("play.busy")


def busy(state: State, purpose: Purpose) -> State:
    claim, habits = state.turn.claim, state.search.best.hypothesis.habits
    at_work = any(side.weight for side in habits.sides)  # arms are being followed, so a rest will come
    if claim is None or (at_work and state.now - state.game_began < claim.press.at + BUSY_SECONDS):
        return turn.look(state, purpose) if claim else state
    return unsure(state.having(replace(state.look, trouble=BUSY)), (BUSY,), purpose, wait=True)


def put_right(state: State, why: str) -> State:
    """Somebody else has disturbed the table. The clock stands until it has been put right."""
    state = replace(state, phase=Phase.UNSURE, turn=replace(state.turn, timed_out=False))
    return question(turn_clock.grant_grace(state), Message("play.put_right", why=why))


def question(state: State, words: str) -> State:
    return unsure(state.having(replace(state.look, trouble=words)), (words,), "verdict", wait=False)


def unsure(state: State, reasons: tuple[str, ...], purpose: Purpose, *, wait: bool) -> State:
    if state.phase is not Phase.PUT_BACK:
        state = replace(state, phase=Phase.UNSURE)
    if wait:
        state = recheck_soon(state, afresh=purpose != "recheck")
    if purpose == "recheck":
        return state
    seat = state.record.to_play
    state = tell(state, Called(seat))
    state = note(state, Queried(seat, reasons, None if state.look.trouble == BUSY else state.look.picture))
    return say(state, signals.UNSURE.at(seat).saying(Message("play.unsure", why=reasons[0])))


def no_longer_unsure(state: State) -> State:
    if state.phase is not Phase.UNSURE:
        return state
    return replace(state, phase=phase_of(state.record), look=replace(state.look, seen=None, trouble=""))


def recheck_soon(state: State, *, afresh: bool = False) -> State:
    until = state.now + RECHECK_FOR_SECONDS if afresh else state.look.recheck_until
    due = state.now + RECHECK_SECONDS
    return state.having(replace(state.look, recheck_until=until, recheck_at=due if due <= until else None))
