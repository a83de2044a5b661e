"""Keys that stand in for the buttons."""

import os
import select
import sys
import termios
import threading
import time
import tty
from typing import Any

from device.hardware.panel.gpio import OnEdge
from scoring.words.message import Message

HELP = Message("panel.keys")
BUTTONS: dict[str, int | None] = {"r": None, " ": 0} | {str(seat + 1): seat for seat in range(6)}
# A terminal does not report a key's release, so a hold is timed here, a little over the referee's own.
HOLD_SECONDS = 3.3
POLL_SECONDS = 0.1


class Keyboard:
    """Listens from the moment it is made. `close` gives the terminal back as it was."""

    def __init__(self, on_edge: OnEdge, descriptor: int | None = None) -> None:
        self._on_edge = on_edge
        self._descriptor = sys.stdin.fileno() if descriptor is None else descriptor
        self._hold_next = False
        self._releases: dict[int | None, float] = {}
        self._closed = threading.Event()
        self._terminal: list[Any] | None = None
        if os.isatty(self._descriptor):
            self._terminal = termios.tcgetattr(self._descriptor)
            tty.setcbreak(self._descriptor)
        self._thread = threading.Thread(target=self._listen, name="keyboard", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1.0)
        if self._terminal is not None and os.isatty(self._descriptor):
            termios.tcsetattr(self._descriptor, termios.TCSANOW, self._terminal)

    def _listen(self) -> None:
        watched = [self._descriptor]
        while not self._closed.is_set() and (watched or self._releases):
            if select.select(watched, [], [], POLL_SECONDS)[0]:
                try:
                    typed = os.read(self._descriptor, 64)
                except OSError:  # the terminal has hung up
                    typed = b""
                if not typed:
                    watched = []
                # Arrow and function keys send digits too, after an escape.
                for key in typed.partition(b"\x1b")[0].decode(errors="ignore").lower():
                    self._key(key)
            for button, due in list(self._releases.items()):
                if time.monotonic() >= due:
                    del self._releases[button]
                    self._on_edge(button, False)

    def _key(self, key: str) -> None:
        hold, self._hold_next = self._hold_next, key == "h"
        if key not in BUTTONS or BUTTONS[key] in self._releases:
            return
        self._on_edge(BUTTONS[key], True)
        if hold:
            self._releases[BUTTONS[key]] = time.monotonic() + HOLD_SECONDS
        else:
            self._on_edge(BUTTONS[key], False)
