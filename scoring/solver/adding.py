"""The best play where melds are only laid and added to, and a tile must be kept for the discard.

Each new row, and each way of growing an old one, is an item that takes tiles from the rack. The items are
taken in turn, keeping the best choice so far for each stock of the tiles that later items still want.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, combinations_with_replacement
from operator import or_
from typing import NamedTuple

from scoring.rules.rule_set import Rules
from scoring.solver.candidates import fillings, melds_round, short_rows
from scoring.solver.effort import Effort, Exhausted
from scoring.tiles import FACES, HIGHEST, JOKER, Row, Table, Tile
from scoring.turn.additions import most_at_one_end, swaps_to_grow
from scoring.turn.melds import is_pair, readings
from scoring.turn.openings import opening_value

# A stock is one integer, with a byte for each face and then one for each old row. Each byte starts with its
# top bit set, so taking more than there is clears that bit.
_BYTE, _TOP_BIT = 8, 128


class _Item(NamedTuple):
    row: Row
    old: int | None  # the row of the table that it replaces
    takes: Counter[Tile]  # from the rack. A swap takes a negative number of wild tiles
    points: int = 0  # towards an opening


class _Choice(NamedTuple):
    laid: int
    worth: int  # the points laid
    untouched: int  # minus the number of old rows changed
    fewest_rows: int  # minus the number of items
    items: tuple[int, ...]


def best_additions(table: Table, rack: Row, rules: Rules, opened: bool, pairs: bool, effort: Effort) -> Table:
    """The table after the best play. `pairs` says that the player opened with pairs."""
    wild, own = rules.stand_in, Counter(rack)
    may_add = opened or rules.table_in_opening
    tiles = own + Counter({wild: sum(row.count(wild) for row in table) * (may_add and rules.swap_wild)})
    rows = map(tuple, map(rules.as_played, short_rows(Counter(rules.as_played([*tiles.elements()])), rules)))
    # A wild tile is swapped only once the player has opened, so it cannot help the opening.
    melds = [
        _Item(row, None, Counter(row), opening_value(row, rules) * (row.count(wild) <= own[wild]))
        for row in rows
    ]
    twos = [_Item(row, None, Counter(row), row.count(wild) <= own[wild]) for row in _pairs(tiles, rules)]
    grown = [*_additions(table, tiles, rules)] if may_add else []
    ways: list[tuple[list[_Item], int]] = []  # the items allowed, and the points that they must reach
    if opened:
        beside_pairs = twos if any(is_pair(row, rules) for row in table) else []
        ways.append((grown + (twos if pairs and rules.has_pairs else melds + beside_pairs), 0))
    else:
        ways.append((grown + melds, max(1, rules.points_to_open)))
        if rules.pairs_to_open:
            ways.append((grown + twos, rules.pairs_to_open))
    plays = [_pack(items, points, table, rack, rules, effort) for items, points in ways]
    if not opened and rules.whole_rack_opens and not table:
        whole = _pack(melds, 0, table, rack, rules, effort)
        plays += [whole] * (whole[0][0] == rules.tiles_dealt)
    return max(plays, key=lambda play: play[0])[1]


def _pairs(tiles: Counter[Tile], rules: Rules) -> Iterator[Row]:
    for pair in combinations_with_replacement(sorted(tiles, key=lambda tile: (rules.is_wild(tile), tile)), 2):
        if is_pair(pair, rules) and Counter(pair) <= tiles:
            yield pair


def _additions(table: Table, rack: Counter[Tile], rules: Rules) -> Iterator[_Item]:
    """The ways of growing each old row. `rack` includes the wild tiles that swaps may free."""
    wild = rules.stand_in
    for at, old in enumerate(table):
        rows: list[Row] = []
        if is_pair(old, rules):
            rows = [(tile, tile) for tile in old if wild in old and tile != wild]
        for reading in readings(old, rules):
            own = Counter(old) + rack
            played = Counter(rules.as_played([*own.elements()]))
            longer = fillings(melds_round(reading, HIGHEST, rules.last_place), played)
            rows += (tuple(rules.as_played(row)) for row in longer)
        for row in dict.fromkeys(rows):
            takes = Counter(row)
            takes.subtract(old)
            if any(takes.values()) and all(
                n <= rack[tile] and (n >= 0 or tile == wild) for tile, n in takes.items()
            ):
                swaps = swaps_to_grow(old, row, rules)
                most = rules.most_added_to_run
                too_many = most is not None and most_at_one_end(old, row, rules) > most
                if (swaps == 0 or (swaps and rules.swap_wild)) and not too_many:
                    yield _Item(row, at, takes)


def _pack(
    items: Sequence[_Item], needed: int, table: Table, rack: Row, rules: Rules, effort: Effort
) -> tuple[tuple[int, ...], Table]:
    """The merit of the best choice of items that reaches the points needed, and the table that it leaves."""
    # Swaps come first, since the wild tiles that they free may be used by any other item.
    items = sorted(items, key=lambda item: (item.takes[rules.stand_in] >= 0, _lowest(item, rules)))
    items = [item for item in items for _ in range(_times(item, rack))]
    worths = [sum(n * rules.value([tile]) for tile, n in item.takes.items()) for item in items]
    chosen = _best(items, worths, needed, rack, len(table), effort, by_count=False)
    if chosen.laid == len(rack):
        chosen = _best(items, worths, needed, rack, len(table), effort, by_count=True)
    wild, out_on_wild = rules.stand_in, False
    if chosen.laid == len(rack) - 1 and rules.scored_by != rules.scoring and wild in chain(rack, *table):
        # Going out on a wild discard doubles the scores, so look again for the play that lays fewest of them.
        sparing = _best(items, [-item.takes[wild] for item in items], needed, rack, len(table), effort, True)
        out_on_wild = sparing.laid == chosen.laid and -sparing.worth < rack.count(wild)
        chosen = sparing if out_on_wild else chosen
    rows = [items[at] for at in chosen.items]
    replaced = {item.old: item.row for item in rows}
    after = (
        *(replaced.get(at, row) for at, row in enumerate(table)),
        *(item.row for item in rows if item.old is None),
    )
    return (chosen.laid, out_on_wild, chosen.worth, chosen.untouched), after


def _lowest(item: _Item, rules: Rules) -> tuple[int, int]:
    """Items in this order finish with the low numbers early, which keeps the stocks few."""
    plain = rules.as_played([tile for tile, count in item.takes.items() if count > 0])
    return min(((tile.number, tile.index) for tile in plain if tile != JOKER), default=(HIGHEST + 1, 0))


def _times(item: _Item, rack: Row) -> int:
    """How often the item may be chosen. A wild tile that it lacks may be freed by a swap."""
    return 1 if item.old is not None else max(1, min(rack.count(tile) // n for tile, n in item.takes.items()))


def _best(
    items: Sequence[_Item],
    worths: Sequence[int],
    needed: int,
    rack: Row,
    rows: int,
    effort: Effort,
    by_count: bool,
) -> _Choice:
    """With `by_count`, a tile stays on the rack, so the best choice of each size has to be kept."""
    cells = [
        {
            **{tile.index: n for tile, n in item.takes.items() if n},
            **({} if item.old is None else {len(FACES) + item.old: 1}),
        }
        for item in items
    ]
    top_bits = sum(_TOP_BIT << _BYTE * at for at in range(len(FACES) + rows))
    wanted = [sum(_TOP_BIT - 1 << _BYTE * at for at in own) for own in cells]
    still_wanted = [*accumulate(reversed(wanted), or_, initial=top_bits)][-2::-1]
    held = chain((tile.index for tile in rack), range(len(FACES), len(FACES) + rows))
    best = _Choice(0, 0, 0, 0, ())
    stocks = {(top_bits + sum(1 << _BYTE * at for at in held), 0, 0): best}
    with suppress(Exhausted):
        for at, (item, own, remembered) in enumerate(zip(items, cells, still_wanted, strict=True)):
            effort.spend(len(stocks))
            takes, size = sum(n << _BYTE * cell for cell, n in own.items()), item.takes.total()
            choices = list(stocks.items())
            for (stock, points, _), (laid, worth, untouched, fewest, chosen) in stocks.items():
                if (stock - takes) & top_bits == top_bits and laid + size <= len(rack) - by_count:
                    choice = _Choice(
                        laid + size,
                        worth + worths[at],
                        untouched - (item.old is not None),
                        fewest - 1,
                        (*chosen, at),
                    )
                    points = min(needed, points + item.points)
                    choices.append(((stock - takes, points, choice.laid * by_count), choice))
                    if points == needed and choice.laid and choice > best:
                        best = choice
            stocks = {}
            for (stock, points, laid), choice in choices:
                key = stock & remembered, points, laid
                if key not in stocks or choice > stocks[key]:
                    stocks[key] = choice
    return best
