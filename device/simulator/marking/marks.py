"""The referee's record of a whole game beside the turns as they were really taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from device.simulator.marking.answer_key import TrueTurn
from scoring import Rules, Tile
from scoring.record.deal import penalty_of
from scoring.record.turn import Turn


@dataclass(frozen=True, slots=True)
class Mark:
    """One line of the comparison. Either side is None where the other has a turn too many."""

    true: TrueTurn | None
    recorded: Turn | None

    @property
    def right(self) -> bool:
        """Whether it has the right player and tiles."""
        return (
            self.true is not None
            and self.recorded is not None
            and _true(self.true) == _recorded(self.recorded)
        )

    @property
    def timed_out_wrongly(self) -> bool:
        """The player had finished in time, and only forgot to press."""
        if self.true is None or self.recorded is None:
            return False
        return self.right and self.recorded.timed_out and not self.true.timed_out

    def penalised_wrongly(self, rules: Rules) -> bool:
        if self.recorded is None:
            return False
        true = (
            self.true if self.true and self.true.seat == self.recorded.seat else TrueTurn(self.recorded.seat)
        )
        charged = penalty_of(self.recorded.discarding, rules) if self.recorded.discarding else 0
        return charged > true.penalty or self.recorded.drawn > max(true.drawn, rules.draw_after_no_play)


def _true(turn: TrueTurn) -> tuple[int, list[Tile], Tile | None]:
    return turn.seat, sorted(turn.tiles), turn.discard


def _recorded(turn: Turn) -> tuple[int, list[Tile], Tile | None]:
    discard = turn.discarding.discard if turn.discarding else None
    return turn.seat, sorted(placed.tile for placed in turn.played), discard.tile if discard else None


def mark_turns(true: Sequence[TrueTurn], recorded: Sequence[Turn]) -> list[Mark]:
    """Lined up so that as many agree as can, since one missed round shifts all that follow it."""
    ours, theirs = list(map(_true, true)), list(map(_recorded, recorded))

    def worth(one: int, other: int) -> float:
        """Among turns that look alike, those with equal draws belong together."""
        if ours[one] != theirs[other]:
            return -1.0
        return 1 + 0.001 * (true[one].drawn == recorded[other].drawn)

    best = [[0.0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for one in reversed(range(len(ours))):
        for other in reversed(range(len(theirs))):
            paired = best[one + 1][other + 1] + worth(one, other)
            best[one][other] = max(paired, best[one + 1][other], best[one][other + 1])
    marks: list[Mark] = []
    one = other = one_from = other_from = 0
    while one < len(ours) and other < len(theirs):
        if best[one][other] == best[one + 1][other + 1] + worth(one, other):
            marks += (Mark(*pair) for pair in zip_longest(true[one_from:one], recorded[other_from:other]))
            marks.append(Mark(true[one], recorded[other]))
            one, other = one_from, other_from = one + 1, other + 1
        elif best[one][other] == best[one + 1][other]:
            one += 1
        else:
            other += 1
    return marks + [Mark(*pair) for pair in zip_longest(true[one_from:], recorded[other_from:])]
