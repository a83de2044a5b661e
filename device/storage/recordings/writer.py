"""Writes one game's recording, within a cap on the size of all that are kept."""

import os
import shutil
from datetime import datetime
from itertools import count
from pathlib import Path

import cv2

from device.settings.calibration import Calibration, save_calibration
from device.storage.recordings.folder import PRESSES_FILE, SETTING_FILE, Setting
from device.storage.recordings.presses import HEADER
from scoring import RummyrefError
from scoring.words.message import Message
from vision.picture.pyramid import Image

FRAMES_A_SECOND = 5
VIDEO_FILE = "video.mkv"  # unlike MP4, it still plays after a power cut
_PREFIX = "game-"
_SPARE_BYTES = 100_000_000  # of the disk, which are left for the journal


class RecordingStopped(RummyrefError):
    """No more of this game can be recorded. What has been stays."""


class RecordingWriter:
    """For one thread. It makes a folder of its own in `parent`, and deletes the oldest there to make room."""

    def __init__(self, parent: Path, setting: Setting, calibration: Calibration, most_bytes: int) -> None:
        name = f"{_PREFIX}{datetime.now():%Y-%m-%d-%H%M%S}"
        folders = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
        self.folder = next(folder for folder in folders if not folder.exists())
        self._most_bytes = most_bytes
        self._video: cv2.VideoWriter | None = None
        self._frame: Image | None = None  # the latest, which is written once its time has passed
        self._written = 0
        self.folder.mkdir(parents=True, mode=0o700)
        setting.save(self.folder / SETTING_FILE)
        save_calibration(self.folder, calibration)
        self.append(PRESSES_FILE, ",".join(HEADER) + "\n")

    def append(self, name: str, line: str) -> None:
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(line)

    def film(self, seconds: float, frame: Image) -> None:
        """The last frame is repeated up to this one, so that the film keeps time."""
        if self._frame is None:
            self._video, self._frame = self._open(frame), frame
        while self._video and self._written < int(seconds * FRAMES_A_SECOND):
            if self._written % FRAMES_A_SECOND == 0:
                self._make_room()
            self._video.write(self._frame)
            self._written += 1
        size = self._frame.shape[1::-1]
        self._frame = frame if frame.shape[1::-1] == size else cv2.resize(frame, size)

    def close(self) -> None:
        video, self._video = self._video, None
        if video and self._frame is not None:
            video.write(self._frame)
            video.release()

    def _open(self, frame: Image) -> cv2.VideoWriter:
        # By a relative name from a descriptor, since OpenCV takes some folders' names for patterns.
        folder = os.open(self.folder, os.O_RDONLY)
        try:
            path, codec = f"/dev/fd/{folder}/{VIDEO_FILE}", cv2.VideoWriter.fourcc(*"mp4v")
            video = cv2.VideoWriter(path, cv2.CAP_FFMPEG, codec, FRAMES_A_SECOND, frame.shape[1::-1])
        finally:
            os.close(folder)
        if not video.isOpened():
            raise RecordingStopped(Message("recording.no_film", folder=str(self.folder)))
        return video

    def _make_room(self) -> None:
        settings = self.folder.parent.glob(f"{_PREFIX}*/{SETTING_FILE}")
        older = sorted(path.parent for path in settings if path.parent != self.folder)
        while older and sum(map(_size, (self.folder, *older))) > self._most_bytes:
            shutil.rmtree(older.pop(0))
        if _size(self.folder) > self._most_bytes:
            raise RecordingStopped(Message("recording.full", megabytes=self._most_bytes // 1_000_000))
        if shutil.disk_usage(self.folder).free < _SPARE_BYTES:
            raise RecordingStopped(Message("recording.disk_full"))


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
