"""A turn and the foul or doubt that may follow it: what the buttons do, and when the referee looks."""

from dataclasses import replace

from device.referee import signals
from device.referee.intents import Button, Hold, Press, RefereeHold, RefereePress, Refused
from device.referee.phases.racks import end_game
from device.referee.state import State, ask, say
from device.referee.state_parts import Purpose
from device.referee.undo import undo
from device.referee.view import Phase
from scoring.record.facts import Ended, Ending
from scoring.words.message import Message
from vision.verdict.assessment import TurnQuestion


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press(seat) if seat != state.current:
            return point_to_player(state)
        case Press():
            return state if state.judging else look(state, "verdict", pressed=True)
        case Hold(seat):
            return _call_out(state, seat)
        case RefereePress():
            return pause(state)
        case RefereeHold():
            return undo(state) if state.phase is Phase.TURN else overrule(state)


def look(state: State, purpose: Purpose, *, pressed: bool = False) -> State:
    if pressed or (purpose == "recheck" and state.phase is Phase.PUT_BACK):
        state = state.having(
            replace(state.look, settled=())
        )  # the table has been handled since those answers were given
    return ask(state, question(state), purpose, "press" if pressed else "again")


def question(state: State) -> TurnQuestion:
    game = state.record
    # After turns that nobody saw, the new tiles may be anyone's. And putting back is no opening.
    opened = game.to_play in game.opened or game.out_of_sight or state.phase is Phase.PUT_BACK
    return TurnQuestion(game.table, game.rules, opened, game.next_id, state.look.settled, game.left_over)


def look_again(state: State) -> State:
    _need_a_dispute(state)
    return look(state, "verdict")


def overrule(state: State) -> State:
    """It takes a fresh look, or the next player would answer for what has moved since the last."""
    _need_a_dispute(state)
    return look(state, "overrule")


def pause(state: State, why: str = "") -> State:
    if not state.in_play:
        raise Refused(Message("play.nothing_to_pause"))
    if state.paused:
        return state
    return say(
        replace(state, paused=True),
        signals.PAUSED.at(state.record.to_play).saying(why or Message("play.paused")),
    )


def point_to_player(state: State) -> State:
    # A second press by the player who has just finished must not cut short the beeps of a draw.
    if state.judging or state.sound.unsaid or state.now < state.sound.sounding_until:
        return state
    return say(state, signals.whose_turn(state.record.to_play))


def _need_a_dispute(state: State) -> None:
    if not state.in_dispute:
        raise Refused(Message("play.no_dispute"))


def _call_out(state: State, seat: int) -> State:
    """The press that began this hold may have had its verdict already."""
    turns = state.record.turns
    if seat != state.current:
        just_played = state.phase is Phase.TURN and bool(turns) and turns[-1].seat == seat
        return end_game(state, Ended(Ending.CALLED_OUT, seat)) if just_played else state
    if state.phase is Phase.PUT_BACK or (state.phase is Phase.FOUL and not state.judging):
        return state
    state = state.having(replace(state.turn, calls_out=True))
    return look(state, "verdict", pressed=True) if state.phase is Phase.TURN and not state.judging else state
