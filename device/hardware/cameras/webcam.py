"""A USB webcam, through OpenCV."""

import os
import sys
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from device.hardware.cameras.errors import BUSY_REMEDY, CameraError
from device.hardware.cameras.small_stream import small_grey
from device.settings.hardware import CameraConfig
from scoring.words.message import Message
from vision.picture.pyramid import Image

FRAME_SECONDS = 2.0
FIRST_FRAME_SECONDS = 6.0
SETTLE_SECONDS = 1.0  # a webcam's first frames are dark, while its own exposure finds the light
# A frame that arrives just after an instant was exposed before it, and the next may have been in transit.
FRAMES_IN_FLIGHT = 2
# On a Pi, /dev/video0 may be the ribbon camera or a codec. Only USB devices are listed here.
USB_CAMERAS = Path("/dev/v4l/by-id")
REPLUG = Message("camera.replug")


class Webcam:
    """A thread drains the driver's queue, so that no frame is stale, and decodes only those asked for."""

    def __init__(self, source: str, config: CameraConfig) -> None:
        self._device = _find(source)
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        self._video = cv2.VideoCapture(self._device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not self._video.isOpened():
            raise _why_not(self._device)
        # Uncompressed, USB 2 carries only a few large frames a second.
        self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, config.webcam_size[0])
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, config.webcam_size[1])
        self._news = threading.Condition()
        self._wanted_after: float | None = None
        self._frame: Image | None = None
        self._running = True
        self._thread = threading.Thread(target=self._drain, name="webcam", daemon=True)
        self._thread.start()
        try:
            self._size = self._next(time.monotonic() + SETTLE_SECONDS, FIRST_FRAME_SECONDS).shape[1::-1]
        except CameraError:
            self.close()
            raise

    def glance(self) -> Image:
        return small_grey(self._next(-np.inf, FRAME_SECONDS))

    def capture(self, after: float) -> Image:
        return self._next(after, FRAME_SECONDS)

    def describe(self) -> str:
        return f"webcam {self._device}, {self._size[0]}x{self._size[1]}"

    def close(self) -> None:
        self._running = False
        self._thread.join(FRAME_SECONDS)

    def _next(self, after: float, seconds: float) -> Image:
        with self._news:
            self._frame, self._wanted_after = None, after
            self._news.wait_for(lambda: self._frame is not None or not self._running, seconds)
            frame: Image | None = self._frame
            self._wanted_after = None
        if frame is None:
            raise CameraError(Message("camera.webcam_silent", device=self._device), REPLUG)
        return frame

    def _drain(self) -> None:
        arrivals = [-np.inf] * FRAMES_IN_FLIGHT
        try:
            while self._running and self._video.grab():
                exposed_after = arrivals.pop(0)
                arrivals.append(time.monotonic())
                with self._news:
                    if self._wanted_after is not None and exposed_after >= self._wanted_after:
                        self._decode()
        finally:
            self._video.release()
            with self._news:
                self._running = False
                self._news.notify_all()

    def _decode(self) -> None:
        try:
            decoded, frame = self._video.retrieve()
        except cv2.error:  # a torn frame: the next one will do
            return
        if decoded:
            self._frame, self._wanted_after = np.asarray(frame, np.uint8), None
            self._news.notify_all()


def _find(source: str) -> int | str:
    if source.isdecimal():
        return int(source[:9])
    if source.lower() != "webcam":
        return source
    if sys.platform != "linux":
        return 0
    if found := sorted(USB_CAMERAS.glob("*-video-index0")):
        return str(found[0])
    raise CameraError(Message("camera.no_usb_webcam"), Message("camera.plug_one_in"))


def _why_not(device: int | str) -> CameraError:
    path = Path(f"/dev/video{device}" if isinstance(device, int) else device)
    if not path.exists():
        return CameraError(Message("camera.no_such_webcam", device=device), Message("camera.plug_it_in"))
    if not os.access(path, os.R_OK | os.W_OK):
        return CameraError(
            Message("camera.webcam_forbidden", device=device), Message("camera.join_video_group")
        )
    return CameraError(Message("camera.webcam_busy", device=device), BUSY_REMEDY)
