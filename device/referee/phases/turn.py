"""A turn and the foul or doubt that may follow it: what the buttons do, and when the referee looks."""

from dataclasses import replace

from device.referee import turn_clock
from device.referee.following.evidence import Pressed
from device.referee.intents import Button, Hold, Press, RefereeHold, RefereePress, Refused
from device.referee.phases import turn_end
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

# Chosen. A second press says that the turns between are over once the flash has been seen, and not before.
FLASH_SECONDS, CONFIRM_SECONDS = 1.5, 5.0
MOST_MISCOUNTED = 3  # tiles; a penalty that was not drawn leaves a count this much too high


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press(seat):
            return _queued(state, seat) if state.judging else press(state, seat, state.seconds)
        case Hold(seat):
            return _call_out(state, seat)
        case RefereePress():
            return pause(state)
        case RefereeHold():
            return undo(state) if state.phase is Phase.TURN else overrule(state)


def _queued(state: State, seat: int) -> State:
    """The next player may be done before a late picture has shown the last one's turn."""
    claim = state.turn.claim
    if state.device.shared_button or seat == (claim.press.seat if claim else state.record.to_play):
        return state
    return replace(state, queued=state.queued or (seat, state.seconds))


def press(state: State, seat: int, at: float) -> State:
    """A press out of turn may follow turns that nobody pressed for. The search will tell."""
    game, turn = state.record, state.turn
    own = seat == game.to_play
    if not own and (seat not in game.playing or game.rules.strict_presses or seat == turn.doubted_out):
        return point_to_player(state)
    since = state.now - turn.flashed[1] if turn.flashed and turn.flashed[0] == seat else None
    if since is not None and since < FLASH_SECONDS and not own:  # it is all one tap, however long it goes on
        return state.having(replace(turn, flashed=(seat, state.now)))
    asked = turn.claim is not None and turn.claim.press.seat == seat and state.phase is Phase.UNSURE
    insisted = asked or (since is not None and (own or since <= CONFIRM_SECONDS))
    pressed = Pressed(None if own and state.device.shared_button else seat, at, firm=own or insisted)
    state = state.having(replace(turn, claim=Claim(pressed, insisted), flashed=None))
    lag = state.search.best.hypothesis.habits.lag
    return look(state, "verdict", pressed=pressed.firm, after=at + lag - state.seconds)


def look(state: State, purpose: Purpose, *, pressed: bool = False, after: float = 0.0) -> State:
    if pressed or (purpose == "recheck" and state.phase is Phase.PUT_BACK):
        # The table has been handled since its doubts were answered.
        state = state.having(replace(state.look, settled=()))
    return ask(state, purpose, pressed=pressed, after=after)


def judge_now(state: State, purpose: Purpose = "verdict", *, pressed: bool = False) -> State:
    """As the lit seat's own press would, unless a press is waiting for its answer."""
    claim = state.turn.claim or Claim(Pressed(state.record.to_play, state.seconds, firm=True), insisted=True)
    return look(state.having(replace(state.turn, claim=claim)), purpose, pressed=pressed)


def look_again(state: State) -> State:
    _need_a_dispute(state)
    return judge_now(state)


def overrule(state: State) -> State:
    """It takes a fresh look, or the next player would answer for what has moved since the last."""
    _need_a_dispute(state)
    return judge_now(state, "overrule")


def pause(state: State, why: str = "") -> State:
    if not state.in_play:
        raise Refused(Message("play.nothing_to_pause"))
    if state.paused:
        return state
    return say(
        replace(state, paused=True, dozing=bool(why)),
        signals.PAUSED.at(state.record.to_play).saying(why or Message("play.paused")),
    )


def flash(state: State) -> State:
    """Shows whose turn the referee takes it to be. A second press then says otherwise."""
    seat, turns = state.turn.claim and state.turn.claim.press.seat, state.record.turns
    just_played = turns and turns[-1].seat == seat and state.now - state.turn.began < CONFIRM_SECONDS
    flashed = (seat, state.now) if isinstance(seat, int) and not just_played else None
    state = state.having(replace(state.turn, claim=None, flashed=flashed))
    return state if just_played and not turns[-1].pressed else point_to_player(state)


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
    for one in state.search.near if state.in_dispute and not state.judging else ():
        ending = one.hypothesis.ending
        if ending and ending.out == seat and ending.racks:  # what is in dispute is somebody's rack
            return note(turn_end.record(state, one, None), Ended(Ending.CALLED_OUT, seat))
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
    if state.phase is not Phase.TURN or state.judging:
        return state
    claim = Claim(Pressed(seat, state.seconds, firm=True), insisted=True, only_if_laid=True)
    return look(state.having(replace(state.turn, claim=claim)), "verdict", pressed=True)
