import builtins
import errno

import pytest

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.pi_camera import PiCamera
from device.hardware.cameras.reopening import Reopening
from device.hardware.cameras.sources import open_camera
from device.settings.hardware import CameraConfig
from tests.device.hardware.cameras.fake_picamera2 import RGB, Rig


@pytest.fixture
def rig(monkeypatch):
    return Rig().install(monkeypatch)


@pytest.fixture
def camera(rig):
    return Reopening(PiCamera, now=lambda: rig.now)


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


@pytest.mark.parametrize(("mains_hz", "usual"), [(50, 40_000), (60, 33_333)])
@pytest.mark.parametrize("resolution", ["half", "full"])
def test_every_frame_lasts_whole_pulses_of_the_mains(rig, mains_hz, usual, resolution):
    camera, durations = PiCamera(resolution, mains_hz), set()
    for rig.lamp in (1.0, 0.05, 4.0):  # each change of light is metered afresh
        for _ in range(80):
            camera.glance()
            controls = rig.opened[0].controls
            shortest, longest = controls["FrameDurationLimits"]
            assert shortest == longest > controls.get("ExposureTime", 0)
            durations.add(shortest)
    pulses = [duration * 2 * mains_hz / 1e6 for duration in durations]
    assert pulses == pytest.approx([round(count) for count in pulses], abs=0.001)
    assert min(durations) == (usual if resolution == "half" else 100_000)


def test_a_camera_that_is_opened_again_keeps_its_focus(rig, camera):
    assert camera.autofocus() == 1.12
    camera.close()
    assert camera.lens_position() == rig.opened[1].controls["LensPosition"] == 1.12


def test_focus_is_found_once_and_then_held(rig):
    camera = PiCamera(lens_position=1.5)
    controls = rig.opened[0].controls
    assert (controls["AfMode"], controls["LensPosition"]) == (0, 1.5)
    assert camera.autofocus() == 1.12
    rig.focusable = False
    assert camera.autofocus() is None
    watch(camera, 0.5)
    assert (controls["AfMode"], controls["LensPosition"]) == (0, 1.12)


def test_a_lens_with_no_motor_is_left_alone(rig):
    rig.model = "imx219"
    assert PiCamera(lens_position=1.5).autofocus() is None


def test_a_stall_times_out_and_the_next_capture_recovers(rig, camera):
    camera.glance()
    rig.cable_loose = True
    with pytest.raises(CameraError, match="no picture for 2 seconds"):
        camera.capture(rig.now)
    assert not rig.opened[0].is_open
    rig.cable_loose = False
    assert camera.capture(rig.now).shape == (1296, 2304, 3)


def test_a_camera_that_stays_away_is_tried_ever_less_often_and_picked_up_when_it_comes(rig, camera):
    rig.busy, tried = True, []
    rig.on_open = lambda: tried.append(rig.now - 100)
    for _ in range(60):
        with pytest.raises(CameraError, match="in use"):
            camera.glance()
        rig.now += 1
    assert tried == [0, 2, 6, 14, 30, 46]
    rig.busy, rig.now = False, rig.now + 2
    assert camera.glance().any()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"model": None}, "no camera is on the ribbon"),
        ({"address": "/base/usb@200000-1:1.0-046d:0825"}, 'source = "webcam"'),
        ({"busy": True}, "in use by another program"),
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
    assert caught.value.remedy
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
