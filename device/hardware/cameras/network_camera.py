"""A camera on the home network that sends MJPEG or RTSP, such as an old phone. FFmpeg reads both."""

import os
import time

import cv2
import numpy as np

from device.hardware.cameras.address import Address
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.live_video import LiveVideo
from device.hardware.cameras.small_stream import small_grey
from scoring.words.message import Message
from vision.picture.pyramid import Image

# From the phone's sensor to here, with nothing queued. It is a guess on the safe side: no phone was timed.
DELAY_SECONDS = 0.3
NETWORK_MILLISECONDS = 5000
FFMPEG_OPTIONS = {
    "format_whitelist": "mpjpeg,mjpeg,rtsp",  # a playlist could lead to any other address
    "rtsp_transport": "tcp",  # over UDP, a lost packet smears the tiles
    "allowed_media_types": "video",
    "analyzeduration": "100000",  # microseconds; by default it studies the stream for five seconds
    "fpsprobesize": "0",
}


class NetworkCamera:
    """For the camera's own process only, since it sets FFmpeg's options for every capture."""

    def __init__(self, address: Address) -> None:
        self._shown = address.shown
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "|".join(map(";".join, FFMPEG_OPTIONS.items()))
        settings = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: NETWORK_MILLISECONDS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: NETWORK_MILLISECONDS,
            cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds back a frame
        }
        video = cv2.VideoCapture(
            address.whole, cv2.CAP_FFMPEG, [n for pair in settings.items() for n in pair]
        )
        if not video.isOpened():
            raise CameraError(
                Message("camera.no_stream", address=self._shown), Message("camera.check_stream")
            )
        if address.is_rtsp:
            self._video = LiveVideo(video, delay=DELAY_SECONDS, stamped=True)
        else:
            video.set(cv2.CAP_PROP_FORMAT, -1)  # each JPEG as it came, so that most are never decoded
            self._video = LiveVideo(video, delay=DELAY_SECONDS, decode=_from_jpeg)
        self._size = self.capture(time.monotonic()).shape[1::-1]

    def glance(self) -> Image:
        return small_grey(self._given(self._video.recent()))

    def capture(self, after: float) -> Image:
        return self._given(self._video.exposed_after(after))

    def describe(self) -> str:
        return f"camera at {self._shown}, {self._size[0]}x{self._size[1]}"

    def close(self) -> None:
        self._video.close()

    def _given(self, frame: Image | None) -> Image:
        if frame is None:
            raise CameraError(
                Message("camera.stream_stale", address=self._shown), Message("camera.ease_stream")
            )
        return frame


def _from_jpeg(content: Image) -> Image | None:
    frame = cv2.imdecode(content, cv2.IMREAD_COLOR)
    return None if frame is None else np.asarray(frame, np.uint8)
