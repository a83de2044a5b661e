"""`rummyref evaluate`: how well labelled photos are read."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import DataDirOption, JsonOption, data_folder
from device.cli.photographs import recogniser_for
from scoring.errors import InputError
from vision.evaluation.labels import load_labels
from vision.evaluation.marks import COUNTS, mark
from vision.picture.photos import load_photo
from vision.tiles.observation import CONFIDENT


def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Photos, with a labels.json beside them.")],
    only: Annotated[
        str, typer.Option(metavar="PATTERN", help="Only the photos whose names match, such as 'teal-*'.")
    ] = "*",
    as_json: JsonOption = False,
    data_dir: DataDirOption = None,
) -> None:
    """Measure how well labelled photos are read.

    labels.json maps each photo's name to its rows, as in {"a.jpg": {"rows": ["R5 R6 J", "K9 B9 O9"]}}.
    """
    photos = [photo for photo in load_labels(folder) if photo.path.match(only or "*")]
    if not photos:
        raise InputError(f"no labelled photo in {folder} matches {only}")
    recogniser, mistakes = recogniser_for(data_folder(data_dir)), []
    counts = Counter(dict.fromkeys(COUNTS, 0))
    for photo in photos:
        reading = recogniser.read(load_photo(photo.path))
        marks = mark(photo, reading)
        if reading.flaw:
            mistakes.append(f"{photo.path.name}: {reading.flaw}")
        counts.update(marks.counts)
        mistakes += [f"{photo.path.name}: {mistake}" for mistake in marks.mistakes]
    if as_json:
        print(json.dumps({"photos": len(photos), **counts, "mistakes": mistakes}))
        return
    lines = {
        "Photos": len(photos),
        "Whole tiles right": _share(counts["right"], counts["tiles"]),
        "Tiles cut by the frame right": _share(counts["cut_right"], counts["cut_tiles"]),
        "Phantom tiles": counts["phantoms"],
        f"Right tiles at {CONFIDENT} or more": _share(counts["confident_right"], counts["right"]),
        f"Wrong tiles at {CONFIDENT} or more": counts["confident_wrong"],
        "Rows right": _share(counts["rows_right"], counts["rows"]),
    }
    print(*mistakes, *(f"{name:<30}{value}" for name, value in lines.items()), sep="\n")


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none labelled"
