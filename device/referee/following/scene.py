"""The table at one moment, as the search compares and judges it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from scoring import Move, Rules, Tile, Verdict
from scoring.record.judging import judge
from scoring.record.layout import Layout, Placed, by_id, faces, mended
from scoring.turn.melds import is_legal_row

SAME_PLACE = 0.5  # tile widths between two centres: any nearer, and two tiles would overlap by half


@dataclass(frozen=True, eq=False)
class Scene:
    rows: Layout = ()
    lone: tuple[Placed, ...] = ()
    sure: bool = True  # false also for one that was pieced together, and never seen
    mends: Mapping[int, Tile | None] = field(default_factory=dict)  # by id, each tile's face as last read
    _verdicts: dict[object, Verdict] = field(default_factory=dict)

    @cached_property
    def key(self) -> int:
        """The same for any two tables with the same rows."""
        return hash(tuple(sorted(tuple(sorted(one.tile.index for one in row)) for row in self.rows)))

    @cached_property
    def tiles(self) -> dict[int, Placed]:
        return by_id(self.rows)

    @cached_property
    def faces(self) -> Counter[Tile]:
        return Counter(chain(*faces(self.rows)))

    def verdict(self, start: "Scene", rules: Rules, opened: bool, move: Move) -> Verdict:
        """On a turn that made this table of that one. Hypotheses ask the same few questions many times."""
        key = start.key, rules.opening_points, opened, move
        if key not in self._verdicts:
            before = mended(start.rows, {at: self.mends[at] for at in start.tiles if at in self.mends})
            self._verdicts[key] = judge(before, self.rows, rules, opened, move)
        return self._verdicts[key]

    def all_melds(self, rules: Rules) -> bool:
        return all(is_legal_row(row, rules) for row in faces(self.rows))


def apart(one: Placed, other: Placed) -> float:
    """In tile widths."""
    return abs(complex(one.place.x - other.place.x, one.place.y - other.place.y)) / one.place.width


def lies_among(tile: Placed, others: Iterable[Placed], within: float = SAME_PLACE) -> bool:
    """By place and face, since a tile that is not accepted may be given another id."""
    return any(tile.tile == other.tile and apart(tile, other) < within for other in others)
