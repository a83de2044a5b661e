"""How a decent player finds a play: one small step after another, each leaving a legal table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeVar

from device.simulator.truth import Truth, tally, without
from scoring import JOKER, Outcome, Rules, Tile, is_meld
from scoring.tiles import COLOURS, HIGHEST, Row, Table, face
from scoring.turn.melds import SHORTEST, stands_for, tidied
from scoring.turn.openings import opening_value
from vision.synthetic.chance import Rng

_T = TypeVar("_T")
_OPENING_TRIES = 6
_REARRANGEMENTS_TRIED = 40

Step = Callable[[Table, Row, Rules], Iterator[Table]]


def shuffled(rng: Rng, things: Sequence[_T]) -> list[_T]:
    return [things[at] for at in rng.permutation(len(things))]


def in_order(row: Row, rules: Rules) -> Row:
    return tidied(row, rules) or row


def changed(table: Table, at: int, *rows: Row) -> Table:
    """The table with one row replaced by these."""
    return (*table[:at], *rows, *table[at + 1 :])


def rack_after(truth: Truth, table: Table) -> Row:
    return without(truth.rack, (tally(table) - tally(truth.table)).elements())


def melds_of(rack: Row) -> Iterator[Row]:
    """Every run and group that the rack can make with at most one joker."""
    held, jokers = set(rack), min(rack.count(JOKER), 1)
    for colour in COLOURS:
        suit = [face(colour, number) for number in range(1, HIGHEST + 1)]
        line = tuple(tile if tile in held else JOKER for tile in suit)
        for start in range(HIGHEST - SHORTEST + 1):
            for end in range(start + SHORTEST, HIGHEST + 1):
                if line[start:end].count(JOKER) > jokers:
                    break
                yield line[start:end]
    for number in range(1, HIGHEST + 1):
        alike = [tile for colour in COLOURS if (tile := face(colour, number)) in held] + [JOKER] * jokers
        for size in range(SHORTEST, len(COLOURS) + 1):
            yield from combinations(alike, size)


def spares(table: Table, rules: Rules) -> Iterator[tuple[int, Tile, Table]]:
    """Each tile that a row can do without: the row, the tile, and the melds that remain of it."""
    for at, row in enumerate(in_order(row, rules) for row in table):
        for index, tile in enumerate(row):
            left, right = row[:index], row[index + 1 :]
            if is_meld(left + right, rules) and not tidied(left + right, rules):
                yield at, tile, (left + right,)
            elif is_meld(left, rules) and is_meld(right, rules):
                yield at, tile, (left, right)


def with_tile(row: Row, tile: Tile, rules: Rules) -> Row | None:
    """The meld with one more tile, at an end if it fits there."""
    if not is_meld((*row, tile), rules):
        return None
    ends = ((*in_order(row, rules), tile), (tile, *in_order(row, rules)))
    return next((longer for longer in ends if not tidied(longer, rules)), in_order(ends[0], rules))


def new_melds(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    return ((*table, meld) for meld in melds_of(rack))


def extensions(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    for at, row in enumerate(table):
        for tile in dict.fromkeys(rack):
            if (not tile.is_joker or len(rack) < SHORTEST) and (longer := with_tile(row, tile, rules)):
                yield changed(table, at, longer)


def splits(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    """A run is cut in two at a tile whose copy is on the rack."""
    for at, row in enumerate(in_order(row, rules) for row in table):
        for cut in range(SHORTEST - 1, len(row) - SHORTEST + 1):
            if row[cut] in rack:
                yield changed(table, at, row[: cut + 1], row[cut:])


def borrowings(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    """A new meld of tiles from the rack, and one or two that other rows can spare."""
    loose, own = list(spares(table, rules)), [tile for tile in dict.fromkeys(rack) if not tile.is_joker]
    for at, tile, rest in loose:
        for pair in combinations([mine for mine in own if tile.is_joker or _akin(mine, tile)], 2):
            if is_meld((tile, *pair), rules):
                yield (*changed(table, at, *rest), in_order((tile, *pair), rules))
    for (at, one, rest), (later, other, others) in combinations(loose, 2):
        if at != later and _akin(one, other):
            for tile in own:
                if is_meld(meld := (one, other, tile), rules):
                    yield (*changed(changed(table, later, *others), at, *rest), in_order(meld, rules))


def joker_swaps(table: Table, rack: Row, rules: Rules) -> Iterator[tuple[Table, Row]]:
    """The table with a joker replaced by a tile that it stood for, and what is left of the rack."""
    for at, row in enumerate(table):
        if JOKER in row:
            index = row.index(JOKER)
            for tile in sorted(stands_for(row, rules)[0] & set(rack)):
                yield changed(table, at, (*row[:index], tile, *row[index + 1 :])), without(rack, [tile])


def exchanges(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    for swapped, left in joker_swaps(table, rack, rules):
        melds = [meld for meld in melds_of((*left, JOKER)) if JOKER in meld]
        yield from ((*swapped, meld) for meld in melds) if melds else extensions(swapped, (JOKER,), rules)


def regroupings(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    """Two runs are joined, or three melds are cut crosswise, on the way to laying one more tile."""
    plain = [(at, tuple(sorted(row))) for at, row in enumerate(table) if JOKER not in row]
    ways: list[tuple[set[int], Table]] = [
        ({at, other}, (in_order(row + more, rules),))
        for (at, row), (other, more) in permutations(plain, 2)
        if row[-1].index + 1 == more[0].index and is_meld(row + more, rules)
    ]
    for three in combinations([(at, row) for at, row in plain if len(row) == SHORTEST], SHORTEST):
        columns = tuple(zip(*(row for _, row in three), strict=True))
        if all(is_meld(column, rules) for column in columns):
            ways.append(({at for at, _ in three}, tuple(in_order(column, rules) for column in columns)))
    for used, melds in ways:
        yield from extensions((*(row for at, row in enumerate(table) if at not in used), *melds), rack, rules)


def _akin(one: Tile, other: Tile) -> bool:
    near = one.colour is other.colour and 0 < abs(one.number - other.number) < SHORTEST
    return near or (one.number == other.number and one != other)


def fresh_melds(rng: Rng, rack: Row) -> Table:
    """As many melds as a greedy look finds, sparing the jokers."""
    melds: list[Row] = []
    while choices := list(melds_of(rack)):
        melds.append(max(choices, key=lambda meld: len(meld) - 2 * (JOKER in meld) + 2 * rng.random()))
        rack = without(rack, melds[-1])
    return tuple(melds)


def _opening(rng: Rng, truth: Truth, keeps: int) -> Table | None:
    for _ in range(_OPENING_TRIES):
        melds = fresh_melds(rng, truth.rack)
        while melds and len(truth.rack) - sum(map(len, melds)) < keeps:
            melds = melds[:-1]
        if melds and sum(opening_value(meld, truth.rules) for meld in melds) >= truth.rules.opening_points:
            return (*truth.table, *melds)
    return None


def _step(rng: Rng, truth: Truth, table: Table, keeps: int) -> Table | None:
    rack = rack_after(truth, table)
    rearranging: list[Step] = shuffled(rng, [extensions, splits, borrowings])
    steps: list[Step] = [exchanges, new_melds, *[regroupings] * (rng.random() < 0.4), *rearranging]
    for step in steps:
        for after in shuffled(rng, list(step(table, rack, truth.rules)))[:_REARRANGEMENTS_TRIED]:
            if len(rack_after(truth, after)) >= keeps and truth.judge(after).outcome is Outcome.PLAYED:
                return after
    return None


def find_play(rng: Rng, truth: Truth, keeps: int = 0) -> Table | None:
    """The table after a legal play that leaves at least `keeps` tiles on the rack, if one is found."""
    if not truth.has_opened:
        return _opening(rng, truth, keeps)
    table = truth.table
    while after := _step(rng, truth, table, keeps):
        table = after
        if rng.random() < 0.3:  # people hold tiles back, or overlook them
            break
    return None if table is truth.table else table


def halfway(truth: Truth, play: Table) -> Table | None:
    """A legal table on the way to this play, at which a player might stop to think."""
    laid = tuple((tally(play) - tally(truth.table)).elements())
    melds = [(*truth.table, row) for row in play if row not in truth.table and tally([row]) <= tally([laid])]
    for table in (*melds, *extensions(truth.table, laid, truth.rules)):
        verdict = truth.judge(table)
        if verdict.outcome is Outcome.PLAYED and len(verdict.played) < len(laid):
            return table
    return None
