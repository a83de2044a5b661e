"""Locks exposure and white balance once they have settled, and renews them when the light changes.

Left on auto, every sleeve over the table would shift the tiles' colours. The thresholds here come from
reasoning about the camera's controls, not from measuring a real camera.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from vision.picture.pyramid import Image

Controls = dict[str, Any]

SETTLE_SECONDS = 2.0
LONGEST_SETTLE_SECONDS = 5.0  # then it is locked as it is, and renewed if that proves wrong
CONFIRM_SECONDS = 2.0  # controls land a few frames after they are set
CHANGE_SECONDS = 1.5  # a passing arm or shadow is over sooner
STEADY_RATIO = 1.05
CHANGED_RATIO = 1.3  # of the median grey: about one stop of light
BURNT_GREY = 250
BURNT_RISE = 0.005  # of the picture: a few pale tiles laid on a dark cloth that was metered bare

AUTO: Controls = {"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0)}


class Stage(Enum):
    SETTLING = "settling"
    LOCKING = "locking"
    LOCKED = "locked"


@dataclass(frozen=True)
class Light:
    median: float
    burnt: float

    @classmethod
    def of(cls, grey: Image) -> "Light":
        sample = grey[::4, ::4]
        # The offset keeps noise in a black picture from counting as a change.
        return cls(float(np.median(sample)) + 8, float(np.mean(sample >= BURNT_GREY)))

    def ratio(self, other: "Light") -> float:
        return max(self.median / other.median, other.median / self.median)


def flicker_period(mains_hz: int) -> int | None:
    """In microseconds: lamps pulse twice in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz)) if mains_hz else None


def total_gain(metadata: Mapping[str, Any]) -> float:
    return float(metadata["AnalogueGain"] * metadata.get("DigitalGain", 1))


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


class ExposureLock:
    """Shown each frame that is taken anyway, it answers with controls to set. It never waits."""

    def __init__(self, offered: Mapping[str, Any], mains_hz: int, now: float) -> None:
        self._offered = offered  # name: (least, most, default)
        self._period = flicker_period(mains_hz)
        self._since = self._seen_at = now
        self._light: Light | None = None
        self._changed_at: float | None = None
        self._wanted: Controls = {}
        self.possible = "ExposureTime" in offered and "AnalogueGain" in offered
        self.stage = Stage.SETTLING

    def observe(self, metadata: Mapping[str, Any], grey: Image, now: float) -> Controls:
        if not self.possible:
            return {}
        light = Light.of(grey)
        last_seen, self._seen_at = self._seen_at, now
        if self.stage is Stage.SETTLING:
            return self._settle(metadata, light, now)
        if self.stage is Stage.LOCKING:
            return self._confirm(metadata, light, now)
        return self._watch(light, last_seen, now)

    def _settle(self, metadata: Mapping[str, Any], light: Light, now: float) -> Controls:
        steady = self._light is not None and light.ratio(self._light) < STEADY_RATIO
        self._light = light
        if now - self._since < (SETTLE_SECONDS if steady else LONGEST_SETTLE_SECONDS):
            return {}
        # Auto exposure makes up any shortfall with digital gain, which a lock does away with.
        metered, gains = total_gain(metadata), self._offered["AnalogueGain"][:2]
        if metered > gains[1] * STEADY_RATIO:
            return {}  # too dark for the sensor alone, so it stays on auto
        exposure, gain = without_flicker(metadata["ExposureTime"], metered, self._period, gains)
        self._wanted = {"ExposureTime": exposure, "AnalogueGain": gain}
        if "ColourGains" in self._offered and "ColourGains" in metadata:
            self._wanted["ColourGains"] = tuple(metadata["ColourGains"])
        self.stage, self._since = Stage.LOCKING, now
        return self._wanted

    def _confirm(self, metadata: Mapping[str, Any], light: Light, now: float) -> Controls:
        # The sensor rounds to whole lines and to its own steps of gain.
        if all(
            abs(metadata[name] / self._wanted[name] - 1) < 0.1 for name in ("ExposureTime", "AnalogueGain")
        ):
            # The light to compare with stays the one that was metered, in case it has changed since.
            self.stage, self._changed_at = Stage.LOCKED, None
            return self._watch(light, now, now)
        return self._renew(now) if now - self._since > CONFIRM_SECONDS else {}

    def _watch(self, light: Light, last_seen: float, now: float) -> Controls:
        assert self._light is not None
        if light.ratio(self._light) < CHANGED_RATIO and light.burnt - self._light.burnt < BURNT_RISE:
            self._changed_at = None
            return {}
        if self._changed_at is None:
            # After a spell with nobody looking, the change may be old, and a verdict waits on this frame.
            self._changed_at = last_seen
        return self._renew(now) if now - self._changed_at >= CHANGE_SECONDS else {}

    def _renew(self, now: float) -> Controls:
        self.stage, self._since, self._light = Stage.SETTLING, now, None
        return {name: AUTO[name] for name in self._wanted}
