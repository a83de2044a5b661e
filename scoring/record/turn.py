"""A finished turn, as the record has it."""

from dataclasses import dataclass

from scoring.record.facts import Discarding, Fouled, Picture, TurnOutcome
from scoring.record.layout import Layout, Placed
from scoring.turn.verdict import Foul


@dataclass(frozen=True, slots=True)
class Turn:
    """Every later correction is applied."""

    seat: int
    outcome: TurnOutcome
    table: Layout
    played: tuple[Placed, ...]
    drawn: int
    seconds: float
    fouls: tuple[Fouled, ...]  # called during the turn
    timed_out: bool
    overruled: bool
    picture: Picture | None
    pressed: bool = True
    at: float = 0.0  # seconds since the game began
    discarding: Discarding | None = None
    inferred: bool = False  # nothing of it was seen
    pointed_out: tuple[Foul, ...] = ()  # fouls that nobody pressed for

    @property
    def seen(self) -> bool:
        """Whether the camera saw both the table before it and the table after."""
        return self.outcome in (TurnOutcome.PLAYED, TurnOutcome.DREW)

    @property
    def failed(self) -> bool:
        """Whether the player fouled, and then put the table back."""
        return bool(self.fouls) and not self.played

    @property
    def untouched_time_out(self) -> bool:
        return self.timed_out and not self.fouls and self.outcome in (TurnOutcome.DREW, TurnOutcome.UNSEEN)
