"""What the page and `calibrate` have chosen: small versioned files in the data folder."""

import json
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from device.files import write_atomically
from scoring.errors import InputError

VERSION = 1
CALIBRATION_FILE = "calibration.json"
CHOICES_FILE = "choices.json"
SMALLEST_PLAY_AREA = 0.05  # of the frame's width and of its height

PlayArea = tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the frame


class NewerSettings(InputError):
    """The file is from a later release, and is left as it is."""


class _Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Calibration(_Settings):
    """What is known about the camera's view. `None` leaves a value to be found as the game goes."""

    tile_width: Annotated[float, Field(gt=0)] | None = None  # pixels of the whole frame
    play_area: PlayArea | None = None
    lens_position: Annotated[float, Field(ge=0)] | None = None  # dioptres

    @field_validator("play_area")
    @classmethod
    def _inside_the_frame(cls, area: PlayArea | None) -> PlayArea | None:
        return area and check_play_area(area)


class Choices(_Settings):
    """What was chosen on the page. It wins over the config, and flags win over it."""

    edition: str | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict)  # settings of the rules, by name
    names: dict[int, str] = Field(default_factory=dict)  # by seat, from 0


Stored = TypeVar("Stored", bound=_Settings)


def check_play_area(area: PlayArea) -> PlayArea:
    left, top, right, bottom = area
    if not all(0 <= edge <= 1 for edge in area):
        raise InputError("the play area must lie inside the picture: each edge is a fraction from 0 to 1")
    if min(right - left, bottom - top) < SMALLEST_PLAY_AREA:
        raise InputError("the play area is too small to hold a meld")
    return area


def load_calibration(data_dir: Path) -> Calibration:
    return _load(data_dir / CALIBRATION_FILE, Calibration)


def save_calibration(data_dir: Path, calibration: Calibration) -> None:
    _save(data_dir / CALIBRATION_FILE, calibration)


def load_choices(data_dir: Path) -> Choices:
    return _load(data_dir / CHOICES_FILE, Choices)


def save_choices(data_dir: Path, choices: Choices) -> None:
    _save(data_dir / CHOICES_FILE, choices)


def _load(path: Path, kind: type[Stored]) -> Stored:
    try:
        values = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return kind()
    except ValueError:
        raise InputError(f"{path} is damaged: delete it to start afresh") from None
    version = values.pop("version", None) if isinstance(values, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path} has no version: delete it to start afresh")
    if version > VERSION:
        raise NewerSettings(f"{path} is from a newer rummyref (format {version}): upgrade to use it")
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path} is damaged at {first['loc'][0]}: {first['msg']}") from None


def _save(path: Path, settings: _Settings) -> None:
    try:
        _load(path, type(settings))
    except NewerSettings:
        raise
    except InputError:
        path.replace(path.with_suffix(".damaged"))  # it may have been edited by hand, so keep it
    values = {"version": VERSION, **settings.model_dump(mode="json")}
    write_atomically(path, (json.dumps(values, indent=2) + "\n").encode())
