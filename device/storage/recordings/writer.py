"""Writes one recording, within a cap on the size of all that are kept.

Each frame carries its own time and leaves the process at once, so a recording that is cut short or falls
behind lacks frames, and never shows a wrong one.
"""

import shutil
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.stream import VideoStream

from device.settings.calibration import Calibration, save_calibration
from device.storage.recordings import shelf
from device.storage.recordings.folder import FRAMES_A_SECOND, PRESSES_FILE, SETTING_FILE, VIDEO_FILE, Setting
from device.storage.recordings.presses import HEADER
from scoring import RummyrefError
from scoring.words.message import Message
from vision.picture.pyramid import Image

_SPARE_BYTES = 100_000_000  # of the disk, which are left for the journal
_ROOM_SECONDS = 5.0  # of film, between two checks of the cap
_LATE_SECONDS = 1.0
_TICK = Fraction(1, 1000)  # of a second
_WRITE_AT_ONCE = {"flush_packets": "1", "cluster_size_limit": "0"}
_QUALITY = {"qmin": "3", "qmax": "3"}  # MPEG-4's quantiser, from 1, the finest, to 31


class RecordingStopped(RummyrefError):
    """No more can be recorded. What has been stays."""


class RecordingWriter:
    """It makes a folder of its own in `parent`, and deletes the oldest there to make room.

    One thread may `append` while another films and closes.
    """

    def __init__(self, parent: Path, setting: Setting, calibration: Calibration, most_bytes: int) -> None:
        number = 1 + max((older.number for older in shelf.shelved(parent)), default=0)
        self.folder = shelf.new_folder(parent)
        self._most_bytes = most_bytes
        self._closing = ExitStack()
        self._video: tuple[OutputContainer, VideoStream] | None = None
        self._tick = -1  # of the last frame
        self._room_at = 0.0
        setting.model_copy(update={"number": number}).save(self.folder / SETTING_FILE)
        save_calibration(self.folder, calibration)
        self.append(PRESSES_FILE, ",".join(HEADER) + "\n")

    def append(self, name: str, line: str) -> None:
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(line)

    def film(self, seconds: float, image: Image) -> None:
        if seconds >= self._room_at:
            self._room_at = seconds + _ROOM_SECONDS
            self._make_room()
        # A film's time counts from its first frame. A camera that came late must not seem to have been there.
        if self._video is None and seconds > _LATE_SECONDS:
            self.film(0.0, np.zeros_like(image))
        frame = av.VideoFrame.from_ndarray(image, format="bgr24")
        self._tick = max(round(seconds / _TICK), self._tick + 1) if self._video else 0
        frame.pts, frame.time_base = self._tick, _TICK
        try:
            container, stream = self._video = self._video or self._open(frame)
            container.mux(stream.encode(frame))
        except av.FFmpegError as error:
            raise RecordingStopped(Message("recording.no_film", folder=str(self.folder))) from error

    def close(self) -> None:
        with suppress(av.FFmpegError, OSError):  # the film plays without its ending
            self._closing.close()

    def _open(self, frame: av.VideoFrame) -> tuple[OutputContainer, VideoStream]:
        file = self._closing.enter_context((self.folder / VIDEO_FILE).open("wb", buffering=0))
        container = self._closing.enter_context(av.open(file, "w", "matroska", options=_WRITE_AT_ONCE))
        stream = container.add_stream("mpeg4", FRAMES_A_SECOND, _QUALITY)
        stream.width, stream.height = frame.width, frame.height
        stream.codec_context.time_base, stream.codec_context.thread_count = _TICK, 1
        return container, stream

    def _make_room(self) -> None:
        older = [one.folder for one in shelf.shelved(self.folder.parent) if one.folder != self.folder]
        sizes, own = [shelf.size(folder) for folder in older], shelf.size(self.folder)
        while older and own + sum(sizes) > self._most_bytes:
            shelf.delete(older.pop(0))
            sizes.pop(0)
        if own > self._most_bytes:
            raise RecordingStopped(Message("recording.full", megabytes=self._most_bytes // 1_000_000))
        if shutil.disk_usage(self.folder).free < _SPARE_BYTES:
            raise RecordingStopped(Message("recording.disk_full"))
