"""After the last turn: each loser's rack is laid out and read, one seat at a time."""

from dataclasses import replace

from device.referee.events import NotSeen
from device.referee.intents import Button, Hold, Press, RefereeHold, Refused
from device.referee.phases import scores
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, move_on, note, notify, say
from device.referee.undo import undo
from scoring.record.facts import Ending, Fact, Picture, Queried, RackShown
from scoring.words.message import Message, sentences
from vision.verdict.assessment import RackAssessment, RackQuestion


def end_game(state: State) -> State:
    """The record has come to an ending."""
    game, ended = state.record, state.record.ended
    assert ended is not None
    state = notify(move_on(state), "table", None)
    if ended.out is not None:
        how = Message("end.out", name=game.name(ended.out))
    else:
        how = Message("end.others_left" if ended.how is Ending.OTHERS_LEFT else "end.blocked")
    if state.phase is Phase.SCORES:
        return scores.announce(say(state, signals.GAME_OVER.saying(how)))
    return say(state, signals.GAME_OVER.at(_seat(state)).saying(sentences(how, _invitation(state))))


def button(state: State, pushed: Button) -> State:
    match pushed:
        case Press(seat) if not state.judging:
            return (
                look(state, pressed=True)
                if seat == state.current
                else say(state, signals.whose_turn(_seat(state)))
            )
        case Hold(seat) if seat == state.current and state.look.trouble:
            return accept(state)
        case RefereeHold():
            return undo(state)
    return state


def look(state: State, *, pressed: bool = False) -> State:
    game = state.record
    if pressed:
        state = state.having(replace(state.look, settled=()))  # the rack may have been laid out anew
    question = RackQuestion(game.in_view, game.rules, game.next_id, state.look.settled, game.left_over)
    return ask(state, question, "verdict", "press" if pressed else "again")


def seen(state: State, found: RackAssessment) -> State:
    size, count = len(found.rack), state.record.counts[_seat(state)]
    state = state.having(replace(state.look, rack_seen=found))
    if not size:
        return _query(
            state, Message("end.rack_not_seen", why=Message("end.no_new_tiles")), state.look.picture
        )
    if found.sure and size == count:
        return _take(state)
    why = found.doubts[0].message if found.doubts else Message("end.other_size", count=size, counted=count)
    return _query(state, Message("end.rack_queried", why=why), state.look.picture)


def not_seen(state: State, answer: NotSeen) -> State:
    why = Message("end.not_at_rest" if answer.busy else "device.camera_out")
    if not state.device.has_camera:
        why = Message("end.use_phone")
    return _query(
        state.having(replace(state.look, rack_seen=None)), Message("end.rack_not_seen", why=why), None
    )


def accept(state: State) -> State:
    if not state.look.trouble:
        raise Refused(Message("end.no_rack_queried"))
    return _take(state)


def shown(state: State, rack: RackShown, *facts: Fact) -> State:
    state = move_on(note(state, rack, *facts))
    if state.phase is Phase.SCORES:
        return scores.announce(say(state, signals.ACCEPTED.at(rack.seat)))
    return say(state, signals.ACCEPTED.at(_seat(state)).saying(_invitation(state)))


def _take(state: State) -> State:
    found = state.look.rack_seen
    if found is None or not found.rack:
        return shown(state, RackShown(_seat(state), None))
    tiles = tuple(placed.tile for placed in found.rack)
    return shown(state, RackShown(_seat(state), tiles, (*found.remaining, *found.rack), state.look.picture))


def _query(state: State, trouble: str, picture: Picture | None) -> State:
    state = note(
        state.having(replace(state.look, trouble=trouble)), Queried(_seat(state), (trouble,), picture)
    )
    return say(state, signals.UNSURE.at(_seat(state)).saying(trouble))


def _seat(state: State) -> int:
    seat = state.record.to_show
    assert seat is not None
    return seat


def _invitation(state: State) -> str:
    if not state.device.has_camera:
        return Message("answer.wanted")
    return Message("end.lay_out", name=state.record.name(_seat(state)))
