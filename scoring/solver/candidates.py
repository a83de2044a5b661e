"""The melds that some tiles can make. All tiles here are as played, so a wild one is JOKER."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from scoring.rules.rule_set import Rules
from scoring.tiles import COLOURS, HIGHEST, JOKER, SHORTEST, Row, Tile, face
from scoring.turn.melds import short_melds


def fillings(melds: Iterable[Row], tiles: Counter[Tile]) -> Iterator[Row]:
    """Each way of laying one of these melds from the tiles, with jokers in any of its places."""
    for meld in melds:
        held = [at for at, tile in enumerate(meld) if tiles.get(tile)]
        spare = tiles[JOKER] - (len(meld) - len(held))
        for count in range(min(spare, len(held)) + 1):
            for replaced in combinations(held, count):
                yield tuple(
                    tile if at in held and at not in replaced else JOKER for at, tile in enumerate(meld)
                )


def short_rows(tiles: Counter[Tile], rules: Rules) -> list[Row]:
    """The melds of up to five that the tiles can make. A longer run is two of those."""
    return list(dict.fromkeys(fillings(_short(rules.last_place), tiles)))


@cache
def _short(last_place: int) -> list[Row]:
    return list(dict.fromkeys(meld for melds in short_melds(last_place).values() for meld in melds))


@cache
def every_meld(last_place: int) -> list[Row]:
    """All the melds without a joker, the shortest first."""
    long_runs = [
        tuple(face(colour, place) for place in range(start, start + length))
        for colour in COLOURS
        for length in range(2 * SHORTEST, HIGHEST + 1)
        for start in range(1, last_place - length + 2)
    ]
    return sorted([*_short(last_place), *long_runs], key=len)


def melds_round(tiles: Row, longest: int, last_place: int) -> Iterator[Row]:
    """The melds of up to this length that hold all these faces, the shortest first."""
    faces = set(tiles)
    return (meld for meld in every_meld(last_place) if len(meld) <= longest and faces.issubset(meld))
