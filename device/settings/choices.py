"""What has been chosen on the page. It wins over the config, and flags win over it."""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from device.settings.versioned_file import VersionedFile

CHOICES_FILE = "choices.json"


class Choices(VersionedFile):
    VERSION: ClassVar[int] = 2  # which only added keys

    language: str | None = None
    edition: str | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict)  # settings of the rules, by name
    cleared_rules: tuple[str, ...] = ()  # the config's house rules that are not to apply
    names: dict[int, str] = Field(default_factory=dict)  # by seat, from 0, until the journal has a seating


def load_choices(data_dir: Path) -> Choices:
    return Choices.load(data_dir / CHOICES_FILE)


def save_choices(data_dir: Path, choices: Choices) -> None:
    choices.save(data_dir / CHOICES_FILE)
