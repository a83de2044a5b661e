"""Keeps a camera open: a new process takes over after each failure, for as long as it takes."""

import time
from collections.abc import Callable
from typing import Any

from device.hardware.cameras.errors import POWER_CYCLE, CameraError, explained
from device.hardware.cameras.interface import Camera
from device.hardware.cameras.process import CameraProcess
from scoring.words.message import Message
from vision.picture.pyramid import Image

OPEN_SECONDS = 40.0  # importing picamera2 from a cold SD card, the first frame, and settling
# Each is a little over the longest that a working camera takes to give up by itself.
ANSWER_SECONDS = {"capture": 8.0, "autofocus": 16.0}
USUAL_ANSWER_SECONDS = 4.0
# The pause between tries doubles, as each costs a Pi a second or two of loading libraries.
FIRST_RETRY_SECONDS = 2.0
LONGEST_RETRY_SECONDS = 16.0


class Reopening:
    """Opens the camera when first needed. Once that has failed, no call waits for the next try."""

    def __init__(self, opener: Callable[[], Camera], now: Callable[[], float] = time.monotonic) -> None:
        self._opener = opener
        self._now = now
        self._process: CameraProcess | None = None
        self._previous: CameraProcess | None = None
        self._open_by: float | None = None  # None once the process has opened its camera
        self._failure: CameraError | None = None
        self._has_worked = False  # whether the last call did
        self._retry_at = 0.0
        self._pause = FIRST_RETRY_SECONDS
        self._focus: float | None = None  # the last that was found, which each new process is given

    def glance(self) -> Image:
        picture: Image = self._call("glance")
        return picture

    def capture(self, after: float) -> Image:
        picture: Image = self._call("capture", after)
        return picture

    def autofocus(self) -> float | None:
        position: float | None = self._call("autofocus")
        if position is not None:
            self._focus = position
        return position

    def lens_position(self) -> float | None:
        position: float | None = self._call("lens_position")
        return position

    def describe(self) -> str:
        return str(self._call("describe") or "camera")

    def gain(self) -> float | None:
        gain: float | None = self._call("gain")
        return gain

    def close(self) -> None:
        if self._process is not None:
            self._previous, self._process = self._process, None
            self._previous.close()

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            if process := self._opened():
                seconds = ANSWER_SECONDS.get(method, USUAL_ANSWER_SECONDS)
                answer = process.call(method, *arguments, seconds=seconds)
                self._failure, self._has_worked, self._pause = None, True, FIRST_RETRY_SECONDS
                return answer
        except (CameraError, OSError) as error:
            self.close()
            if self._has_worked:  # the next call tries again and waits, as that mends most stalls
                self._has_worked = False
                raise explained(error) from None
            self._failure, self._retry_at = explained(error), self._now() + self._pause
            self._pause = min(2 * self._pause, LONGEST_RETRY_SECONDS)
        assert self._failure is not None
        raise self._failure.with_traceback(None)

    def _opened(self) -> CameraProcess | None:
        """None while a camera that has failed is still on its way back."""
        if self._process is None:
            if self._failure and self._now() < self._retry_at:
                return None
            if self._previous and self._previous.alive:  # it still holds the camera
                raise CameraError(Message("camera.hangs_on_closing"), POWER_CYCLE)
            self._process, self._open_by = CameraProcess(self._opener), self._now() + OPEN_SECONDS
        if self._open_by is not None:
            if not self._process.opened(0 if self._failure else OPEN_SECONDS):
                if self._failure and self._now() < self._open_by:
                    return None
                raise CameraError(Message("camera.hangs_on_opening"), POWER_CYCLE)
            self._open_by = None
            if self._focus is not None:
                self._process.call("focus_at", self._focus, seconds=USUAL_ANSWER_SECONDS)
        return self._process
