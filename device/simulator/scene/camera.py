"""The camera over the simulated table."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import islice

import cv2
import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.clock import Clock
from device.simulator.scene.arms import Arm
from device.simulator.scene.film import Film
from device.simulator.scene.painter import Painter
from device.simulator.scene.room import Room
from device.simulator.scene.scene import Scene
from vision.picture.pyramid import Image
from vision.synthetic.light import exposed

FRAME_SECONDS = 1 / 30
_NOTHING: Image = np.zeros((9, 16, 3), np.uint8)
_ARM_SECONDS = 10.0
_GRAIN_SLACK = 64  # px by which a glance's grain is shifted, in place of making it afresh


class TableCamera(Film):
    """Shows a film as the clock runs, and forgets what is past."""

    def __init__(self, room: Room, clock: Clock, seed: int, *, blank: bool = False) -> None:
        """With `blank` it draws nothing, for eyes that go by its scene and arms."""
        super().__init__(Scene(room.light), clock)
        self._blank = blank
        self.room = room
        self.last_frame = _NOTHING
        self._painter = Painter(room)
        self._rng = np.random.default_rng(seed)
        self._grain: dict[float, Image] = {}
        self._coming: deque[Arm] = deque()

    def load(self, film: Film) -> None:
        """One that was made beforehand, on a clock that began at the same time."""
        self.cues, self._coming = deque(film.cues), deque(sorted(film.arms, key=lambda arm: arm.times[0]))

    @property
    def arms(self) -> Sequence[Arm]:
        """Those of the last few seconds, and those that are about to come."""
        now = self.now
        with self._lock:
            while self._coming and self._coming[0].times[0] < now + _ARM_SECONDS:
                self._arms.append(self._coming.popleft())
            self._arms = [arm for arm in self._arms if now < arm.gone + _ARM_SECONDS]
            return self._arms

    @property
    def scene(self) -> Scene:
        with self._lock:
            while len(self.cues) > 1 and self.cues[1][0] <= self.now:
                self.cues.popleft()
            return self.cues[0][1]

    def dull_for(self, lively_seconds: float) -> float:
        """For how long from now nothing will change. It is 0 for `lively_seconds` after anything has."""
        now = self.now
        with self._lock:
            spans = [(when, when) for when, _ in islice(self.cues, 3)]
        spans += [span for arm in self.arms for span in arm.movements]
        starts = (start for start, end in spans if now < end + lively_seconds)
        return max(min(starts, default=math.inf) - now, 0.0)

    def glance(self) -> Image:
        scene = self._live()
        if self._blank:
            return _NOTHING[..., 0]
        small = self._painter.small(scene, tuple(self.arms), self._clock.now())
        if scene.light.noise not in self._grain:
            shape = np.add(small.shape, _GRAIN_SLACK)
            grain = self._rng.standard_normal(shape, np.float32) * scene.light.noise / 2
            self._grain = {scene.light.noise: grain.round().astype(np.int8)}
        y, x = self._rng.integers(_GRAIN_SLACK, size=2)
        grain = self._grain[scene.light.noise][y : y + small.shape[0], x : x + small.shape[1]]
        return cv2.add(small, grain, dtype=cv2.CV_8U)

    def capture(self, after: float) -> Image:
        self._clock.sleep(FRAME_SECONDS)
        scene, now = self._live(), self._clock.now()
        if self._blank:
            return _NOTHING
        self.last_frame = exposed(self._rng, self._painter.full(scene, tuple(self.arms), now), scene.light)
        return self.last_frame

    def close(self) -> None:
        """There is nothing to let go of, and a restarted referee may use it again."""

    def _live(self) -> Scene:
        scene = self.scene
        if scene.unplugged:
            raise CameraError("the camera gives no picture", "check its cable")
        return scene
