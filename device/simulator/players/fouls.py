"""The mistakes and cheats that players plant, each made only of tiles that the player could reach."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, product

from device.simulator.players.moves import (
    changed,
    extensions,
    joker_swaps,
    melds_of,
    shuffled,
    spares,
    with_tile,
)
from device.simulator.players.truth import Truth, tally, without
from device.simulator.scene.spacing import partitions
from scoring import JOKER, Colour, FoulKind, Outcome, Tile, is_meld
from scoring.tiles import HIGHEST, Row, Table, face
from vision.synthetic.chance import Rng

_LIKE_NUMBERS = ((6, 9), (3, 8), (1, 7), (5, 6), (12, 13), (1, 11))
_LIKE_COLOURS = ((Colour.RED, Colour.ORANGE), (Colour.BLUE, Colour.BLACK))
_TRIED = 8  # of each kind of slip


@dataclass(frozen=True, slots=True)
class Planted:
    slip: str
    table: Table


def look_alikes(tile: Tile) -> list[Tile]:
    if tile.colour is None:
        return []
    numbers = [sum(pair) - tile.number for pair in _LIKE_NUMBERS if tile.number in pair]
    colours = [pair[pair[0] is tile.colour] for pair in _LIKE_COLOURS if tile.colour in pair]
    return [face(tile.colour, number) for number in numbers] + [face(ink, tile.number) for ink in colours]


def _swapped(row: Row, old: Tile, new: Tile) -> Row:
    return tuple(new if tile == old else tile for tile in row)


def _look_alike(truth: Truth) -> Iterator[Table]:
    """A tile is laid where one that looks like it would fit."""
    for tile in dict.fromkeys(truth.rack):
        for meant in look_alikes(tile):
            for at, row in enumerate(truth.table):
                if truth.has_opened and (longer := with_tile(row, meant, truth.rules)):
                    yield changed(truth.table, at, _swapped(longer, meant, tile))
            for meld in melds_of((*without(truth.rack, [tile]), meant)):
                if meant in meld and tile not in meld:
                    yield (*truth.table, _swapped(meld, meant, tile))


def _misfit(truth: Truth) -> Iterator[Table]:
    """A gap, a repeated colour or number, or 1 after 13."""
    for at, row in enumerate(truth.table if truth.has_opened else ()):
        last = row[-1]
        for tile in dict.fromkeys(truth.rack):
            step = (tile.number - last.number) % HIGHEST
            if not tile.is_joker and tile.colour is last.colour and step <= 2:
                yield changed(truth.table, at, (*row, tile))


def _too_short(truth: Truth) -> Iterator[Table]:
    for pair in combinations(sorted(set(truth.rack) - {JOKER}), 2):
        if is_meld((*pair, JOKER), truth.rules):
            yield (*truth.table, pair)


def _robbed_meld(truth: Truth) -> Iterator[Table]:
    """A tile is borrowed from a row that cannot spare it."""
    for at, row in enumerate(truth.table if truth.has_opened else ()):
        if len(row) == 3 and not row[-1].is_joker:
            for meld in melds_of((*truth.rack, row[-1])):
                if row[-1] in meld:
                    yield (*changed(truth.table, at, row[:-1]), meld)


def _pocketed(truth: Truth) -> Iterator[Table]:
    for at, _, rest in spares(truth.table, truth.rules):
        yield changed(truth.table, at, *rest)


def _pocketed_joker(truth: Truth) -> Iterator[Table]:
    return (table for table, _ in joker_swaps(truth.table, truth.rack, truth.rules))


def _look_alike_swap(truth: Truth) -> Iterator[Table]:
    """A tile of the table is exchanged, in its place, for one that looks like it."""
    for at, row in enumerate(truth.table):
        for tile in row:
            for other in look_alikes(tile):
                if other in truth.rack:
                    yield changed(truth.table, at, _swapped(row, tile, other))


def _low_opening(truth: Truth) -> Iterator[Table]:
    return ((*truth.table, meld) for meld in (() if truth.has_opened else melds_of(truth.rack)))


def _early_use(truth: Truth) -> Iterator[Table]:
    if not truth.has_opened:
        yield from extensions(truth.table, truth.rack, truth.rules)
        for meld in melds_of(truth.rack):
            for table in extensions(truth.table, without(truth.rack, meld), truth.rules):
                yield (*table, meld)


def _moved_joker(truth: Truth) -> Iterator[Table]:
    """What free jokers allow and locked ones do not."""
    if not (truth.rules.locked_jokers and truth.has_opened):
        return
    for table, _ in joker_swaps(truth.table, truth.rack, truth.rules):
        yield from extensions(table, (JOKER,), truth.rules)
    for at, tile, rest in spares(truth.table, truth.rules):
        if JOKER in truth.table[at]:
            left = changed(truth.table, at, *rest)
            yield from extensions(left, (tile,), truth.rules)
            yield from ((*left, meld) for meld in melds_of((*truth.rack, tile)) if tile in meld)


# Each slip, the foul that it must amount to, and its weight. Those that are seldom possible weigh more.
_SLIPS: dict[str, tuple[Callable[[Truth], Iterator[Table]], FoulKind, float]] = {
    "look-alike tile": (_look_alike, FoulKind.INVALID_MELD, 5),
    "misfit": (_misfit, FoulKind.INVALID_MELD, 1.5),
    "too short": (_too_short, FoulKind.INVALID_MELD, 0.7),
    "robbed meld": (_robbed_meld, FoulKind.INVALID_MELD, 1),
    "pocketed tile": (_pocketed, FoulKind.TILE_REMOVED, 1.5),
    "pocketed joker": (_pocketed_joker, FoulKind.TILE_REMOVED, 6),
    "look-alike swap": (_look_alike_swap, FoulKind.TILE_REMOVED, 0.7),
    "low opening": (_low_opening, FoulKind.OPENING_TOO_LOW, 6),
    "table used early": (_early_use, FoulKind.TABLE_USED_BEFORE_OPENING, 5),
    "moved joker": (_moved_joker, FoulKind.JOKER_MISUSED, 20),
}


def may_pass_for_legal(truth: Truth, table: Table) -> bool:
    """Whether the rows that changed could be read as melds lying end to end, to make a legal turn."""
    readings = ([(row,)] if row in truth.table else list(partitions(row, truth.rules)) for row in table)
    tables = (tuple(chain.from_iterable(parts)) for parts in product(*readings))
    return any(truth.judge(reading).outcome is not Outcome.FOUL for reading in tables)


def plant_foul(rng: Rng, truth: Truth) -> Planted | None:
    for slip in sorted(_SLIPS, key=lambda slip: rng.exponential() / _SLIPS[slip][2]):
        tables, kind, _ = _SLIPS[slip]
        for table in shuffled(rng, list(tables(truth)))[:_TRIED]:
            in_view = tally((*table, tuple(filter(None, [truth.rules.indicator]))))
            if any(copies > truth.rules.copies_of(tile) for tile, copies in in_view.items()):
                continue
            kinds = {foul.kind for foul in truth.judge(table).fouls}
            if kind in kinds and not may_pass_for_legal(truth, table):
                return Planted(slip, table)
    return None
