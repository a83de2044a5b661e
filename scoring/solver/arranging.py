"""The best arrangement of a heap of tiles, with every joker free and no opening to make."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from scoring.rules.rule_set import Rules
from scoring.solver.effort import Effort, Exhausted
from scoring.solver.rebuilding import rows_of
from scoring.solver.steps import CELL_BITS, COLUMN_BITS
from scoring.solver.sweep import TILE_COST, OldMeld, Path, Sweep
from scoring.tiles import COLOURS, HIGH_ONE, HIGHEST, JOKER, Row, Tile, face
from scoring.turn.melds import readings


def arrange(
    tiles: Counter[Tile],
    needed: Counter[Tile],
    old: Sequence[Row],
    most_left_out: int,
    rules: Rules,
    laying: Effort,
    tidying: Effort,
) -> list[Row] | None:
    """Melds that hold all `needed`, leave out fewest numbered `tiles` and then points, and keep most `old`.

    Jokers that no meld needs are in no row. None if more than `most_left_out` would be left out. If an effort
    runs out, the answer is the best so far.
    """
    optional = tiles - needed
    points = [rules.points(place % HIGHEST + 1) for place in range(rules.last_place)]
    sweeps = [
        (stock, Sweep(stock, _packed(optional), tiles[JOKER], points)) for stock in _stocks(tiles, rules)
    ]
    best: tuple[Path, int] | None = None
    with suppress(Exhausted):
        for stock, sweep in sweeps:
            while most_left_out >= 0 and (path := sweep.lay((most_left_out + 1) * TILE_COST - 1, laying)):
                best, most_left_out = (path, stock), path.left_out // TILE_COST - 1
    with suppress(Exhausted):
        for stock, sweep in sweeps:
            while best and best[0].left_out and (path := sweep.lay(best[0].left_out - 1, tidying)):
                best = path, stock
        if best and old:
            melds = [_old_meld(row, rules) for row in old]
            left_out, disturbed = best[0].left_out, len(old)
            for stock, sweep in sweeps:
                while disturbed >= 0 and (path := sweep.keep(melds, left_out, disturbed, tidying)):
                    best, disturbed = (path, stock), path.disturbed - 1
    return rows_of(*best) if best else None


def _cell(tile: Tile, place: int) -> int:
    return 1 << (place - 1) * COLUMN_BITS + tile.index // HIGHEST * CELL_BITS


def _packed(tiles: Mapping[Tile, int]) -> int:
    return sum(count * _cell(tile, tile.number) for tile, count in tiles.items() if tile.number)


def _stocks(tiles: Counter[Tile], rules: Rules) -> Iterator[int]:
    """The numbered tiles, packed: once for each choice of 1s that are set aside to follow a 13."""
    stock = _packed(tiles)
    choices = []
    for colour in COLOURS if rules.one_after_thirteen else ():
        one, twelves, thirteens = (
            face(colour, 1),
            tiles[face(colour, HIGHEST - 1)],
            tiles[face(colour, HIGHEST)],
        )
        counts = range(tiles[one] + 1)
        possible = (n for n in counts if max(0, n - twelves) + max(0, n - thirteens) <= tiles[JOKER])
        choices.append([count * (_cell(one, HIGH_ONE) - _cell(one, 1)) for count in possible])
    return (stock + sum(moved) for moved in product(*choices))


def _old_meld(row: Row, rules: Rules) -> OldMeld:
    high_one = rules.one_after_thirteen and all(reading[0].number > 1 for reading in readings(row, rules))
    places = {tile: HIGH_ONE if high_one and tile.number == 1 else tile.number for tile in row if tile.number}
    column = min(places.values(), default=1) - 1
    tiles = sum(_cell(tile, place - column) for tile, place in places.items())
    return OldMeld(row, column, tiles, row.count(JOKER))
