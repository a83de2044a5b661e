"""Locks exposure and white balance once they have settled, and lowers the exposure until no tile burns out.

Left on auto, every sleeve over the table would shift the tiles' colours. The lock is renewed when the light
changes. The thresholds come from reasoning about libcamera's controls, and were tried on a model of them.
"""

from collections.abc import Mapping
from enum import Enum
from typing import Any

import numpy as np

from device.hardware.cameras.flicker import FrameDurations, flicker_period, without_flicker
from device.hardware.cameras.highlights import Highlights
from device.hardware.cameras.interface import Image

Controls = dict[str, Any]

SETTLE_SECONDS = 2.0
LONGEST_SETTLE_SECONDS = 5.0  # then it is locked as it is, and renewed if that proves wrong
CONFIRM_SECONDS = 2.0  # controls land a few frames after they are set
CHANGE_SECONDS = 1.5  # a passing arm or shadow is over sooner
STEADY_RATIO = 1.05
CHANGED_RATIO = 1.3  # of the median grey: about one stop of light
LANDED_RATIO = 1.07  # the sensor rounds to whole lines and to its own steps of gain

# Grey levels of the brightest tile-sized patch. Pale inks begin to wash out at about 235.
HIGHEST_TILE_GREY = 226
AIMED_TILE_GREY = 208
CLIPPED_GREY = 250  # from here up, the picture does not say how much too bright it is
CLIPPED_STEP = 0.5  # of the exposure
GAMMA = 2.2
BURN_SECONDS = 0.3  # a flash of a watch or a ring is over sooner
DEEPEST_LOWERING = 32.0  # white tiles on black felt need about 30, so what still burns then is no tile

AUTO: Controls = {"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0)}


class Stage(Enum):
    SETTLING = "settling"
    LOCKING = "locking"
    LOCKED = "locked"


def _light(grey: Image) -> float:
    """The offset keeps noise in a black picture from counting as a change."""
    return float(np.median(grey[::4, ::4])) + 8


def _ratio(one: float, other: float) -> float:
    return max(one / other, other / one)


def total_gain(metadata: Mapping[str, Any]) -> float:
    return float(metadata["AnalogueGain"] * metadata.get("DigitalGain", 1))


class ExposureLock:
    """Shown each frame that is taken anyway, it answers with controls to set. It never waits.

    An amount of exposure is the time in microseconds multiplied by the gain.
    """

    def __init__(self, offered: Mapping[str, Any], frames: FrameDurations, now: float) -> None:
        self._offered = offered  # name: (least, most, default)
        self._frames = frames
        self._period = flicker_period(frames.mains_hz)
        self._since = self._seen_at = now
        self._light: float | None = None  # to compare with, once it is known for the exposure in use
        self._changed_at: float | None = None
        self._burnt_at: float | None = None
        self._highlights = Highlights()
        self._metered = self._amount = self._longest = 0.0  # what auto chose, what is set, and auto's time
        self._wanted: Controls = {}
        self.possible = "ExposureTime" in offered and "AnalogueGain" in offered
        self.stage = Stage.SETTLING
        self.burns = False  # whether the last frame was too bright for tiles, or was taken on the way down

    def observe(self, metadata: Mapping[str, Any], grey: Image, now: float) -> Controls:
        if not self.possible:
            return {}
        last_seen, self._seen_at = self._seen_at, now
        if self.stage is Stage.LOCKING:
            if _ratio(metadata["ExposureTime"] * metadata["AnalogueGain"], self._amount) > LANDED_RATIO:
                return self._renew(now) if now - self._since > CONFIRM_SECONDS else {}
            self.stage, self._changed_at, last_seen = Stage.LOCKED, None, now
        brightest = self._highlights.brightest(grey)
        self.burns = brightest > HIGHEST_TILE_GREY
        if self.stage is Stage.SETTLING:
            return self._settle(metadata, _light(grey), now)
        if (changed_at := self._change_of_light(_light(grey), last_seen)) is not None:
            return self._renew(now) if now - changed_at >= CHANGE_SECONDS else {}
        if not self.burns:
            self._burnt_at = None
            return {}
        if self._burnt_at is None:
            self._burnt_at = now
        return self._lower(brightest, grey, now) if now - self._burnt_at >= BURN_SECONDS else {}

    def _settle(self, metadata: Mapping[str, Any], light: float, now: float) -> Controls:
        steady = self._light is not None and _ratio(light, self._light) < STEADY_RATIO
        self._light = light
        if now - self._since < (SETTLE_SECONDS if steady else LONGEST_SETTLE_SECONDS):
            return {}
        # Auto exposure makes up any shortfall with digital gain, which a lock does away with.
        gain, most = total_gain(metadata), self._offered["AnalogueGain"][1]
        if gain > most * STEADY_RATIO:
            if not self.burns:
                return {}  # too dark for the sensor alone, so it stays on auto
            gain, self._light = most, None
        self._longest = metadata["ExposureTime"]
        self._metered = self._longest * gain
        if "ColourGains" in self._offered and "ColourGains" in metadata:
            self._wanted["ColourGains"] = tuple(metadata["ColourGains"])
        return self._set(self._metered, now)

    def _change_of_light(self, light: float, last_seen: float) -> float | None:
        """Since when the table has been lighter or darker than it was, if it is."""
        self._light = self._light or light
        if _ratio(light, self._light) < CHANGED_RATIO:
            self._changed_at = None
        elif self._changed_at is None:
            # After a spell with nobody looking, the change may be old, and a verdict waits on this frame.
            self._changed_at = last_seen
        return self._changed_at

    def _lower(self, brightest: int, grey: Image, now: float) -> Controls:
        shortest = self._offered["ExposureTime"][0] * self._offered["AnalogueGain"][0]
        least = max(self._metered / DEEPEST_LOWERING, shortest)
        self._light = None
        if self._amount <= least * LANDED_RATIO:
            # The glare's halo would burn at the metered exposure too, so it is left out with it.
            halo = HIGHEST_TILE_GREY * (self._amount / self._metered) ** (1 / GAMMA)
            self._highlights.leave_out(grey, HIGHEST_TILE_GREY, round(halo))
            return self._set(self._metered, now)
        step = CLIPPED_STEP if brightest >= CLIPPED_GREY else (AIMED_TILE_GREY / brightest) ** GAMMA
        return self._set(max(self._amount * step, least), now)

    def _set(self, amount: float, now: float) -> Controls:
        """Gain goes first, as it only adds noise, and then time."""
        gains = self._offered["AnalogueGain"][:2]
        time = min(self._longest, amount / gains[0])
        time, gain = without_flicker(time, amount / time, self._period, gains)
        self._wanted = self._wanted | {"ExposureTime": time, "AnalogueGain": gain}
        self.stage, self._since, self._amount = Stage.LOCKING, now, time * gain
        return self._wanted | self._frame_for(time)

    def _renew(self, now: float) -> Controls:
        self.stage, self._since, self._light, self._burnt_at = Stage.SETTLING, now, None, None
        self._highlights = Highlights()
        return {name: AUTO[name] for name in self._wanted} | self._frame_for(None)

    def _frame_for(self, exposure: int | None) -> Controls:
        offered = "FrameDurationLimits" in self._offered
        return {"FrameDurationLimits": self._frames.limits(exposure)} if offered else {}
