"""The game as it really stands, racks and pool included. It owes nothing to the referee's record."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile

from device.simulator.marking.answer_key import TrueTurn
from scoring import Finish, Move, Rules, Tile, Verdict, judge_turn
from scoring.scores.sheets import typed_sheet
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
class DiscardTurn:
    """What a player does in a game with a discard."""

    taken: Tile | None  # None for a starter who was dealt a tile more
    from_pile: bool
    table: Table
    discard: Tile

    @property
    def draws(self) -> bool:
        return self.taken is not None and not self.from_pile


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
    # The rest is for games with a discard.
    piles: Mapping[int, Row] = field(default_factory=dict)
    pairs: frozenset[int] = frozenset()  # who opened with pairs
    finish: Finish = field(default_factory=Finish)  # of the last turn, were it to end the deal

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
        return self.out is not None or (
            not self.pool if self.rules.discards else self.passes >= len(self.order)
        )

    @property
    def previous(self) -> int:
        return self.order[(self.turns - 1) % len(self.order)]

    @property
    def offered(self) -> Tile | None:
        """The last player's discard."""
        return self.log[-1].discard if self.log else None

    @property
    def spare(self) -> int:
        """The pool, once all that is owed has been drawn."""
        return len(self.pool) - sum(self.owed.values())

    def judge(self, after: Table) -> Verdict:
        return judge_turn(
            self.table, after, self.rules, opened=self.has_opened, move=Move(pairs=self.seat in self.pairs)
        )

    def hand(self, turn: DiscardTurn) -> Row:
        return self.rack if turn.taken is None else (*self.rack, turn.taken)

    def left_after(self, turn: DiscardTurn) -> Row:
        """The rack before the discard, with any wild tile that was swapped off the table."""
        return tuple((tally([self.hand(turn), *self.table]) - tally(turn.table)).elements())

    def piles_after(self, turn: DiscardTurn) -> dict[int, Row]:
        last = self.piles[self.previous]
        own = (*self.piles[self.seat], turn.discard)
        return {**self.piles, self.previous: last[:-1] if turn.from_pile else last, self.seat: own}

    def judge_with_discard(self, turn: DiscardTurn) -> Verdict:
        move = Move(
            discard=turn.discard,
            taken=turn.taken if turn.from_pile else None,
            pairs=self.seat in self.pairs,
            last=len(self.left_after(turn)) == 1,
        )
        return judge_turn(self.table, turn.table, self.rules, opened=self.has_opened, move=move)

    def after(self, turn: DiscardTurn, *, opening_taken_back: bool = False) -> "Truth":
        verdict, seat = self.judge_with_discard(turn), self.seat
        penalty = verdict.penalty + opening_taken_back * (self.rules.penalty_points or 0)
        return replace(
            self,
            racks={**self.racks, seat: without(self.left_after(turn), [turn.discard])},
            pool=self.pool[turn.draws :],
            table=turn.table,
            opened=self.opened | {seat} if verdict.played else self.opened,
            log=(*self.log, TrueTurn(seat, verdict.played, discard=turn.discard, penalty=penalty)),
            piles=self.piles_after(turn),
            pairs=self.pairs | {seat} if verdict.opening == "pairs" else self.pairs,
            finish=Finish(discard=turn.discard, at_once=not self.has_opened, added=verdict.added),
        )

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
        racks, out = {str(seat): self.racks[seat] for seat in sorted(self.order)}, self.out
        if self.rules.shows_hand and out is not None:
            racks[str(out)] = self.log[-1].tiles
        penalties = {
            str(seat): sum(turn.penalty for turn in self.log if turn.seat == seat) for seat in self.order
        }
        sheet = typed_sheet(
            racks,
            self.rules,
            out=None if out is None else str(out),
            laid={str(seat): points for seat, points in self.laid.items()},
            unopened=[str(seat) for seat in self.order if seat not in self.opened],
            finish=replace(self.finish, pairs=[str(seat) for seat in self.pairs], penalties=penalties),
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
    pool, nothing = pool[each * len(order) :], dict.fromkeys(order, 0)
    if rules.starter_extra_tile:
        racks[first], pool = (*racks[first], pool[0]), pool[1:]
    if rules.turned_tile != "none":
        turned = next(tile for tile in pool if not tile.is_joker)
        rules, pool = rules.with_indicator(turned), without(pool, [turned])
    return Truth(rules, order, racks, pool, laid=nothing, owed=nothing, piles=dict.fromkeys(order, ()))
