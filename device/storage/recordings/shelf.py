"""The recordings in one folder: which are the referee's own, how old they are, and making room.

Age goes by a number in each recording, since a Pi with no network may think that it is 1970.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from device.settings.calibration import CALIBRATION_FILE
from device.storage.recordings.folder import PRESSES_FILE, REQUESTS_FILE, SETTING_FILE, VIDEO_FILE, Setting
from scoring import InputError

_NAME = re.compile(r"game-\d{4}-\d\d-\d\d-\d{6}(-\d+)?")
# The setting goes last, so that a deletion which is cut short is taken up again.
_OWN_FILES = (
    *(VIDEO_FILE, PRESSES_FILE, REQUESTS_FILE, CALIBRATION_FILE),
    *("tile-sets/in-use.json", f"tile-sets/{'[0-9a-f]' * 16}.npz", SETTING_FILE),
)


@dataclass(frozen=True, slots=True, order=True)
class Shelved:
    number: int
    folder: Path


def new_folder(parent: Path) -> Path:
    name = f"game-{datetime.now():%Y-%m-%d-%H%M%S}"
    folders = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True, mode=0o700)
    return folder


def shelved(parent: Path) -> list[Shelved]:
    """The recordings that the referee made there, the oldest first."""
    found = []
    for folder in parent.glob("game-*"):
        with suppress(InputError, OSError):
            own_name = _NAME.fullmatch(folder.name) and not folder.is_symlink()
            if own_name and (setting := Setting.load(folder / SETTING_FILE)).players:
                found.append(Shelved(setting.number, folder))
    return sorted(found)


def size(folder: Path) -> int:
    return sum(path.stat().st_size for path in _own_files(folder))


def delete(folder: Path) -> None:
    """Anything that someone else has put there stays, and with it the folder."""
    for path in _own_files(folder):
        path.unlink()
    for emptied in (folder / "tile-sets", folder):
        with suppress(OSError):
            emptied.rmdir()


def _own_files(folder: Path) -> list[Path]:
    return [path for pattern in _OWN_FILES for path in folder.glob(pattern) if path.is_file()]
