"""What has been learned of this table's people: their sides, their pace, and how they draw and press.

Each hypothesis learns its own, so one that takes every reach for a fidget pays for believing in so many. The
first values are assumptions, which a few turns outweigh.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from device.referee.following.sides import MEMORY, Side, placed_between

MOST_SEATS = 6
ODD_SHARE, ODD_SPREAD = 0.1, 1.6  # assumed: of times, a head start, a long think or a call from the kitchen
ODD_DELAY = 8.0  # assumed: seconds by which a press that was nearly forgotten comes late
LEAST_SPREAD = 0.3  # assumed: nobody is steadier than this
SHORTEST, LONGEST = 0.5, 300.0  # seconds: glances tell no finer, and how long a break lasts tells nothing
FIDGETS_IN = (120.0, 1500.0)  # assumed: the seconds that the first three fidgets of each kind stand for
PICTURE_AREA = 60.0  # square hand widths, at the height that the build guide gives


class Share(NamedTuple):
    """How often something has happened, and how often not."""

    yes: float
    no: float

    @property
    def chance(self) -> float:
        return self.yes / (self.yes + self.no)

    @property
    def odds_against(self) -> float:
        """As a cost: how much dearer it is that it happens than that it does not."""
        return math.log(self.no / self.yes)

    def cost(self, happened: bool) -> float:
        return -math.log((self.yes if happened else self.no) / (self.yes + self.no))

    def with_one(self, happened: bool, weight: float = 1.0) -> "Share":
        return Share(self.yes + weight * happened, self.no + weight * (not happened))


class Normal(NamedTuple):
    """A normal distribution that is being learned, beside a few odd values from a broad one."""

    mean: float
    variance: float
    weight: float

    def density(self, value: float, odd_spread: float = ODD_SPREAD) -> float:
        usual = _density(value - self.mean, self.variance)
        return (1 - ODD_SHARE) * usual + ODD_SHARE * _density(value - self.mean, odd_spread**2) + 1e-9

    def beyond(self, value: float) -> float:
        usual, odd = (
            math.erfc((value - self.mean) / math.sqrt(2 * v)) for v in (self.variance, ODD_SPREAD**2)
        )
        return ((1 - ODD_SHARE) * usual + ODD_SHARE * odd) / 2

    def with_value(self, value: float) -> "Normal":
        """One that is far out counts as if it were less so."""
        reach = 3 * math.sqrt(self.variance)
        off, weight = max(-reach, min(reach, value - self.mean)), min(MEMORY, self.weight + 1)
        variance = self.variance + (off * off * (1 - 1 / weight) - self.variance) / (weight + 1)
        return Normal(self.mean + off / weight, max(variance, LEAST_SPREAD**2), weight)


def _density(off: float, variance: float) -> float:
    return math.exp(-off * off / variance / 2) / math.sqrt(math.tau * variance)


def logarithm(seconds: float) -> float:
    return math.log(min(max(seconds, SHORTEST), LONGEST))


def cost_of_time(times: Normal, seconds: float, count: int = 1) -> float:
    """That so many log-normal times, end to end, last just this long. Their sum is nearly log-normal too."""
    if count > 1:
        variance = math.log1p(math.expm1(times.variance) / count)
        times = Normal(times.mean + math.log(count) + (times.variance - variance) / 2, variance, 0)
    value = logarithm(seconds)
    return value - math.log(times.density(value))


class Habits(NamedTuple):
    """Tuples of a kind are by seat."""

    sides: tuple[Side, ...] = (Side(),) * MOST_SEATS
    waits: Normal = Normal(math.log(8), 1.2, 0.7)  # from the end of a turn to the next player's first move
    gaps: Normal = Normal(math.log(1.5), 1.0, 3.0)  # from one move to the same player's next
    press_delay: Normal = Normal(0.5, 3.0, 0.5)  # seconds from a play's last move, as seen, to its press
    forgets: tuple[Share, Share] = (Share(0.7, 1.4), Share(0.4, 1.7))  # to press, after a draw and a play
    goes_on: Share = Share(0.2, 5.0)  # laying, after the press
    helps: Share = Share(0.15, 3.0)  # of the moves that rearrange a half-done table: by a neighbour
    draws_unseen: tuple[Share, ...] = (Share(0.6, 1.0),) * MOST_SEATS
    draws_at_pool: Share = Share(1.0, 0.5)  # of the draws that are seen: over face-down tiles
    spot: tuple[float, float, float] = (0, 0, 0)  # where hands draw, in their own widths, and how often
    fidgets: tuple[float, float] = (3.0, 3.0)  # reaches that did nothing: elsewhere, and at the pool
    first_layer: int | None = None  # whose arm was the first that was seen to lay, which places all the seats
    watched: float = 0.0  # seconds, before this game began

    @property
    def lag(self) -> float:
        """Seconds after a press by which the picture mostly shows the whole play."""
        return max(0.0, -self.press_delay.mean)

    @property
    def longest_lag(self) -> float:
        """The same for nearly every play."""
        return max(0.0, 2 * math.sqrt(self.press_delay.variance) - self.press_delay.mean)

    def side(self, seat: int, seats: Sequence[int]) -> Side | None:
        """By its own arm, or else by its neighbours'."""
        return self.sides[seat] if self.sides[seat].weight else placed_between(seat, seats, self.sides)

    def with_reach(self, seat: int, bearing: float | None, trust: float, *, laying: bool) -> "Habits":
        if bearing is None:
            return self
        sides = (*self.sides[:seat], self.sides[seat].with_reach(bearing, trust), *self.sides[seat + 1 :])
        is_first = laying and self.first_layer is None and sides[seat].weight
        return self._replace(sides=sides, first_layer=seat if is_first else self.first_layer)

    def cost_of_delay(self, seconds: float) -> float:
        """That a press comes so long after the last move. Some come during it, or after a further think."""
        odd = math.exp(-cost_of_time(self.waits if seconds > 0 else self.gaps, max(abs(seconds), 1.0)))
        return -math.log(self.press_delay.density(seconds, ODD_DELAY) + ODD_SHARE * odd)

    def cost_of_fidget(self, at_pool: bool, at: float) -> float:
        return -math.log(self.fidgets[at_pool] / (FIDGETS_IN[at_pool] + max(self.watched + at, 0)))

    def with_fidget(self, at_pool: bool) -> "Habits":
        return self._replace(fidgets=(self.fidgets[0] + (not at_pool), self.fidgets[1] + at_pool))

    def cost_of_draw(self, seat: int, at_pool: bool, hand: complex | None) -> float:
        """That a draw is seen, and looks like this. A pool that is out of view still has its own spot."""
        cost = self.draws_unseen[seat].cost(False) + self.draws_at_pool.cost(at_pool)
        if at_pool or hand is None:
            return cost
        x, y, weight = self.spot
        near = math.exp(-(abs(hand - complex(x, y)) ** 2) / 2) / math.tau * PICTURE_AREA
        return cost - math.log((1 + weight * near) / (1 + weight))

    def with_draw(self, at_pool: bool, hand: complex | None) -> "Habits":
        x, y, weight = self.spot
        if hand is not None:
            off = hand - complex(x, y)
            if weight and abs(off) > 2:
                weight -= 1
            else:
                x, y, weight = (
                    x + off.real / (weight + 1),
                    y + off.imag / (weight + 1),
                    min(MEMORY, weight + 1),
                )
        return self._replace(draws_at_pool=self.draws_at_pool.with_one(at_pool), spot=(x, y, weight))

    def with_drawing_turn(self, seat: int, unseen: bool) -> "Habits":
        """A pool that one arm is seen to reach is mostly seen for the others too."""
        shares = enumerate(self.draws_unseen)
        return self._replace(
            draws_unseen=tuple(share.with_one(unseen, 1 if at == seat else 0.5) for at, share in shares)
        )

    def with_turn(self, played: bool, forgot: bool) -> "Habits":
        draw, play = self.forgets
        return self._replace(
            forgets=(draw.with_one(forgot, 0.5 if played else 1), play.with_one(forgot, 1 if played else 0.5))
        )
