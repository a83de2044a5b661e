"""Learned tile sets: one file each under `tile-sets/`, and one that names the set in use.

A set's file holds pictures of its tiles, and the adaptation that they gave with the reader of the day. A
release with another reader fits the adaptation again from the pictures.
"""

import contextlib
import hashlib
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from device.files import write_atomically
from device.storage.errors import Unreadable
from scoring.errors import InputError
from scoring.words.message import Message, sentences
from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.tile_sets.adaptation import Samples, adapt, share_right
from vision.tile_sets.sample_layout import name_tiles
from vision.tiles.onnx_runtime import Network, network_bytes
from vision.tiles.reader import Reader
from vision.tiles.recogniser import Recogniser

VERSION = 1
LONGEST_NAME = 40
GOOD_SHARE = 0.98  # of a set's tiles read right; with fewer, the owner is advised to learn it again
_FOLDER, _IN_USE = "tile-sets", "in-use.json"


@dataclass(frozen=True, slots=True)
class Learned:
    """The shares are of the picture's own tiles, relit and shifted, so they flatter a little."""

    name: str
    tiles: int
    right_before: float
    right_after: float

    @property
    def summary(self) -> str:
        learned = Message(
            "storage.learned",
            name=self.name,
            count=self.tiles,
            after=self.right_after,
            before=self.right_before,
        )
        return (
            learned
            if self.right_after >= GOOD_SHARE
            else sentences(learned, Message("storage.learned_badly"))
        )


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(Message("storage.tile_set_name", longest=LONGEST_NAME))
    return name


def learn_and_store(image: Image, name: str, data_dir: Path) -> Learned:
    """Replaces a set of the same name. If the layout is wrong, raises InputError and stores nothing."""
    name, plain = check_name(name), Recogniser()
    samples = name_tiles(image, plain)
    matrix = adapt(samples, plain.reader)
    store_tile_set(data_dir, name, samples, matrix)
    before, after = (
        share_right(samples, plain.reader),
        share_right(samples, Reader(plain.reader.network, matrix)),
    )
    return Learned(name, len(samples.faces), before, after)


def store_tile_set(data_dir: Path, name: str, samples: Samples, matrix: Floats) -> None:
    """And puts it in use."""
    _write(data_dir, name, samples, matrix)
    use_tile_set(data_dir, name)


def tile_set_names(data_dir: Path) -> list[str]:
    names = []
    for path in (data_dir / _FOLDER).glob("*.npz"):
        with contextlib.suppress(Unreadable):
            names.append(str(*_read(path, "name")))
    return sorted(names, key=str.casefold)


def has_tile_set(data_dir: Path, name: str) -> bool:
    return _path(data_dir, check_name(name)).exists()


def delete_tile_set(data_dir: Path, name: str) -> None:
    """If it was in use, the networks go back to how they came."""
    path = _existing(data_dir, check_name(name))
    with contextlib.suppress(InputError):
        if (in_use := tile_set_in_use(data_dir)) is not None and _path(data_dir, in_use) == path:
            use_tile_set(data_dir, None)
    path.unlink()


def copy_tile_set_in_use(data_dir: Path, folder: Path) -> None:
    """Afterwards the two folders give the same recogniser."""
    if (name := tile_set_in_use(data_dir)) is not None:
        write_atomically(_path(folder, name), _existing(data_dir, name).read_bytes())
        use_tile_set(folder, name)


def tile_set_in_use(data_dir: Path) -> str | None:
    path = data_dir / _FOLDER / _IN_USE
    try:
        stored = json.loads(path.read_bytes())
        version, name = int(stored["version"]), stored["name"]
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, KeyError, TypeError):
        raise InputError(Message("storage.tile_set_choice_damaged", path=str(path))) from None
    _check_version(path, version)
    return None if name is None else str(name)


def use_tile_set(data_dir: Path, name: str | None) -> None:
    """`None` goes back to the networks as they came."""
    if name is not None:
        _existing(data_dir, name := check_name(name))
    write_atomically(data_dir / _FOLDER / _IN_USE, json.dumps({"version": VERSION, "name": name}).encode())


def adaptation_in_use(data_dir: Path) -> Floats | None:
    name = tile_set_in_use(data_dir)
    return None if name is None else _adaptation(data_dir, name)


def open_recogniser(data_dir: Path, threads: int | None = None) -> Recogniser:
    return Recogniser(adaptation_in_use(data_dir), threads)


def _path(data_dir: Path, name: str) -> Path:
    """Named by a digest, so that any name is safe on any file system."""
    return data_dir / _FOLDER / f"{hashlib.sha256(name.casefold().encode()).hexdigest()[:16]}.npz"


def _existing(data_dir: Path, name: str) -> Path:
    if (path := _path(data_dir, name)).exists():
        return path
    if names := tile_set_names(data_dir):
        raise InputError(Message("storage.no_such_tile_set", name=name, names=tuple(names)))
    raise InputError(Message("storage.no_tile_sets", name=name))


def _read(path: Path, *keys: str) -> list[Any]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            return [stored[key] for key in keys]
    except Exception as error:  # damage can raise nearly anything in zipfile, zlib and numpy's parser
        raise Unreadable(str(error)) from error


def _reader_digest() -> str:
    return hashlib.sha256(network_bytes("reader")).hexdigest()


def _check_version(path: Path, version: int) -> None:
    if version > VERSION:
        raise InputError(Message("storage.file_newer", path=str(path), version=version))


def _write(data_dir: Path, name: str, samples: Samples, matrix: Floats) -> None:
    content = io.BytesIO()
    np.savez_compressed(
        content,
        version=VERSION,
        name=name,
        pictures=samples.pictures,
        faces=samples.faces,
        reader=_reader_digest(),
        matrix=matrix,
    )
    write_atomically(_path(data_dir, name), content.getvalue())


def _adaptation(data_dir: Path, name: str) -> Floats:
    path = _path(data_dir, name)
    try:
        _check_version(path, int(*_read(path, "version")))
        reader, matrix = _read(path, "reader", "matrix")
        if str(reader) == _reader_digest():
            return np.asarray(matrix)
        name, samples = str(*_read(path, "name")), Samples(*_read(path, "pictures", "faces"))
    except Unreadable as error:
        raise InputError(Message("storage.tile_set_damaged", name=name, path=str(path))) from error
    fitted = adapt(samples, Reader(Network("reader")))
    with contextlib.suppress(OSError):  # it is only fitted again next time
        _write(data_dir, name, samples, fitted)
    return fitted
