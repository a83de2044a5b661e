"""Keys that stand in for the buttons."""

import os
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from typing import TextIO

from device.hardware.panel.gpio import OnEdge
from scoring.words.message import Message

HELP = Message("panel.keys")
BUTTONS: dict[str, int | None] = {"r": None, " ": 0} | {str(seat + 1): seat for seat in range(6)}
# A terminal does not report a key's release, so a hold is timed here, a little over the referee's own.
HOLD_SECONDS = 3.3
_CONTROL_C = "\x03"


class Keyboard:
    """Listens from the moment it is made. `close` gives the terminal back as it was."""

    def __init__(self, on_edge: OnEdge, keys: TextIO | None = None) -> None:
        from prompt_toolkit.input import create_input  # slow to import, and seldom wanted

        keys = keys or sys.stdin
        self._on_edge = on_edge
        self._hold_next = False
        self._held: set[int | None] = set()
        self._closed = False
        self._terminal = ExitStack()
        if keys.isatty():
            self._terminal.enter_context(create_input(keys).raw_mode())
        threading.Thread(target=self._listen, args=(keys.fileno(),), name="keyboard", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._terminal.close()

    def _listen(self, descriptor: int) -> None:
        with suppress(OSError):  # the terminal has hung up
            while (typed := os.read(descriptor, 64)) and not self._closed:
                # Arrow and function keys send digits too, after an escape.
                for key in typed.partition(b"\x1b")[0].decode(errors="ignore").lower():
                    self._key(key)

    def _key(self, key: str) -> None:
        if key == _CONTROL_C:  # a raw terminal passes it on as any other key
            signal.raise_signal(signal.SIGINT)
        hold, self._hold_next = self._hold_next, key == "h"
        if key not in BUTTONS or (button := BUTTONS[key]) in self._held:
            return
        self._held.add(button)
        self._on_edge(button, True)
        if hold:
            release = threading.Timer(HOLD_SECONDS, self._release, (button,))
            release.daemon = True
            release.start()
        else:
            self._release(button)

    def _release(self, button: int | None) -> None:
        self._on_edge(button, False)
        self._held.discard(button)
