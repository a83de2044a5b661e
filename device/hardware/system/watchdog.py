"""Tells systemd that the referee is up and still alive. Outside a service it does nothing."""

import logging
import os
import socket
from collections.abc import Mapping

# Three pings in a row may be lost or late before systemd steps in.
PINGS_PER_PERIOD = 4

log = logging.getLogger(__name__)


class Watchdog:
    """Call `ping` from the main loop and nowhere else, at least every `interval` seconds."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._complained = False
        period = environment.get("WATCHDOG_USEC", "")
        self.interval = int(period) / 1e6 / PINGS_PER_PERIOD if period.isdecimal() and int(period) else None

    @property
    def supervised(self) -> bool:
        """Whether systemd runs this process, and so would start it again."""
        return bool(self._address)

    def ready(self) -> None:
        self._send(b"READY=1")

    def ping(self) -> None:
        self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto(message, self._address)
        except OSError as error:
            if not self._complained:
                log.warning("cannot reach systemd: %s", error)
            self._complained = True
