"""Frames, presses and requests go in, and recordings come out, which `replay` can referee again.

A game that is started by hand begins a recording. That goes on through every game that starts itself.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from device.hardware.cameras.interface import Camera, cue
from device.hardware.clock import Clock
from device.referee.events import Edge
from device.referee.intents import Intent
from device.referee.presenting.view import View
from device.runtime.appliance import Appliance
from device.runtime.replay.page_requests import PageRequest
from device.runtime.worker import Worker
from device.settings.calibration import Calibration, load_calibration
from device.storage.recordings.folder import (
    FRAMES_A_SECOND,
    LONGEST_SECONDS,
    PRESSES_FILE,
    REQUESTS_FILE,
    Setting,
    button_seats,
)
from device.storage.recordings.presses import ButtonPress
from device.storage.tile_sets import copy_tile_set_in_use
from scoring import InputError, RummyrefError
from scoring.words.message import Message, reason
from vision.picture.pyramid import Image

if TYPE_CHECKING:
    from device.storage.recordings.writer import RecordingWriter

MOST_MEGABYTES = 4000  # of all the recordings in one folder
BREAK_SECONDS = 1800.0  # with no game in play, after which the evening is taken to be over
_FRESH_SECONDS = 5.0  # longer than a save may take; a game that starts itself began at the sweep
_FRAMES_WAITING = 3  # for the disk; further ones are dropped, so that a slow disk never holds up a verdict
_CLOSING_SECONDS = 2.0
_IDLE_SECONDS = 60.0


@dataclass(slots=True)
class _Take:
    """The recording that is being made."""

    began: float
    seats: list[int]  # in the order of their buttons' numbers
    played_at: float  # when a game was last in play
    filmed_at: float = float("-inf")
    down: dict[int | None, float] = field(default_factory=dict)  # buttons, and the second they went down
    writer: "RecordingWriter | None" = None  # None until it is open, and once it has failed
    opened: threading.Event = field(default_factory=threading.Event)


class Recorder:
    """A camera that wraps the real one. Give it to an appliance, and then let it `follow` that.

    The loop and the camera's thread only hand it work. The film is written on one thread and the presses on
    another, so that no press waits behind a frame.
    """

    def __init__(
        self, folder: Path, camera: Camera, clock: Clock, most_bytes: int = MOST_MEGABYTES * 1_000_000
    ) -> None:
        from device.storage.recordings.writer import RecordingWriter  # it loads FFmpeg, which takes memory

        self._new_writer = partial(RecordingWriter, folder, most_bytes=most_bytes)
        self._camera, self._clock = camera, clock
        self._films, self._notes = Worker("recorder of film"), Worker("recorder of presses")
        self._waiting = threading.Semaphore(_FRAMES_WAITING)
        self._take: _Take | None = None

    def follow(self, appliance: Appliance) -> None:
        """A game that was taken up after a restart is not recorded, since its beginning is missing."""
        self._appliance, self._game_key = appliance, appliance.game_key
        for worker in (self._films, self._notes):
            worker.start(lambda: None, _IDLE_SECONDS)
        appliance.subscribe(self._see)
        appliance.listen(self._hear)

    def glance(self) -> Image:
        now, frame_seconds = self._clock.now(), 1 / FRAMES_A_SECOND
        if (take := self._running()) and now - take.filmed_at >= 0.9 * frame_seconds:
            self.capture(now - frame_seconds)
        return self._camera.glance()

    def capture(self, after: float) -> Image:
        frame = self._camera.capture(after)
        if (take := self._running()) and self._waiting.acquire(blocking=False):
            take.filmed_at = self._clock.now()
            seconds, kept = take.filmed_at - take.began, frame.copy()
            self._films.do(lambda: self._write(take, lambda writer: writer.film(seconds, kept)))
            self._films.do(self._waiting.release)
        return frame

    def cue(self, new_game: bool) -> None:
        cue(self._camera, new_game=new_game)

    def close(self) -> None:
        if self._take:
            self._end(self._take)
        for worker in (self._notes, self._films):
            worker.finish(_CLOSING_SECONDS)
        self._camera.close()

    def _running(self) -> _Take | None:
        take, now = self._take, self._clock.now()
        if take is None:
            return None
        if self._appliance.view.in_game:
            take.played_at = now
        if now - take.played_at > BREAK_SECONDS or now - take.began > LONGEST_SECONDS:
            self._end(take)
            return None
        return take

    def _see(self, view: View) -> None:
        is_new, self._game_key = self._appliance.game_key != self._game_key, self._appliance.game_key
        began = self._appliance.game_began
        if not (is_new and view.game and not view.game.turns and self._clock.now() - began < _FRESH_SECONDS):
            return
        if self._take:
            self._end(self._take)
        setting = Setting(
            players={seat: view.game.name(seat) for seat in view.game.order},
            rules=view.game.rules.to_json(),
            shared_button=view.shared_button,
            seats=len(view.seats),
            people={seat.seat: seat.person for seat in view.seats if seat.person},
        )
        take = self._take = _Take(began, button_seats(setting.players, setting.seats), began)
        self._appliance.report("recording", None)
        self._notes.do(lambda: self._open(take, setting))

    def _hear(self, event: Edge | Intent, at: float) -> None:
        if (take := self._running()) is None:
            return
        seconds = max(at - take.began, 0.0)
        if not isinstance(event, Edge):
            self._note(take, REQUESTS_FILE, PageRequest(seconds, event).line)
        elif not event.down:
            self._lift(take, event.button, seconds)
        elif event.button is None or event.button in take.seats:
            take.down.setdefault(event.button, seconds)

    def _lift(self, take: _Take, seat: int | None, seconds: float) -> None:
        if (since := take.down.pop(seat, None)) is not None:
            press = ButtonPress(since, None if seat is None else take.seats.index(seat) + 1, seconds - since)
            self._note(take, PRESSES_FILE, press.line)

    def _end(self, take: _Take) -> None:
        if self._take is take:
            self._take = None
        for seat in list(take.down):
            self._lift(take, seat, self._clock.now() - take.began)
        self._films.do(lambda: self._write(take, lambda writer: writer.close()))

    def _note(self, take: _Take, name: str, line: str) -> None:
        self._notes.do(lambda: self._write(take, lambda writer: writer.append(name, line)))

    # On the two threads. A recording that fails is given up, and the game goes on.

    def _open(self, take: _Take, setting: Setting) -> None:
        data_dir, calibration = self._appliance.data_dir, Calibration()
        with suppress(InputError):  # the referee plays on without what is damaged, and so will the replay
            calibration = load_calibration(data_dir)
        try:
            take.writer = self._new_writer(setting, calibration)
            with suppress(InputError):
                copy_tile_set_in_use(data_dir, take.writer.folder)
        except (RummyrefError, OSError) as error:
            self._give_up(take, error)
        finally:
            take.opened.set()

    def _write(self, take: _Take, job: "Callable[[RecordingWriter], None]") -> None:
        take.opened.wait()
        try:
            if writer := take.writer:
                job(writer)
        except (RummyrefError, OSError) as error:
            self._give_up(take, error)

    def _give_up(self, take: _Take, error: RummyrefError | OSError) -> None:
        writer, take.writer = take.writer, None
        if writer:
            self._films.do(writer.close)
        why = error.strerror or str(error) if isinstance(error, OSError) else reason(error)
        self._appliance.report("recording", Message("recording.stopped", why=why))
