"""A camera in a child process, which can be killed.

libcamera holds Python's global lock while it waits, so a camera that hangs on a thread would freeze the
clock, the buttons and the page with it. Calls go down one pipe, and pictures come back up another.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from device.hardware.cameras.child import send
from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera
from scoring.words.message import Message

CLOSE_SECONDS = 2.0  # to let go of the camera by itself, before it is killed
KILL_SECONDS = 0.5  # a process that outlives this is stuck in a driver
PIPE_BYTES = 2**20  # the most that Linux grants; a frame passes in a few gulps
PROGRAM = "from device.hardware.cameras.child import main; main()"
QUIET_AND_SMALL = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8", "OPENBLAS_NUM_THREADS": "1"}


class CameraProcess:
    """Starts at once. `opener` is pickled, and called in the child, so that no argument shows in `ps`."""

    def __init__(self, opener: Callable[[], Camera]) -> None:
        # A camera on the home network is never reached through a proxy.
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM],
            env=inherited | QUIET_AND_SMALL | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=PIPE_BYTES,
            process_group=0,  # a terminal's signals are for the parent, which closes the camera in its turn
        )
        assert self._child.stdin and self._child.stdout
        self._calls = self._child.stdin
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(
            target=self._hear, args=(self._child.stdout,), name="camera line", daemon=True
        ).start()
        self._send(opener)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def opened(self, seconds: float) -> bool:
        """Waits that long for the camera to open. Raises what kept it from opening."""
        try:
            self._answer(seconds)
        except queue.Empty:
            return False
        return True

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the camera's method gives, or None if it has no such method."""
        self._send((method, arguments))
        try:
            return self._answer(seconds)
        except queue.Empty:
            self._child.kill()
            raise CameraError(Message("camera.hangs"), Message("camera.being_restarted")) from None

    def close(self) -> None:
        with suppress(OSError):
            self._calls.close()
        try:
            self._child.wait(CLOSE_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(KILL_SECONDS)

    def _send(self, value: object) -> None:
        with suppress(OSError):  # the child has died, as its answer will show
            send(self._calls, value)

    def _hear(self, pipe: IO[bytes]) -> None:
        """On a thread, since not every system can wait on a pipe with a time limit."""
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(pipe))
        self._answers.put(CameraError(Message("camera.crashed"), Message("camera.being_restarted")))

    def _answer(self, seconds: float) -> Any:
        if isinstance(answer := self._answers.get(timeout=seconds), CameraError):
            raise answer
        return answer
