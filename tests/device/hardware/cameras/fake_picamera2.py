"""Stands in for picamera2 and libcamera, and fails as they do.

scripts/check-camera.sh holds the real library to the same errors.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import numpy as np

from device.hardware.cameras import pi_camera, reopening
from device.hardware.cameras.errors import explained
from tests.device.hardware.cameras.auto_exposure import encoded, settled_gain

SENSORS = {"imx708": (4608, 2592), "imx219": (3280, 2464), "imx477": (4056, 3040)}
CONTROLS = {
    "ExposureTime": (26, 220_000_000, 20_000),
    "AnalogueGain": (1.0, 16.0, 1.0),
    "ColourGains": (0.0, 32.0, None),
    "FrameDurationLimits": (17_849, 220_000_000, 33_333),
    "AeConstraintMode": (0, 3, 0),
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
}
FOCUS_CONTROLS = {"AfMode": (0, 2, 0), "LensPosition": (0.0, 15.0, 1.0)}
FRAME_SECONDS = 0.1
LANDS_AFTER = 3  # frames
RGB = (200, 100, 10)
PADDING = 64


class SameProcess:
    """Stands in for the camera's process, so that a test can reach the fakes behind it."""

    alive = False

    def __init__(self, opener):
        self._opener, self._camera = opener, None

    def opened(self, seconds):
        try:
            self._camera = self._opener()
        except Exception as error:
            raise explained(error) from None
        return True

    def call(self, method, *arguments, seconds):
        return getattr(self._camera, method, lambda: None)(*arguments)

    def close(self):
        if self._camera:
            self._camera.close()


@dataclass
class Rig:
    """The hardware, which outlives any one Picamera2."""

    model: str | None = "imx708"
    address: str = "/base/axi/i2c@88000/sensor@1a"
    lamp: float = 1.0
    cable_loose: bool = False
    busy: bool = False
    focusable: bool = True
    open_error: Exception | None = None
    configure_error: Exception | None = None
    substitutes: dict = field(default_factory=dict)  # formats that configure() swaps without a word
    now: float = 100.0
    on_open: Callable = lambda: None
    opened: list = field(default_factory=list)

    scene: np.ndarray | None = None
    small: np.ndarray | None = None

    def show(self, scene):
        """Puts a scene of linear light under the camera. At 24 ms and a gain of 2, a light of 1 is white."""
        luma = scene @ np.float32([0.114, 0.587, 0.299]) if scene.shape[2] == 3 else scene
        self.scene, self.small = scene, cv2.resize(luma, (640, 360), interpolation=cv2.INTER_AREA)
        self.lamp = 1 / settled_gain(self.small)

    def install(self, monkeypatch):
        monkeypatch.setattr(reopening, "CameraProcess", SameProcess)
        picamera2 = SimpleNamespace(Picamera2=type("Picamera2", (FakePicamera2,), {"rig": self}))
        libcamera = SimpleNamespace(ColorSpace=SimpleNamespace(Sycc=lambda: "sYCC"))
        monkeypatch.setitem(sys.modules, "picamera2", picamera2)
        monkeypatch.setitem(sys.modules, "libcamera", libcamera)
        monkeypatch.setattr(pi_camera, "time", SimpleNamespace(monotonic=lambda: self.now))
        return self


class FakePicamera2:
    rig: Rig

    @classmethod
    def global_camera_info(cls):
        return [{"Model": cls.rig.model, "Id": cls.rig.address, "Num": 0}] if cls.rig.model else []

    def __init__(self, camera_num=0):
        rig = self.rig
        rig.on_open()
        if not rig.model:
            raise RuntimeError(f"No camera number {camera_num} found")
        if rig.busy or any(other.is_open for other in rig.opened):
            raise RuntimeError("Camera __init__ sequence did not complete.")
        if rig.open_error:
            raise rig.open_error
        self.sensor_resolution = SENSORS[rig.model[:6]]
        self.camera_controls = CONTROLS | (FOCUS_CONTROLS if rig.model.startswith("imx708") else {})
        self.is_open, self.started, self.job_queued = True, False, False
        self.configured, self.frames, self.held = 0, 0, 0
        self.controls, self.pending, self.exposed_at = {}, [], None
        rig.opened.append(self)

    def create_video_configuration(self, *, main, lores, sensor, colour_space, buffer_count, display, encode):
        return {"main": main, "lores": lores, "sensor": sensor, "colour_space": colour_space}

    def configure(self, config):
        if self.rig.configure_error:
            raise self.rig.configure_error
        main, lores = config["main"], config["lores"]
        if lores["format"] != "YUV420" or any(side % 2 for side in (*main["size"], *lores["size"])):
            raise RuntimeError("lores must be YUV, and sizes even")
        main["format"] = self.rig.substitutes.get(main["format"], main["format"])
        self.config, self.controls, self.pending = config, {}, []
        self.configured += 1

    def camera_configuration(self):
        return self.config

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.pending.append((self.frames + LANDS_AFTER * self.started, dict(controls)))

    def start(self):
        self.started = True

    def autofocus_cycle(self, wait):
        self._wait(wait)
        self.controls |= {"AfMode": 1, "LensPosition": 1.12 if self.rig.focusable else 9.0}
        return self.rig.focusable

    def capture_request(self, wait=None, flush=None):
        self._wait(wait)
        # Without `flush`, the frame is the one that was already waiting.
        self.exposed_at = self.rig.now - FRAME_SECONDS if flush is None else max(self.rig.now, flush / 1e9)
        self.rig.now += FRAME_SECONDS
        self.frames += 1
        while self.pending and self.pending[0][0] <= self.frames:
            self.controls |= self.pending.pop(0)[1]
        self.held += 1
        return FakeRequest(self)

    def _wait(self, wait):
        assert type(wait) is float and wait > 0, "the real call would wait for ever"
        if self.rig.cable_loose or self.held >= 4:
            self.job_queued = True
            self.rig.now += wait
            raise TimeoutError

    def cancel_all_and_flush(self):
        self.job_queued = False

    def stop(self):
        assert not self.job_queued, "the real stop() would block behind the job that timed out"
        self.started = False

    def close(self):
        self.stop()
        self.is_open = False


class FakeRequest:
    def __init__(self, picam):
        self.picam = picam
        controls, lamp = picam.controls, picam.rig.lamp
        exposure = controls.get("ExposureTime") or min(24_000, round(48_000 / lamp))
        gain = controls.get("AnalogueGain") or max(2 / lamp, 1.0)
        self.brightening = exposure * gain / 48_000
        self.grey = min(255, round(120 * (lamp * exposure * gain / 48_000) ** 0.45))
        self.metadata = {"ExposureTime": exposure, "AnalogueGain": gain, "ColourGains": (2.1, 1.7)}
        if "LensPosition" in controls:
            self.metadata["LensPosition"] = controls["LensPosition"]

    def get_metadata(self):
        return self.metadata

    def make_array(self, name):
        stream, rig = self.picam.config[name], self.picam.rig
        width, height = stream["size"]
        if stream["format"] == "YUV420":
            array = np.zeros((height * 3 // 2, width + PADDING), np.uint8)
            array[:height, :width] = self.grey if rig.scene is None else encoded(rig.small * self.brightening)
            return array
        if rig.scene is not None:
            return np.broadcast_to(encoded(rig.scene * self.brightening), (height, width, 3))
        pixel = {"RGB888": RGB[::-1], "BGR888": RGB, "XBGR8888": (*RGB, 255)}[stream["format"]]
        return np.tile(np.array(pixel, np.uint8), (height, width, 1))

    def release(self):
        self.picam.held -= 1
