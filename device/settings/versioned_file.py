"""A small JSON file that carries its format's version, and is checked against a pydantic model."""

import json
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from device.files import write_atomically
from scoring.errors import InputError
from scoring.words.message import Message


class NewerSettings(InputError):
    """The file is from a later release, and is left as it is."""


class VersionedFile(BaseModel):
    """A subclass declares the file's values as fields, each with the default that a missing file gives."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    VERSION: ClassVar[int] = 1

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            values = json.loads(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except ValueError:
            raise InputError(Message("storage.file_damaged", path=str(path))) from None
        version = values.pop("version", None) if isinstance(values, dict) else None
        if not isinstance(version, int):
            raise InputError(Message("storage.file_without_version", path=str(path)))
        if version > cls.VERSION:
            raise NewerSettings(Message("storage.file_newer", path=str(path), version=version))
        try:
            return cls.model_validate(cls.migrated(values, version))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                Message("storage.file_damaged_at", path=str(path), key=first["loc"][0], why=first["msg"])
            ) from None

    @classmethod
    def migrated(cls, values: dict[str, Any], version: int) -> dict[str, Any]:
        """The values of a file of that version, as this version has them."""
        return values

    def save(self, path: Path) -> None:
        """A damaged file is kept beside the new one, since it may have been edited by hand."""
        try:
            self.load(path)
        except NewerSettings:
            raise
        except InputError:
            path.replace(path.with_suffix(".damaged"))
        values = {"version": self.VERSION, **self.model_dump(mode="json")}
        write_atomically(path, (json.dumps(values, indent=2) + "\n").encode())
