"""What people have said of a game's end, and what the camera missed: facts in, and the last word out."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from scoring.record.facts import Finished, Stated, TurnOutcome


@dataclass(frozen=True, slots=True)
class Told:
    """Mappings are by seat."""

    seats: Mapping[int, Stated] = field(default_factory=dict)
    finishes: Mapping[int, Finished] = field(default_factory=dict)

    def of(self, seat: int) -> Stated:
        return self.seats.get(seat) or Stated(seat)

    def stating(self, fact: Stated) -> "Told":
        """The new statement replaces what it names, and whatever it contradicts."""
        said = {key: value for key, value in asdict(fact).items() if value is not None}
        known = self.of(fact.seat)
        if fact.opened is False:
            known = replace(known, pairs=None, laid=None)
        elif known.opened is False and (fact.opened or fact.pairs or fact.laid):
            known = replace(known, opened=None)
        return replace(self, seats={**self.seats, fact.seat: replace(known, **said)})

    def finishing(self, fact: Finished) -> "Told":
        return replace(self, finishes={**self.finishes, fact.seat: fact})

    def only_of(self, seats: set[int]) -> "Told":
        return Told({seat: stated for seat, stated in self.seats.items() if seat in seats})


@dataclass(frozen=True, slots=True)
class Unseen:
    """The seats that may have done more than the record shows."""

    lately: frozenset[int] = frozenset()  # since the camera last saw the table
    earlier: frozenset[int] = (
        frozenset()
    )  # before a look that found new tiles, which any of them may have laid
    presumed_open: frozenset[int] = (
        frozenset()
    )  # of those, who count as opened only so that no foul is called
    unwatched: bool = False  # the game ended with no camera

    def after_turn(self, seat: int, outcome: TurnOutcome, opened: set[int]) -> "Unseen":
        """`opened` is as the turn found it."""
        missed = self.lately | {seat}
        if outcome is TurnOutcome.UNSEEN:
            return Unseen(missed, self.earlier, self.presumed_open)
        if outcome is TurnOutcome.CAUGHT_UP:
            return Unseen(frozenset(), self.earlier | missed, self.presumed_open | (missed - opened))
        return Unseen(frozenset(), self.earlier, self.presumed_open)
