import time
from contextlib import closing

import pytest

from device.hardware.cameras import reopening
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.freshness import Freshness
from device.hardware.cameras.sources import open_camera
from device.settings.hardware import CameraConfig
from scoring.errors import InputError
from tests.device.hardware.cameras.moody_camera import until_it_works
from tests.device.hardware.cameras.phone import LOGIN, Phone
from tests.device.web.served import eventually


@pytest.fixture
def phone():
    with closing(Phone()) as phone:
        yield phone


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_frames_follow_the_scene_and_the_stream_comes_back(phone, scheme, monkeypatch, capfd):
    monkeypatch.setattr(reopening, "FIRST_RETRY_SECONDS", 0)
    with closing(open_camera(f"{scheme}://{LOGIN}@{phone.place}/video?key=s3cret", CameraConfig())) as camera:
        assert camera.describe() == f"camera at {scheme}://{phone.place}, 320x240"
        assert camera.glance().shape == (240, 320)
        phone.grey = 200
        eventually(lambda: camera.capture(time.monotonic()).mean() == pytest.approx(200, abs=5))

        phone.on = False
        with pytest.raises(CameraError, match="has stopped") as caught:
            camera.capture(time.monotonic())
        phone.on, phone.grey = True, 100
        assert until_it_works(camera.glance).mean() == pytest.approx(100, abs=5)
    assert "s3cret" not in str([caught.value, *capfd.readouterr()])


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_wrong_password_is_not_shown(phone, scheme, capfd):
    camera = open_camera(f"{scheme}://ann:wr0ng@{phone.place}/wr0ng", CameraConfig())
    with pytest.raises(
        CameraError, match=f"no video comes from {scheme}://{phone.place}: .*password"
    ) as caught:
        camera.glance()
    assert "wr0ng" not in str([caught.value, *capfd.readouterr()])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("rtps://ann:s3cret@127.0.0.1/live", "should be like"),
        ("rtsp:/ann:s3cret@127.0.0.1/live", "should be like"),
        ("rtsp://ann:s3cret/2@127.0.0.1/live", "%2F"),
        ("http://ann:s3cret", "should be like"),
        ("http://[s3cret", "should be like"),
        ("file:///s3cret", "should be like"),
        ("ann:s3cret@127.0.0.1/video", "rtsp:// address"),
        ("127.0.0.1:8080/video?password=s3cret", "rtsp:// address"),
    ],
)
def test_a_mistyped_address_is_refused_without_being_quoted(typed, words):
    with pytest.raises(InputError, match=words) as caught:
        open_camera(typed, CameraConfig())
    assert "s3cret" not in f"{caught.value} {CameraConfig(source=typed)}"


@pytest.mark.parametrize("stamped", [False, True])
def test_frames_that_come_in_a_rush_after_a_gap_count_as_no_newer_than_they_are(stamped):
    freshness = Freshness()
    for exposed in (number * 0.04 for number in range(100)):
        arrived = 2.2 + exposed / 1000 if 1 < exposed < 2.2 else exposed + 0.01
        known = freshness.exposed_after(arrived, exposed if stamped else None)
        assert known <= exposed
    assert known == pytest.approx(exposed - 0.07)


def test_a_stream_that_falls_behind_at_an_even_pace_is_known_by_its_stamps():
    freshness = Freshness()
    for number in range(300):
        known = freshness.exposed_after(50 + number * 0.05, stamp=number * 0.04)
    assert known == pytest.approx(50 + 299 * 0.04, abs=0.02)
