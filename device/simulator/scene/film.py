"""A film that has not been drawn: which scene lies on the table from when, and every arm over it."""

import threading
from collections import deque
from collections.abc import Sequence

from device.hardware.clock import Clock
from device.simulator.scene.arms import Arm
from device.simulator.scene.scene import Scene


class Film:
    """Scenes may be cued ahead, so that hands go on moving while an inline referee sleeps on the clock."""

    def __init__(self, first: Scene, clock: Clock) -> None:
        self.cues: deque[tuple[float, Scene]] = deque([(clock.now(), first)])
        self._arms: list[Arm] = []
        self._busy_until: dict[int, float] = {}  # by seat
        self._clock = clock
        self._lock = threading.Lock()

    @property
    def now(self) -> float:
        return self._clock.now()

    @property
    def arms(self) -> Sequence[Arm]:
        return self._arms

    def show(self, scene: Scene, when: float = 0.0) -> None:
        """From that instant on, but never before now or before a scene that is cued already."""
        with self._lock:
            self.cues.append((max(when, self.now, self.cues[-1][0]), scene))

    def add(self, arm: Arm) -> None:
        with self._lock:
            self._arms = [*self._arms, arm]
        if arm.busy:
            self._busy_until[arm.seat] = max(arm.gone, self._busy_until.get(arm.seat, 0.0))

    def free_at(self, seat: int, after: float = 0.0) -> float:
        """When this player can next reach out: with their last reach over, and the table as it is cued."""
        with self._lock:
            return max(self.now + after, self.cues[-1][0], self._busy_until.get(seat, 0.0))

    @property
    def still_at(self) -> float:
        """When every busy arm will have gone."""
        return max([self.now, *self._busy_until.values()])
