"""A player's first melds: from the rack alone, and worth enough."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import or_

from scoring.rules.rule_set import Rules
from scoring.tiles import HIGHEST, JOKER, Row, Tile
from scoring.turn.changes import Change
from scoring.turn.melds import is_meld, meld_value
from scoring.turn.verdict import Foul, FoulKind
from scoring.words.message import Message

_TOP_BIT = 128
_NO_CHOICE = (-1, ())


def opening_fouls(change: Change, rules: Rules) -> Iterator[Foul]:
    """The fouls of a player who had not opened before this turn."""
    points, rows = _best_opening(change, rules) if change.played else (0, [])
    too_low = bool(change.played) and points < rules.opening_points
    if too_low:
        tiles = tuple(tile for at in rows for tile in change.after[at]) or tuple(change.played.elements())
        code = "foul.opening_too_low_alone" if change.broken else "foul.opening_too_low"
        message = Message(code, points=points, needed=rules.opening_points)
        yield Foul(FoulKind.OPENING_TOO_LOW, tiles, message, rows[0] if len(rows) == 1 else None)
    if rules.table_in_opening and change.played and not too_low:
        return
    code = "foul.table_before_opening" if rules.table_in_opening else "foul.table_in_opening"
    fresh = {at: _faces(change.after[at]) for at in change.fresh}
    for at in change.broken:
        old = change.before[at]
        yield Foul(
            FoulKind.TABLE_USED_BEFORE_OPENING,
            old,
            Message(code, row=old),
            _became(_faces(old), fresh),
        )


def opening_value(row: Sequence[Tile], rules: Rules) -> int:
    """What a row counts in an opening.

    A row that is no meld gets the most that it could be worth once mended. It is a foul already, and
    the opening should not be called too low for that alone.
    """
    played = rules.as_played(row)
    numbers, wild = sum(rules.points(tile.number) for tile in played), played.count(JOKER)
    if rules.joker_in_opening is not None:
        return numbers + wild * rules.joker_in_opening
    return meld_value(row, rules) or numbers + wild * rules.points(HIGHEST)


def _faces(row: Row) -> int:
    """A bit for each face in the row."""
    return sum({1 << tile.index for tile in row})


def _became(old: int, fresh: Mapping[int, int]) -> int | None:
    """The new row that has most of an old row's faces."""
    shared = {at: (old & faces).bit_count() for at, faces in fresh.items() if old & faces}
    return max(shared, key=shared.__getitem__, default=None)


def _best_opening(change: Change, rules: Rules) -> tuple[int, list[int]]:
    """The rows that can be all from the rack, and their points. It stops at the first that are enough.

    Once the table has been used, rows may compete for a played tile whose copy was there already. So the
    rows are taken in turn, keeping the best choice so far for each stock of the tiles still competed for.
    """
    # A meld that looks untouched may be a twin from the rack, if the old one went into other rows.
    twins = [at for at, row in enumerate(change.after) if change.broken and is_meld(row, rules)]
    rows = {at: Counter(change.after[at]) for at in {*change.fresh, *twins}}
    rows = {at: tiles for at, tiles in rows.items() if all(n <= change.played[t] for t, n in tiles.items())}
    # Rows that are no melds take no tiles from the stock: they are fouls already, and would slow the search.
    rows = {at: tiles if is_meld(change.after[at], rules) else Counter() for at, tiles in rows.items()}
    wanted = Counter(tile for at, tiles in rows.items() if tiles for tile in change.after[at])
    scarce = {tile for tile, count in wanted.items() if count > change.played[tile]}
    # A stock of played tiles is packed into one integer, a byte for each face. Each byte starts with its top
    # bit set, so taking more copies than there are clears that bit.
    top_bits = _packed(dict.fromkeys(scarce, _TOP_BIT))
    needs = {at: _packed({tile: tiles[tile] for tile in scarce & tiles.keys()}) for at, tiles in rows.items()}
    touches = {at: _packed(dict.fromkeys(scarce & tiles.keys(), _TOP_BIT - 1)) for at, tiles in rows.items()}
    order = _neighbours_first(touches)
    still_wanted = [*accumulate((touches[at] for at in reversed(order)), or_, initial=top_bits)][-2::-1]

    best: tuple[int, tuple[int, ...]] = (0, ())
    stocks = {top_bits | _packed({tile: change.played[tile] for tile in scarce}): best}
    for at, remembered in zip(order, still_wanted, strict=True):
        worth = opening_value(change.after[at], rules)
        choices = list(stocks.items())
        for stock, (points, chosen) in stocks.items():
            if (left := stock - needs[at]) & top_bits == top_bits:
                choices.append((left, (points + worth, (*chosen, at))))
        stocks = {}
        for stock, choice in choices:
            if choice > stocks.get(stock & remembered, _NO_CHOICE):
                stocks[stock & remembered] = choice
        best = max(stocks.values())
        if best[0] >= rules.opening_points:
            break
    return best[0], sorted(best[1])


def _packed(counts: Mapping[Tile, int]) -> int:
    return sum(count << 8 * tile.index for tile, count in counts.items())


def _neighbours_first(touches: Mapping[int, int]) -> list[int]:
    """The rows, each sharing what it can with those before it, so that few faces are in question at once."""
    order: list[int] = []
    waiting, touched = dict(touches), 0
    while waiting:
        _, at = min(
            ((faces & ~touched).bit_count() - (faces & touched).bit_count(), at)
            for at, faces in waiting.items()
        )
        touched |= waiting.pop(at)
        order.append(at)
    return order
