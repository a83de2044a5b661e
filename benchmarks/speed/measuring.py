"""A process's memory, and the processor time of chosen methods. Linux only."""

import time
from collections.abc import Callable
from pathlib import Path


def megabytes(field: str) -> float:
    """`VmRSS` is what the process holds now, and `VmHWM` the most that it has held."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


class Stopwatch:
    """Adds up the time that the calling thread spends in some methods."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._running = False

    def time_calls(self, owner: object, *names: str) -> None:
        """`owner` is an object, or a class for all its objects."""
        for name in names:
            setattr(owner, name, self._timed(getattr(owner, name)))

    def _timed(self, method: Callable[..., object]) -> Callable[..., object]:
        def timed(*arguments: object) -> object:
            if self._running:  # one timed method calls another
                return method(*arguments)
            began, self._running = time.thread_time(), True
            try:
                return method(*arguments)
            finally:
                self.seconds, self._running = self.seconds + time.thread_time() - began, False

        return timed
