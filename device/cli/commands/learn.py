"""`rummyref learn`: adapts the reader to a set of tiles that it reads badly."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.hardware.cameras.sources import open_camera
from device.settings.calibration import load_calibration
from device.settings.config import load_config
from device.storage import tile_sets
from scoring.errors import InputError
from scoring.words.message import Message
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image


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
    language: LanguageOption = None,
    as_json: JsonOption = False,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Learn a set of tiles that reads badly, from one picture.

    Lay four rows of 1 to 13, one for each colour, and the jokers side by side in a row of their own. An ink
    that is none of black, blue, orange and red takes the name that is left over.
    """
    folder, say = data_folder(data_dir), spoken(language, config, data_dir)
    if sum((photo is not None, camera is not None, use is not None, plain, listing)) > 1:
        raise InputError("give only one of a photo, --camera, --use, --plain and --list")
    if use is not None or plain or listing:
        if not listing:
            tile_sets.use_tile_set(folder, use)
        _list(folder, as_json, say)
        return
    name = tile_sets.check_name(name)
    learned = tile_sets.learn_and_store(
        load_photo(photo) if photo else _take(camera, config, folder), name, folder
    )
    if as_json:
        print(json.dumps(asdict(learned)))
    else:
        print(say(learned.summary), say(Message("reading.restart")), sep="\n")


def _take(source: str | None, config: Path | None, folder: Path) -> Image:
    lens_position = load_calibration(folder).lens_position
    with closing(open_camera(source, load_config(config).camera, lens_position)) as camera:
        return camera.capture(time.monotonic())


def _list(folder: Path, as_json: bool, say: Callable[[str], str]) -> None:
    names, in_use = tile_sets.tile_set_names(folder), tile_sets.tile_set_in_use(folder)
    if as_json:
        print(json.dumps({"sets": names, "in_use": in_use}))
        return
    for name in names:
        chosen = name.casefold() == (in_use or "").casefold()
        print(say(Message("reading.set_in_use", name=name)) if chosen else name)
    if in_use is None:
        print(say(Message("reading.no_set_in_use") if names else Message("reading.no_sets")))
