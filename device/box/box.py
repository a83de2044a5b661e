"""All that the Device page and the guide reach, put together round one appliance."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from device.box import focusing, wifi
from device.box.guide import Guide
from device.hardware.cameras.interface import Camera, Motorised
from device.hardware.panel.voice import Voice
from device.hardware.system import power
from device.hardware.system.network_manager import NetworkManager
from device.hardware.system.time_of_day import TimeOfDay
from device.referee.intents import Refused
from device.referee.presenting.view import IN_PLAY, View
from device.runtime.appliance import Appliance
from device.runtime.worker import Worker
from device.settings.box import (
    BoxSettings,
    Hardware,
    box_folder,
    load_box_settings,
    own_hotspot,
    save_box_settings,
)
from device.settings.calibration import Calibration
from device.settings.config import Config
from scoring.errors import InputError, RummyrefError
from scoring.words.message import Message, sentence

CLOSING_SECONDS = 0.5
SPEAKER_VARIABLE = "ALSA_CARD"  # which ALSA's default device reads, in the program that speaks
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    """What the box has beside the appliance. With the defaults, it changes nothing on this machine."""

    config: Config = field(default_factory=Config)  # as the file has it
    calibration: Calibration = field(default_factory=Calibration)
    camera: Camera | None = None
    voice: Voice | None = None
    bus: str | None = None  # where the machine's network and clock are the referee's to set
    supervised: bool = False  # whether it is started again when it stops
    source: str | None = None  # from `--camera`, which wins over the page


class Box:
    """Within `with`, it focuses and keeps the network by itself. Its methods are for any thread."""

    def __init__(self, appliance: Appliance, parts: Parts | None = None) -> None:
        self._appliance, self.parts = appliance, parts or Parts()
        self._choosing = threading.Lock()
        try:
            self.settings = load_box_settings(appliance.data_dir)
        except (InputError, OSError):  # `run` has given notice of it
            self.settings = BoxSettings()
        self._apply()
        self.hardware_at_start = self.settings.hardware
        self.on_change: Callable[[], object] = lambda: None  # for what it changes by itself
        self.guide = Guide(appliance, self.parts.camera, lambda: self.choose(guide="done"))
        self.wifi: wifi.Wifi | None = None
        self.time_of_day: TimeOfDay | None = None
        self._focus_worker = Worker("focus")
        self._entries_at_start, self._played = appliance.view.entries, False
        appliance.subscribe(self._see)
        if self.parts.bus:
            self._take_charge(self.parts.bus, appliance.data_dir)

    def __enter__(self) -> Self:
        if isinstance(self.parts.camera, Motorised):
            focuser = focusing.Focuser(
                self._appliance, self.parts.camera, self.parts.calibration, self.note_rehung
            )
            self._focus_worker.start(focuser.check, focusing.CHECK_SECONDS)
        if self.wifi and self.time_of_day:
            self.wifi.worker.do(self.time_of_day.resume)
            self.wifi.worker.do(self.wifi.check)
            self.wifi.worker.start(self.wifi.check, wifi.CHECK_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        self._focus_worker.finish(CLOSING_SECONDS)
        if self.wifi:
            self.wifi.worker.finish(CLOSING_SECONDS)

    def mid_game(self) -> bool:
        """A game that was taken up at the start, and not played on since, does not count.

        Otherwise a box that was carried off with a game unfinished could never be reached again.
        """
        return self._played and self._appliance.view.in_game

    @property
    def config(self) -> Config:
        """The config as it will hold from the next start."""
        config = self.parts.config
        with suppress(InputError):  # `run` has given notice of it
            config = self.settings.hardware.over(config)
        camera = config.camera.model_copy(update={"source": self.parts.source or config.camera.source})
        return config.model_copy(update={"camera": camera})

    @property
    def guide_state(self) -> str:
        """One of `due`, `moved` and `done`. A play area from `calibrate` counts as done."""
        if not self._appliance.view.has_camera:
            return "done"
        return self.settings.guide or ("done" if self._appliance.set_up.play_area else "due")

    def choose(self, **values: object) -> None:
        """Changes these of its settings. One that cannot be stored raises, and is not made."""
        with self._choosing:
            settings = self.settings.model_copy(update=values)
            save_box_settings(self._appliance.data_dir, settings)
            if self.settings.speaker and not settings.speaker:
                os.environ.pop(SPEAKER_VARIABLE, None)
            self.settings = settings
            self._apply()

    def choose_hardware(self, changes: Hardware) -> None:
        """It holds from the next start."""
        if self._appliance.view.in_game:
            raise Refused(Message("box.hardware_between"))
        if changes.source and self.parts.source:
            raise Refused(Message("box.source_fixed"))
        hardware = self.settings.hardware.model_copy(update=changes.model_dump(exclude_unset=True))
        hardware.over(self.parts.config)
        self.choose(hardware=hardware)

    def switch(self, command: Sequence[str]) -> None:
        """Restarts or shuts down. The phone has had its answer, so a failure becomes a notice."""
        try:
            power.shut_down(command)
        except RummyrefError as error:
            self._appliance.report("power", sentence(error))

    @property
    def can_switch(self) -> bool:
        return power.board() is not None

    def _apply(self) -> None:
        if voice := self.parts.voice:
            voice.volume = self.settings.volume
            if self.settings.speaker:
                os.environ[SPEAKER_VARIABLE] = self.settings.speaker

    def _see(self, view: View) -> None:
        resumed = view.phase in IN_PLAY and not view.paused
        self._played = self._played or resumed or not view.in_game or view.entries != self._entries_at_start

    def note_rehung(self) -> None:
        if self.guide_state == "done":
            self.choose(guide="moved")
            self.on_change()

    def _take_charge(self, bus: str, data_dir: Path) -> None:
        try:
            hotspot, reminder = own_hotspot(data_dir), box_folder(data_dir) / "network-time-is-off"
        except (InputError, OSError) as error:  # a key that nobody can print is of no use
            log.warning("there can be no hotspot: %s", error)
            return
        self.wifi = wifi.Wifi(
            NetworkManager(bus), hotspot, self._appliance.clock, self.mid_game, lambda: self.on_change()
        )
        self.time_of_day = TimeOfDay(bus, reminder)
