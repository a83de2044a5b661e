"""A USB webcam, through OpenCV."""

import os
import sys
import time
from pathlib import Path

import cv2

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.live_video import LiveVideo
from device.hardware.cameras.small_stream import small_grey
from device.hardware.system.service import busy_remedy
from scoring.words.message import Message
from vision.picture.pyramid import Image

SETTLE_SECONDS = 1.0  # a webcam's first frames are dark, while its own exposure finds the light
# On a Pi, /dev/video0 may be the ribbon camera or a codec. Only USB devices are listed here.
USB_CAMERAS = Path("/dev/v4l/by-id")
REPLUG = Message("camera.replug")


class Webcam:
    def __init__(self, source: str, size: tuple[int, int]) -> None:
        self._device = _find(source)
        video = cv2.VideoCapture(self._device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not video.isOpened():
            raise _why_not(self._device)
        # Uncompressed, USB 2 carries only a few large frames a second.
        video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._video = LiveVideo(video)
        self._size = self.capture(time.monotonic() + SETTLE_SECONDS).shape[1::-1]

    def glance(self) -> Image:
        return small_grey(self._given(self._video.recent()))

    def capture(self, after: float) -> Image:
        return self._given(self._video.exposed_after(after))

    def describe(self) -> str:
        return f"webcam {self._device}, {self._size[0]}x{self._size[1]}"

    def close(self) -> None:
        self._video.close()

    def _given(self, frame: Image | None) -> Image:
        if frame is None:
            raise CameraError(Message("camera.webcam_silent", device=self._device), REPLUG)
        return frame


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
    return CameraError(Message("camera.webcam_busy", device=device), busy_remedy())
