"""The buttons, lights and buzzer, through gpiozero."""

import logging
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from typing import Any

from gpiozero import LED, RGBLED, Button, Buzzer, TonalBuzzer
from gpiozero.tones import Tone

from device.hardware.panel.signal import Status
from device.settings.hardware import PanelConfig
from scoring.errors import RummyrefError
from scoring.words.message import Message

# lgpio reports a level once it has been steady this long, so a longer time would swallow quick taps.
BOUNCE_SECONDS = 0.02
LOWEST_HZ, HIGHEST_HZ = 220, 3520

# Red, green and blue, each fully on or off: software PWM would flicker while the networks run.
CHANNELS = {
    Status("off"): (0, 0, 0),
    Status("red"): (1, 0, 0),
    Status("green"): (0, 1, 0),
    Status("blue"): (0, 0, 1),
    Status("amber"): (1, 1, 0),
    Status("white"): (1, 1, 1),
}

OnEdge = Callable[[int | None, bool], None]
log = logging.getLogger(__name__)


class PanelError(RummyrefError):
    """The pins cannot be used. `problem` and `remedy` are the two halves of the message."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(Message("panel.trouble", problem=problem, remedy=remedy))
        self.problem = problem
        self.remedy = remedy


class Panel:
    """Buttons switch their pins to ground; lights and the buzzer's transistor are driven high.

    `on_edge(seat, down)` is called on the GPIO library's thread, with None for the referee button.
    It should only queue the event.
    """

    def __init__(self, config: PanelConfig, factory: Any, on_edge: OnEdge) -> None:
        self.config = config
        self._on_edge = on_edge
        self._devices = ExitStack()  # also keeps them alive: gpiozero closes a device that is collected
        self._shown: tuple[frozenset[int], Status] = (frozenset(), Status("off"))
        self._tone: int | None = None
        self._closed = False

        def claim(kind: Any, *pins: int, **options: object) -> Any:
            try:
                return self._devices.enter_context(kind(*pins, pin_factory=factory, **options))
            except Exception as error:  # lgpio's errors have no narrower base
                self._devices.close()
                raise PanelError(
                    Message("panel.pins_taken", pins=pins, detail=str(error)), Message("panel.free_the_pins")
                ) from error

        self._buttons = {
            seat: claim(Button, pin, bounce_time=BOUNCE_SECONDS)
            for seat, pin in [*enumerate(config.buttons), (None, config.referee_button)]
        }
        self._lights = [claim(LED, pin) for pin in config.lights]
        self._status = claim(RGBLED, *config.status_light, pwm=False, active_high=not config.common_anode)
        if config.buzzer_type == "passive":
            self._buzzer = claim(TonalBuzzer, config.buzzer, mid_tone=Tone("A5"), octaves=2)
        else:
            self._buzzer = claim(Buzzer, config.buzzer)
        for seat, button in self._buttons.items():
            button.when_pressed = partial(self._report, seat, True)
            button.when_released = partial(self._report, seat, False)

    def show(self, seats: Collection[int], status: Status, tone: int | None) -> None:
        """Lights those seats and the status light, and sounds a tone in Hz or falls silent."""
        if self._closed:
            return
        self._sound(None if self.config.quiet else tone)
        if (shown := (frozenset(seats), status)) != self._shown:
            self._shown = shown
            for seat, light in enumerate(self._lights):
                light.value = seat in seats
            self._status.value = CHANNELS[status]

    def held(self) -> list[int | None]:
        """The buttons that are down now."""
        return [seat for seat, button in self._buttons.items() if button.is_pressed]

    def close(self) -> None:
        self.show((), Status("off"), None)
        self._closed = True
        self._devices.close()

    def _sound(self, tone: int | None) -> None:
        if tone == self._tone:
            return
        self._tone = tone
        if self.config.buzzer_type == "active":
            self._buzzer.value = tone is not None
        elif tone is None:
            self._buzzer.stop()
            # lgpio stops its pulses wherever they are, and a pin left high would burn out the buzzer's coil.
            self._buzzer.pwm_device.pin.state = 0
        else:
            self._buzzer.play(Tone(frequency=min(max(tone, LOWEST_HZ), HIGHEST_HZ)))

    def _report(self, seat: int | None, down: bool) -> None:
        try:
            self._on_edge(seat, down)
        except Exception:
            # All buttons share one lgpio thread, which an exception would end for good.
            log.exception("a button press was lost")
