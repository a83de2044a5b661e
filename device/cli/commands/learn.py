"""`rummyref learn`: adapts the reader to a set of tiles that it reads badly."""

import json
import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, data_folder
from device.hardware.cameras.interface import open_camera
from device.settings.choices import load_calibration
from device.settings.config import load_config
from device.storage import tile_sets
from scoring.errors import InputError
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image

_RESTART = "A referee that is running takes this up when it is restarted."


def learn(
    photo: Annotated[
        Path | None, typer.Argument(metavar="PHOTO", help="The picture. Without one, the camera takes it.")
    ] = None,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What to call the set.")] = "our tiles",
    camera: Annotated[
        str | None, typer.Option("--camera", metavar="SOURCE", help="pi, webcam or a webcam's number.")
    ] = None,
    use: Annotated[str | None, typer.Option(metavar="NAME", help="Go back to a set learned earlier.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Use no learned set.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the learned sets.")] = False,
    as_json: JsonOption = False,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Learn a set of tiles that reads badly, from one picture.

    Lay four rows of 1 to 13, one for each colour, and the jokers side by side in a row of their own. An ink
    that is none of black, blue, orange and red takes the name that is left over.
    """
    folder = data_folder(data_dir)
    if sum((photo is not None, camera is not None, use is not None, plain, listing)) > 1:
        raise InputError("give only one of a photo, --camera, --use, --plain and --list")
    if use is not None or plain or listing:
        if not listing:
            tile_sets.use_tile_set(folder, use)
        _list(folder, as_json)
        return
    name = tile_sets.check_name(name)
    learned = tile_sets.learn_and_store(
        load_photo(photo) if photo else _take(camera, config, folder), name, folder
    )
    print(json.dumps(asdict(learned)) if as_json else f"{learned.summary}\n{_RESTART}")


def _take(source: str | None, config: Path | None, folder: Path) -> Image:
    lens_position = load_calibration(folder).lens_position
    with closing(open_camera(source, load_config(config).camera, lens_position)) as camera:
        return camera.capture(time.monotonic())


def _list(folder: Path, as_json: bool) -> None:
    names, in_use = tile_sets.tile_set_names(folder), tile_sets.tile_set_in_use(folder)
    if as_json:
        print(json.dumps({"sets": names, "in_use": in_use}))
        return
    for name in names:
        print(f"{name} (in use)" if name.casefold() == (in_use or "").casefold() else name)
    if in_use is None:
        print("No learned set is in use." if names else "No set has been learned.")
