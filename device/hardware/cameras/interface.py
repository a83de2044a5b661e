"""One interface to every camera, and the choice of one from what the owner typed."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from device.settings.hardware import CameraConfig
from scoring.errors import InputError, RummyrefError

if TYPE_CHECKING:
    from vision.picture.pyramid import Image

GLANCE_WIDTH = 640
OPEN_SECONDS = 40.0  # importing picamera2 from a cold SD card, the first frame, and settling
CLOSE_SECONDS = 4.0
RETRY_SECONDS = 3.0
POWER_CYCLE = "shut the Pi down, unplug it, reseat both ends of the camera's cable, and start it again"
BUSY_REMEDY = "if that is the referee, run `sudo systemctl stop rummyref`, and start it again afterwards"

log = logging.getLogger(__name__)
T = TypeVar("T")


class CameraError(RummyrefError):
    """The camera gave no picture. `problem` and `remedy` are the two halves of the message."""

    def __init__(self, problem: str, remedy: str = "") -> None:
        super().__init__(f"{problem}: {remedy}" if remedy else problem)
        self.problem = problem
        self.remedy = remedy


class CameraStuck(CameraError):
    """The Pi's camera worked in this process and does not come back. A new process may fare better."""


class Camera(Protocol):
    """Owned by one thread. No call waits for ever: each gives up with a CameraError."""

    def glance(self) -> Image:
        """A cheap grey picture, at most GLANCE_WIDTH wide."""

    def capture(self, after: float) -> Image:
        """A full BGR frame, exposed after that instant of `time.monotonic()`."""

    def close(self) -> None: ...


@runtime_checkable
class Focusing(Protocol):
    def autofocus(self) -> float | None:
        """Focuses once and holds it. Gives 1/metres, or None with no motor or nothing to focus on."""


@runtime_checkable
class Describing(Protocol):
    def describe(self) -> str:
        """The camera and what it is doing, for the owner."""


@runtime_checkable
class Metering(Protocol):
    def gain(self) -> float | None:
        """How much the sensor amplifies, where it says. A dim room shows here before it shows in a frame."""


@runtime_checkable
class Cued(Protocol):
    def cue(self, new_game: bool) -> None: ...


def cue(camera: Camera, *, new_game: bool = False) -> None:
    """Call before looking for a press: a folder of photos moves on to its next. Others take no notice."""
    if isinstance(camera, Cued):
        camera.cue(new_game)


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
            raise CameraError("the camera hangs on closing", POWER_CYCLE)
        patience = 0 if self._opening else OPEN_SECONDS
        opening = self._opening = self._opening or _in_background(self._opener)
        if not _finished(opening, patience):
            raise CameraError("the camera hangs on opening", POWER_CYCLE)
        self._opening = None
        self._camera = opening.result()
        return self._camera

    def _explain(self, error: Exception, reopening: bool) -> CameraError:
        if not isinstance(error, CameraError):
            error = CameraError(f"the camera failed ({type(error).__name__}: {error})", "check its cable")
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


def is_live(source: str) -> bool:
    """Whether the source is a device, which only one program can hold, rather than a recording."""
    return source.lower() in ("pi", "webcam") or source.isdecimal() or source.startswith("/dev/")


def open_camera(source: str | None, config: CameraConfig, lens_position: float | None = None) -> Camera:
    """The camera that `source` names, or else the config's. A device is not touched until it is used."""
    source = source or config.source
    if source.lower() == "pi":
        from device.hardware.cameras.pi_camera import PiCamera

        return Reopening(partial(PiCamera, config, lens_position), ribbon=True)
    if is_live(source):
        from device.hardware.cameras.webcam import Webcam

        return Reopening(partial(Webcam, source, config))

    from device.hardware.cameras.files import PhotoFolder, Video

    # Absolute, because importing lgpio can change the working directory.
    path = Path(source).expanduser().absolute()
    if path.is_dir():
        return PhotoFolder.of(path)
    if not path.is_file():
        raise InputError(
            f"no camera, video or folder is called {source}: give pi, webcam, a webcam's number, or a path"
        )
    return PhotoFolder([path]) if PhotoFolder.takes(path) else Video(path)
