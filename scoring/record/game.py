"""A game as its facts leave it. All here is derived, and none of it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scoring.record.deal import Deal
from scoring.record.facts import (
    Correction,
    Ended,
    Fact,
    Fouled,
    Player,
    RackShown,
    Started,
    TurnOutcome,
)
from scoring.record.layout import Layout, Placed
from scoring.record.tally import Tally
from scoring.record.turn import Turn
from scoring.rules.rule_set import Rules
from scoring.scores.lines import ScoreSheet
from scoring.scores.needs import FactName
from scoring.tiles import Tile


@dataclass(frozen=True, slots=True)
class Need:
    """A fact that the sheet waits for."""

    seat: int | None  # None for the indicator
    fact: FactName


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
    left_over: tuple[Placed, ...]  # face up, and no part of the game; or seen, and said to be no tiles
    left: frozenset[int]  # seats whose players have gone
    corrections: Mapping[int, Correction]  # those that stand, by their places in `facts`
    next_id: int
    ended: Ended | None
    racks: Mapping[int, RackShown]
    sheet: ScoreSheet | None
    abandoned: bool
    deal: Deal  # for games with a discard
    tally: Tally = field(compare=False, repr=False)  # from which the next fact is counted
    needs: tuple[Need, ...] = ()  # once it has ended, until it has a sheet

    @property
    def started(self) -> Started:
        assert isinstance(self.facts[0], Started)
        return self.facts[0]

    @property
    def match_rules(self) -> Rules:
        return self.started.match_rules or self.started.rules

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players)

    @property
    def playing(self) -> tuple[int, ...]:
        """In playing order, without those who have left."""
        return tuple(seat for seat in self.order if seat not in self.left)

    @property
    def to_play(self) -> int:
        return self.after(self.turns[-1].seat) if self.turns else self.after(self.order[-1])

    @property
    def to_show(self) -> int | None:
        """The seat whose rack is wanted next, once the game has ended."""
        if self.ended is None:
            return None
        out = self.ended.out
        start = self.order.index(self.to_play if out is None else out)
        waiting = (*self.order[start:], *self.order[:start])
        return next(
            (seat for seat in waiting if not self.rack_is_known(seat) and seat not in self.racks), None
        )

    @property
    def out_of_sight(self) -> bool:
        """Whether turns have passed since the camera last saw the table."""
        return bool(self.turns) and self.turns[-1].outcome is TurnOutcome.UNSEEN

    @property
    def asks_if_out(self) -> bool:
        """Whether the last turn left a count of none that is in doubt."""
        return self.tally.asked_if_out == len(self.turns) - 1

    def after(self, seat: int) -> int:
        """The next seat whose player is still there."""
        at = self.order.index(seat) + 1
        return next((other for other in (*self.order[at:], *self.order[:at]) if other not in self.left), seat)

    def rules_for(self, seat: int) -> Rules:
        """With the opening that is this player's own."""
        return self.tally.rules_for(seat)

    def seconds_for(self, seat: int) -> int | None:
        return self.tally.seconds_for(seat)

    def may_be_out(self, seat: int) -> bool:
        return self.tally.may_be_out(seat)

    def name(self, seat: int) -> str:
        return next(player.name for player in self.players if player.seat == seat)

    def rack(self, seat: int) -> tuple[Tile, ...] | None:
        """The tiles that a seat ended with, where they are known. For a shown hand, that hand."""
        if seat in self.racks:
            return self.racks[seat].tiles
        if self.ended and self.ended.out == seat:
            return tuple(placed.tile for row in self.table for placed in row) if self.rules.shows_hand else ()
        return None

    def rack_is_known(self, seat: int) -> bool:
        """By its tiles or by its total; or it has ended, and the rack changes no score."""
        if self.ended:
            return Need(seat, "rack") not in self.needs
        return seat in self.racks and self.racks[seat].known

    def may_show_twin(self, seat: int) -> bool:
        """Once in a game of Okey, before the player's first draw. The starter's first turn has no draw."""
        undrawn = self.rules.starter_extra_tile and seat == self.order[0]
        turns = sum(turn.seat == seat for turn in self.turns)
        return self.rules.shows_hand and not self.deal.twins and seat not in self.left and turns <= undrawn
