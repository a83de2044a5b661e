import builtins
import errno
import threading
from functools import partial

import numpy as np
import pytest

from device.hardware.cameras import reopening as cameras
from device.hardware.cameras.errors import CameraError, CameraStuck
from device.hardware.cameras.exposure import ExposureLock, Stage, without_flicker
from device.hardware.cameras.pi_camera import PiCamera
from device.hardware.cameras.reopening import Reopening
from device.hardware.cameras.sources import open_camera
from device.settings.hardware import CameraConfig
from tests.device.hardware.cameras.fake_picamera2 import CONTROLS, RGB, Rig


@pytest.fixture
def rig(monkeypatch):
    return Rig().install(monkeypatch)


@pytest.fixture
def camera(rig):
    return Reopening(partial(PiCamera, CameraConfig()), ribbon=True, now=lambda: rig.now)


def watch(camera, seconds):
    return [int(camera.glance()[0, 0]) for _ in range(round(seconds * 10))]


@pytest.mark.parametrize(
    ("model", "resolution", "size", "name"),
    [
        ("imx708", "half", (2304, 1296), "Module 3,"),
        ("imx708_wide_noir", "half", (2304, 1296), "Module 3 Wide"),
        ("imx708", "full", (4608, 2592), "Module 3,"),
        ("imx219", "half", (1640, 1232), "Module 2"),
        ("imx477", "half", (2028, 1520), "HQ"),
    ],
)
def test_each_module_gives_its_whole_view_in_bgr(rig, model, resolution, size, name):
    rig.model = model
    camera = open_camera(None, CameraConfig(resolution=resolution))
    assert not rig.opened
    frame, small = camera.capture(rig.now), camera.glance()
    (picam,) = rig.opened
    assert picam.config["sensor"] == {"output_size": size}
    assert frame.shape[1::-1] == size and tuple(frame[0, 0]) == RGB[::-1]
    assert small.shape == (pytest.approx(640 * size[1] / size[0], abs=1), 640) and small.min() > 0
    assert name in camera.describe()
    assert (picam.configured, picam.held, picam.config["colour_space"]) == (1, 0, "sYCC")


def test_a_substituted_format_is_noticed(rig, camera):
    rig.substitutes = {"RGB888": "NV12"}
    assert tuple(camera.capture(rig.now)[0, 0]) == RGB[::-1]


def test_a_frame_is_exposed_after_the_press(rig, camera):
    camera.glance()
    pressed = rig.now
    camera.capture(pressed)
    assert rig.opened[0].exposed_at >= pressed


@pytest.mark.parametrize(
    ("mains", "period", "exposure"), [(50, 10_000, 20_000), (60, 8333, 16_666), (0, None, 24_000)]
)
def test_exposure_locks_on_whole_pulses_of_the_lamp(rig, mains, period, exposure):
    camera = PiCamera(CameraConfig(mains_hz=mains))
    assert set(watch(camera, 1)) == {120} and "exposure locked" in camera.describe()
    controls = rig.opened[0].controls
    assert (controls.get("AeFlickerPeriod"), controls["ExposureTime"]) == (period, exposure)
    assert controls["AnalogueGain"] * exposure == pytest.approx(48_000)
    assert controls["ColourGains"] == (2.1, 1.7)


def test_daylight_keeps_a_short_exposure():
    assert without_flicker(2000, 1.0, 10_000, (1.0, 16.0)) == (2000, 1.0)


def test_a_passing_shadow_keeps_the_lock_and_a_new_lamp_renews_it(rig, camera):
    camera.glance()
    rig.lamp = 0.3
    assert max(watch(camera, 1)) < 80
    rig.lamp = 1.0
    assert set(watch(camera, 3)) == {120}
    rig.lamp = 0.3
    assert watch(camera, 6)[-1] == 120
    assert "exposure locked" in camera.describe() and camera.gain() == pytest.approx(8)


def test_light_that_changed_while_nobody_looked_is_metered_at_once(rig, camera):
    watch(camera, 1)
    rig.lamp, rig.now = 0.3, rig.now + 60
    assert watch(camera, 0.5)[-1] == 120


@pytest.mark.parametrize(("digital", "gain"), [(1.5, 12.0), (4.0, None)])
def test_the_lock_keeps_the_brightness_that_digital_gain_gave_or_stays_on_auto(digital, gain):
    lock = ExposureLock(CONTROLS, 50, 0)
    metadata = {"ExposureTime": 60_000, "AnalogueGain": 8.0, "DigitalGain": digital}
    assert lock.observe(metadata, np.full((360, 640), 110, np.uint8), 9).get("AnalogueGain") == gain


