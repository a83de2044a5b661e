"""What people choose while the referee runs, kept in the data folder."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from device import files
from device.settings.calibration import (
    Calibration,
    load_calibration,
    save_calibration,
)
from device.settings.choices import Choices, load_choices, save_choices
from device.settings.versioned_file import NewerSettings
from scoring import InputError, Rules
from scoring.rules.editions import edition
from scoring.rules.editions import house_rules as differences
from scoring.rules.settings import read_setting, write_setting
from scoring.words.message import Message


class Preferences:
    """A choice that cannot be stored raises, and is not made."""

    def __init__(self, data_dir: Path, resolve_rules: Callable[[Choices], Rules]) -> None:
        self._data_dir = data_dir
        self.rules_of = resolve_rules  # with the config and the flags
        self._lock = threading.Lock()
        self.problem: str | None = None  # why the stored choices are not in force
        try:
            self.choices = load_choices(data_dir)
        except (InputError, OSError) as error:
            self.choices = Choices()
            self.problem = Message("page_server.choices_left_out", why=files.why(error))

    def with_rules(self, name: str | None, house_rules: Mapping[str, object]) -> Choices:
        """The choices with these in place of all earlier rules. With no name, the edition is the config's."""
        chosen = {"edition": edition(name).name if name else None, "house_rules": _written(house_rules)}
        return self.choices.model_copy(update={**chosen, "cleared_rules": ()})

    def with_amendment(self, name: str | None, house_rules: Mapping[str, object]) -> Choices:
        """The choices with only these changed. A house rule given as `None` is cleared, even the config's."""
        old = self.choices
        cleared = {key for key, value in house_rules.items() if value is None}
        kept = {key: value for key, value in old.house_rules.items() if key not in cleared}
        given = _written({key: value for key, value in house_rules.items() if key not in cleared})
        chosen = {"edition": edition(name).name if name else old.edition, "house_rules": kept | given}
        choices = old.model_copy(update=chosen)
        # What still differs from the edition, once the page says nothing of it, comes from the config.
        from_config = cleared & differences(self.rules_of(choices)).keys()
        return choices.model_copy(update={"cleared_rules": tuple(sorted({*old.cleared_rules, *from_config}))})

    def store(self, choices: Choices) -> None:
        save_choices(self._data_dir, choices)
        self.choices = choices

    def calibrate(self, **values: object) -> None:
        """Changes these values of the stored calibration."""
        with self._lock:
            try:
                calibration = load_calibration(self._data_dir)
            except NewerSettings:
                raise
            except InputError:  # saving sets the damaged file aside
                calibration = Calibration()
            save_calibration(self._data_dir, calibration.model_copy(update=values))


def _written(house_rules: Mapping[str, object]) -> dict[str, object]:
    return {key: write_setting(key, read_setting(key, value)) for key, value in house_rules.items()}
