"""A folder of photos with a `labels.json`."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError, conlist

from scoring import Tile, parse_tile, parse_tiles
from scoring.errors import InputError
from vision.arrays import Floats

_EDGE = 2  # px; an outline this near the frame's edge is cut by it


class _Outlined(BaseModel):
    tile: str
    outline: conlist(tuple[float, float], min_length=3)  # type: ignore[valid-type]


class _Entry(BaseModel):
    tiles: list[_Outlined] | None = None
    rows: list[str] | None = None
    fragments: list[tuple[float, float]] = []


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    outlines: tuple[tuple[Tile, Floats], ...] | None  # None when only the rows are labelled
    rows: tuple[tuple[Tile, ...], ...]
    fragments: tuple[tuple[float, float], ...]  # slivers of tiles at the frame's edge, which have no label


def touches_frame(outline: Floats, shape: tuple[int, ...]) -> bool:
    return bool((outline < _EDGE).any() or (outline > np.array(shape[1::-1]) - 1 - _EDGE).any())


def _labelled(path: Path, entry: _Entry) -> LabelledPhoto:
    if entry.tiles is None and entry.rows is None:
        raise InputError('it has neither "tiles" nor "rows"')
    outlines = tuple((parse_tile(one.tile), np.array(one.outline, np.float32)) for one in entry.tiles or ())
    rows = tuple(tuple(parse_tiles(row)) for row in entry.rows or ())
    return LabelledPhoto(path, None if entry.tiles is None else outlines, rows, tuple(entry.fragments))


def load_labels(folder: Path) -> list[LabelledPhoto]:
    file = folder / "labels.json"
    try:
        entries = TypeAdapter(dict[str, _Entry]).validate_python(json.loads(file.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    except (UnicodeError, json.JSONDecodeError) as error:
        raise InputError(f"{file} is not JSON in UTF-8: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join([str(file), *map(str, first["loc"]), first["msg"]])
        raise InputError(f'{fault}. Write it like {{"a.jpg": {{"rows": ["R5 R6 J"]}}}}') from error
    photos = []
    for name, entry in entries.items():
        try:
            photos.append(_labelled(folder / name, entry))
        except InputError as error:
            raise InputError(f"{file}: {name}: {error}") from error
    if not photos:
        raise InputError(f"{file} lists no photo")
    return photos
