"""`step`: one event in, the next state and its effects out."""

from collections.abc import Callable
from dataclasses import replace

from device.referee import buttons, intents, matches, pairing, presses, requests, saving, turn_clock
from device.referee.anchors import in_step
from device.referee.events import Edge, Effect, Event, NotSeen, PowerOff, Report, Rested, Saved, Seen, Tick
from device.referee.phases import sightings, time_out, turn
from device.referee.presenting import signals
from device.referee.presenting.view import Phase
from device.referee.state import State, ask, emit, notify, say
from scoring.words.message import Message

Move = Callable[[State], State]


def step(state: State, event: Event, now: float) -> tuple[State, tuple[Effect, ...]]:
    """`now` is when the event happened. Raises `Refused` for a request that cannot be granted.

    Nothing falls due except on a `Tick`, so a press made in the last instant counts even if it is heard late.
    """
    before = state = replace(state, now=max(state.now, now))
    state = _tidy(before, _handle(state, event))
    state = saving.signal(saving.save(before, state))
    return replace(state, outbox=()), state.outbox


def deadline(state: State) -> float | None:
    """When a `Tick` is next needed."""
    instants = [saving.next_signal(state), saving.next_bookmark(state), *(at for at, _ in _timers(state))]
    if request := pairing.waiting(state):
        instants.append(request.until)
    return min((at for at in instants if at is not None), default=None)


def _handle(state: State, event: Event) -> State:
    match event:
        case Tick():
            due = [(at, move) for at, move in _timers(state) if at is not None and at <= state.now]
            return min(due, key=lambda timer: timer[0])[1](state) if due else state
        case Edge():
            return presses.push(*buttons.edge(state, event))
        case Seen() | NotSeen():
            return _answer(state, event)
        case Rested(rest):
            return sightings.rested(state, rest)
        case Saved():
            return saving.saved(state, event)
        case Report():
            return _report(state, event)
        case intents.Press() | intents.Hold() | intents.RefereePress() | intents.RefereeHold():
            return presses.push(state, event)
    return requests.grant(state, event)


def _tidy(before: State, state: State) -> State:
    state = in_step(state)
    if state.queued and not state.judging:
        (seat, at), state = state.queued, replace(state, queued=None)
        state = turn.press(state, seat, at) if state.phase is Phase.TURN and not state.paused else state
    state = pairing.lapse(turn_clock.run_or_stop(state))
    if _meaning_of_a_press(before) != _meaning_of_a_press(state):
        state = state.having(replace(state.buttons, moment=state.buttons.moment + 1))
    if _progress(before) != _progress(state) and not _is_newly_cautioned(before, state):
        state = notify(state, "correction", None)
    if matches.basis(before) != matches.basis(state):
        state = state.having(replace(state.seating, match=matches.so_far(state)))
    return state


def _progress(state: State) -> tuple[object, ...]:
    """A word of caution about a correction stands until play moves on."""
    return state.game_key, state.game and (len(state.game.turns), state.game.opened)


def _is_newly_cautioned(before: State, state: State) -> bool:
    return any(notice.about == "correction" and notice not in before.notices for notice in state.notices)


def _meaning_of_a_press(state: State) -> tuple[object, ...]:
    turn = state.turn
    return state.game_key, state.phase, state.paused, state.seating.joined, turn.doubted_out, turn.flashed


def _timers(state: State) -> list[tuple[float | None, Move]]:
    return [
        (time_out.next_warning(state), time_out.warn),
        (buttons.next_hold(state), lambda state: presses.push(*buttons.hold(state))),
        (None if state.saving.unsaved is None else state.saving.unsaved_until, saving.give_up),
        (state.look.awaited.due if state.look.awaited else None, _look_now),
        (state.look.awaited.until if state.look.awaited else None, _give_up_looking),
        (None if state.paused else state.look.recheck_at, lambda state: turn.look(state, "recheck")),
        (
            state.device.power_off_at if state.saving.unsaved is None else None,
            lambda state: emit(state.having(replace(state.device, power_off_at=None)), PowerOff()),
        ),
    ]


def _answer(state: State, answer: Seen | NotSeen) -> State:
    if state.look.awaited is None or answer.id != state.look.awaited.id:
        return state
    purpose = state.look.awaited.purpose
    state = state.having(replace(state.look, awaited=None))
    if isinstance(answer, NotSeen):
        state = notify(state, "camera", None if answer.busy or not state.device.has_camera else answer.why)
        return sightings.not_seen(state, answer, purpose)
    state = notify(state, "camera", None)
    if purpose != "start":
        state = state.having(replace(state.look, picture=answer.picture))
    return sightings.seen(state, answer.assessment, answer.reaches, purpose)


def _look_now(state: State) -> State:
    assert state.look.awaited is not None
    return ask(state, state.look.awaited.purpose, pressed=state.look.awaited.pressed)


def _give_up_looking(state: State) -> State:
    assert state.look.awaited is not None
    return _answer(state, NotSeen(state.look.awaited.id, Message("device.camera_silent")))


def _report(state: State, report: Report) -> State:
    if report.about == "camera" and not state.device.has_camera:
        return state
    if report.about == "power" and report.message:
        state = say(
            state.having(replace(state.device, closing=False)), signals.REFUSED.saying(report.message)
        )
    lost = report.about == "camera" and report.message and not state.troubled("camera")
    if lost and not state.sound.unsaid and state.now >= state.sound.sounding_until:
        state = say(state, signals.CAMERA_FAULT.saying(Message("device.camera_out")))
    return notify(state, report.about, report.message)
