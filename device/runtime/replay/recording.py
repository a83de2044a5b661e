"""A recording through the live path: the film is the camera, and its presses come at their times."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from device.hardware.clock import Clock
from device.referee.intents import Overrule, SetSeats, Sit, Start
from device.referee.presenting.view import View
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.runtime.camera_worker import WATCH_SECONDS, Sight
from device.runtime.eyes import Eyes
from device.runtime.replay.calls import Replayed
from device.runtime.replay.film import Film
from device.runtime.replay.page_requests import read_requests
from device.runtime.replay.transcript import Transcript
from device.settings.hardware import PanelConfig
from device.storage.recordings.folder import LONGEST_SECONDS, Recording, Setting, button_seats
from scoring import InputError, Rules
from scoring.record.people import Person, new_id
from scoring.words.message import Message
from vision.tiles.recogniser import Recogniser

_AFTERMATH_SECONDS = 5.0  # that the referee is given to answer the last press


def real_eyes(recording: Recording, recogniser: Recogniser) -> Callable[[Clock], Sight]:
    calibration = recording.calibration
    return lambda clock: Eyes(recogniser, clock, calibration.tile_width, calibration.play_area)


def replay_recording(
    recording: Recording,
    names: Mapping[int, str],
    rules: Rules,
    sight: Callable[[Clock], Sight],
    on_progress: Callable[[float, float], object] = lambda done, total: None,
) -> tuple[Replayed, ...]:
    """Gives every game of the recording.

    `names` are by seat, in playing order. `sight` is given the replay's clock, and makes `real_eyes` or what
    stands in for them. `on_progress` is told the seconds done, and those in all.
    """
    clock, setting = AlarmClock(), recording.setting
    seats, film = button_seats(names, setting.seats), Film(recording.video, clock)
    panel = PanelConfig(seats=max(seats) + 1, shared_button=setting.shared_button)
    with Appliance(
        rules, camera=film, eyes=sight(clock), panel=panel, clock=clock, inline=True, picture_cap=0
    ) as appliance:
        transcript, end = Transcript(appliance), _schedule(recording, seats, film, clock, appliance)
        for seat, person in _people(setting, names).items():
            appliance.submit(Sit(seat, person)).result()
        appliance.submit(SetSeats(frozenset(names))).result()
        appliance.submit(Start(seats[0])).result()
        while (began := clock.now()) < LONGEST_SECONDS and (film.ended_at is None or began < end):
            appliance.advance(WATCH_SECONDS)
            appliance.watch()
            if film.out:
                transcript.note_no_film(clock.now() - began)
            if not setting.players and _left_open(appliance.view, recording, seats, clock.now()):
                appliance.submit(Overrule())
            on_progress(clock.now(), max(end, film.seconds or 0.0, clock.now()))
    return transcript.games()


def _people(setting: Setting, names: Mapping[int, str]) -> dict[int, Person]:
    """By seat. Those who were recorded keep their own clocks and openings, under the names given."""
    unknown = {seat: Person(new_id(), name) for seat, name in names.items()}
    return unknown | {
        seat: replace(person, name=names.get(seat, person.name)) for seat, person in setting.people.items()
    }


def _schedule(
    recording: Recording, seats: list[int], film: Film, clock: AlarmClock, appliance: Appliance
) -> float:
    """Sets each press and request for its time, and gives the instant by which all have been answered."""

    def happen(act: Callable[[], object]) -> None:
        if (ended := film.ended_at) is not None and clock.now() > ended + WATCH_SECONDS:
            film.last_stays_until = 0.0  # play went on after the film
        act()

    last = max((press.seconds + press.held for press in recording.presses), default=0.0)
    typed = not recording.setting.players  # in which case a press long after the film is a slip
    if last > ((film.seconds if typed else None) or LONGEST_SECONDS) + _AFTERMATH_SECONDS:
        raise InputError(Message("recording.after_the_film", seconds=last, path=str(recording.video)))
    for press in recording.presses:
        seat = None if press.button is None else seats[press.button - 1]
        clock.call_at(press.seconds, partial(happen, partial(appliance.edge, seat, True)))
        clock.call_at(press.seconds + press.held, partial(appliance.edge, seat, False))
    for request in read_requests(recording.video.parent):
        clock.call_at(request.seconds, partial(happen, partial(appliance.submit, request.intent)))
        last = max(last, request.seconds)
    return last + _AFTERMATH_SECONDS


def _left_open(view: View, recording: Recording, seats: list[int], now: float) -> bool:
    """Whether a rack is queried that the next press does not answer for, as the players never heard it."""
    if view.queried is None or view.looking or view.current is None:
        return False
    following = next((press for press in recording.presses if press.seconds > now), None)
    return following is None or following.button not in (None, seats.index(view.current) + 1)
