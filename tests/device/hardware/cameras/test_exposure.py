"""The exposure that a Pi camera ends with, on a model of libcamera's control."""

import json

import cv2
import numpy as np
import pytest

from device.hardware.cameras.exposure import ExposureLock
from device.hardware.cameras.flicker import FrameDurations, without_flicker
from device.hardware.cameras.pi_camera import PiCamera
from tests.device.hardware.cameras.auto_exposure import encoded, linear, settled_gain
from tests.device.hardware.cameras.fake_picamera2 import CONTROLS, Rig
from vision.tiles.recogniser import Recogniser

SIZE = (2304, 1296)
TILE_WIDTH = 48
MELD = np.s_[600:670, 1000:1150]


@pytest.fixture
def rig(monkeypatch):
    return Rig().install(monkeypatch)


def watch(camera, seconds):
    return [int(camera.glance()[0, 0]) for _ in range(round(seconds * 10))]


def cloth(reflectance, meld=None):
    scene = np.full((SIZE[1], SIZE[0], 1), reflectance, np.float32)
    if meld:
        scene[MELD] = meld
    return scene


def real_meld(shared, table, names):
    """Lays those tiles of a real photo on the table, at the size that a camera sees. Gives where they are."""
    labels = json.loads((shared / "photos/train/labels.json").read_text())["rummy-1.jpg"]["tiles"]
    outlines = [np.int32(label["outline"]) for label in labels if label["tile"] in names]
    photo = cv2.imread(str(shared / "photos/train/rummy-1.jpg"))
    mask = cv2.fillPoly(np.zeros(photo.shape[:2], np.uint8), outlines, 255)
    scale = TILE_WIDTH / min(cv2.minAreaRect(outlines[0])[1])
    move = np.float32([[scale, 0, 800], [0, scale, 300]])
    photo, mask = (cv2.warpAffine(picture, move, SIZE) for picture in (photo, mask))
    table[mask > 127] = linear(photo)[mask > 127]
    return mask > 127


@pytest.mark.parametrize(
    ("wood", "names"), [("polyhaven_wood_table_worn", "O1 O2 O3"), ("scopia_wood_dark", "R7 R8 R9")]
)
def test_three_real_tiles_on_dark_wood_come_out_under_235_and_are_read(rig, shared, wood, names):
    table = linear(cv2.resize(cv2.imread(str(shared / f"scenery/tables/{wood}.jpg")), SIZE))
    rig.show(table)
    camera = PiCamera()
    faces = real_meld(shared, table, names.split())
    rig.show(table)
    assert np.median(table[faces]) * settled_gain(rig.small) > 2, "automatic exposure would burn them out"
    frame = camera.capture(rig.now)
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)[faces]
    assert np.percentile(grey, 99) < 235 and np.median(grey) > 150
    read = Recogniser().read(frame, TILE_WIDTH).tiles
    assert sorted(str(one.tile) for one in read if one.confidence > 0.9) == names.split()


@pytest.mark.parametrize("table", [0.02, 0.1, 0.3, 0.7])
@pytest.mark.parametrize("lamp", [0.3, 20])
def test_tiles_are_neither_burnt_nor_dull_on_any_table_and_then_the_exposure_stays(rig, table, lamp):
    rig.show(cloth(table) * lamp)
    camera = PiCamera()
    rig.show(cloth(table, meld=0.75) * lamp)
    watch(camera, 4)
    assert len(set(watch(camera, 2))) == 1 and 160 < camera.glance().max() < 235


def test_after_a_change_of_light_no_burnt_frame_is_given(rig):
    rig.show(cloth(0.05, meld=0.75))
    camera = PiCamera()
    watch(camera, 3)
    rig.show(cloth(0.05, meld=0.75) * 3)
    watch(camera, 1.7)
    assert 160 < camera.capture(rig.now).max() < 235


@pytest.mark.parametrize(("peak", "spread"), [(4, 20_000), (100, 800)], ids=["a sheen", "a bare bulb"])
def test_a_lamp_s_reflection_does_not_darken_the_tiles(rig, peak, spread):
    scene = cloth(0.1, meld=0.75)
    down, across = np.ogrid[: SIZE[1], : SIZE[0]]
    scene[..., 0] += peak * np.exp(-((down - 300) ** 2 + (across - 400) ** 2) / spread)
    rig.show(scene)
    camera = PiCamera()
    watch(camera, 6)
    assert len(set(watch(camera, 3))) == 1
    on_auto = encoded(scene[MELD] * settled_gain(rig.small)).max()
    assert min(on_auto - 2, 160) < camera.capture(rig.now)[MELD].max() < 235


def test_a_glint_changes_nothing(rig):
    rig.show(scene := cloth(0.1))
    camera = PiCamera()
    before = watch(camera, 1)
    scene[100:115, 100:115] = 50
    rig.show(scene)
    assert set(watch(camera, 2)) == set(before)


@pytest.mark.parametrize(
    ("mains", "period", "exposure"), [(50, 10_000, 20_000), (60, 8333, 16_666), (0, None, 24_000)]
)
def test_exposure_locks_on_whole_pulses_of_the_lamp(rig, mains, period, exposure):
    camera = PiCamera(mains_hz=mains)
    assert set(watch(camera, 1)) == {120} and "exposure locked" in camera.describe()
    controls = rig.opened[0].controls
    assert (controls.get("AeFlickerPeriod"), controls["ExposureTime"]) == (period, exposure)
    assert controls["AnalogueGain"] * exposure == pytest.approx(48_000)
    assert controls["ColourGains"] == (2.1, 1.7)


def test_daylight_keeps_a_short_exposure():
    assert without_flicker(2000, 1.0, 10_000, (1.0, 16.0)) == (2000, 1.0)


def test_a_passing_shadow_keeps_the_lock_and_a_new_lamp_renews_it(rig):
    camera = PiCamera()
    camera.glance()
    rig.lamp = 0.3
    assert max(watch(camera, 1)) < 80
    rig.lamp = 1.0
    assert set(watch(camera, 3)) == {120}
    rig.lamp = 0.3
    assert watch(camera, 6)[-1] == 120
    assert "exposure locked" in camera.describe() and camera.gain() == pytest.approx(8)


def test_light_that_changed_while_nobody_looked_is_metered_at_once(rig):
    camera = PiCamera()
    watch(camera, 1)
    rig.lamp, rig.now = 0.3, rig.now + 60
    assert watch(camera, 0.5)[-1] == 120


@pytest.mark.parametrize(("digital", "gain"), [(1.5, 12.0), (4.0, None)])
def test_the_lock_keeps_the_brightness_that_digital_gain_gave_or_stays_on_auto(digital, gain):
    lock = ExposureLock(CONTROLS, FrameDurations(33_333, 66_667, 50), 0)
    metadata = {"ExposureTime": 60_000, "AnalogueGain": 8.0, "DigitalGain": digital}
    assert lock.observe(metadata, np.full((360, 640), 110, np.uint8), 9).get("AnalogueGain") == gain
