"""The date, the time and the zone, through systemd-timedated. Offline, a Pi wakes with a stale clock."""

import os
import time
from contextlib import suppress
from pathlib import Path

from device.files import write_atomically
from device.hardware.system.bus import BusError, Daemon
from scoring.errors import InputError
from scoring.words.message import Message

NAME = "org.freedesktop.timedate1"
PATH = "/org/freedesktop/timedate1"
SETTING_TRIES = 20  # it refuses until the time service has stopped
PAUSE_SECONDS = 0.25


class TimeOfDay:
    """`reminder` is a file that exists while the network's time is switched off, which outlasts a boot."""

    def __init__(self, bus: str, reminder: Path) -> None:
        self._daemon = Daemon(bus, NAME)
        self._reminder = reminder

    def standing(self) -> tuple[str, bool]:
        """The zone, and whether the time is the network's."""
        found = self._daemon.properties(PATH, NAME)
        return found["Timezone"], found["NTPSynchronized"]

    def set_zone(self, zone: str) -> None:
        if zone not in self._daemon.call(PATH, NAME, "ListTimezones")[0]:
            raise InputError(Message("box.no_such_zone", zone=zone))
        self._daemon.call(PATH, NAME, "SetTimezone", "sb", zone, False)
        if os.name == "posix":
            time.tzset()

    def set_time(self, seconds: float) -> None:
        """In seconds since 1970. The network's time, where there is one, is better and stays."""
        began, found = time.monotonic(), self._daemon.properties(PATH, NAME)
        if found["NTPSynchronized"]:
            return None

        def set_now() -> None:
            now = round((seconds + time.monotonic() - began) * 1e6)
            self._daemon.call(PATH, NAME, "SetTime", "xbb", now, False, False)

        try:
            if found["NTP"]:
                write_atomically(self._reminder, b"")
                self._daemon.call(PATH, NAME, "SetNTP", "bb", False, False)
            for _ in range(SETTING_TRIES):
                with suppress(BusError):
                    return set_now()
                time.sleep(PAUSE_SECONDS)
            set_now()
        finally:
            self.resume()

    def resume(self) -> None:
        """Switches the network's time on again, if it was we who switched it off."""
        if self._reminder.exists():
            self._daemon.call(PATH, NAME, "SetNTP", "bb", True, False)
            self._reminder.unlink()
