"""A turn and the foul or doubt that may follow it: what the buttons do, and when the referee looks."""

from dataclasses import replace

from device.referee import turn_clock
from device.referee.intents import Button, Hold, Press, RefereeHold, RefereePress, Refused
from device.referee.phases.racks import end_game
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, note, say
from device.referee.state_parts import Claim, Purpose
from device.referee.undo import undo
from scoring.record.facts import ClockSet, Ended, Ending
from scoring.record.undo import taking_back
from scoring.rules.settings import read_setting
from scoring.words.message import Message
from vision.verdict.assessment import TurnQuestion

CONFIRM_SECONDS = 5.0  # after a flash, in which a second press says that the turns between are over
MOST_MISCOUNTED = 3  # tiles; a penalty that was not drawn leaves a count this much too high


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press(seat):
            return state if state.judging else _press(state, seat)
        case Hold(seat):
            return _call_out(state, seat)
        case RefereePress():
            return pause(state)
        case RefereeHold():
            return undo(state) if state.phase is Phase.TURN else overrule(state)


def _press(state: State, seat: int) -> State:
    """A press out of turn may follow turns that nobody pressed for. The look will tell."""
    game, turn = state.record, state.turn
    own = seat == game.to_play
    if not own and (seat not in game.playing or game.rules.strict_presses or seat == turn.doubted_out):
        return point_to_player(state)
    confirms = turn.flashed is not None and turn.flashed[0] == seat and awaits_confirmation(state)
    asked = turn.claim if turn.claim and turn.claim.seat == seat and state.phase is Phase.UNSURE else None
    presser = None if own and state.device.shared_button else seat
    claim = Claim(presser, confirms or asked is not None, asked.queried if asked else None)
    state = state.having(replace(turn, claim=claim, pressed_at=state.now, flashed=None, whose=None))
    return look(state, "verdict", pressed=own or claim.insisted)


def awaits_confirmation(state: State) -> bool:
    return state.turn.flashed is not None and state.now - state.turn.flashed[1] <= CONFIRM_SECONDS


def look(state: State, purpose: Purpose, *, pressed: bool = False) -> State:
    if pressed or (purpose == "recheck" and state.phase is Phase.PUT_BACK):
        # The table has been handled since its doubts were answered.
        state = state.having(replace(state.look, settled=()))
    return ask(state, question(state), purpose, "press" if pressed else "again")


def question(state: State) -> TurnQuestion:
    game = state.record
    # After turns that nobody saw, the new tiles may be anyone's. And putting back is no opening.
    opened = game.to_play in game.opened or game.out_of_sight or state.phase is Phase.PUT_BACK
    return TurnQuestion(
        game.table,
        game.rules_for(game.to_play),
        opened,
        game.next_id,
        state.look.settled,
        game.left_over,
        turn=len(game.turns),
        pairs=game.to_play in game.deal.pairs,
    )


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


def go_out(state: State, seat: int) -> State:
    """The seat's turn has just ended, and its player says that the rack is empty."""
    game = state.record
    if not game.may_be_out(seat):
        return say(state, signals.REFUSED.at(seat).saying(Message("play.out_needs_a_tile")))
    if game.counts[seat] > MOST_MISCOUNTED and state.turn.doubted_out != seat:
        words = Message("play.hold_again", name=game.name(seat), count=game.counts[seat])
        return say(state.having(replace(state.turn, doubted_out=seat)), signals.UNSURE.at(seat).saying(words))
    return end_game(note(state, Ended(Ending.CALLED_OUT, seat)))


def set_clock(state: State, seconds: int | None) -> State:
    if not state.in_play:
        raise Refused(Message("play.no_clock"))
    state = note(state, ClockSet(read_setting("turn_seconds", seconds)))
    return say(turn_clock.follow_limit(state), signals.CORRECTED.at(state.record.to_play))


def _need_a_dispute(state: State) -> None:
    if not state.in_dispute:
        raise Refused(Message("play.no_dispute"))


def _call_out(state: State, seat: int) -> State:
    """The press that began this hold may have had its verdict already."""
    turns, asked = state.record.turns, state.record.tally.asked_if_out
    playing = state.judging or (seat == state.current and state.has_tiles_down)
    if asked is not None and not playing and (seat == turns[asked].seat or state.device.shared_button):
        while len(state.record.turns) > asked + 1:  # draws by the clock, or by the press that began this hold
            state = note(state, *taking_back(state.record))
        return go_out(state, turns[asked].seat)
    if seat != state.current:
        just_played = state.phase is Phase.TURN and bool(turns) and turns[-1].seat == seat
        return go_out(state, seat) if just_played else state
    if state.phase is Phase.PUT_BACK or (state.phase is Phase.FOUL and not state.judging):
        return state
    state = state.having(replace(state.turn, calls_out=True))
    return look(state, "verdict", pressed=True) if state.phase is Phase.TURN and not state.judging else state
