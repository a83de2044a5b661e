"""`rummyref read`: the tiles in photos."""

import json
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import cv2
import typer

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    data_folder,
    rules_in_force,
    spoken,
)
from device.cli.photographs import recogniser_for
from scoring import Rules
from scoring.errors import InputError
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_meld
from scoring.words.message import Message
from vision.picture.photos import load_photo, photos_in
from vision.picture.poses import centre_in_view
from vision.picture.pyramid import Image
from vision.table.rows import find_rows
from vision.tiles.observation import CONFIDENT, SeenTile
from vision.tiles.overlay import annotate as annotated
from vision.tiles.search import SMALLEST_TILE

_WIDEST_TILE = 4000  # px


def read(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO", help="Photos, or folders of them.")],
    tile_width: Annotated[
        float | None,
        typer.Option(metavar="PX", help="A tile's width in an overhead photo, to read it quicker."),
    ] = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Draw what was seen on each photo, as DIR/NAME.read.png."),
    ] = None,
    edition: RulesOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Read the tiles in photos. A `?` marks a doubtful tile, and a `~` one that is cut off or covered."""
    if tile_width is not None and not SMALLEST_TILE <= tile_width <= _WIDEST_TILE:
        raise InputError(f"--tile-width must be from {SMALLEST_TILE} to {_WIDEST_TILE} pixels")
    if annotate is not None:
        try:
            annotate.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"--annotate needs a folder, and cannot make {annotate}: {error.strerror}"
            ) from error
    rules, say = rules_in_force(edition, config, data_dir), spoken(language, config, data_dir)
    paths = [path for given in photos for path in (photos_in(given) if given.is_dir() else [given])]
    recogniser, results, taken = recogniser_for(data_folder(data_dir)), [], {path.resolve() for path in paths}
    for path in paths:
        image, started = load_photo(path), time.perf_counter()
        reading = recogniser.read(image, tile_width)
        rows = find_rows(reading, rules)
        milliseconds = 1000 * (time.perf_counter() - started)
        doubt = reading.flaw and say(reading.flaw)
        results.append(_as_json(path, rows, rules, reading.size, milliseconds) | {"doubt": doubt})
        if not as_json:
            print(_in_words(path, rows, rules, say) + (f"\n  {doubt}" if doubt else ""))
        if annotate is not None:
            _save(annotated(image, rows, rules), annotate, path, taken)
    if as_json:
        print(json.dumps(results))


def _as_json(
    path: Path, rows: list[list[SeenTile]], rules: Rules, size: tuple[int, int], milliseconds: float
) -> dict[str, Any]:
    return {
        "photo": str(path),
        "read_ms": round(milliseconds, 1),
        "rows": [
            {"tiles": [str(seen.tile) for seen in row], "valid": is_meld([seen.tile for seen in row], rules)}
            for row in rows
        ],
        "tiles": [
            {
                "tile": str(seen.tile),
                "confidence": round(seen.confidence, 4),
                "centre": [round(value) for value in centre_in_view(seen.place, size)],
                "cut": seen.cut,
                "covered": seen.covered,
            }
            for row in rows
            for seen in row
        ],
    }


def _in_words(path: Path, rows: list[list[SeenTile]], rules: Rules, say: Callable[[str], str]) -> str:
    name = str(path).encode(errors="replace").decode()
    lines = [say(Message("reading.photo", name=name, count=sum(map(len, rows))))]
    for row in rows:
        tiles = [seen.tile for seen in row]
        text = " ".join(f"{one.tile}{'~' * one.partial}{'?' * (one.confidence < CONFIDENT)}" for one in row)
        fine = len(row) == 1 or is_meld(tiles, rules)
        lines.append(f"  {text}" if fine else f"  {text}  ({say(why_no_meld(tiles, rules))})")
    return "\n".join(lines)


def _save(picture: Image, folder: Path, photo: Path, taken: set[Path]) -> None:
    """Never over a photo that is being read, nor over another of this run's."""
    names = (f"{photo.stem}.read{f'-{number}' if number > 1 else ''}.png" for number in count(1))
    path = next(path for name in names if (path := (folder / name).resolve()) not in taken)
    taken.add(path)
    path.write_bytes(cv2.imencode(".png", picture)[1].tobytes())
