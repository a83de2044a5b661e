"""What has been chosen on the page. It wins over the config, and flags win over it."""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from device.settings.versioned_file import VersionedFile

CHOICES_FILE = "choices.json"
CLOCK = ("turn_seconds", "seat_seconds")  # the only house rules that hold for every edition
CONFIGS_EDITION = "config"  # stands for the config's edition, in a file that did not name it


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    settings: dict[str, Any] = Field(default_factory=dict)  # by name
    cleared: tuple[str, ...] = ()  # the config's house rules that are not to apply


class Choices(VersionedFile):
    VERSION: ClassVar[int] = 3  # in which house rules came to belong to an edition

    language: str | None = None
    edition: str | None = None
    clock: HouseRules = HouseRules()
    by_edition: dict[str, HouseRules] = Field(default_factory=dict)
    names: dict[int, str] = Field(default_factory=dict)  # by seat, from 0, until the journal has a seating

    def house_rules(self, edition: str) -> HouseRules:
        """The edition's own, with the clock."""
        own = self.by_edition.get(edition, HouseRules())
        return HouseRules(
            settings=own.settings | self.clock.settings, cleared=own.cleared + self.clock.cleared
        )

    def with_house_rules(self, edition: str, rules: HouseRules) -> "Choices":
        own, clock = (
            HouseRules(
                settings={key: value for key, value in rules.settings.items() if (key in CLOCK) == is_clock},
                cleared=tuple(key for key in rules.cleared if (key in CLOCK) == is_clock),
            )
            for is_clock in (False, True)
        )
        return self.model_copy(update={"clock": clock, "by_edition": {**self.by_edition, edition: own}})

    def for_config(self, edition: str) -> "Choices":
        """With the house rules that were made for the config's edition under its name."""
        named = {edition if name == CONFIGS_EDITION else name: own for name, own in self.by_edition.items()}
        return self.model_copy(update={"by_edition": named})

    @classmethod
    def migrated(cls, values: dict[str, Any], version: int) -> dict[str, Any]:
        """Until version 3 there was one set of house rules. It goes to the edition that was in force."""
        if version >= cls.VERSION:
            return values
        old = HouseRules(settings=values.pop("house_rules", {}), cleared=values.pop("cleared_rules", ()))
        choices = cls.model_validate(values)
        return choices.with_house_rules(choices.edition or CONFIGS_EDITION, old).model_dump()


def load_choices(data_dir: Path) -> Choices:
    return Choices.load(data_dir / CHOICES_FILE)


def save_choices(data_dir: Path, choices: Choices) -> None:
    choices.save(data_dir / CHOICES_FILE)
