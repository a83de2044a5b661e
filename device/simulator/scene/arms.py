"""Arms: each comes from a player's chair, stops at some places, and goes back."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from device.simulator.scene.seating import Chair
from vision.synthetic.chance import Rng

ARM_LENGTH = 48.0  # tile widths; enough to reach across the whole picture
PALM_TO_TIPS = 3.5
_HOME = 4.5  # from the body to a hand that is out of view
_SHOULDER = 4.0  # from the middle of the body
_SWAY = 0.5  # that a busy hand strays from its work


class Errand(StrEnum):
    """Why an arm came."""

    LAY = "lay"  # brings tiles from the rack, and perhaps moves others
    MOVE = "move"  # the player's own rearranging
    PUT_BACK = "put back"  # takes tiles back to the rack
    DRAW = "draw"
    TAKE = "take"  # the last discard
    DISCARD = "discard"
    HELP = "help"  # moves a tile, or fetches a draw, for the player whose turn it is
    TIDY = "tidy"
    POINT = "point"  # touches nothing
    REST = "rest"
    FIDGET = "fidget"  # at its own rack
    SHOW = "show"  # turns up a rack
    SWEEP = "sweep"
    DEAL = "deal"
    THING = "thing"  # a cup or a phone


@dataclass(frozen=True, eq=False)
class Arm:
    """One reach. The palm passes through `palms` at `times`, which are on the clock."""

    seat: int
    shoulder: complex
    times: tuple[float, ...]
    palms: tuple[complex, ...]
    why: Errand

    @property
    def busy(self) -> bool:
        """Or else it lies still between coming and going."""
        return self.why is not Errand.REST

    @property
    def stops(self) -> tuple[complex, ...]:
        return self.palms[1:-1:2]

    @property
    def leaves(self) -> tuple[float, ...]:
        """Each stop."""
        return self.times[2:-1:2]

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

    @property
    def movements(self) -> tuple[tuple[float, float], ...]:
        """From when until when it is not still."""
        began = self.times[0]
        return ((began, self.gone),) if self.busy else ((began, self.arrives), (self.done, self.gone))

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
    why: Errand,
) -> Arm:
    """The fingers go to each place in turn, and stay `dwell` seconds in all."""
    hands = chair.hands
    spare = rng.random() < hands.other or why in (Errand.REST, Errand.FIDGET)
    aside = _SHOULDER * (-1 if hands.left_handed == spare else 1)
    shoulder = chair.body + chair.edge * 1j * (aside + (rng.normal(0, hands.lean) if hands.lean else 0))
    home = shoulder - chair.edge * _HOME
    times, palms = [began], [home]
    for place in places:
        palm = place - cmath.rect(PALM_TO_TIPS / 2, cmath.phase(place - shoulder))
        times.append(times[-1] + _travel(palms[-1], palm, hands.speed))
        times.append(times[-1] + dwell / len(places))
        palms += [palm, palm]
    gone = times[-1] + _travel(palms[-1], home, hands.speed)
    return Arm(seat, shoulder, (*times, gone), (*palms, home), why)


def _travel(start: complex, end: complex, speed: float) -> float:
    return 0.15 + abs(end - start) / speed
