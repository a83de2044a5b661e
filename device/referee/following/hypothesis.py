"""One explanation of all the evidence so far: the turns that are over, and what is going on now."""

import math
from typing import Literal, NamedTuple

from device.referee.following.habits import LONGEST, Habits
from device.referee.following.history import History, Turn
from device.referee.following.moves import NO_TILES
from device.referee.following.scene import Scene
from scoring.record.deal import Deal
from scoring.record.layout import Placed


class OpenTurn(NamedTuple):
    """It stays open after its press, until the next player begins, since a picture can come late."""

    seat: int
    start: Scene  # the table as the turn found it
    table: Scene  # and as the player has left it
    since: float  # when anyone last played
    waits: int = 1  # turns that have begun since then with no sign; 0 once this one has given any
    handled: bool = False  # the player has changed the rows
    drew: bool = False
    moved: float | None = None  # when an arm was last seen to lay or discard
    pressed: float | None = None
    by_clock: bool = False  # the clock ran out in place of that press
    went_on: bool = False  # laying, after the press
    discard: Placed | None = None
    changed_discard: bool = False
    called: bool = False  # the referee has called a foul or a doubt, so the player is expected to go on
    accepted: bool = False
    settled: bool = False  # it was accepted after such a call
    owed: int | None = None  # tiles to draw, where the referee has said
    blind: bool = False  # the camera is out
    missed: bool = False  # it was out for this turn's end
    caught_up: bool = False  # it shows tiles that anyone may have laid in that time
    tidied: Scene | None = None  # what a neighbour has made of `table` since

    @property
    def ended(self) -> bool:
        """Whether the player has given a sign of being done."""
        return self.pressed is not None or self.discard is not None or self.accepted


class Rack(NamedTuple):
    seat: int
    tiles: tuple[Placed, ...]
    own: bool = False  # it is plainly this seat's
    whole: bool = False  # and has as many tiles as were counted
    kept: bool = False  # it has since been taken away, or the table is being swept


class Ending(NamedTuple):
    out: int | None  # None for a game that is blocked
    table: Scene  # as the last turn left it
    brought: tuple[tuple[Placed, float | None, float], ...] = ()  # a new tile, an arm's bearing, its chance
    unlike_an_end: float = 0.0  # the cost of what has been laid since, as it was before any sweep
    racks: tuple[Rack, ...] = ()
    presser: int | None = None  # who has pressed for a rack


class Hypothesis(NamedTuple):
    cost: float
    histories: tuple[History, ...]  # the likeliest first
    habits: Habits
    turn: OpenTurn
    opened: frozenset[int]
    deal: Deal  # the piles as the open turn found them
    stage: Literal["dealing", "playing", "over"] = "playing"
    ending: Ending | None = None
    closed: tuple[Turn, ...] = ()  # by the last move; they join the histories if the hypothesis survives it
    strays: frozenset[int] = NO_TILES  # ids in the rows that a neighbour has changed
    knocked: frozenset[int] = NO_TILES  # ids of tiles that a neighbour has turned face up
    fouled: tuple[int, frozenset[int]] | None = None  # who has left a foul standing, and that turn's tiles
    resumed: float = -math.inf  # when the last pause ended

    def seconds(self, earlier: float, later: float) -> float:
        """Between two instants. Across a pause that is long, however long."""
        return LONGEST if earlier <= self.resumed <= later else later - earlier

    def paying(self, cost: float) -> "Hypothesis":
        return self._replace(cost=self.cost + cost)

    @property
    def key(self) -> tuple[object, ...]:
        """The same for two that later evidence cannot tell apart, but by their counts."""
        turn = self.turn
        if self.ending:
            return self.ending.out, self.ending.table.key, self.ending.presser, self.habits.first_layer
        return (
            *(self.stage, turn.seat, turn.start.key, turn.table.key, self.opened, self.habits.first_layer),
            *(turn.waits > 0, turn.handled, turn.drew, turn.pressed, turn.accepted, turn.called),
            *(turn.discard and turn.discard.id, bool(self.strays), self.knocked, bool(self.fouled)),
            tuple((seat, spot.id) for seat, spot in sorted(self.deal.spots.items())),
        )
