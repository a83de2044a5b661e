"""A recording's film as a camera: the clock goes in, and the frame of that instant comes out.

Where film is missing the camera is out, since a frozen picture would be judged as if it were the table.
"""

from math import inf
from pathlib import Path

import cv2
import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.files import VideoFile
from device.hardware.cameras.small_stream import small_grey
from device.hardware.clock import Clock
from scoring.words.message import Message
from vision.picture.pyramid import Image

_SHOWN_SECONDS = 0.3  # a little over the time between two glances; after that a frame is stale
_PATIENCE_SECONDS = 1.0  # for a late frame, as for a slow camera's
_ROUNDING = 1e-6


class Film:
    """Plays forwards from second 0 of the clock, by each frame's own time."""

    def __init__(self, path: Path, clock: Clock) -> None:
        self.out = False  # whether the last call found no film
        self.last_stays_until = inf
        """The film's last frame stands in for a still table up to this instant."""
        self._clock = clock
        self._file = VideoFile(path)
        self._frame_seconds = 1 / self._file.fps
        self._frame, self._frame_at = self._file.first, 0.0
        self._next_at = self._grab(after=0.0)

    @property
    def seconds(self) -> float | None:
        """Its length, where the file says. One that was cut short does not."""
        return self._file.count * self._frame_seconds or None

    @property
    def ended_at(self) -> float | None:
        """The time of the last frame, once the clock has reached it."""
        self._wind()
        return self._frame_at if self._next_at == inf else None

    def glance(self) -> Image:
        return small_grey(self._current())

    def capture(self, after: float) -> Image:
        return self._current().copy()

    def close(self) -> None:
        self._file.close()

    def _current(self) -> Image:
        self._wind()
        now = self._clock.now()
        self.out = now - self._frame_at > max(_SHOWN_SECONDS, 1.5 * self._frame_seconds)
        if self.out and self._next_at - now <= _PATIENCE_SECONDS:
            self._clock.sleep(self._next_at - now)
            self._wind()
            self.out = False
        if self._next_at == inf and now < self.last_stays_until:
            self.out = False
        if self.out:
            raise CameraError(Message("recording.no_film_here"))
        return self._frame

    def _wind(self) -> None:
        now = self._clock.now() + _ROUNDING
        while (at := self._next_at) <= now:
            if now - at < max(_SHOWN_SECONDS, 2 * self._frame_seconds):  # no older one could be shown
                decoded, frame = self._file.frames.retrieve()
                if decoded:
                    self._frame, self._frame_at = np.asarray(frame, np.uint8), at
            self._next_at = self._grab(after=at)

    def _grab(self, after: float) -> float:
        """The next frame's time. A film with no times of its own goes by its rate."""
        if not self._file.frames.grab():
            return inf
        at = self._file.frames.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return at if at > after else after + self._frame_seconds
