"""Files that survive a power cut."""

import os
import secrets
from pathlib import Path

from scoring.words.message import reason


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
    return error.strerror if isinstance(error, OSError) and error.strerror else reason(error)
