"""The files of a recording, and reading them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from device.settings.calibration import Calibration, load_calibration
from device.settings.versioned_file import VersionedFile
from device.storage.recordings.presses import ButtonPress, read_presses
from scoring import InputError
from scoring.record.people import Person
from scoring.rules.settings import MOST_SEATS
from scoring.words.message import Message
from vision.picture.photos import is_photo

PRESSES_FILE = "presses.csv"
SETTING_FILE = "game.json"
REQUESTS_FILE = "page.jsonl"
VIDEO_FILE = "video.mkv"  # unlike MP4, it still plays after a power cut
FRAMES_A_SECOND = 5  # at most
LONGEST_SECONDS = 12 * 3600
_Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]


class Setting(VersionedFile):
    """Who played, and by which rules. Its version is the recording's. One made by hand has none."""

    VERSION = 2
    players: dict[_Seat, str] = Field(default_factory=dict)
    """Names by seat, in the first game's playing order."""
    rules: dict[str, Any] | None = None  # as `Rules.to_json` gives them
    shared_button: bool = False
    # Since version 2:
    number: int = 0  # higher than that of any recording that was there before it
    seats: int = Field(default=0, ge=0, le=MOST_SEATS)  # of the panel
    people: dict[_Seat, Person] = Field(default_factory=dict)  # with their own clocks and openings


@dataclass(frozen=True, slots=True)
class Recording:
    video: Path
    presses: tuple[ButtonPress, ...]
    setting: Setting
    calibration: Calibration


def button_seats(players: Iterable[int], seats: int) -> list[int]:
    """The seats of buttons 1, 2 and so on: the first game's in playing order, and then the empty ones."""
    return list(dict.fromkeys((*players, *range(seats))))


def is_recording(folder: Path) -> bool:
    """Either of its two files makes it one, so that the lack of the other can be named, unless photos do."""
    presses, videos = _named(folder, PRESSES_FILE), _videos(folder)
    return bool(presses and videos) or (bool(presses or videos) and not any(map(is_photo, folder.iterdir())))


def read_setting(folder: Path) -> Setting:
    return Setting.load(folder / SETTING_FILE)


def read_recording(folder: Path, players: int) -> Recording:
    presses, videos = _named(folder, PRESSES_FILE), _videos(folder)
    if not presses:
        raise InputError(Message("recording.no_presses", folder=str(folder)))
    if not videos:
        raise InputError(Message("recording.no_video", folder=str(folder)))
    if len(videos) > 1:
        names = tuple(video.name for video in videos)
        raise InputError(Message("recording.several_videos", folder=str(folder), names=names))
    setting = read_setting(folder)
    pressed = read_presses(presses[0], max(players, setting.seats))
    return Recording(videos[0], pressed, setting, load_calibration(folder))


def _named(folder: Path, pattern: str) -> list[Path]:
    """In capitals or not, as cameras and spreadsheets save them."""
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in files if Path(path.name.casefold()).match(pattern)]


def _videos(folder: Path) -> list[Path]:
    return [path for path in _named(folder, "video.*") if len(path.suffixes) == 1]
