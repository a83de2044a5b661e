"""The camera's own process: it opens one camera, and answers calls until the first error or the last call.

Calls come pickled on standard input, and answers leave on standard output. It imports little, since all that
it loads is memory that the referee pays for twice.
"""

import os
import pickle
import signal
import sys
from contextlib import closing, suppress
from typing import IO

from device.hardware.cameras.errors import explained


def send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe, protocol=5)  # which writes a picture straight from its own memory
    pipe.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then closes the camera
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or what a driver prints would be taken for an answer
    try:
        _serve(sys.stdin.buffer, answers)
    finally:
        os._exit(0)  # the drivers' own exit hooks can hang


def _serve(calls: IO[bytes], answers: IO[bytes]) -> None:
    try:
        camera = pickle.load(calls)()
    except Exception as error:  # drivers raise anything from IndexError to their own classes
        send(answers, explained(error))
        return
    with closing(camera), suppress(EOFError):
        send(answers, None)
        while True:
            method, arguments = pickle.load(calls)
            try:
                answer = getattr(camera, method)(*arguments) if hasattr(camera, method) else None
            except Exception as error:
                send(answers, explained(error))
                return
            send(answers, answer)
