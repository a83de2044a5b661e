"""A recording through the live path: the film is the camera, and its presses come at their times."""

from collections.abc import Callable, Mapping
from functools import partial

from device.hardware.cameras.files import Video
from device.hardware.clock import Clock
from device.referee.intents import Overrule, SetSeats, Start
from device.referee.presenting.view import View
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.runtime.camera_worker import WATCH_SECONDS, Sight
from device.runtime.eyes import Eyes
from device.runtime.replay.calls import Replayed
from device.runtime.replay.page_requests import read_requests
from device.runtime.replay.transcript import Transcript
from device.settings.hardware import PanelConfig
from device.storage.recordings.folder import Recording
from scoring import InputError, Rules
from scoring.words.message import Message
from vision.tiles.recogniser import Recogniser

_AFTERMATH_SECONDS = 5.0  # that the referee is given to answer the last press
_LONGEST_SECONDS = 6 * 3600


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
    clock, seats = AlarmClock(), list(names)
    video = Video(recording.video, clock.now)
    appliance = Appliance(
        rules,
        camera=video,
        eyes=sight(clock),
        names=names,
        panel=PanelConfig(seats=max(seats) + 1, shared_button=recording.setting.shared_button),
        clock=clock,
        inline=True,
        picture_cap=0,
    )
    transcript, requests = Transcript(appliance), read_requests(recording.video.parent)
    with appliance:
        end = max(
            [_end(recording, video.seconds), *(request.seconds + WATCH_SECONDS for request in requests)]
        )
        for press in recording.presses:
            seat = None if press.button is None else seats[press.button - 1]
            clock.call_at(press.seconds, partial(appliance.edge, seat, True))
            clock.call_at(press.seconds + press.held, partial(appliance.edge, seat, False))
        for request in requests:
            clock.call_at(request.seconds, partial(appliance.submit, request.intent))
        appliance.submit(SetSeats(frozenset(seats))).result()
        appliance.submit(Start(seats[0])).result()
        while clock.now() < end:
            appliance.advance(WATCH_SECONDS)
            appliance.watch()
            if not recording.setting.players and _left_open(appliance.view, recording, seats, clock.now()):
                appliance.submit(Overrule())
            on_progress(min(clock.now(), end), end)
    return transcript.games()


def _end(recording: Recording, film_seconds: float | None) -> float:
    last = max((press.seconds + press.held for press in recording.presses), default=0.0)
    # The referee stops filming at the scores, and goes on noting presses.
    filmed = _LONGEST_SECONDS if recording.setting.players else film_seconds or _LONGEST_SECONDS
    if last > filmed + _AFTERMATH_SECONDS:
        raise InputError(Message("recording.after_the_film", seconds=last, path=str(recording.video)))
    return min(max(last + _AFTERMATH_SECONDS, film_seconds or 0.0), _LONGEST_SECONDS)


def _left_open(view: View, recording: Recording, seats: list[int], now: float) -> bool:
    """Whether a rack is queried that the next press does not answer for, as the players never heard it."""
    if view.queried is None or view.looking or view.current is None:
        return False
    following = next((press for press in recording.presses if press.seconds > now), None)
    return following is None or following.button not in (None, seats.index(view.current) + 1)
