"""Where the panel's pins come from: the Pi's header, or gpiozero's mock of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.hardware.panel.gpio import CHANNELS, PanelError
from device.hardware.panel.signal import Status
from device.settings.hardware import PanelConfig
from scoring.words.message import Message

# The header's chip on a Pi 5, a Pi 4 and older boards. Its number changes from kernel to kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
PI_5 = "c04170"
MOCK_HISTORY = 256


def open_pins() -> Any:
    """A gpiozero pin factory for the Pi's header. Left to itself, gpiozero guesses and only warns."""
    chips = sorted(int(path.name[8:]) for path in DEVICES.glob("gpiochip*") if path.name[8:].isdecimal())
    if not chips:
        raise PanelError(Message("panel.no_pins"), Message("panel.play_without"))
    try:
        with _lgpio_folder():
            import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
        from gpiozero.pins.local import LocalPiFactory
    except Exception as error:
        raise PanelError(Message("panel.no_lgpio", detail=str(error)), Message("panel.install")) from error

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        """gpiozero 2.0 and 2.0.1 ignore `chip=`, so this sets what their constructor would."""

        def __init__(self, chip: int) -> None:
            LocalPiFactory.__init__(self)
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    try:
        return HeaderFactory(_header_chip(lgpio, chips))
    except lgpio.error as error:
        raise PanelError(
            Message("panel.chip_fails", detail=str(error)), Message("panel.play_without")
        ) from error


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="rummyref-lgpio-")


@contextmanager
def _lgpio_folder() -> Iterator[None]:
    """Importing lgpio makes a pipe in LG_WD and moves the process there; this moves it back."""
    if "LG_WD" not in os.environ:
        os.environ["LG_WD"] = _scratch().name
    with chdir(os.environ["LG_WD"]):
        yield


def _header_chip(lgpio: Any, chips: list[int]) -> int:
    labels = []
    for chip in chips:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return chip
        labels.append(label)
    if len(labels) < len(chips):
        raise PanelError(Message("panel.forbidden"), Message("panel.join_gpio_group"))
    raise PanelError(Message("panel.no_header", labels=tuple(labels)), Message("panel.play_without"))


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero's mock keeps every change, which would be a leak in a demo left running."""

    def _change_state(self, value: float) -> bool:
        del self.states[:-MOCK_HISTORY]
        return bool(super()._change_state(value))


class MockPins:
    """The far side of a panel's wires: fingers on its buttons, and eyes and ears on its outputs."""

    def __init__(self, config: PanelConfig) -> None:
        self.config = config
        self.factory = MockFactory(revision=PI_5, pin_class=_ForgetfulPin)
        self._pins = {number: self.factory.pin(number) for number in config.wiring().values()}

    def press(self, button: int | None) -> None:
        """`button` is a seat, or None for the referee button."""
        self._button(button).drive_low()

    def release(self, button: int | None) -> None:
        self._button(button).drive_high()

    @property
    def lit_seats(self) -> frozenset[int]:
        return frozenset(seat for seat, pin in enumerate(self.config.lights) if self._pins[pin].state)

    @property
    def status(self) -> Status:
        anode = self.config.common_anode
        lit = tuple(int(bool(self._pins[pin].state) != anode) for pin in self.config.status_light)
        # Another thread may be caught between two channels, in a mix that has no name.
        return next((status for status, channels in CHANNELS.items() if channels == lit), Status("off"))

    @property
    def sounding(self) -> bool:
        return bool(self._pins[self.config.buzzer].state)

    @property
    def pitch(self) -> int | None:
        """In Hz, while a passive buzzer sounds."""
        frequency = self._pins[self.config.buzzer].frequency
        return round(frequency) if frequency and self.sounding else None

    def _button(self, button: int | None) -> Any:
        if button is None:
            return self._pins[self.config.referee_button]
        return self._pins[self.config.buttons[0 if self.config.shared_button else button]]
