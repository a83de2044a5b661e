"""What people choose while the referee runs, kept in the data folder."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from device.settings.choices import (
    Calibration,
    Choices,
    NewerSettings,
    PlayArea,
    check_play_area,
    load_calibration,
    load_choices,
    save_calibration,
    save_choices,
)
from scoring import InputError, Rules
from scoring.rules.editions import edition
from scoring.rules.settings import read_setting, write_setting
from scoring.words.message import Message, reason


class Preferences:
    """A choice that cannot be stored raises, and is not made."""

    def __init__(self, data_dir: Path, resolve_rules: Callable[[Choices], Rules]) -> None:
        self._data_dir = data_dir
        self._resolve_rules = resolve_rules
        self._lock = threading.Lock()
        self.problem: str | None = None  # why the stored choices are not in force
        try:
            self.choices = load_choices(data_dir)
        except (InputError, OSError) as error:
            self.choices = Choices()
            self.problem = Message("page_server.choices_left_out", why=reason(error))

    def choose_rules(self, name: str | None, house_rules: Mapping[str, object]) -> Rules:
        settings = {key: write_setting(key, read_setting(key, value)) for key, value in house_rules.items()}
        chosen = {"edition": edition(name).name if name else None, "house_rules": settings}
        with self._lock:
            choices = self.choices.model_copy(update=chosen)
            rules = self._resolve_rules(choices)
            self._store(choices)
        return rules

    def remember_name(self, seat: int, name: str) -> None:
        with self._lock:
            self._store(self.choices.model_copy(update={"names": self.choices.names | {seat: name}}))

    def set_play_area(self, area: PlayArea | None) -> None:
        area = area and check_play_area(area)
        with self._lock:
            try:
                calibration = load_calibration(self._data_dir)
            except NewerSettings:
                raise
            except InputError:  # saving sets the damaged file aside
                calibration = Calibration()
            save_calibration(self._data_dir, calibration.model_copy(update={"play_area": area}))

    def _store(self, choices: Choices) -> None:
        save_choices(self._data_dir, choices)
        self.choices = choices
