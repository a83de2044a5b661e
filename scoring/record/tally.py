"""All that has been counted of a game so far. `counting.py` adds each fact to it."""

from copy import copy

from scoring.record import facts
from scoring.record.counts import Counts
from scoring.record.deal import Deal
from scoring.record.facts import Correction, Ended, Fouled, RackShown, Started
from scoring.record.layout import Layout, Placed
from scoring.record.mends import Mends
from scoring.record.people import NO_LIMIT
from scoring.record.told import Told, Unseen
from scoring.record.turn import Turn
from scoring.rules.rule_set import Rules


class Tally:
    """Mappings are by seat. A `Game` never changes the tally that it holds: it adds to a copy."""

    def __init__(self, started: Started, mends: Mends) -> None:
        self.rules = started.rules.with_indicator(mends.turned) if mends.turned else started.rules
        self.mends, self.asks = mends, started.asks
        self.players = {player.seat: player for player in started.players}
        seats = sorted(self.players, reverse=self.rules.direction == "anticlockwise")
        first = seats.index(started.first)
        self.order = (*seats[first:], *seats[:first])
        self.turns: list[Turn] = []
        self.counts = Counts(self.rules.tile_count, dict.fromkeys(self.players, self.rules.tiles_dealt))
        self.counts.racks[started.first] += self.rules.starter_extra_tile
        self.counts.in_view = int(self.rules.turned_tile != "none")
        self.deal = Deal()
        self.laid = dict.fromkeys(self.players, 0)
        self.opened: set[int] = set()
        self.owners: dict[int, int] = {}  # by tile id
        self.early: dict[int, tuple[Placed, ...]] = {}  # tiles laid before the seat's turn came
        self.counted_at: dict[int, int] = {}  # how many turns had ended when the count was last stated
        self.counted_out = frozenset[int]()  # ids of tiles that a stated count has left out already
        self.counted_drawn = 0  # tiles of this turn's draw that a stated count has in it already
        self.passes = 0
        self.fouls: tuple[Fouled, ...] = ()
        self.unearned = False  # a foul of this turn rested on what has since been put right
        self.ignored: dict[int, Placed] = {}  # by tile id
        self.left: set[int] = set()
        self.leavings: list[tuple[int, int]] = []  # since the last turn: each fact's place, and the seat
        self.played_on = False  # since the last turn
        self.asked_if_out: int | None = None  # the number of the play after which, until the next
        self.clock: facts.ClockSet | None = None
        self.ended: Ended | None = None  # by the players' word
        self.racks: dict[int, RackShown] = {}
        self.told, self.unseen = Told(), Unseen()
        self.corrections: dict[int, Correction] = {}  # by place in the record
        self.abandoned = False

    def copy(self) -> "Tally":
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | list | set | Counts):
                setattr(twin, name, value.copy())
        return twin

    @property
    def table(self) -> Layout:
        return self.turns[-1].table if self.turns else ()

    def rules_for(self, seat: int) -> Rules:
        own = self.players[seat].opening_points
        return self.rules if own is None else self.rules.override(opening_points=own)

    def seconds_for(self, seat: int) -> int | None:
        """A clock set in the game leaves a player's own, unless it stops all or overtakes a longer one."""
        own, usual = self.players[seat].turn_seconds, self.rules.turn_seconds
        if own is None and seat + 1 in dict(self.rules.seat_seconds):
            own = self.rules.seconds_for(seat) or NO_LIMIT
        if own == NO_LIMIT or (self.clock and self.clock.seconds is None):
            return None
        if self.clock and self.clock.seconds and (own is None or (usual and own >= usual)):
            return max(own or 0, self.clock.seconds)
        return own or usual

    def may_be_out(self, seat: int | None) -> bool:
        """Only by a tile laid in the turn that has just ended, or in one that the camera missed."""
        laid = any(turn.seat == seat and (turn.played or not turn.seen) for turn in self.turns[-1:])
        return laid and seat not in self.left
