"""The camera's own process: it opens one camera, and answers calls until the first error or the last call.

It imports little, since all that it loads is memory that the referee pays for twice.
"""

import os
import sys
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import numpy as np

from device.hardware.cameras.errors import explained


class SharedFrame(NamedTuple):
    """Says that a picture of this shape now lies at the start of the shared memory."""

    shape: tuple[int, ...]


def main() -> None:
    line, memory = Connection(int(sys.argv[1])), int(sys.argv[2])
    try:
        _serve(line, memory)
    finally:
        os._exit(0)  # the drivers' own exit hooks can hang


def _serve(line: Connection, memory: int) -> None:
    try:
        camera = line.recv()()
    except Exception as error:  # drivers raise anything from IndexError to their own classes
        line.send(explained(error))
        return
    with closing(camera), suppress(EOFError):
        line.send(None)
        while True:
            method, arguments = line.recv()
            try:
                answer = getattr(camera, method)(*arguments) if hasattr(camera, method) else None
            except Exception as error:
                line.send(explained(error))
                return
            if isinstance(answer, np.ndarray):
                os.pwrite(memory, np.ascontiguousarray(answer).data, 0)
                answer = SharedFrame(answer.shape)
            line.send(answer)
