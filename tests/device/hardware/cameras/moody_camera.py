"""A camera for a real child process. Files in its folder say how it behaves."""

import ctypes
import os
import time

import numpy as np

from device.hardware.cameras.errors import CameraError
from scoring.words.message import Message


class MoodyCamera:
    def __init__(self, folder):
        self._folder = folder
        (folder / "pid").write_text(str(os.getpid()))
        if (folder / "absent").exists():
            raise CameraError(Message("camera.none_on_ribbon"), Message("camera.check_cable"))
        self._hang_if("hangs on opening")

    def glance(self):
        return np.full((360, 640), 90, np.uint8)

    def capture(self, after):
        if (self._folder / "fails").exists():
            raise IndexError("list index out of range")
        return np.arange(1296 * 2304 * 3, dtype=np.uint8).reshape(1296, 2304, 3)[..., ::-1]

    def close(self):
        self._hang_if("hangs on closing")
        (self._folder / "closed").touch()

    def _hang_if(self, mood):
        if (self._folder / mood).exists():
            ctypes.PyDLL(None).sleep(60)  # with the global lock held, as libcamera does


def pid_in(folder):
    return int((folder / "pid").read_text())


def until_it_works(action):
    deadline = time.monotonic() + 60
    while True:
        try:
            return action()
        except CameraError:
            assert time.monotonic() < deadline
            time.sleep(0.02)
