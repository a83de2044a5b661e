"""Which side of the picture each seat's arm comes from.

A bearing is the direction from the middle of the picture to where an arm's shoulder must be, in radians,
clockwise. Seats are numbered clockwise too, which places those that have not been seen yet.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from vision.verdict.assessment import Reach

ASPECT = 16 / 9  # of a camera's picture; another shape bends all bearings alike, which learning takes out
BEYOND_THE_EDGE = 0.6  # picture heights from where an arm enters to its shoulder: 45 cm at a 75 cm table
USUAL_SPREAD = 0.2  # radians by which one person's bearings vary: 0.12 is counted, and real people lean more
GUESSED_SPREAD = 0.7  # assumed: for a seat that is only placed between its neighbours
ODD_REACHES = 0.008  # counted in simulated evenings: the share of reaches that seem to come from anywhere
WIDE_REACHES = 0.06  # assumed: the share whose heading is spoilt by a shadow, a sleeve or another arm
# Counted in twelve filmed, simulated evenings.
RIM = 6.0  # tile widths: a hand that comes in no further is as often at its own rack as at work
BRIEF = 0.6  # seconds: an arm that is seen for less is someone else's one time in ten
MEMORY = 30.0  # assumed: the most observations that a habit rests on, since people change their ways


class Side(NamedTuple):
    """Where one seat's arm has come from, and in how many reaches."""

    bearing: float = 0.0
    weight: float = 0.0
    variance: float = USUAL_SPREAD**2

    def fit(self, bearing: float, trust: float = 1.0) -> float:
        """How many times likelier the bearing is from this side than from anywhere."""
        odd = self._odd + (1 - self._odd) * (1 - trust)
        wide = WIDE_REACHES * self._likeness(bearing, GUESSED_SPREAD)
        return odd + (1 - odd) * (wide + (1 - WIDE_REACHES) * self._likeness(bearing))

    def with_reach(self, bearing: float, trust: float) -> "Side":
        """An odd reach moves it little, but as many odd ones as usual ones start it afresh."""
        if trust <= 1 / 2:
            return self
        fit = self.fit(bearing)
        weight = min(MEMORY, self.weight + 1 - 2 * self._odd / fit)
        if not self.weight or weight < 1 / 2:
            return Side(bearing, 1.0)
        off = math.remainder(bearing - self.bearing, math.tau)
        usual = min(1 - self._odd / fit, self._likeness(bearing) / fit)  # a wide one moves nothing
        variance = self.variance + usual * (max(off**2, USUAL_SPREAD**2 / 4) - self.variance) / (weight + 4)
        return Side(self.bearing + usual * off / (self.weight + 1), weight, variance)

    @property
    def shoulder(self) -> complex:
        """In picture heights from the middle."""
        way = cmath.rect(1, self.bearing)
        beside, above = ASPECT / 2 + BEYOND_THE_EDGE, 1 / 2 + BEYOND_THE_EDGE
        return way / max(abs(way.real) / beside, abs(way.imag) / above)

    @property
    def _odd(self) -> float:
        return ODD_REACHES * (1 + 16 / (1 + self.weight**2))  # the first few may themselves have been odd

    def _likeness(self, bearing: float, blur: float = 0.0) -> float:
        variance = self.variance * (1 + 1 / max(self.weight, 1)) + blur**2
        off = math.remainder(bearing - self.bearing, math.tau)
        return math.sqrt(math.tau / variance) * math.exp(-off * off / variance / 2)


def trust_in(reach: Reach) -> float:
    """The chance that it is the arm of whoever was at work just then, and no fidget, shadow or fragment."""
    if reach.ended == reach.began:
        return 1 / 3
    if reach.depth < RIM and not reach.at_pool:
        return 1 / 2
    return 0.9 if reach.ended - reach.began < BRIEF or reach.heading is None else 1.0


def is_at_work(reach: Reach) -> bool:
    """Whether it is likelier than not the arm of whoever is playing."""
    return trust_in(reach) > 1 / 2


def bearing_of(reach: Reach) -> float:
    x, y = reach.entry
    entry = complex((x - 0.5) * ASPECT, y - 0.5)
    if reach.heading is not None:
        outwards = -cmath.rect(1, reach.heading)
    elif abs(x - 0.5) > abs(y - 0.5):  # a hand alone is taken to come straight in over the nearest edge
        outwards = complex(math.copysign(1, entry.real), 0)
    else:
        outwards = math.copysign(1, entry.imag) * 1j
    return cmath.phase(entry + BEYOND_THE_EDGE * outwards)


def placed_between(seat: int, seats: Sequence[int], sides: Sequence[Side]) -> Side | None:
    """Where a seat that has not been seen should be. `seats` are those in use, clockwise."""
    at, count = seats.index(seat), len(seats)
    known = [step for step in range(1, count) if sides[seats[(at + step) % count]].weight]
    if not known:
        return None
    on, back = known[0], count - known[-1]
    first, last = (sides[seats[(at + step) % count]].bearing for step in (-back, on))
    arc = (last - first) % math.tau or math.tau
    return Side(first + arc * back / (back + on), 1.0, GUESSED_SPREAD**2)
