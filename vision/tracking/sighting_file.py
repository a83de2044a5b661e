"""Sightings in a file, so that an evening can be refereed again without a picture or a network.

The file is xz-compressed JSON, with a line for each sighting. A chance takes one byte, as its logarithm.
"""

import json
import lzma
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

import numpy as np

from scoring import parse_tile
from scoring.record.layout import Place
from scoring.tiles import FACES
from scoring.words.message import Message
from vision.arrays import Chances
from vision.picture.views import View
from vision.table.assignment import Observation
from vision.tiles.observation import Cover, Ground, Reading, SeenTile
from vision.tracking.sighting import Sighting
from vision.verdict.assessment import Reach

_CHANCES = np.exp(np.arange(256) / -16)  # by their byte: each is within 3%, down to one in ten million


def save_sightings(sightings: Iterable[Sighting], path: Path) -> None:
    with lzma.open(path, "wt", preset=1) as file:
        file.writelines(json.dumps(_written(one), default=float) + "\n" for one in sightings)


def load_sightings(path: Path) -> list[Sighting]:
    with lzma.open(path, "rt") as file:
        return [_sighting(json.loads(line)) for line in file]


def _written(sighting: Sighting) -> dict[str, Any]:
    seen = sighting.observation
    reading, ground = seen.reading, seen.reading.ground
    return {
        "at": sighting.at,
        "stirred": sighting.stirred,
        "reaches": [_written_reach(reach) for reach in sighting.reaches],
        "area": seen.area,
        "size": reading.size,
        "tile_width": reading.tile_width,
        "flaw": getattr(reading.flaw, "code", None),
        "flaw_arguments": getattr(reading.flaw, "arguments", {}),
        "tiles": [_written_tile(one) for one in reading.tiles],
        "faint": [_written_tile(one) for one in reading.faint],
        "ground": ground and [ground.cell, len(ground.chances), _packed(ground.chances)],
        "view": reading.view and [reading.view.matrix.tolist(), reading.view.size],
        "untouched": b64encode(seen.untouched.astype("<c8").tobytes()).decode(),
    }


def _sighting(line: dict[str, Any]) -> Sighting:
    ground = None
    if line["ground"]:
        cell, rows, chances = line["ground"]
        ground = Ground(_unpacked(chances, (rows, -1, len(Cover))), cell)
    reading = Reading(
        tuple(_tile(*one) for one in line["tiles"]),
        tuple(line["size"]),
        line["tile_width"],
        tuple(_tile(*one) for one in line["faint"]),
        ground,
        line["flaw"] and Message(line["flaw"], **line["flaw_arguments"]),
        view=View(np.array(view[0]), tuple(view[1])) if (view := line.get("view")) else None,
    )
    untouched = np.frombuffer(b64decode(line["untouched"]), "<c8").astype(np.complex128)
    seen = Observation(reading, area=line["area"] and tuple(line["area"]), untouched=untouched)
    return Sighting(line["at"], line["stirred"], seen, tuple(map(_reach, line["reaches"])))


def _written_tile(seen: SeenTile) -> list[Any]:
    place, chances = [round(float(part), 3) for part in astuple(seen.place)], _packed(seen.chances)
    return [place, chances, seen.tile.index, seen.confidence, bool(seen.cut), bool(seen.covered), seen.ink]


def _tile(
    place: list[float], chances: str, face: int, confidence: float, cut: bool, covered: bool, ink: Any
) -> SeenTile:
    unpacked = _unpacked(chances, (-1,))
    return SeenTile(Place(*place), unpacked, FACES[face], confidence, cut, covered, ink and tuple(ink))


def _written_reach(reach: Reach) -> dict[str, Any]:
    return asdict(reach) | {"left": reach.left and [str(tile) for tile in reach.left]}


def _reach(fields: dict[str, Any]) -> Reach:
    places = tuple(Place(**place) for place in fields["places"])
    left = None if fields["left"] is None else tuple(map(parse_tile, fields["left"]))
    return replace(Reach(**fields), entry=tuple(fields["entry"]), places=places, left=left)


def _packed(chances: Chances) -> str:
    steps = np.log(np.maximum(chances, _CHANCES[-1])) / np.log(_CHANCES[1])
    return b64encode(steps.round().astype(np.uint8).tobytes()).decode()


def _unpacked(text: str, shape: tuple[int, ...]) -> Chances:
    chances = _CHANCES[np.frombuffer(b64decode(text), np.uint8)].reshape(shape)
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))
