"""The camera over the simulated table."""

import threading
from collections import deque

import cv2
import numpy as np

from device.hardware.cameras.interface import CameraError
from device.hardware.clock import Clock
from device.simulator.painter import Painter
from device.simulator.room import Room
from device.simulator.scene import Scene
from vision.picture.pyramid import Image
from vision.synthetic.light import exposed

FRAME_SECONDS = 1 / 30
_GRAIN_SLACK = 64  # px by which a glance's grain is shifted, in place of making it afresh


class TableCamera:
    """Scenes may be cued ahead, so that hands go on moving while an inline referee sleeps on the clock."""

    def __init__(self, room: Room, clock: Clock, seed: int) -> None:
        self._clock = clock
        self._painter = Painter(room)
        self._rng = np.random.default_rng(seed)
        self._lock = threading.Lock()
        self._cues: deque[tuple[float, Scene]] = deque([(clock.now(), Scene(room.light))])
        self._grain: dict[float, Image] = {}
        self.frames: deque[tuple[float, Image]] = deque(maxlen=4)  # the last captured, with their times

    def show(self, scene: Scene, after: float = 0.0) -> None:
        """From so many seconds on. It replaces whatever was cued for then or later."""
        when = self._clock.now() + after
        with self._lock:
            self._drop_past()
            while len(self._cues) > 1 and self._cues[-1][0] >= when:
                self._cues.pop()
            self._cues.append((when, scene))

    @property
    def scene(self) -> Scene:
        with self._lock:
            self._drop_past()
            return self._cues[0][1]

    @property
    def last_change(self) -> float:
        """When the last scene that is cued begins, which may be still to come."""
        with self._lock:
            return self._cues[-1][0]

    def glance(self) -> Image:
        scene = self._live()
        small = self._painter.small(scene, self._clock.now())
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
        frame = exposed(self._rng, self._painter.full(scene, now), scene.light)
        self.frames.append((now, frame))
        return frame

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
