"""Speech through espeak-ng, which never holds up play."""

import logging
import queue
import shutil
import subprocess
import threading
from collections.abc import Sequence

from device.settings.hardware import PanelConfig

PROGRAM = "espeak-ng"
# The words go in on standard input, so that no name is ever taken for an option.
COMMAND = (PROGRAM, "-b", "1", "-s", "160", "--stdin")
LONGEST_SPEECH = 2000  # characters: well under a pipe's buffer, so writing cannot block

log = logging.getLogger(__name__)


class Voice:
    """Says one thing at a time; new words cut off the old."""

    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self._command = list(command)
        self._words: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
        self._thread.start()

    def say(self, words: str) -> None:
        self._words.put(words)

    def close(self) -> None:
        self._words.put(None)
        self._thread.join(1.0)

    def _work(self) -> None:
        speaking: subprocess.Popen[bytes] | None = None
        while True:
            words = self._words.get()
            if speaking is not None:
                speaking.kill()
                speaking.wait()
            if words is None:
                return
            speaking = self._start(words) if self._words.empty() else None

    def _start(self, words: str) -> subprocess.Popen[bytes] | None:
        try:
            process = subprocess.Popen(
                self._command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            log.warning("cannot speak: %s", error)
            return None
        assert process.stdin is not None
        with process.stdin as pipe:
            try:
                pipe.write(_plain(words).encode())
            except OSError as error:
                log.warning("cannot speak: %s", error)
        return process


def _plain(words: str) -> str:
    """espeak-ng reads [[...]] as phonemes and some control characters as commands."""
    return "".join(c if c.isprintable() and c not in "[]" else " " for c in words[:LONGEST_SPEECH])


def open_voice(config: PanelConfig) -> Voice | None:
    """A voice, unless the config wants none or espeak-ng is not installed."""
    return Voice() if config.speech and not config.quiet and shutil.which(PROGRAM) else None
