"""What a draw looks like at this table, and how much its people fidget, think and forget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from device.referee.following.pace import Pace
from device.referee.following.sides import likeness

Sign = Literal["pool", "arm", "nothing"]  # all that was seen: a hand over face-down tiles, or less

# Assumed, like those in `costs`.
USUALLY_UNPRESSED = 1 / 4  # of turns
TIDIEST = 1 / 10  # of that, at a table of tidy players
TIDY_TABLES = 1 / 2  # the odds of one, until some turns have been seen
CALMEST = 1 / 2  # nor to fidget less than this many times a turn
IDLE_AT_THE_POOL = 1 / 20  # of reaches that do nothing, until some have been seen
GUESSED_IDLE = 6  # how many reaches that share counts as
REMEMBERED = 48  # draws
# Hand widths round where a hand last drew, in which it draws again: from a heap, or a spread pool.
POOL_SPREADS = (0.5, 1.5)
PICTURE_AREA = 60.0  # square hand widths


@dataclass(frozen=True, slots=True)
class Draw:
    seat: int
    sign: Sign = "nothing"
    hand: complex | None = None
    bearing: float | None = None


@dataclass(frozen=True, slots=True)
class Habits:
    draws: tuple[Draw, ...] = ()
    pace: Pace = field(default_factory=Pace)
    fidgets: int = 0  # reaches that did nothing
    idle_at_the_pool: int = 0
    unpressed: int = 0
    turns: int = 0

    @property
    def forgetting(self) -> float:
        """What a forgotten press costs beyond its usual price, at a table that forgets less than most."""
        usual, rare = USUALLY_UNPRESSED, USUALLY_UNPRESSED * TIDIEST
        pressed = self.turns - self.unpressed
        evidence = self.unpressed * math.log(rare / usual) + pressed * math.log((1 - rare) / (1 - usual))
        tidy = (1 + math.tanh((math.log(TIDY_TABLES) + evidence) / 2)) / 2
        return -math.log(1 - tidy * (1 - TIDIEST))

    @property
    def fidget(self) -> float:
        """The cost of a reach that does nothing, just now: a turn has about two moments for one."""
        return -math.log(min(1.0, max(CALMEST, self.fidgets / (self.turns + GUESSED_IDLE)) / 2))

    def as_idle(self, sign: Sign) -> float:
        """The cost of such a reach looking like this."""
        at_the_pool = (IDLE_AT_THE_POOL * GUESSED_IDLE + self.idle_at_the_pool) / (
            GUESSED_IDLE + self.fidgets
        )
        return -math.log(at_the_pool if sign == "pool" else 1 - at_the_pool)

    def as_draw(self, seat: int, sign: Sign, hand: complex | None = None) -> float:
        """The cost of a draw that looks like this. The pool may lie in view of one arm and not another."""
        everyone = (1 + sum(draw.sign == sign for draw in self.draws)) / (3 + len(self.draws))
        own = [draw for draw in self.draws if draw.seat == seat]
        chance = (2 * everyone + sum(draw.sign == sign for draw in own)) / (2 + len(own))
        return -math.log(chance * (self._at_the_usual_spot(hand) if sign == "arm" else 1))

    def drawing_fit(self, seat: int, bearing: float | None, by_side: float) -> float:
        """Like `sides.fit`. An arm that cuts a corner on its way to the pool has a bearing of its own."""
        own = [draw.bearing for draw in self.draws if draw.seat == seat and draw.bearing is not None]
        if bearing is None:
            return by_side
        return (2 * by_side + sum(likeness(bearing, other) for other in own)) / (2 + len(own))

    def with_draw(self, draw: Draw) -> "Habits":
        return replace(self, draws=(*self.draws, draw)[-REMEMBERED:])

    def with_late_draw(self, draw: Draw) -> "Habits":
        """It was taken for unseen when it was pressed for, and has shown since."""
        last = self.draws[-1:] == (Draw(draw.seat),)
        return replace(self, draws=self.draws[:-1]).with_draw(draw) if last else self.with_draw(draw)

    def with_idle(self, signs: Sequence[Sign]) -> "Habits":
        pooled = self.idle_at_the_pool + signs.count("pool")
        return replace(self, fidgets=self.fidgets + len(signs), idle_at_the_pool=pooled)

    def _at_the_usual_spot(self, hand: complex | None) -> float:
        """How many times likelier a drawing hand is to go here than one that goes anywhere."""
        if hand is None:
            return 1.0
        spots = [draw.hand for draw in self.draws if draw.hand is not None]
        near = sum(
            math.exp(-((abs(hand - spot) / spread) ** 2) / 2) / (math.tau * spread**2)
            for spot in spots
            for spread in POOL_SPREADS
        )
        return (1 + near * PICTURE_AREA / len(POOL_SPREADS)) / (1 + len(spots))
