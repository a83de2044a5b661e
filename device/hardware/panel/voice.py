"""Speech through espeak-ng, which never holds up play."""

import logging
import queue
import shutil
import subprocess
import threading
from collections.abc import Callable, Sequence
from functools import cache
from urllib.parse import urlsplit

from device.hardware.panel.speech_text import speech_text
from device.settings.hardware import PanelConfig
from scoring.words.catalogs import ENGLISH
from scoring.words.message import Message, word

PROGRAM = "espeak-ng"
# The words go in on standard input, so that no name is ever taken for an option.
COMMAND = (PROGRAM, "-b", "1", "-m", "-s", "160", "--stdin")

log = logging.getLogger(__name__)


class Voice:
    """Says one thing at a time; new words cut off the old. `language` is asked each time."""

    def __init__(self, command: Sequence[str] = COMMAND) -> None:
        self.language: Callable[[], str] = lambda: ENGLISH
        self.volume = 100  # espeak-ng's amplitude, from 0 to 200. Unlike a mixer, it needs no privilege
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
        language = wanted if has_voice(wanted := self.language()) else ENGLISH
        try:
            process = subprocess.Popen(
                [*self._command, "-a", str(self.volume), "-v", language],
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
                pipe.write(speech_text(word(words, language), language).encode())
            except OSError as error:
                log.warning("cannot speak: %s", error)
        return process


@cache
def has_voice(language: str) -> bool:
    """Without one, English is spoken: another language's words in an English voice cannot be understood."""
    try:
        return subprocess.run([PROGRAM, "-q", "-v", language, ""], capture_output=True).returncode == 0
    except OSError:
        return False


def spoken_address(url: str) -> Message:
    """The scoreboard's address, with its dots and colon as words, which espeak-ng would read as decimals."""
    address = urlsplit(url)
    host, *further = (address.hostname or "").split(".")
    for part in further:
        host = Message("service.dotted", before=host, after=part)
    return Message("service.spoken_address", host=host, port=" ".join(str(address.port or 80)))


def open_voice(config: PanelConfig) -> Voice | None:
    """A voice, unless the config wants none or espeak-ng is not installed."""
    return Voice() if config.speech and not config.quiet and shutil.which(PROGRAM) else None
