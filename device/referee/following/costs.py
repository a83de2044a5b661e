"""How unlikely each thing is that players do, as minus the logarithm of its chance.

The chances are assumptions about a family at play, and none was measured at a real table. The simulator's
players have the first three, and `benchmarks/soak` checks the rest on their games.
"""

from dataclasses import dataclass
from math import log
from typing import Literal

TURN = -log(1 / 2)  # a turn is a draw as often as a play
FORGOT_DRAW = -log(1 / 3)  # no press after it
FORGOT_PLAY = -log(1 / 6)
FOUL = -log(1 / 8)  # a press for a table that breaks a rule
TIDYING = -log(1 / 8)  # the table is handled in a turn that lays nothing
LATE_DRAW = -log(1 / 2)  # a player presses first, and draws at the beep
LATE_PRESS = -log(1 / 20)  # a forgotten press is made up for after the next player has begun
STRAY = -log(1 / 30)  # a neighbour's arm disturbs one tile
MEDDLING = -log(1 / 400)  # a neighbour's arm changes the table in any other way
MISCOUNT = -log(1 / 30)  # a tile seems to leave the pool, and nobody drew
UNNOTICED_FOUL = -log(1 / 1000)  # a player leaves an illegal table, does not press, and nobody minds
REPEATED_PRESS = -log(1 / 50)  # by the player who has just had a turn
WRONG_BUTTON = -log(1 / 1000)

Sign = Literal["pool", "arm", "nothing"]


@dataclass(frozen=True, slots=True)
class Habits:
    """What draws look like at this table, and how much its people fidget. The defaults are a guess."""

    pool: int = 1  # draws that were seen to take a tile from the pool
    arm: int = 1  # draws of which only the arm was seen
    nothing: int = 1
    fidgets: int = 1  # reaches that did nothing
    turns: int = 4

    def draw(self, sign: Sign) -> float:
        count: int = getattr(self, sign)
        return -log(count / (self.pool + self.arm + self.nothing))

    @property
    def fidget(self) -> float:
        return -log(min(1.0, self.fidgets / self.turns))
