"""How long people at this table think before they move, which hints at turns that left no other trace."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist, median

# Assumed, and only a start: a table's own turns soon outweigh them.
USUAL_SECONDS = 6.0
USUAL_SPREAD = 1.0  # of the logarithm of a wait
ODD_SPREAD = 1.6  # the same for a head start, a long think or a call from the kitchen
ODD_SHARE = 0.12  # of waits
GUESSED_WAITS = 1.5  # how many the usual spread counts as
REMEMBERED_WAITS = 40
PAUSE_SECONDS, PAUSE_SPREAD = 2.0, 1.3  # from a move to the same player's next, or to the press
LEAST_SPREAD = 0.3  # nobody is steadier than this
_SHORTEST = 0.5  # seconds; glances tell no finer
_LONGEST = 600.0  # seconds; the players have left the table, and how long for tells nothing
_MEDIAN_TO_SPREAD = 1.48  # of a normal distribution's deviations


@dataclass(frozen=True)
class Pace:
    """A wait runs from the end of one turn to the next player's first move, or press.

    Waits are taken to be log-normal, apart from a few odd ones. `turns` is how many lie end to end in the
    time, and 0 for a pause within a turn. Costs are for a unit of time as long as the usual wait, as those
    of fidgets and stray presses are.
    """

    waits: tuple[float, ...] = ()  # logarithms of seconds

    def with_wait(self, seconds: float) -> "Pace":
        return Pace((*self.waits, math.log(max(seconds, _SHORTEST)))[-REMEMBERED_WAITS:])

    def cost_of_ending(self, seconds: float, turns: int) -> float:
        """That the last of the waits ends just then."""
        seconds = min(max(seconds, _SHORTEST), _LONGEST)
        density = sum(share * kind.pdf(math.log(seconds)) for share, kind in self._kinds(turns))
        return -math.log(density * math.exp(self._usual.mean) / seconds)

    def cost_of_lasting(self, seconds: float, turns: int) -> float:
        """That it has not ended by then."""
        at = math.log(min(max(seconds, _SHORTEST), _LONGEST))
        return -math.log(sum(share * kind.cdf(2 * kind.mean - at) for share, kind in self._kinds(turns)))

    @cached_property
    def _usual(self) -> NormalDist:
        middle = median((math.log(USUAL_SECONDS), *self.waits))
        seen = _MEDIAN_TO_SPREAD * median(abs(wait - middle) for wait in self.waits) if self.waits else 0.0
        variance = (GUESSED_WAITS * USUAL_SPREAD**2 + len(self.waits) * seen**2) / (
            GUESSED_WAITS + len(self.waits)
        )
        return NormalDist(middle, max(math.sqrt(variance), LEAST_SPREAD))

    def _kinds(self, turns: int) -> tuple[tuple[float, NormalDist], ...]:
        """A sum of log-normal waits is nearly log-normal itself, with the same mean and variance."""
        if not turns:
            return ((1.0, NormalDist(math.log(PAUSE_SECONDS), PAUSE_SPREAD)),)
        usual, all_usual = self._usual, (1 - ODD_SHARE) ** turns
        variance = math.log1p(math.expm1(usual.variance) / turns)
        middle = usual.mean + math.log(turns) + (usual.variance - variance) / 2
        odd = NormalDist(middle, ODD_SPREAD)
        return (all_usual, NormalDist(middle, math.sqrt(variance))), (1 - all_usual, odd)
