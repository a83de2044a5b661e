"""A fake clock on which things happen at set times."""

from bisect import insort
from collections.abc import Callable

from device.hardware.clock import FakeClock


class AlarmClock(FakeClock):
    """Alarms ring even while an inline referee sleeps, or a long look would turn a press into a hold."""

    def __init__(self) -> None:
        super().__init__()
        self._alarms: list[tuple[float, Callable[[], object]]] = []

    def call_at(self, when: float, ring: Callable[[], object]) -> None:
        insort(self._alarms, (when, ring), key=lambda alarm: alarm[0])

    def sleep(self, seconds: float) -> None:
        end = self.now() + seconds
        while self._alarms and self._alarms[0][0] <= end:
            when, ring = self._alarms.pop(0)
            super().sleep(when - self.now())
            ring()
        super().sleep(end - self.now())
