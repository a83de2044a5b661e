"""A camera in a child process, which can be killed.

libcamera holds Python's global lock while it waits, so a camera that hangs on a thread would freeze the
clock, the buttons and the page with it. Calls go down a socket, and pictures come back in shared memory.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from typing import IO, Any

import numpy as np

from device.hardware.cameras.child import SharedFrame
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera
from scoring.words.message import Message

CLOSE_SECONDS = 2.0  # to let go of the camera by itself, before it is killed
KILL_SECONDS = 0.5  # a process that outlives this is stuck in a driver
PROGRAM = "from device.hardware.cameras.child import main; main()"
QUIET_AND_SMALL = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8", "OPENBLAS_NUM_THREADS": "1"}


class CameraProcess:
    """Starts at once. `opener` is pickled, and called in the child, so that no argument shows in `ps`."""

    def __init__(self, opener: Callable[[], Camera]) -> None:
        self._memory = _shared_memory()
        self._line, far_end = Pipe()
        descriptors = (far_end.fileno(), self._memory.fileno())
        # A camera on the home network is never reached through a proxy.
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        with far_end:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", PROGRAM, *map(str, descriptors)],
                env=inherited | QUIET_AND_SMALL | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=descriptors,
                process_group=0,  # Ctrl-C is for the parent, which closes the camera in its turn
            )
        self._line.send(opener)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def opened(self, seconds: float) -> bool:
        """Waits that long for the camera to open. Raises what kept it from opening."""
        if not self._line.poll(seconds):
            return False
        self._answer()
        return True

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the camera's method gives, or None if it has no such method."""
        with suppress(OSError):  # the child has died, as its answer will show
            self._line.send((method, arguments))
        if not self._line.poll(seconds):
            self._child.kill()
            raise CameraError(Message("camera.hangs"), Message("camera.being_restarted"))
        return self._answer()

    def close(self) -> None:
        self._line.close()
        try:
            self._child.wait(CLOSE_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(KILL_SECONDS)
        self._memory.close()

    def _answer(self) -> Any:
        try:
            answer = self._line.recv()
        except (EOFError, OSError):
            raise CameraError(Message("camera.crashed"), Message("camera.being_restarted")) from None
        if isinstance(answer, CameraError):
            raise answer
        if isinstance(answer, SharedFrame):
            frame = np.empty(answer.shape, np.uint8)
            os.preadv(self._memory.fileno(), [frame.data], 0)
            return frame
        return answer


def _shared_memory() -> IO[bytes]:
    """A file with no name, which goes when both processes have, however they end."""
    if hasattr(os, "memfd_create"):  # not on macOS, nor in conda's Python
        return os.fdopen(os.memfd_create("frame"), "rb")
    return tempfile.TemporaryFile()
