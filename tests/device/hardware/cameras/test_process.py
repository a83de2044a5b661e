"""The camera in a real child process."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from device.hardware.cameras import process, reopening
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.reopening import Reopening
from scoring.words.message import reason
from tests.device.hardware.cameras.moody_camera import MoodyCamera, pid_in, until_it_works


@pytest.fixture
def camera(tmp_path, monkeypatch):
    monkeypatch.setattr(reopening, "FIRST_RETRY_SECONDS", 0)
    for module, patience in ((reopening, "USUAL_ANSWER"), (process, "CLOSE"), (process, "KILL")):
        monkeypatch.setattr(module, f"{patience}_SECONDS", 60)  # a test that waits for one shortens it
    with closing(Reopening(partial(MoodyCamera, tmp_path))) as camera:
        yield camera


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_frames_come_whole_and_stay_as_they_were_and_closing_ends_the_child(camera, tmp_path):
    frame, small = camera.capture(0), camera.glance()
    child = pid_in(tmp_path)
    assert (small.shape, small.min(), small.max(), child != os.getpid()) == ((360, 640), 90, 90, True)
    assert (camera.autofocus(), camera.gain(), camera.describe()) == (None, None, "camera")
    camera.close()
    assert (tmp_path / "closed").exists() and is_gone(child)
    assert np.array_equal(frame, MoodyCamera(tmp_path).capture(0))


@pytest.mark.parametrize(
    ("sent", "words"), [(signal.SIGSTOP, "stopped answering"), (signal.SIGKILL, "crashed")]
)
def test_a_child_that_freezes_or_dies_is_replaced_by_the_next_call(
    camera, tmp_path, monkeypatch, sent, words
):
    camera.glance()
    os.kill(first := pid_in(tmp_path), sent)
    with monkeypatch.context() as hurried, pytest.raises(CameraError, match=words):
        if sent == signal.SIGSTOP:
            hurried.setitem(reopening.ANSWER_SECONDS, "glance", 0.1)
        camera.glance()
    assert is_gone(first) and camera.glance().any() and pid_in(tmp_path) != first


def test_a_camera_that_comes_late_is_picked_up_and_nobody_waits_for_it_meanwhile(camera, tmp_path):
    (tmp_path / "absent").touch()
    with pytest.raises(CameraError) as caught:
        camera.glance()
    assert reason(caught.value).arguments["problem"].code == "camera.none_on_ribbon"
    (tmp_path / "absent").unlink()
    with pytest.raises(CameraError, match="no camera is on the ribbon"):
        camera.glance()  # this starts the next child
    assert until_it_works(camera.glance).any()


def test_a_driver_s_own_error_is_explained_and_one_that_hangs_on_closing_is_killed(
    camera, tmp_path, monkeypatch
):
    monkeypatch.setattr(process, "CLOSE_SECONDS", 0.1)
    for mood in ("fails", "hangs on closing"):
        (tmp_path / mood).touch()
    with pytest.raises(CameraError, match=r"the camera failed \(IndexError"):
        camera.capture(0)
    (tmp_path / "hangs on closing").unlink()
    assert until_it_works(camera.glance).any()


def test_a_driver_that_hangs_on_opening_is_killed(camera, tmp_path, monkeypatch):
    (tmp_path / "hangs on opening").touch()
    with monkeypatch.context() as hurried, pytest.raises(CameraError, match="hangs on opening"):
        hurried.setattr(reopening, "OPEN_SECONDS", 0.5)
        hurried.setattr(process, "CLOSE_SECONDS", 0.1)
        camera.glance()
    (tmp_path / "hangs on opening").unlink()
    assert until_it_works(camera.glance).any()


def test_no_second_child_starts_beside_one_that_cannot_be_killed(camera, tmp_path, monkeypatch):
    camera.glance()
    first = pid_in(tmp_path)
    camera.close()
    monkeypatch.setattr(process.CameraProcess, "alive", True)
    with pytest.raises(CameraError, match=r"hangs on closing.*unplug"):
        camera.glance()
    assert pid_in(tmp_path) == first


def test_a_pi_camera_s_process_loads_neither_opencv_nor_the_settings():
    program = (
        "import sys, device.hardware.cameras.child, device.hardware.cameras.pi_camera; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cv2", "pydantic", "onnxruntime"} & set(loaded)
