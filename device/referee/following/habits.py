"""What a draw looks like at this table, and how much its people fidget and forget."""

import math
from dataclasses import dataclass, replace
from typing import Literal

Sign = Literal["pool", "arm", "nothing"]  # all that was seen of a draw: a tile less in the pool, or less

USUALLY_UNPRESSED = 1 / 4  # of turns, by the chances in `costs`
CALMEST = 1 / 2  # nor to fidget less than this many times a turn
TIDIEST = 1 / 10  # no table is taken to forget less than this much of the usual
REMEMBERED_DRAWS = 48
# Hand widths round where a hand last drew, in which it draws again: from a heap, or a spread pool.
POOL_SPREADS = (0.5, 1.5)
PICTURE_AREA, POOL_AREA = 60.0, 12.0  # square hand widths; other things lie by the pool too


@dataclass(frozen=True, slots=True)
class Draw:
    seat: int
    sign: Sign = "nothing"
    hand: complex | None = None


@dataclass(frozen=True, slots=True)
class Habits:
    draws: tuple[Draw, ...] = ()
    # Counts, which start from a guess.
    fidgets: int = 2  # reaches that did nothing
    unpressed: int = 2
    turns: int = 8

    @property
    def forgetting(self) -> float:
        """What a forgotten press costs beyond its usual price, at a table that forgets less than most."""
        return -math.log(max(TIDIEST, min(1.0, self.unpressed / self.turns / USUALLY_UNPRESSED)))

    @property
    def fidget(self) -> float:
        """The cost of a reach that does nothing, just now: a turn has about two moments for one."""
        return -math.log(min(1.0, max(CALMEST, self.fidgets / self.turns) / 2))

    def draw(self, seat: int, sign: Sign, hand: complex | None = None) -> float:
        """The cost of a draw that looks like this. The pool may lie in view of one arm and not another."""
        everyone = (1 + sum(draw.sign == sign for draw in self.draws)) / (3 + len(self.draws))
        own = [draw for draw in self.draws if draw.seat == seat]
        chance = (2 * everyone + sum(draw.sign == sign for draw in own)) / (2 + len(own))
        return -math.log(chance * self._at_the_pool(hand))

    def with_draw(self, draw: Draw) -> "Habits":
        return replace(self, draws=(*self.draws, draw)[-REMEMBERED_DRAWS:])

    def with_late_draw(self, draw: Draw) -> "Habits":
        """It was taken for unseen when it was pressed for, and has shown since."""
        last = self.draws[-1:] == (Draw(draw.seat),)
        return replace(self, draws=self.draws[:-1]).with_draw(draw) if last else self.with_draw(draw)

    def _at_the_pool(self, hand: complex | None) -> float:
        """How many times likelier a drawing hand is to go here than one that goes anywhere."""
        if hand is None:
            return 1.0
        spots = [draw.hand for draw in self.draws if draw.hand is not None]
        near = sum(
            math.exp(-((abs(hand - spot) / spread) ** 2) / 2) / (math.tau * spread**2)
            for spot in spots
            for spread in POOL_SPREADS
        )
        return min(PICTURE_AREA / POOL_AREA, (1 + near * PICTURE_AREA / len(POOL_SPREADS)) / (1 + len(spots)))
