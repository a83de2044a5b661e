"""A whole hand, shown in any order: an arrangement in which it wins, or why there is none."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from scoring.rules.rule_set import Rules
from scoring.tiles import JOKER, SHORTEST, Row, Table, Tile
from scoring.turn.melds import short_melds
from scoring.words.message import Message


class Arrangement(NamedTuple):
    rows: Table
    left_over: Row


def winning_hand(tiles: Iterable[Tile], rules: Rules) -> Table | None:
    """All the tiles of a full hand as pairs or else as melds. Pairs come first, since they score more."""
    hand = tuple(tiles)
    if len(hand) != rules.tiles_dealt:
        return None
    found = closest_arrangement(hand, rules)
    return None if found.left_over else found.rows


def why_no_hand(tiles: Iterable[Tile], rules: Rules) -> str:
    hand = tuple(tiles)
    if len(hand) != rules.tiles_dealt:
        return Message("hand.wrong_size", needed=rules.tiles_dealt, count=len(hand))
    rows, left_over = closest_arrangement(hand, rules)
    if not rows:
        return Message("hand.nothing_fits")
    code = "hand.not_in_pairs" if len(rows[0]) < SHORTEST else "hand.not_in_melds"
    return Message(code, tiles=left_over, count=len(left_over))


def closest_arrangement(tiles: Row, rules: Rules) -> Arrangement:
    """Pairs or melds, whichever leaves fewer tiles over."""
    return min(in_pairs(tiles, rules), in_melds(tiles, rules), key=lambda found: len(found.left_over))


def in_pairs(tiles: Iterable[Tile], rules: Rules) -> Arrangement:
    """As many pairs as the tiles make. Wild tiles go with the highest of those that have no twin."""
    counts = Counter(sorted(tiles))
    wild = [rules.stand_in] * counts.pop(rules.stand_in, 0)
    pairs = [(tile, tile) for tile, count in counts.items() for _ in range(count // 2)]
    singles = [tile for tile, count in counts.items() if count % 2]
    singles.sort(key=lambda tile: rules.value([tile]))
    while wild and len(singles) + len(wild) >= 2:
        pairs.append(((singles or wild).pop(), wild.pop()))
    return Arrangement(tuple(pairs), (*singles, *wild))


def in_melds(tiles: Row, rules: Rules) -> Arrangement:
    """The melds that leave fewest tiles over."""
    melds = short_melds(rules.last_place)

    @cache
    def best(rest: Row) -> Arrangement:
        """The lowest tile is either left over or in a meld, where wild tiles fill only what is lacking."""
        if not rest or rest[0] == JOKER:
            return Arrangement((rest,), ()) if len(rest) >= SHORTEST else Arrangement((), rest)
        rows, left_over = best(rest[1:])
        found = Arrangement(rows, (rest[0], *left_over))
        held, wild = set(rest), rest.count(JOKER)
        for meld in melds[rest[0]]:
            row = tuple(tile if tile in held else JOKER for tile in meld)
            if found.left_over and row.count(JOKER) <= wild:
                rows, left_over = best(tuple((Counter(rest) - Counter(row)).elements()))
                if len(left_over) < len(found.left_over):
                    found = Arrangement((row, *rows), left_over)
        return found

    rows, left_over = best(tuple(sorted(rules.as_played(tiles))))
    return Arrangement(tuple(tuple(rules.as_played(row)) for row in rows), tuple(rules.as_played(left_over)))
