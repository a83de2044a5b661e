"""Exposures and frame durations that suit lamps on the mains. All times are in microseconds.

An exposure of whole pulses has no bands. With a frame of whole pulses too, any bands that remain stand still,
and so are not taken for movement on the table.
"""

import math
from dataclasses import dataclass

BLANKING = 1000  # chosen: room for the few dozen lines that a sensor needs between two exposures


def flicker_period(mains_hz: int) -> int | None:
    """In microseconds: lamps pulse twice in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz)) if mains_hz else None


def without_flicker(
    exposure: float, gain: float, period: int | None, gains: tuple[float, float]
) -> tuple[int, float]:
    """The same brightness from a whole number of the lamp's pulses, where the range of gains allows."""
    if period is not None:
        pulses = max(1, int(exposure / period + 0.05))
        for whole in (pulses * period, (pulses + 1) * period):
            needed = gain * exposure / whole
            if gains[0] * 0.95 <= needed <= gains[1]:
                return whole, max(needed, gains[0])
    return round(exposure), gain


@dataclass(frozen=True)
class FrameDurations:
    shortest: int
    longest: int
    mains_hz: int

    def limits(self, exposure: int | None = None) -> tuple[int, int]:
        """libcamera's `FrameDurationLimits` for a locked exposure, or with None for an automatic one.

        Both limits are the same: given a range, libcamera takes the exposure plus the blanking.
        """
        if not self.mains_hz:
            return self.shortest, self.longest
        least = self.longest if exposure is None else max(self.shortest, exposure + BLANKING)
        pulse = 1e6 / (2 * self.mains_hz)
        whole = round(math.ceil((least - 1) / pulse) * pulse)
        return whole, whole
