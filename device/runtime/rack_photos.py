"""Photos of racks that phones send. Each waits in memory while its owner checks the tiles."""

import ctypes
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from device.storage.pictures import Pictures
from device.storage.tile_sets import open_recogniser
from scoring import InputError, Rules
from scoring.record.facts import Picture
from scoring.words.message import Message, sentence
from vision.picture.photos import decode_photo
from vision.picture.pyramid import Image
from vision.verdict.assessment import RackAssessment
from vision.verdict.rack_photo import RACK_PIXELS, rack_in_photo

KEPT_PIXELS = 1280  # along the longer side: enough to look at, and little to hold
WHOLE_PICTURE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


class RackPhotos:
    """For any thread but the loop's."""

    def __init__(self, data_dir: Path, pictures: Pictures) -> None:
        self._data_dir = data_dir
        self._pictures = pictures
        self._waiting: dict[int, tuple[str, Image]] = {}  # by seat, the latest
        # A Pi has the memory for one large photo at a time. A lock would not do, because the C library keeps
        # what a thread has freed for that thread alone.
        self._reader = ThreadPoolExecutor(1, "rack-photos")

    def read(self, seat: int | None, content: bytes, rules: Rules) -> tuple[str, RackAssessment]:
        """A name to give `picture`, and the tiles. With no seat, nothing is kept.

        Raises InputError if it is no photo, or shows no tile.
        """
        return self._reader.submit(self._read, seat, content, rules).result()

    def _read(self, seat: int | None, content: bytes, rules: Rules) -> tuple[str, RackAssessment]:
        _hand_back_free_memory()
        photo = decode_photo(content, Message("page_server.the_photo"), RACK_PIXELS)
        _hand_back_free_memory()
        found = rack_in_photo(photo, open_recogniser(self._data_dir).read(photo), rules)
        if not found.rack:
            raise InputError(
                sentence(found.doubts[0].message) if found.doubts else Message("page_server.no_tiles")
            )
        name = secrets.token_hex(8)
        if seat is not None:
            self._waiting[seat] = name, _kept_size(photo)
        return name, found

    def picture(self, seat: int, name: str) -> Picture | None:
        """For the record to name. None if the photo has been replaced, or was lost in a restart."""
        waiting = self._waiting.get(seat)
        return self._pictures.hold(waiting[1], [WHOLE_PICTURE]) if waiting and waiting[0] == name else None


def _hand_back_free_memory() -> None:
    """The C library would keep what the uploads, the decoder and the networks each took at their peak."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _kept_size(photo: Image) -> Image:
    scale = KEPT_PIXELS / max(photo.shape[:2])
    return photo if scale >= 1 else cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
