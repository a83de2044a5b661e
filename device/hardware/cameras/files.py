"""Cameras that show something recorded: a video as it plays, or a folder's photos one to a press."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import cv2
import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.small_stream import small_grey
from scoring.errors import InputError
from scoring.words.message import Message, reason
from vision.picture.photos import is_photo, load_photo, photos_in
from vision.picture.pyramid import Image

USUAL_FPS = 30.0
SEEK_BEYOND = 60  # frames behind: further than this, jumping is cheaper than decoding them all


class PhotoFolder:
    """Shows one photo until it is cued to the next. The last one stays."""

    def __init__(self, photos: Sequence[Path]) -> None:
        self._photos = photos
        self._presses = 0
        self._show(load_photo(photos[0]))

    @classmethod
    def of(cls, folder: Path) -> "PhotoFolder":
        return cls(photos_in(folder))

    @staticmethod
    def takes(path: Path) -> bool:
        return is_photo(path)

    def cue(self, new_game: bool) -> None:
        """A game starts on a bare table, and a recording has no photo of that."""
        if new_game:
            self._presses = 0
            self._show(np.full_like(self._frame, np.median(self._frame[::8, ::8], axis=(0, 1))))
        elif self._presses < len(self._photos):
            self._presses += 1
            try:
                self._show(load_photo(self._photos[self._presses - 1]))
            except InputError as error:
                raise CameraError(reason(error), Message("camera.press_again")) from error

    def glance(self) -> Image:
        return self._small

    def capture(self, after: float) -> Image:
        return self._frame.copy()

    def describe(self) -> str:
        return f"photos in {self._photos[0].parent}"

    def close(self) -> None:
        """No file is kept open."""

    def _show(self, frame: Image) -> None:
        self._frame, self._small = frame, small_grey(frame)


class VideoFile:
    """An open film, with its first frame read. `count` is of frames, and is 0 where the file does not say."""

    def __init__(self, path: Path) -> None:
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # its complaints would bury ours
        # As a stream, since OpenCV takes some names for patterns and crashes on others.
        self._file = path.open("rb")
        self.frames = cv2.VideoCapture(cast(Any, self._file), cv2.CAP_FFMPEG, [])
        decoded, frame = self.frames.read()
        if not decoded:
            self.close()
            raise InputError(f"{path} is not a video that can be played")
        self.first: Image = np.asarray(frame, np.uint8)
        self.fps = fps if 0 < (fps := self.frames.get(cv2.CAP_PROP_FPS)) < 1000 else USUAL_FPS
        self.count = max(int(self.frames.get(cv2.CAP_PROP_FRAME_COUNT)), 0)

    def close(self) -> None:
        self.frames.release()
        self._file.close()


class Video:
    """Plays at its own speed from the first look. The last frame stays."""

    def __init__(self, path: Path, now: Callable[[], float] = time.monotonic) -> None:
        self._path = path
        self._now = now
        self._file = VideoFile(path)
        self._video, self._frame, self._fps = self._file.frames, self._file.first, self._file.fps
        self._last = self._file.count - 1
        self._shown = 0
        self._started: float | None = None

    def glance(self) -> Image:
        return small_grey(self._current())

    def capture(self, after: float) -> Image:
        return self._current().copy()

    def describe(self) -> str:
        return f"video {self._path}"

    def close(self) -> None:
        self._file.close()

    def _current(self) -> Image:
        if self._started is None:
            self._started = self._now()
        due = int((self._now() - self._started) * self._fps)
        if self._last > 0:
            due = min(due, self._last)
            if due - self._shown > SEEK_BEYOND and self._video.set(cv2.CAP_PROP_POS_FRAMES, due):
                self._shown = due - 1
        while self._shown < due:
            if not self._video.grab():
                break
            self._shown += 1
            if self._shown == due or self._last <= 0:
                decoded, frame = self._video.retrieve()
                if decoded:
                    self._frame = np.asarray(frame, np.uint8)
        return self._frame
