"""The two files that hold a pairing between referees. Losing one costs only pairing again."""

import logging
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from device.files import write_atomically

Model = TypeVar("Model", bound=BaseModel)

log = logging.getLogger(__name__)


def load(path: Path, model: type[Model]) -> Model | None:
    try:
        return model.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValidationError):
        log.warning("%s cannot be read: pair the tournament's tables again", path)
        return None


def save(path: Path, content: BaseModel) -> None:
    write_atomically(path, content.model_dump_json().encode())
