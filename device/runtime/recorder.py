"""Keeps a recording of each game, which `replay` can referee again."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from device.hardware.cameras.interface import Camera, cue
from device.hardware.clock import Clock
from device.referee.events import Edge
from device.referee.intents import Intent
from device.referee.presenting.view import Phase, View
from device.runtime.appliance import Appliance
from device.runtime.replay.page_requests import REQUESTS_FILE, PageRequest
from device.runtime.worker import Worker
from device.settings.calibration import Calibration, load_calibration
from device.storage.recordings.folder import PRESSES_FILE, Setting
from device.storage.recordings.presses import ButtonPress
from device.storage.recordings.writer import FRAMES_A_SECOND, RecordingWriter
from device.storage.tile_sets import copy_tile_set_in_use
from scoring import InputError, RummyrefError
from scoring.record.game import Game
from scoring.words.message import Message, reason
from vision.picture.pyramid import Image

MOST_MEGABYTES = 4000  # of all the recordings in one folder
_FRAMES_WAITING = 3  # for the disk; further ones are dropped, so that a slow disk never holds up a verdict
_CLOSING_SECONDS = 2.0
_IDLE_SECONDS = 60.0


class Recorder:
    """A camera that wraps the real one. Give it to an appliance, and then let it `follow` that.

    The loop and the camera's thread only hand it work: the files are written on a thread of its own.
    """

    def __init__(
        self, folder: Path, camera: Camera, clock: Clock, most_bytes: int = MOST_MEGABYTES * 1_000_000
    ) -> None:
        self._folder, self._camera, self._clock, self._most_bytes = folder, camera, clock, most_bytes
        self._worker = Worker("recorder")
        self._waiting = threading.Semaphore(_FRAMES_WAITING)
        self._appliance: Appliance | None = None
        self._writer: RecordingWriter | None = None  # only the worker touches it
        self._began: float | None = None  # when the game that is being recorded did
        self._order: tuple[int, ...] = ()
        self._in_game = False
        self._down: dict[int | None, float] = {}
        self._filmed = 0.0

    def follow(self, appliance: Appliance) -> None:
        """A game that was taken up after a restart is not recorded, since its beginning is missing."""
        self._appliance, self._in_game = appliance, appliance.view.in_game
        self._worker.start(lambda: None, _IDLE_SECONDS)
        appliance.subscribe(self._see)
        appliance.listen(self._hear)

    def glance(self) -> Image:
        now, frame_seconds = self._clock.now(), 1 / FRAMES_A_SECOND
        if self._began is not None and self._in_game and now - self._filmed >= 0.9 * frame_seconds:
            self.capture(now - frame_seconds)
        return self._camera.glance()

    def capture(self, after: float) -> Image:
        frame, began = self._camera.capture(after), self._began
        if began is not None and self._in_game and self._waiting.acquire(blocking=False):
            self._filmed = self._clock.now()
            seconds, kept = self._filmed - began, frame.copy()
            self._write(lambda writer: writer.film(seconds, kept))
            self._worker.do(self._waiting.release)
        return frame

    def cue(self, new_game: bool) -> None:
        cue(self._camera, new_game=new_game)

    def close(self) -> None:
        self._end()
        self._worker.finish(_CLOSING_SECONDS)
        self._camera.close()

    def _see(self, view: View) -> None:
        game, starts = view.game, view.in_game and not self._in_game
        self._in_game = view.in_game
        if view.phase is Phase.LOBBY:
            self._end()
        elif starts and game and not game.turns and not game.ended:
            self._end()
            self._order, self._began = game.order, self._clock.now()
            self._worker.do(lambda: self._guarded(lambda: self._begin(game, view.shared_button)))

    def _hear(self, event: Edge | Intent, at: float) -> None:
        if self._began is None:
            return
        seconds = max(at - self._began, 0.0)
        if not isinstance(event, Edge):
            self._write(lambda writer: writer.append(REQUESTS_FILE, PageRequest(seconds, event).line))
        elif not event.down:
            self._lift(event.button, seconds)
        elif event.button is None or event.button in self._order:
            self._down.setdefault(event.button, seconds)

    def _lift(self, seat: int | None, seconds: float) -> None:
        if (since := self._down.pop(seat, None)) is not None:
            press = ButtonPress(since, None if seat is None else self._order.index(seat) + 1, seconds - since)
            self._write(lambda writer: writer.append(PRESSES_FILE, press.line))

    def _begin(self, game: Game, shared_button: bool) -> None:
        assert self._appliance is not None
        self._appliance.report("recording", None)
        players, data_dir = {seat: game.name(seat) for seat in game.order}, self._appliance.data_dir
        setting = Setting(players=players, rules=game.rules.to_json(), shared_button=shared_button)
        calibration = Calibration()
        with suppress(InputError):  # the referee plays on without what is damaged, and so will the replay
            calibration = load_calibration(data_dir)
        self._writer = RecordingWriter(self._folder, setting, calibration, self._most_bytes)
        with suppress(InputError):
            copy_tile_set_in_use(data_dir, self._writer.folder)

    def _end(self) -> None:
        began, self._began = self._began, None
        if began is not None:
            for seat in list(self._down):
                self._lift(seat, self._clock.now() - began)
            self._worker.do(self._close_writer)

    def _write(self, job: Callable[[RecordingWriter], None]) -> None:
        self._worker.do(lambda: self._guarded(lambda: job(self._writer) if self._writer else None))

    def _guarded(self, job: Callable[[], None]) -> None:
        """A recording that fails is given up, and the game goes on."""
        try:
            job()
        except (RummyrefError, OSError) as error:
            self._close_writer()
            why = error.strerror or str(error) if isinstance(error, OSError) else reason(error)
            assert self._appliance is not None
            self._appliance.report("recording", Message("recording.stopped", why=why))

    def _close_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()
