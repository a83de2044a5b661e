"""Arms: each comes from a player's chair, stops at some places, and goes back."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from device.simulator.scene.seating import Chair
from vision.synthetic.chance import Rng

ARM_LENGTH = 48.0  # tile widths; enough to reach across the whole picture
PALM_TO_TIPS = 3.5
_HOME = 4.5  # from the body to a hand that is out of view
_SHOULDER = 4.0  # from the middle of the body
_OTHER_HAND = 0.2  # the share of reaches that are made with it
_SWAY = 0.5  # that a busy hand strays from its work
_SPEED = 55.0  # tile widths a second, which is about 1.4 m/s


@dataclass(frozen=True, eq=False)
class Arm:
    """One reach. The palm passes through `palms` at `times`, which are on the clock."""

    seat: int
    shoulder: complex
    times: tuple[float, ...]
    palms: tuple[complex, ...]
    busy: bool  # or else it lies still between coming and going

    @property
    def stops(self) -> tuple[complex, ...]:
        return self.palms[1:-1:2]

    @property
    def arrives(self) -> float:
        return self.times[1]

    @property
    def done(self) -> float:
        """When it leaves its last stop."""
        return self.times[-2]

    @property
    def gone(self) -> float:
        return self.times[-1]

    def is_out(self, now: float) -> bool:
        return self.times[0] < now < self.gone

    def moves(self, now: float) -> bool:
        return self.is_out(now) and (self.busy or not self.arrives <= now <= self.done)

    def palm(self, now: float) -> complex:
        sway = _SWAY * complex(math.sin(5.1 * now), math.cos(3.7 * now))
        return complex(np.interp(now, self.times, self.palms)) + self.busy * sway

    def way(self, now: float) -> complex:
        """Where it points, as a unit vector."""
        return cmath.rect(1, cmath.phase(self.palm(now) - self.shoulder))


def reach(
    rng: Rng,
    seat: int,
    chair: Chair,
    began: float,
    places: Sequence[complex],
    dwell: float,
    *,
    busy: bool = True,
) -> Arm:
    """The fingers go to each place in turn, and stay `dwell` seconds in all."""
    right_hand = (seat % 4 != 3) != (rng.random() < _OTHER_HAND)
    shoulder = chair.body + chair.edge * (-1j if right_hand else 1j) * _SHOULDER
    home = shoulder - chair.edge * _HOME
    times, palms = [began], [home]
    for place in places:
        palm = place - cmath.rect(PALM_TO_TIPS / 2, cmath.phase(place - shoulder))
        times.append(times[-1] + _travel(palms[-1], palm))
        times.append(times[-1] + dwell / len(places))
        palms += [palm, palm]
    return Arm(seat, shoulder, (*times, times[-1] + _travel(palms[-1], home)), (*palms, home), busy)


def _travel(start: complex, end: complex) -> float:
    return 0.15 + abs(end - start) / _SPEED
