"""What a game with a discard keeps count of besides: the piles, the turned tile and the penalties."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scoring.record.facts import Discarding, HandPriced, Turned
from scoring.record.layout import Layout, Placed, faces
from scoring.rules.rule_set import Rules
from scoring.tiles import Tile
from scoring.turn.discards import why_wasteful


@dataclass(frozen=True, slots=True)
class Deal:
    """Mappings are by seat."""

    turned: Turned | None = None
    piles: Mapping[int, tuple[Placed, ...]] = field(default_factory=dict)  # the top tile last
    spots: Mapping[int, Placed] = field(default_factory=dict)  # the last discard, even if it has been taken
    on_offer: int | None = None  # the seat whose discard the next player may take, if that was seen
    lying: int = 0  # tiles in the piles, seen or not, less the trump if that has been taken
    penalties: Mapping[int, int] = field(default_factory=dict)  # points
    pairs: frozenset[int] = frozenset()  # who opened with pairs
    twins: frozenset[int] = frozenset()  # who showed the indicator's twin
    priced: HandPriced | None = None

    @property
    def offered(self) -> Placed | None:
        return None if self.on_offer is None else self.piles[self.on_offer][-1]

    @property
    def in_view(self) -> tuple[Placed, ...]:
        """The top of each pile, and the turned tile."""
        turned = (self.turned.placed,) if self.turned and self.turned.placed else ()
        return (*(pile[-1] for pile in self.piles.values() if pile), *turned)

    def with_top(self, seat: int, top: Placed) -> "Deal":
        piles = {**self.piles, seat: (*self.piles.get(seat, ()), top)}
        return replace(self, piles=piles, spots={**self.spots, seat: top})

    def after(self, seat: int, turn: Discarding, rules: Rules) -> "Deal":
        piles, spots = dict(self.piles), dict(self.spots)
        if turn.took == "discard" and self.on_offer is not None:
            piles[self.on_offer] = piles[self.on_offer][:-1]
        if turn.discard:
            piles[seat], spots[seat] = (*piles.get(seat, ()), turn.discard), turn.discard
        return replace(
            self,
            piles=piles,
            spots=spots,
            on_offer=seat if turn.discard else None,
            lying=self.lying + (turn.took == "pool"),
            penalties={**self.penalties, seat: self.penalties.get(seat, 0) + penalty_of(turn, rules)},
            pairs=self.pairs | {seat} if turn.opening == "pairs" else self.pairs,
        )


def penalty_of(turn: Discarding, rules: Rules) -> int:
    return (turn.wasteful + turn.withdrew) * (rules.penalty_points or 0)


def is_wasteful(turn: Discarding, table: Layout, rules: Rules) -> bool:
    return turn.discard is not None and why_wasteful(turn.discard.tile, faces(table), rules) is not None


def corrected(
    turn: Discarding, mends: Mapping[int, Tile | None], table: Layout, rules: Rules, *, afresh: bool
) -> Discarding:
    """With its discard's true face, and no penalty that only a misreading earned.

    With `afresh`, it also gains a penalty that a misreading hid.
    """
    if turn.discard is None or (face := mends.get(turn.discard.id, turn.discard.tile)) is None:
        return replace(turn, discard=None, wasteful=False)
    turn = replace(turn, discard=replace(turn.discard, tile=face))
    return replace(turn, wasteful=(turn.wasteful or afresh) and is_wasteful(turn, table, rules))
