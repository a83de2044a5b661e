"""`rummyref calibrate`: focuses, measures the tiles and sets the play area."""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, data_folder
from scoring.errors import InputError, RummyrefError
from scoring.words.message import sentence

if TYPE_CHECKING:
    from device.checkup.calibration import Survey
    from device.checkup.view import Advice
    from device.settings.calibration import Calibration, PlayArea

AREA_HELP = (
    "Set the play area by its edges, each a fraction of the picture, or give `all` for no play area. "
    "This needs no camera."
)
PICTURE_KINDS = (".jpg", ".jpeg", ".png")


def calibrate(
    camera: Annotated[
        str | None,
        typer.Option(
            "--camera", metavar="SOURCE", help="pi, webcam, a webcam's number, an address or a photo."
        ),
    ] = None,
    play_area: Annotated[
        str | None, typer.Option("--play-area", metavar="LEFT,TOP,RIGHT,BOTTOM", help=AREA_HELP)
    ] = None,
    picture: Annotated[
        Path | None, typer.Option("--picture", metavar="FILE", help="Save what the camera sees, marked up.")
    ] = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Focus the camera, measure the tiles and set the play area.

    First lay a few melds in the middle of the table, and one tile face up in each corner of the area where
    melds will go. Keep the racks outside it. If the service is running, it holds the camera: stop it first
    with `sudo systemctl stop rummyref`.
    """
    from device.checkup.calibration import survey
    from device.checkup.view import Advice
    from device.hardware.cameras.sources import open_camera
    from device.settings.box import with_hardware
    from device.settings.calibration import Calibration, load_calibration, save_calibration
    from device.settings.config import load_config
    from device.settings.versioned_file import NewerSettings
    from device.storage.tile_sets import open_recogniser

    folder = data_folder(data_dir)
    settings = with_hardware(load_config(config), folder)
    if picture is not None and picture.suffix.lower() not in PICTURE_KINDS:
        raise InputError(f"the picture's name must end in .jpg or .png, and {picture.name} does not")
    if picture is not None and picture.exists() and _shows(camera or settings.camera.source, picture):
        raise InputError(f"--picture {picture} would replace the photo that is read: choose another name")
    try:
        before = load_calibration(folder)
    except NewerSettings:
        raise
    except InputError:
        before = Calibration()  # saving sets the damaged file aside
    area = before.play_area if play_area is None else _parse_area(play_area)
    only_the_area = None if play_area is None else before.model_copy(update={"play_area": area})
    try:
        with closing(open_camera(camera, settings.camera, before.lens_position)) as eye:
            found = survey(eye, open_recogniser(folder), area, mark_area=play_area is None)
    except RummyrefError as error:
        if only_the_area is None or camera is not None or picture is not None:
            raise
        _save_unmeasured(folder, only_the_area, Advice("no_camera", sentence(error)), as_json)
        return
    if picture is not None:
        _save_picture(found, picture)
    if found.calibration is None:
        if only_the_area is None:
            raise RummyrefError(f"nothing is saved. {found.advice[0].message}")
        _save_unmeasured(folder, only_the_area, found.advice[0], as_json)
        return
    calibration = found.calibration
    if calibration.lens_position is None:
        calibration = calibration.model_copy(update={"lens_position": before.lens_position})
    save_calibration(folder, calibration)
    if as_json:
        advice = [asdict(advice) for advice in found.advice]
        typer.echo(json.dumps({"tiles": len(found.places), **calibration.model_dump(), "advice": advice}))
    else:
        typer.echo("\n".join(_report(found, by_hand=play_area is not None)))


def _save_unmeasured(folder: Path, calibration: "Calibration", why: "Advice", as_json: bool) -> None:
    """A play area that was typed needs neither a camera nor tiles."""
    from device.settings.calibration import save_calibration

    save_calibration(folder, calibration)
    if as_json:
        typer.echo(json.dumps({"tiles": 0, **calibration.model_dump(), "advice": [asdict(why)]}))
    else:
        done = "set" if calibration.play_area else "cleared"
        typer.echo(f"The play area is {done} and saved: the referee uses it from its next start.")
        typer.echo(f"The tiles were not measured. {why.message}")


def _shows(source: str, picture: Path) -> bool:
    return Path(source).expanduser().resolve() in (picture.resolve(), picture.resolve().parent)


def _parse_area(typed: str) -> "PlayArea | None":
    from device.settings.calibration import check_play_area

    if typed.strip().lower() == "all":
        return None
    try:
        left, top, right, bottom = map(float, typed.replace(",", " ").split())
    except ValueError:
        raise InputError(f"--play-area takes four fractions such as 0.1,0,0.9,1, not {typed!r}") from None
    return check_play_area((left, top, right, bottom))


def _save_picture(found: "Survey", path: Path) -> None:
    import cv2

    try:
        path.write_bytes(cv2.imencode(path.suffix.lower(), found.picture())[1].tobytes())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _report(found: "Survey", *, by_hand: bool) -> list[str]:
    from device.checkup.view import TILE_CM, in_pixels

    calibration = found.calibration
    assert calibration is not None and calibration.tile_width is not None
    lines = [f"Found {len(found.places)} tiles, {calibration.tile_width:.0f} px wide."]
    if calibration.lens_position:
        lines.append(f"Focused at about {100 / calibration.lens_position:.0f} cm.")
    if calibration.play_area is None:
        lines.append("No play area is set, so the whole picture is the table: keep the racks out of view.")
    else:
        left, top, right, bottom = in_pixels(calibration.play_area, found.frame)
        cm = TILE_CM / calibration.tile_width
        size = f"about {(right - left) * cm:.0f} by {(bottom - top) * cm:.0f} cm"
        verb = "is" if found.marked or by_hand else "stays"
        lines.append(f"The play area {verb} {size}. Tiles outside it are ignored.")
    if not found.marked and not by_hand:
        lines.append("To set the play area, lay a tile by itself in each of its corners and run this again.")
    if found.advice:
        return [
            *lines,
            "",
            *(advice.message for advice in found.advice),
            "Saved, but run this again once mended.",
        ]
    return [*lines, "The view is good. Saved: the referee uses it from its next start."]
