"""The picture of each press: JPEG files beside the journal, the oldest going first."""

from __future__ import annotations

import io
import json
import re
import secrets
import shutil
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from math import cos, sin
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image as Pillow
from PIL import ImageDraw

from device.files import write_atomically
from scoring import RummyrefError
from scoring.record.facts import Picture
from scoring.record.layout import Place
from scoring.words.message import Message

if TYPE_CHECKING:  # the process that exports games must stay small, and these load OpenCV and pydantic
    from device.settings.calibration import PlayArea
    from vision.picture.pyramid import Image

PICTURES_FOLDER = "pictures"
VERSION = 1  # of the note in each JPEG's comment
QUALITY = 85
WIDEST = 2304  # pixels
RESERVE = 50_000_000  # bytes of the disk that pictures leave to the journal
HELD = 3  # frames in memory
MARGIN = 0.3  # tile widths shown around a tile
GREY = (60, 60, 60)

# The serial number orders the pictures, since a Pi's calendar cannot be trusted to.
_NAME = re.compile(r"[0-9]{8,}-[0-9a-f]{8}\.jpg")

Shape = list[tuple[float, float]]  # corners, as fractions of the frame


def open_to_view(frame: Image, play_area: PlayArea | None, tiles: Iterable[Place]) -> list[Shape]:
    """What anyone may see: the play area or, with none, only these tiles. A rack may stand anywhere else."""
    if play_area:
        left, top, right, bottom = play_area
        return [[(left, top), (right, top), (right, bottom), (left, bottom)]]
    height, width = frame.shape[:2]
    return [[(round(x / width, 4), round(y / height, 4)) for x, y in _corners(place)] for place in tiles]


def _corners(place: Place) -> Shape:
    across, along = (length / 2 + MARGIN * place.width for length in (place.width, place.height))
    turn = complex(cos(place.angle), sin(place.angle))
    offsets = (complex(x * across, y * along) * turn for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return [(float(place.x + offset.real), float(place.y + offset.imag)) for offset in offsets]


class Pictures:
    """Holds the last few frames in memory, and stores those that the record comes to name."""

    def __init__(self, data_dir: Path, cap: int) -> None:
        self._folder = data_dir / PICTURES_FOLDER
        self._cap = cap
        self._lock = threading.Lock()
        self._held: dict[str, tuple[Image, list[Shape]]] = {}
        self._served: tuple[str, bytes] | None = None
        self._serving = threading.Lock()  # every phone asks for a new picture at once
        self._stored: deque[tuple[str, int]] = deque()
        with suppress(OSError):
            for draft in self._folder.glob(".*.part"):
                draft.unlink()
        with suppress(OSError):
            files = sorted(path for path in self._folder.iterdir() if _NAME.fullmatch(path.name))
            self._stored.extend((path.name, path.stat().st_size) for path in files)
        self._size = sum(size for _, size in self._stored)
        self._serial = int(self._stored[-1][0].partition("-")[0]) if self._stored else 0

    def hold(self, frame: Image, shapes: list[Shape]) -> Picture:
        with self._lock:
            self._serial += 1
            name = f"{self._serial:08}-{secrets.token_hex(4)}.jpg"
            self._held = dict([*self._held.items(), (name, (frame, shapes))][-HELD:])
        return Picture(name, int(frame.shape[1]), int(frame.shape[0]))

    def keep(self, name: str) -> None:
        """Stores a held picture, whole. One that is stored already, or no longer held, is passed over."""
        if not self._cap or (held := self._held.get(name)) is None:
            return
        frame, shapes = held
        content = jpeg(frame, WIDEST, json.dumps({"version": VERSION, "open_to_view": shapes}))
        while self._stored and self._size + len(content) > self._cap:
            oldest, size = self._stored[0]
            (self._folder / oldest).unlink(missing_ok=True)
            self._stored.popleft()
            self._size -= size
        if len(content) > self._cap:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self._folder).free - len(content) < RESERVE:
            raise RummyrefError(Message("storage.disk_nearly_full"))
        write_atomically(self._folder / name, content)
        self._stored.append((name, len(content)))
        self._size += len(content)
        with self._lock:
            self._held.pop(name, None)

    def censored(self, name: str) -> bytes | None:
        with self._serving:
            if self._served is None or self._served[0] != name:
                held = self._held.get(name)
                content = (
                    _censor(_rgb(held[0], WIDEST), held[1]) if held else load_picture(self._folder, name)
                )
                if content is None:
                    return None
                self._served = (name, content)
            return self._served[1]


def load_picture(folder: Path, name: str, censored: bool = True) -> bytes | None:
    if not _NAME.fullmatch(name):
        return None
    try:
        content = (folder / name).read_bytes()
        if not censored:
            return content
        with Pillow.open(io.BytesIO(content), formats=["JPEG"]) as picture:
            return _censor(picture, json.loads(picture.info["comment"])["open_to_view"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def jpeg(frame: Image, widest: int, comment: str = "") -> bytes:
    return _encode(_rgb(frame, widest), comment)


def _rgb(frame: Image, widest: int) -> Pillow.Image:
    height, width = frame.shape[:2]
    picture = Pillow.frombytes("RGB", (width, height), frame.tobytes(), "raw", "BGR")
    picture.thumbnail((widest, widest), Pillow.Resampling.BOX)
    return picture


def _censor(picture: Pillow.Image, shapes: list[Shape]) -> bytes:
    mask = Pillow.new("1", picture.size)
    for shape in shapes:
        ImageDraw.Draw(mask).polygon([(x * picture.width, y * picture.height) for x, y in shape], fill=1)
    blank = Pillow.new("RGB", picture.size, GREY)
    blank.paste(picture, mask=mask)
    return _encode(blank)


def _encode(picture: Pillow.Image, comment: str = "") -> bytes:
    content = io.BytesIO()
    picture.save(content, "JPEG", quality=QUALITY, comment=comment.encode())
    return content.getvalue()
