"""The newest frames of an OpenCV capture that runs by itself: a webcam's or a network camera's."""

import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from device.hardware.cameras.freshness import Freshness
from vision.picture.pyramid import Image

FRAME_SECONDS = 2.5
FIRST_FRAME_SECONDS = 6.0
OLDEST_GLANCE_SECONDS = 1.0


class LiveVideo:
    """A thread drains the capture's queue, so that no frame is stale, and decodes only those asked for.

    `decode` turns what the capture retrieves into a frame, or into None if it is torn.
    """

    def __init__(
        self,
        video: cv2.VideoCapture,
        *,
        delay: float = 0.0,
        stamped: bool = False,
        decode: Callable[[Image], Image | None] = lambda frame: frame,
    ) -> None:
        self._video = video
        self._freshness = Freshness(delay)
        self._stamped = stamped
        self._decode = decode
        self._news = threading.Condition()
        self._wanted_after: float | None = None
        self._frame: Image | None = None
        self._patience = FIRST_FRAME_SECONDS
        self._running = True
        self._thread = threading.Thread(target=self._drain, name="live video", daemon=True)
        self._thread.start()

    def recent(self) -> Image | None:
        return self.exposed_after(time.monotonic() - OLDEST_GLANCE_SECONDS)

    def exposed_after(self, instant: float) -> Image | None:
        """The next such frame, or None if none comes in time."""
        with self._news:
            self._wanted_after = instant
            self._news.wait_for(lambda: self._frame is not None or not self._running, self._patience)
            frame, self._frame, self._wanted_after = self._frame, None, None
        self._patience = FRAME_SECONDS
        return frame

    def close(self) -> None:
        self._running = False
        self._thread.join(0.5)

    def _drain(self) -> None:
        try:
            while self._running and self._video.grab():
                stamp = self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000 if self._stamped else None
                exposed_after = self._freshness.exposed_after(time.monotonic(), stamp)
                with self._news:
                    if self._wanted_after is not None and exposed_after >= self._wanted_after:
                        self._retrieve()
        finally:
            self._video.release()
            with self._news:
                self._running = False
                self._news.notify_all()

    def _retrieve(self) -> None:
        try:
            retrieved, content = self._video.retrieve()
            frame = self._decode(np.asarray(content, np.uint8)) if retrieved else None
        except cv2.error:  # a torn frame: the next one will do
            return
        if frame is not None:
            self._frame, self._wanted_after = frame, None
            self._news.notify_all()
