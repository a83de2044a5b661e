"""The camera over the simulated table."""

import math
import threading
from collections import deque

import cv2
import numpy as np

from device.hardware.cameras.errors import CameraError
from device.hardware.clock import Clock
from device.simulator.scene.arms import Arm
from device.simulator.scene.painter import Painter
from device.simulator.scene.room import Room
from device.simulator.scene.scene import Scene
from vision.picture.pyramid import Image
from vision.synthetic.light import exposed

FRAME_SECONDS = 1 / 30
_NOTHING: Image = np.zeros((9, 16, 3), np.uint8)
_ARMS_KEPT = 12
_GRAIN_SLACK = 64  # px by which a glance's grain is shifted, in place of making it afresh


class TableCamera:
    """Scenes may be cued ahead, so that hands go on moving while an inline referee sleeps on the clock."""

    def __init__(self, room: Room, clock: Clock, seed: int, *, blank: bool = False) -> None:
        """With `blank` it draws nothing, for eyes that go by its scene and arms."""
        self._blank = blank
        self.room = room
        self.arms: deque[Arm] = deque(maxlen=_ARMS_KEPT)  # the latest, and those to come
        self.last_frame = _NOTHING
        self._clock = clock
        self._painter = Painter(room)
        self._rng = np.random.default_rng(seed)
        self._lock = threading.Lock()
        self._cues: deque[tuple[float, Scene]] = deque([(clock.now(), Scene(room.light))])
        self._grain: dict[float, Image] = {}

    def show(self, scene: Scene, when: float = 0.0) -> None:
        """From that instant on, but never before now or before a scene that is cued already."""
        with self._lock:
            self._cues.append((max(when, self.now, self._cues[-1][0]), scene))

    def free_at(self, seat: int, after: float = 0.0) -> float:
        """When this player can next reach out: with their last reach over, and the table as it is cued."""
        own = (arm.gone for arm in self.arms if arm.seat == seat and arm.busy)
        with self._lock:
            return max(self.now + after, self._cues[-1][0], *own)

    @property
    def now(self) -> float:
        return self._clock.now()

    @property
    def scene(self) -> Scene:
        with self._lock:
            self._drop_past()
            return self._cues[0][1]

    def dull_for(self, lively_seconds: float) -> float:
        """For how long from now nothing will change. It is 0 for `lively_seconds` after anything has."""
        with self._lock:
            spans = [(when, when) for when, _ in self._cues]
        for arm in self.arms:
            start = arm.times[0]
            spans += [(start, arm.gone)] if arm.busy else [(start, arm.arrives), (arm.done, arm.gone)]
        starts = (start for start, end in spans if self.now < end + lively_seconds)
        return max(min(starts, default=math.inf) - self.now, 0.0)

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

    def _drop_past(self) -> None:
        while len(self._cues) > 1 and self._cues[1][0] <= self._clock.now():
            self._cues.popleft()