def test_tiles_that_burn_out_on_a_dark_cloth_renew_the_lock():
    lock = ExposureLock(CONTROLS, 50, 0)
    metadata = {"ExposureTime": 20_000, "AnalogueGain": 4.0}
    grey = np.full((360, 640), 110, np.uint8)
    for now in range(5):
        lock.observe(metadata, grey, now)
    assert lock.stage is Stage.LOCKED
    grey[:20, :130] = 255
    assert [lock.observe(metadata, grey, now) for now in (5, 7)] == [
        {},
        {"ExposureTime": 0, "AnalogueGain": 0},
    ]


def test_focus_is_found_once_and_then_held(rig):
    camera = PiCamera(CameraConfig(), lens_position=1.5)
    controls = rig.opened[0].controls
    assert (controls["AfMode"], controls["LensPosition"]) == (0, 1.5)
    assert camera.autofocus() == 1.12
    rig.focusable = False
    assert camera.autofocus() is None
    watch(camera, 0.5)
    assert (controls["AfMode"], controls["LensPosition"]) == (0, 1.12)


def test_a_lens_with_no_motor_is_left_alone(rig):
    rig.model = "imx219"
    assert PiCamera(CameraConfig(), lens_position=1.5).autofocus() is None


def test_a_stall_times_out_and_the_next_capture_recovers(rig, camera):
    camera.glance()
    rig.cable_loose = True
    with pytest.raises(CameraError, match="no picture for 2 seconds") as first:
        camera.capture(rig.now)
    assert not isinstance(first.value, CameraStuck) and not rig.opened[0].is_open
    rig.cable_loose = False
    assert camera.capture(rig.now).shape == (1296, 2304, 3)


def test_a_failed_reopening_asks_for_a_restart_and_keeps_trying(rig, camera):
    camera.glance()
    rig.cable_loose = True
    for kind in (CameraError, CameraStuck, CameraStuck):
        with pytest.raises(kind, match="unplug"):
            camera.glance()
    assert len(rig.opened) == 2  # the third call came too soon to try again
    rig.cable_loose, rig.now = False, rig.now + cameras.RETRY_SECONDS
    assert camera.glance().any()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"model": None}, "no camera is on the ribbon"),
        ({"address": "/base/usb@200000-1:1.0-046d:0825"}, 'source = "webcam"'),
        ({"busy": True}, "systemctl stop rummyref"),
        ({"cable_loose": True}, "reseat"),
        ({"open_error": PermissionError(errno.EACCES, "dma_heap")}, "usermod -aG video"),
        ({"open_error": IndexError("list index out of range")}, "does not open"),
        ({"configure_error": OSError(errno.ENOMEM, "Cannot allocate memory")}, "camera memory"),
        ({"substitutes": {"RGB888": "NV12", "XBGR8888": "NV12"}}, "no RGB format"),
    ],
)
def test_each_fault_has_its_remedy(rig, camera, fault, words):
    vars(rig).update(fault)
    with pytest.raises(CameraError, match=words) as caught:
        camera.glance()
    assert caught.value.remedy and not isinstance(caught.value, CameraStuck)
    assert not any(picam.is_open for picam in rig.opened)


def test_the_wrong_numpy_is_explained(rig, camera, monkeypatch):
    usual = builtins.__import__

    def importing(name, *rest, **more):
        if name == "picamera2":
            raise ValueError("numpy.dtype size changed")
        return usual(name, *rest, **more)

    monkeypatch.setattr(builtins, "__import__", importing)
    with pytest.raises(CameraError, match=r"dtype size changed.*install\.sh"):
        camera.glance()


def test_a_driver_that_hangs_on_closing_is_not_opened_twice(rig, camera, monkeypatch):
    monkeypatch.setattr(cameras, "CLOSE_SECONDS", 0.01)
    camera.glance()
    freed = threading.Event()
    rig.opened[0].stop = freed.wait
    rig.cable_loose = True
    with pytest.raises(CameraError, match="no picture"):
        camera.glance()
    with pytest.raises(CameraStuck, match="hangs on closing"):
        camera.glance()
    assert len(rig.opened) == 1
    freed.set()


def test_a_driver_that_hangs_on_opening_times_out(monkeypatch):
    monkeypatch.setattr(cameras, "OPEN_SECONDS", 0.01)
    freed = threading.Event()
    with pytest.raises(CameraError, match="hangs on opening"):
        Reopening(freed.wait).glance()
    freed.set()
