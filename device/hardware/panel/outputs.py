"""The lights and the buzzer as the loop drives them, with or without pins behind them."""

import logging
import threading
from collections.abc import Collection

from device.hardware.panel.gpio import Panel
from device.hardware.panel.signal import Status, Step

log = logging.getLogger(__name__)


class Outputs:
    """Remembers what is lit, so that a terminal can stand in for the panel."""

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self.lamps = Step(0.0)
        self._complained = False
        self._lock = threading.RLock()

    def attach(self, panel: Panel | None) -> None:
        """From any thread. The panel shows at once what is lit."""
        with self._lock:
            self.panel = panel
            self.show(self.lamps.seats, self.lamps.status, self.lamps.tone)

    def show(self, seats: Collection[int], status: Status, tone: int | None) -> None:
        try:
            with self._lock:
                self.lamps = Step(0.0, frozenset(seats), status, tone)
                if self.panel:
                    self.panel.show(seats, status, tone)
        except Exception:  # lgpio's errors have no narrower base, and a dead light must not end the game
            if not self._complained:
                log.exception("the panel's lights or buzzer failed")
            self._complained = True
