"""The turns that a hypothesis has closed, and the counts that they leave.

Two hypotheses that agree on the present are merged, but they may differ on the past: one has a round of
unseen draws more, or gives a tile to the neighbour. So a hypothesis keeps the likeliest history for each set
of counts, and the racks choose among them at the end.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from device.referee.following import costs
from scoring import Foul
from scoring.record.facts import Discarding, TurnOutcome
from scoring.record.layout import Layout

MOST_HISTORIES = 40  # bounds the work
BEAM_DEPTH = 11.0  # whatever costs this much more than the best is dropped; chosen to be beyond one miscount


class Turn(NamedTuple):
    seat: int
    table: Layout
    at: float  # of the press, or else of the last move
    laid: int = 0  # tiles that left the rack
    owed: int = 0  # tiles to draw, if none did
    pressed: bool = False
    drew: bool = False  # a hand was seen to
    noticed: bool = False  # anything of it was, be it only the press
    missed: TurnOutcome | None = None  # how, if the camera was out
    fouls: tuple[Foul, ...] = ()  # that stood when the next player began
    discarding: Discarding | None = None


class History(NamedTuple):
    """A linked list, the last turn first."""

    cost: float  # beyond the hypothesis's own
    counts: tuple[int, ...]  # by seat
    pool: int
    turn: Turn | None = None
    earlier: "History | None" = None

    def turns(self, last: int | None = None) -> list[Turn]:
        """All, or only the `last` so many."""
        found, node = list[Turn](), self
        while node.turn and node.earlier and len(found) != last:
            found.append(node.turn)
            node = node.earlier
        return found[::-1]

    def then(self, turn: Turn, *, out: bool = False) -> "History":
        """A count that disagrees with whether the player is `out` was wrong, which has its price."""
        drawn = 0 if turn.laid > 0 else min(turn.owed, self.pool)
        taken = drawn + bool(turn.discarding and turn.discarding.took == "pool" and self.pool)
        counts, cost = list(self.counts), self.cost
        count = counts[turn.seat] = counts[turn.seat] - turn.laid + drawn
        if wrong := -count if out else max(0, 1 - count):
            cost += cost_of_miscount(wrong)
            if wrong > 0 and not turn.discarding:  # rounds of draws went unseen
                counts = [other + wrong for other in counts]
            counts[turn.seat] = count + wrong
        return History(cost, tuple(counts), self.pool - taken, turn, self)

    def revised(
        self, seat: int, own: Callable[[Turn], Turn], later: Callable[[Turn], Turn] = lambda turn: turn
    ) -> "History":
        """With the seat's last turn changed, and those after it."""
        if self.turn is None or self.earlier is None:
            return self
        if self.turn.seat == seat:
            return self.earlier.then(own(self.turn))._replace(cost=self.cost)
        return self.earlier.revised(seat, own, later).then(later(self.turn))._replace(cost=self.cost)


def cost_of_miscount(tiles: int) -> float:
    return costs.MISCOUNT + costs.PER_TILE * (abs(tiles) - 1) if tiles else 0.0


def merged(histories: Iterable[History]) -> tuple[float, tuple[History, ...]]:
    """The least cost, and the likeliest history for each set of counts with what it costs beyond that."""
    ranked = sorted(histories, key=lambda history: history.cost)
    least, kept = ranked[0].cost, dict[tuple[int, ...], History]()
    for history in ranked:
        if history.cost > least + BEAM_DEPTH or len(kept) == MOST_HISTORIES:
            break
        if history.counts not in kept:
            kept[history.counts] = history._replace(cost=history.cost - least)
    return least, tuple(kept.values())
