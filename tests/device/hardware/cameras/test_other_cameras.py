import threading
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device.hardware.cameras import live_video, reopening, webcam
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.files import Video
from device.hardware.cameras.interface import cue
from device.hardware.cameras.sources import open_camera
from device.settings.hardware import CameraConfig
from scoring.errors import InputError
from tests.device.hardware.cameras.fake_picamera2 import SameProcess


def plain(grey):
    return np.full((480, 800, 3), grey, np.uint8)


def test_a_folder_shows_one_photo_a_press_in_natural_order(tmp_path):
    for number in (1, 2, 10):
        cv2.imwrite(str(tmp_path / f"{number}.png"), plain(number))
    (tmp_path / "notes.txt").write_text("no photo")
    camera = open_camera(str(tmp_path), CameraConfig())
    cue(camera, new_game=True)
    seen = []
    for _ in range(4):
        cue(camera)
        seen.append((camera.capture(0)[0, 0, 0], camera.glance()[0, 0]))
    assert seen == [(1, 1), (2, 2), (10, 10), (10, 10)]
    assert camera.glance().shape == (384, 640)


def test_a_video_plays_at_its_own_speed_and_its_last_frame_stays(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(100):
        writer.write(plain(2 * number)[:48, :64].copy())
    writer.release()
    clock = SimpleNamespace(now=5.0)
    with closing(Video((tmp_path / "game.avi").rename(tmp_path / "100%d é.avi"), lambda: clock.now)) as video:
        for seconds, number in [(0, 0), (1.05, 10), (8.05, 80), (60, 99), (61, 99)]:
            clock.now = 5 + seconds
            assert video.capture(0).mean() == pytest.approx(2 * number, abs=1.9)


@pytest.mark.parametrize(
    ("name", "words"), [("absent", "no camera"), (".", "no photo"), ("a.mp4", "not a video")]
)
def test_a_source_that_is_no_camera_is_bad_input(tmp_path, name, words):
    (tmp_path / "a.mp4").write_text("no video")
    with pytest.raises(InputError, match=words):
        open_camera(str(tmp_path / name), CameraConfig())


@pytest.fixture
def usb(monkeypatch, tmp_path):
    """A webcam whose frames show the scene as it was one frame before they arrive."""
    usb = SimpleNamespace(scene=10, plugged=True, flowing=threading.Event(), open=0)
    usb.flowing.set()

    class Capture:
        def __init__(self, device, backend):
            self.exposed = usb.scene
            usb.open += 1

        def isOpened(self):
            return usb.plugged

        def set(self, setting, value):
            return True

        def grab(self):
            usb.flowing.wait()
            self.arrived, self.exposed = self.exposed, usb.scene
            time.sleep(0.002)
            return usb.plugged

        def retrieve(self):
            return True, plain(self.arrived)

        def release(self):
            usb.open -= 1

    monkeypatch.setattr(reopening, "CameraProcess", SameProcess)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(webcam, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(webcam, "USB_CAMERAS", tmp_path)
    (tmp_path / "usb-Cam-video-index0").touch()
    return usb


def test_a_webcam_gives_no_frame_from_before_the_press(usb):
    with closing(open_camera("webcam", CameraConfig())) as camera:
        assert camera.glance().shape == (384, 640)
        for usb.scene in range(20, 30):
            assert camera.capture(time.monotonic())[0, 0, 0] == usb.scene
    assert usb.open == 0


def test_a_webcam_comes_back_after_it_is_unplugged(usb):
    with closing(open_camera("0", CameraConfig())) as camera:
        camera.glance()
        usb.plugged = False
        with pytest.raises(CameraError, match="plug it in again"):
            camera.capture(time.monotonic())
        usb.plugged = True
        assert camera.glance().any()


def test_a_silent_webcam_times_out(usb, monkeypatch):
    with closing(open_camera("webcam", CameraConfig())) as camera:
        camera.glance()
        monkeypatch.setattr(live_video, "FRAME_SECONDS", 0.02)
        camera.glance()
        usb.flowing.clear()
        with pytest.raises(CameraError, match="sends no pictures"):
            camera.capture(time.monotonic())
        usb.flowing.set()


def test_a_path_in_shared_memory_is_no_webcam():
    with pytest.raises(InputError, match="no camera, video or folder"):
        open_camera("/dev/shm/absent.jpg", CameraConfig())


def test_a_missing_webcam_is_named():
    with pytest.raises(CameraError, match="there is no webcam 63"):
        open_camera("63", CameraConfig()).glance()
