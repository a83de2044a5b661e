"""The players' side of the panel, and the passing of time."""

from collections.abc import Callable
from functools import partial

from device.hardware.cameras.interface import Camera
from device.hardware.panel.pins import MockPins
from device.referee.buttons import DOUBLE_PRESS_SECONDS, HOLD_SECONDS
from device.runtime.alarm_clock import AlarmClock
from device.runtime.appliance import Appliance
from device.runtime.camera_worker import WATCH_SECONDS
from device.simulator.scene.arms import Arm
from device.simulator.scene.camera import TableCamera
from scoring.errors import RummyrefError

REFEREE = None  # the referee button, where a seat's could stand
_LIVELY_SECONDS = 1.5  # after a change; from then on, glances would show nothing new and are thinned out
_DULL_SECONDS = 5.0
TAP_SECONDS = 0.1
_BOUNCE_SECONDS = 0.004


class Stopped(RummyrefError):
    """The appliance stopped while the players were at the table."""


class Fingers:
    def __init__(self, appliance: Appliance, pins: MockPins, camera: Camera) -> None:
        self._appliance, self._pins, self._camera = appliance, pins, camera
        self._inline = isinstance(appliance.clock, AlarmClock)
        self._glanced = appliance.clock.now()
        self._lifted: dict[int | None, float] = {}

    def wait(self, seconds: float) -> None:
        self.wait_for(lambda: False, seconds)

    def wait_until(self, when: float) -> None:
        self.wait(when - self._appliance.clock.now())

    def see_out(self, arm: Arm | None) -> None:
        """Waits until the arm has gone."""
        if arm:
            self.wait_until(arm.gone)

    def wait_for(self, done: Callable[[], bool], seconds: float) -> bool:
        clock = self._appliance.clock
        end = clock.now() + seconds
        while not done():
            if self._appliance.wait(0):
                raise Stopped("the referee has stopped")
            if (left := end - clock.now()) <= 1e-6:
                return False
            due = self._glanced + max(WATCH_SECONDS, self._dull_for())
            self._appliance.advance(min(left, max(due - clock.now(), 0.0)))
            if clock.now() >= due - 1e-6:
                self._glanced = clock.now()
                self._appliance.watch()
        return True

    def tap(self, button: int | None, *, bounces: int = 0, again_after: float | None = None) -> None:
        self._rest(button)
        gaps = [
            0.0,
            *[_BOUNCE_SECONDS] * (2 * bounces),
            TAP_SECONDS,
        ]  # before each edge, down and up in turn
        gaps += [] if again_after is None else [again_after, TAP_SECONDS]
        clock = self._appliance.clock
        when = clock.now()
        for number, gap in enumerate(gaps):
            when += gap
            edge = partial(self._pins.release if number % 2 else self._pins.press, button)
            if isinstance(clock, AlarmClock):
                clock.call_at(when, edge)
            else:
                clock.sleep(gap)
                edge()
        if self._inline:
            self._appliance.advance(sum(gaps) + 1e-6)
        self._lift(button)

    def hold(self, *buttons: int | None) -> None:
        for button in buttons:
            self._rest(button)
        for button in buttons:
            self._pins.press(button)
        self.wait(HOLD_SECONDS + WATCH_SECONDS)
        for button in buttons:
            self._pins.release(button)
            self._lift(button)

    def _dull_for(self) -> float:
        if not (self._inline and isinstance(self._camera, TableCamera)):
            return 0.0
        return min(self._camera.dull_for(_LIVELY_SECONDS) - WATCH_SECONDS, _DULL_SECONDS)

    def _lift(self, button: int | None) -> None:
        self._lifted[button] = self._appliance.clock.now()

    def _rest(self, button: int | None) -> None:
        """A press that is meant must not pass for half of a double one."""
        if button in self._lifted:
            self.wait(self._lifted[button] + DOUBLE_PRESS_SECONDS + 0.1 - self._appliance.clock.now())
