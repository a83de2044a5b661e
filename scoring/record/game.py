"""A game as its facts leave it. All here is derived, and none of it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.record.facts import (
    Ended,
    Ending,
    Fact,
    Fouled,
    Picture,
    Player,
    RackShown,
    TurnOutcome,
)
from scoring.record.layout import Layout, Placed
from scoring.rules.editions import Rules
from scoring.scores.sheets import ScoreSheet
from scoring.tiles import Tile


@dataclass(frozen=True, slots=True)
class Turn:
    """A finished turn, with every later correction applied."""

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

    @property
    def untouched_time_out(self) -> bool:
        return self.timed_out and not self.fouls and self.outcome in (TurnOutcome.DREW, TurnOutcome.UNSEEN)


@dataclass(frozen=True, slots=True)
class Game:
    """Mappings are by seat. The table, the racks and the pool always add up to the whole set."""

    facts: tuple[Fact, ...]
    rules: Rules
    players: tuple[Player, ...]  # in seat order
    order: tuple[int, ...]  # seats in playing order, the starter first
    turns: tuple[Turn, ...]
    table: Layout
    counts: Mapping[int, int]  # tiles on each rack
    pool: int
    opened: frozenset[int]
    laid: Mapping[int, int]  # points
    owners: Mapping[int, int]  # by tile id, the seat that laid it; none for one laid unseen
    passes: int  # in a row, with the pool empty
    fouls: tuple[Fouled, ...]  # of the turn in progress
    left_over: tuple[Placed, ...]
    next_id: int
    ended: Ended | None
    racks: Mapping[int, RackShown]
    in_view: tuple[Placed, ...]  # what a rack being shown must be told apart from
    sheet: ScoreSheet | None
    abandoned: bool

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players)

    @property
    def to_play(self) -> int:
        return self.after(self.turns[-1].seat) if self.turns else self.order[0]

    @property
    def to_show(self) -> int | None:
        """The seat whose rack is wanted next, once the game has ended."""
        if self.ended is None:
            return None
        out = self.ended.out
        start = self.order.index(self.to_play if out is None else out)
        waiting = (*self.order[start:], *self.order[:start])
        return next((seat for seat in waiting if seat != out and seat not in self.racks), None)

    @property
    def ending_due(self) -> Ended | None:
        """How the game is over by the counts, if it is."""
        empty = [seat for seat in self.order if self.counts[seat] == 0]
        if empty:
            last = self.turns[-1].seat if self.turns else None
            return Ended(Ending.COUNTED_OUT, last if last in empty else empty[0])
        return Ended(Ending.BLOCKED) if self.pool == 0 and self.passes >= len(self.order) else None

    @property
    def out_of_sight(self) -> bool:
        """Whether turns have passed since the camera last saw the table."""
        return bool(self.turns) and self.turns[-1].outcome is TurnOutcome.UNSEEN

    def after(self, seat: int) -> int:
        return self.order[(self.order.index(seat) + 1) % len(self.order)]

    def name(self, seat: int) -> str:
        return next(player.name for player in self.players if player.seat == seat)

    def rack(self, seat: int) -> tuple[Tile, ...] | None:
        """The tiles that a seat ended with, where they are known."""
        if self.ended and self.ended.out == seat:
            return ()
        return self.racks[seat].tiles if seat in self.racks else None
