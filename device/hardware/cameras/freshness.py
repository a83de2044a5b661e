"""How new a frame is known to be, from when it and the frames before it arrived."""

import math
from collections import deque

# A frame that arrives just after an instant was exposed before it, and the next may have been in transit.
FRAMES_IN_FLIGHT = 2
PACE_FRAMES = 100  # the usual interval between frames is their mean over this many
BACKLOG_PACE = 0.5  # of the usual interval: a frame that follows sooner had been waiting in a queue
CLOCK_DRIFT = 1e-3  # seconds a second; quartz clocks differ by a tenth of this at most


class Freshness:
    """`delay` is the longest that a frame is taken to be on its way when nothing is queued."""

    def __init__(self, delay: float = 0.0) -> None:
        self._delay = delay
        self._arrivals: deque[float] = deque(maxlen=PACE_FRAMES)
        self._paced = deque([-math.inf] * (FRAMES_IN_FLIGHT + 1), maxlen=FRAMES_IN_FLIGHT + 1)
        self._least_lag = math.inf

    def exposed_after(self, arrived: float, stamp: float | None = None) -> float:
        """Call for each frame. `stamp` is its time on the camera's own clock, where the stream carries that.

        After a gap in the Wi-Fi the old frames come in a rush, and count as no newer than those before it.
        """
        interval = arrived - self._arrivals[-1] if self._arrivals else 0.0
        self._arrivals.append(arrived)
        usual = (arrived - self._arrivals[0]) / max(len(self._arrivals) - 1, 1)
        if interval >= BACKLOG_PACE * usual:
            self._paced.append(arrived)
        sent = self._paced[0]
        if stamp is not None:
            # A stream that slowly falls behind keeps its pace, and only the stamps show it.
            self._least_lag = min(self._least_lag + CLOCK_DRIFT * interval, arrived - stamp)
            sent = min(sent, stamp + self._least_lag)
        return sent - self._delay
