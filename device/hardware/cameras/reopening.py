"""Keeps a camera device open, across its failures."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from device.hardware.cameras.errors import BUSY_REMEDY, POWER_CYCLE, CameraError, CameraStuck
from device.hardware.cameras.interface import Camera, Describing, Focusing, Metering
from scoring.words.message import Message
from vision.picture.pyramid import Image

OPEN_SECONDS = 40.0  # importing picamera2 from a cold SD card, the first frame, and settling
CLOSE_SECONDS = 4.0
RETRY_SECONDS = 3.0

log = logging.getLogger(__name__)
T = TypeVar("T")


class Reopening:
    """Opens a camera when first needed, and afresh after each failure.

    Opening and closing run on threads of their own, because a driver can hang in the kernel.
    """

    def __init__(
        self, opener: Callable[[], Camera], *, ribbon: bool = False, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._opener = opener
        self._ribbon = ribbon
        self._now = now
        self._camera: Camera | None = None
        self._opening: Future[Camera] | None = None
        self._closing: Future[None] | None = None
        self._failure: CameraError | None = None
        self._retry_at = 0.0
        self._has_worked = False

    def glance(self) -> Image:
        return self._use(lambda camera: camera.glance())

    def capture(self, after: float) -> Image:
        return self._use(lambda camera: camera.capture(after))

    def autofocus(self) -> float | None:
        return self._use(lambda camera: camera.autofocus() if isinstance(camera, Focusing) else None)

    def describe(self) -> str:
        return self._use(lambda camera: camera.describe() if isinstance(camera, Describing) else "camera")

    def gain(self) -> float | None:
        return self._use(lambda camera: camera.gain() if isinstance(camera, Metering) else None)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            self._closing = _in_background(camera.close)
            if _finished(self._closing, CLOSE_SECONDS) and (error := self._closing.exception()):
                log.warning("the camera did not close cleanly: %s", error)

    def _use(self, action: Callable[[Camera], T]) -> T:
        if self._failure is not None and self._now() < self._retry_at:
            raise self._failure.with_traceback(None)
        reopening = self._camera is None and self._has_worked
        try:
            result = action(self._camera or self._open())
        except Exception as error:  # drivers raise anything from IndexError to their own classes
            self.close()
            self._failure = self._explain(error, reopening)
            # The first reopening is tried at once, as that mends most stalls.
            self._retry_at = self._now() + (0 if self._has_worked and not reopening else RETRY_SECONDS)
            raise self._failure from None
        self._failure = None
        self._has_worked = True
        return result

    def _open(self) -> Camera:
        # A second Picamera2 beside one that is still open would fail, or break the first.
        if self._closing is not None and not self._closing.done():
            raise CameraError(Message("camera.hangs_on_closing"), POWER_CYCLE)
        patience = 0 if self._opening else OPEN_SECONDS
        opening = self._opening = self._opening or _in_background(self._opener)
        if not _finished(opening, patience):
            raise CameraError(Message("camera.hangs_on_opening"), POWER_CYCLE)
        self._opening = None
        self._camera = opening.result()
        return self._camera

    def _explain(self, error: Exception, reopening: bool) -> CameraError:
        if not isinstance(error, CameraError):
            problem = Message("camera.failed", detail=f"{type(error).__name__}: {error}")
            error = CameraError(problem, Message("camera.check_cable"))
        if reopening and self._ribbon and error.remedy != BUSY_REMEDY:
            return CameraStuck(error.problem, POWER_CYCLE)
        return error


def _in_background(job: Callable[[], T]) -> Future[T]:
    """Unlike an executor's, this thread cannot hold up the program's exit."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, name="camera driver", daemon=True).start()
    return future


def _finished(future: Future[T], seconds: float) -> bool:
    try:
        future.exception(seconds)
    except TimeoutError:
        return False
    return True
