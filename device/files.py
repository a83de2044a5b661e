"""Writing files so that they survive a power cut, taking turns at them, and reading people's text."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import BinaryIO

from scoring.errors import InputError
from scoring.words.message import Message, reason

# The failures of a disk that players are told of in their own language, by errno's or SQLite's name.
_CAUSES = (
    *("ENOSPC", "EROFS", "EACCES", "EIO", "ENOENT", "EISDIR", "ENOTDIR"),
    *("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY"),
)


def write_atomically(path: Path, content: bytes) -> None:
    with writing_atomically(path) as file:
        file.write(content)


@contextmanager
def writing_atomically(path: Path) -> Iterator[BinaryIO]:
    """Replaces the file so that, whenever the power fails, it is either all old or all new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def create(path: Path) -> None:
    """An empty file, which the service can write too if the folder is shared with its group."""
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        with suppress(PermissionError):
            path.chmod(path.stat().st_mode | path.parent.stat().st_mode & 0o060)


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """One thread of one process at a time. Without `wait`, raises `TimeoutError` if another has it."""
    from filelock import FileLock  # here, since it is slow to import and most commands only read

    path.parent.mkdir(parents=True, exist_ok=True)
    create(path)
    with FileLock(path).acquire(timeout=-1 if wait else 0, poll_interval=0.005):
        yield


def decode(saved: bytes) -> str:
    """A file that someone saved as UTF-8, UTF-16 or Windows-1252. Any other is an `InputError`."""
    from charset_normalizer import from_bytes  # likewise slow

    readings = from_bytes(saved, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf)
    # Bytes are next to never valid UTF-8 by chance, though the garbled reading may look more like a language.
    reading = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if reading is None or "\0" in str(reading):
        raise InputError(Message("storage.not_text"))
    return str(reading)


def sync_folder(folder: Path) -> None:
    """Makes a new or renamed entry of the folder last."""
    if os.name != "posix":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def why(error: BaseException) -> str:
    """The cause of a failure, without the number and the path that Python puts in an `OSError`."""
    name = errno.errorcode.get(getattr(error, "errno", 0)) or getattr(error, "sqlite_errorname", "")
    if cause := next((cause for cause in _CAUSES if f"{name}_".startswith(f"{cause}_")), None):
        return Message(f"storage.cause.{cause.lower()}")
    return error.strerror if isinstance(error, OSError) and error.strerror else reason(error)
