"""Files that survive a power cut."""

import errno
import os
import secrets
from pathlib import Path

from scoring.words.message import Message, reason

# The failures of a disk that players are told of in their own language, by errno's or SQLite's name.
_CAUSES = (
    *("ENOSPC", "EROFS", "EACCES", "EIO", "ENOENT", "EISDIR", "ENOTDIR"),
    *("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY"),
)


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces the file so that, whenever the power fails, it is either all old or all new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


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
