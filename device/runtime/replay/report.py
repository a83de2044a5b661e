"""A report through the real referee: it starts as after a restart, and hears all that it heard then."""

from contextlib import suppress
from dataclasses import replace

from device.referee.events import Event, NotSeen, Save, Saved, Seen, Tick
from device.referee.intents import PhoneButton, Refused
from device.referee.machine import deadline, step
from device.referee.presenter import view_of
from device.referee.presenting.view import View
from device.referee.start_up import first_state, restore
from device.referee.state import State
from device.runtime.reports.document import Report
from scoring.record.bookmark import Bookmark
from scoring.record.fold import fold

_LONGEST_SECONDS = 7 * 24 * 3600  # a damaged time must not keep the clock ticking for ever


def replay_report(report: Report) -> View:
    state = _started(report)
    if not max((report.until, *(heard.at for heard in report.events))) - state.now < _LONGEST_SECONDS:
        raise ValueError("the report is too long")
    for heard in report.events:
        state = _waited(state, heard.at)
        if (event := _as_of_now(heard.event, state)) is not None:
            with suppress(Refused):  # by a referee that has been changed since
                state = _stepped(state, event, heard.at)
    return view_of(_waited(state, report.until))


def _started(report: Report) -> State:
    setting = report.setting
    state = first_state(
        setting.next_rules,
        len(setting.people),
        {seat: person for seat, person in enumerate(setting.people) if person},
        shared_button=setting.shared_button,
        has_camera=setting.has_camera,
        now=setting.now,
    )
    bookmark = Bookmark("lobby" if setting.in_lobby else "game", setting.seconds_used)
    state = restore(state, fold(report.facts), (), bookmark, evidence=report.evidence)
    state = replace(state, game_began=setting.game_began, paused=setting.paused, dozing=setting.paused)
    state = replace(state, buttons=setting.buttons, notices=setting.notices)
    return _stepped(state, Tick(), setting.now)  # which starts the clock


def _as_of_now(event: Event, state: State) -> Event | None:
    """The numbers that tie an answer to its question are this run's own."""
    if isinstance(event, Seen | NotSeen):
        return replace(event, id=state.look.awaited.id) if state.look.awaited else None
    if isinstance(event, PhoneButton) and event.moment:
        return replace(event, moment=state.moment)
    return event


def _waited(state: State, until: float) -> State:
    while (due := deadline(state)) is not None and due <= until:
        state = _stepped(state, Tick(), due)
    return state


def _stepped(state: State, event: Event, now: float) -> State:
    state, effects = step(state, event, now)
    for effect in effects:
        if isinstance(effect, Save):
            state = _stepped(state, Saved(effect.id), now)
    return state
