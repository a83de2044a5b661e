"""What `calibrate` and the page have found out about the camera's view."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from device.settings.versioned_file import VersionedFile
from scoring.errors import InputError
from scoring.words.message import Message

CALIBRATION_FILE = "calibration.json"
SMALLEST_PLAY_AREA = 0.05  # of the frame's width and of its height

PlayArea = tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the frame


class Calibration(VersionedFile):
    """`None` leaves a value to be found as the game goes."""

    tile_width: Annotated[float, Field(gt=0)] | None = None  # pixels of the whole frame
    play_area: PlayArea | None = None
    lens_position: Annotated[float, Field(ge=0)] | None = None  # dioptres

    @field_validator("play_area")
    @classmethod
    def _inside_the_frame(cls, area: PlayArea | None) -> PlayArea | None:
        return area and check_play_area(area)


def check_play_area(area: PlayArea) -> PlayArea:
    left, top, right, bottom = area
    if not all(0 <= edge <= 1 for edge in area):
        raise InputError(Message("storage.play_area_outside"))
    if min(right - left, bottom - top) < SMALLEST_PLAY_AREA:
        raise InputError(Message("storage.play_area_too_small"))
    return area


def load_calibration(data_dir: Path) -> Calibration:
    return Calibration.load(data_dir / CALIBRATION_FILE)


def save_calibration(data_dir: Path, calibration: Calibration) -> None:
    calibration.save(data_dir / CALIBRATION_FILE)
