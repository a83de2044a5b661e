"""Puts the live referee together. A part that is missing or broken becomes a notice, and the rest goes on."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from device.box.box import Box, Parts
from device.hardware.cameras.interface import Camera
from device.hardware.cameras.sources import Absent, open_camera, wants_no_camera
from device.hardware.clock import RealClock
from device.hardware.panel.late_pins import LatePins
from device.hardware.panel.voice import Voice
from device.hardware.system import power
from device.hardware.system.service import system_bus
from device.hardware.system.watchdog import Watchdog
from device.referee.presenting.view import Topic
from device.runtime.appliance import Appliance
from device.runtime.eyes import Eyes
from device.runtime.recorder import Recorder
from device.settings.box import with_hardware
from device.settings.calibration import Calibration, load_calibration
from device.settings.choices import Choices, load_choices
from device.settings.config import Config, load_config, resolve_language, resolve_rules
from device.settings.last_good import keep_as_last_good, last_good
from device.settings.paths import config_file
from device.storage.tile_sets import open_recogniser
from scoring import InputError
from scoring.words.message import Message, reason, sentences
from vision.tiles.recogniser import Recogniser


@dataclass
class Assembly:
    """The options of `run`, and the troubles met while following them."""

    folder: Path
    config_path: Path | None
    source: str | None
    edition: str | None
    language: str | None
    record: Path | None = None
    watchdog: Watchdog = field(default_factory=Watchdog)
    troubles: dict[Topic, str] = field(default_factory=dict)
    box: Box = field(init=False)  # once started
    _as_written: Config = field(default_factory=Config)

    def config(self) -> Config:
        """With the hardware that has been chosen on the page."""
        self.troubles.clear()
        self._as_written = self._config_file()
        try:
            return with_hardware(self._as_written, self.folder)
        except (InputError, OSError) as error:
            self._note("settings", Message("service.choices_left_out", why=reason(error)))
            return self._as_written

    def _config_file(self) -> Config:
        """In a terminal a mistake is an error. A service that left would restart, with nothing to see."""
        try:
            config = load_config(self.config_path)
        except InputError as error:
            if not self.watchdog.supervised:
                raise
            self._note("config", Message("service.config_broken", why=reason(error)))
            return last_good(self.folder)
        if self.watchdog.supervised:
            keep_as_last_good(config_file(self.config_path), self.folder)
        return config

    def start(self, config: Config, voice: Voice | None, stack: ExitStack) -> Appliance:
        """The referee runs until the stack closes."""
        choices, calibration, clock = self._choices(config), self._calibration(), RealClock()
        rules, language = (
            resolve_rules(config, choices, self.edition),
            resolve_language(config, choices, self.language),
        )
        camera = self._camera(config, calibration)
        if self.record and camera is None:
            raise InputError("--record needs a camera")
        recorder = Recorder(self.record, camera, clock) if self.record and camera else None
        appliance = Appliance(
            rules,
            camera=recorder or camera or Absent(),
            has_camera=camera is not None,
            eyes=Eyes(self._recogniser(), clock, calibration.tile_width, calibration.play_area),
            panel=config.panel,
            data_dir=self.folder,
            clock=clock,
            language=language,
            language_fixed=self.language is not None,
            picture_cap=config.storage.picture_megabytes * 1_000_000,
            resolve_rules=partial(resolve_rules, config, flag=self.edition),
            voice=voice,
            watchdog=self.watchdog,
            power_off=power.shut_down if power.board() else None,
        )
        if recorder:
            recorder.follow(appliance)
        if voice:
            voice.language = lambda: appliance.language
        for about, message in self.troubles.items():
            appliance.report(about, message)
        if power.board():  # any other machine has no pins to miss: phones or keys are its buttons
            pins = LatePins(
                config.panel, appliance.outputs, appliance.edge, partial(appliance.report, "panel")
            )
            stack.enter_context(closing(pins))
        parts = Parts(
            self._as_written, calibration, camera, voice, system_bus(), self.watchdog.supervised, self.source
        )
        box = Box(appliance, parts)
        stack.enter_context(appliance)
        self.box = stack.enter_context(box)
        return appliance

    def _camera(self, config: Config, calibration: Calibration) -> Camera | None:
        if wants_no_camera(self.source, config.camera):
            return None
        try:
            return open_camera(self.source, config.camera, calibration.lens_position)
        except (InputError, OSError) as error:
            if not self.watchdog.supervised:
                raise
            self._note("config", Message("service.camera_left_out", why=reason(error)))
            return None

    def _choices(self, config: Config) -> Choices | None:
        try:
            choices = load_choices(self.folder)
            resolve_rules(config, choices)
        except (InputError, OSError) as error:
            self._note("settings", Message("service.choices_left_out", why=reason(error)))
            return None
        return choices

    def _calibration(self) -> Calibration:
        try:
            return load_calibration(self.folder)
        except (InputError, OSError) as error:
            self._note("settings", Message("service.calibration_left_out", why=reason(error)))
            return Calibration()

    def _recogniser(self) -> Recogniser:
        try:
            return open_recogniser(self.folder)
        except (InputError, OSError) as error:
            self._note("settings", Message("service.tile_set_left_out", why=reason(error)))
            return Recogniser()

    def _note(self, about: Topic, message: str) -> None:
        self.troubles[about] = sentences(self.troubles.get(about, ""), message)
