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
from device.settings.choices import Choices, HouseRules, load_choices, save_choices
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

    def with_amendment(self, name: str | None, house_rules: Mapping[str, object]) -> Choices:
        """The choices with only these changed, for that edition or else the one in force.

        A house rule given as `None` is cleared, even the config's. So is one seat's time.
        """
        choices = self.choices.for_config(self.rules_of(Choices()).name)
        choices = choices.model_copy(update={"edition": edition(name).name}) if name else choices
        in_force = self.rules_of(choices)
        target, given = edition(name).name if name else in_force.name, dict(house_rules)
        if isinstance(by_seat := given.get("seat_seconds"), Mapping):
            given["seat_seconds"] = _with_seats(in_force, by_seat) or None
        cleared = {key for key, value in given.items() if value is None}
        old = choices.house_rules(target)
        settings = {key: value for key, value in old.settings.items() if key not in cleared}
        settings |= _written({key: value for key, value in given.items() if key not in cleared})
        choices = choices.with_house_rules(target, HouseRules(settings=settings, cleared=old.cleared))
        # What still differs from the edition, once the page says nothing of it, comes from the config.
        from_config = cleared & differences(self.rules_of(choices)).keys()
        return choices.with_house_rules(
            target, HouseRules(settings=settings, cleared=tuple(sorted({*old.cleared, *from_config})))
        )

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


def _with_seats(rules: Rules, changes: Mapping[object, object]) -> dict[str, object]:
    """Every seat's own time, with only these changed."""
    seats: dict[str, object] = {str(seat): seconds or "none" for seat, seconds in rules.seat_seconds}
    seats |= {str(seat): seconds for seat, seconds in changes.items()}
    return {seat: seconds for seat, seconds in seats.items() if seconds is not None}


def _written(house_rules: Mapping[str, object]) -> dict[str, object]:
    return {key: write_setting(key, read_setting(key, value)) for key, value in house_rules.items()}
