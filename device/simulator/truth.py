"""The game as it really stands, racks and pool included. It owes nothing to the referee's record."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from scoring import Rules, Tile, Verdict, judge_turn, score_game
from scoring.tiles import FACES, Row, Table
from vision.synthetic.chance import Rng


def without(tiles: Iterable[Tile], gone: Iterable[Tile]) -> Row:
    left = list(tiles)
    for tile in gone:
        left.remove(tile)
    return tuple(left)


def tally(table: Iterable[Iterable[Tile]]) -> Counter[Tile]:
    return Counter(chain.from_iterable(table))


@dataclass(frozen=True, slots=True)
class TrueTurn:
    seat: int
    tiles: Row = ()  # laid
    drawn: int = 0
    pressed: bool = True
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Truth:
    """Mappings are by seat. Tiles are drawn from the front of the pool."""

    rules: Rules
    order: tuple[int, ...]
    racks: Mapping[int, Row]
    pool: Row
    laid: Mapping[int, int]
    owed: Mapping[int, int]  # draws that a player forgot, and that the referee has counted
    table: Table = ()
    opened: frozenset[int] = frozenset()
    log: tuple[TrueTurn, ...] = ()
    passes: int = 0

    @property
    def turns(self) -> int:
        return len(self.log)

    @property
    def unpressed(self) -> int:
        """How many turns have been taken since the last press."""
        return sum(1 for _ in takewhile(lambda turn: not turn.pressed, reversed(self.log)))

    @property
    def seat(self) -> int:
        return self.order[self.turns % len(self.order)]

    @property
    def rack(self) -> Row:
        return self.racks[self.seat]

    @property
    def has_opened(self) -> bool:
        return self.seat in self.opened

    @property
    def out(self) -> int | None:
        return next((seat for seat, rack in self.racks.items() if not rack), None)

    @property
    def over(self) -> bool:
        return self.out is not None or self.passes >= len(self.order)

    @property
    def spare(self) -> int:
        """The pool, once all that is owed has been drawn."""
        return len(self.pool) - sum(self.owed.values())

    def judge(self, after: Table) -> Verdict:
        return judge_turn(self.table, after, self.rules, opened=self.has_opened)

    def played(self, after: Table) -> "Truth":
        tiles = list((tally(after) - tally(self.table)).elements())
        return replace(
            self,
            racks={**self.racks, self.seat: without(self.rack, tiles)},
            laid={**self.laid, self.seat: self.laid[self.seat] + self.rules.value(tiles)},
            table=after,
            opened=self.opened | {self.seat},
            log=(*self.log, TrueTurn(self.seat, tuple(tiles))),
            passes=0,
        )

    def drew(self, count: int, *, forgotten: bool = False) -> "Truth":
        passes = 0 if self.pool else self.passes + 1
        if forgotten:
            after = replace(self, owed={**self.owed, self.seat: self.owed[self.seat] + count})
        else:
            after = self._given(self.seat, count)
        return replace(
            after, log=(*self.log, TrueTurn(self.seat, (), min(count, len(self.pool)))), passes=passes
        )

    def not_pressed(self) -> "Truth":
        """Of the last turn."""
        return replace(self, log=(*self.log[:-1], replace(self.log[-1], pressed=False)))

    def timed_out(self) -> "Truth":
        """Of the last turn."""
        return replace(self, log=(*self.log[:-1], replace(self.log[-1], timed_out=True)))

    def paid_up(self) -> "Truth":
        """Everyone takes, late, the tiles that they forgot to draw."""
        truth = self
        for seat, count in self.owed.items():
            truth = truth._given(seat, count)
        return replace(truth, owed=dict.fromkeys(self.owed, 0))

    def scores(self) -> dict[int, int]:
        sheet = score_game(
            {str(seat): self.racks[seat] for seat in sorted(self.order)},
            self.rules,
            laid={str(seat): points for seat, points in self.laid.items()},
            unopened=[str(seat) for seat in self.order if seat not in self.opened],
        )
        return {int(seat): score for seat, score in sheet.scores.items()}

    def _given(self, seat: int, count: int) -> "Truth":
        rack = self.racks[seat] + self.pool[:count]
        return replace(self, racks={**self.racks, seat: rack}, pool=self.pool[count:])


def deal(rng: Rng, rules: Rules, seats: Iterable[int], first: int) -> Truth:
    round_ = sorted(seats, reverse=rules.direction == "anticlockwise")
    order = (*round_[round_.index(first) :], *round_[: round_.index(first)])
    tiles = [tile for tile in FACES for _ in range(rules.copies_of(tile))]
    pool, each = tuple(tiles[at] for at in rng.permutation(len(tiles))), rules.tiles_dealt
    racks = {seat: pool[at * each : (at + 1) * each] for at, seat in enumerate(order)}
    nothing = dict.fromkeys(order, 0)
    return Truth(rules, order, racks, pool[each * len(order) :], laid=nothing, owed=nothing)
