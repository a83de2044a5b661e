"""Runs, groups and pairs: whether a row is one, what its wild tiles stand for, and what it is worth.

Each public function first passes its row through `Rules.as_played`, so that below it a wild tile is always
JOKER. A run is a range of places, where the place after 13 is a 1 that ends the run.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from scoring.rules.editions import SABRA
from scoring.rules.rule_set import Rules
from scoring.tiles import COLOURS, FACES, HIGH_ONE, HIGHEST, JOKER, SHORTEST, Colour, Row, Tile, face


class _Shapes(NamedTuple):
    """What a row can be. Scrambled runs count only where nothing fits the order in which it lies."""

    laid: list[range]  # runs that fit the laid order, each in the direction in which it lies
    scrambled: list[range]
    groups: Sequence[int]  # the numbers that it can be a group of


def is_meld(tiles: Sequence[Tile], rules: Rules = SABRA) -> bool:
    """Whether the tiles make a run or a group, in whatever order they lie."""
    numbered = [tile for tile in rules.as_played(tiles) if tile.number]
    return bool(_run_starts(numbered, len(tiles), rules)) or _is_group(numbered, len(tiles))


def is_pair(tiles: Sequence[Tile], rules: Rules) -> bool:
    """Whether these are two identical tiles, or a wild tile and any other, in a game that has pairs."""
    return len(tiles) == 2 and rules.has_pairs and (tiles[0] == tiles[1] or rules.stand_in in tiles)


def is_legal_row(tiles: Sequence[Tile], rules: Rules) -> bool:
    """Whether the row may lie on the table: a meld, or a pair in a game that has pairs."""
    return is_meld(tiles, rules) or is_pair(tiles, rules)


def meld_value(row: Sequence[Tile], rules: Rules = SABRA) -> int:
    """The best reading that fits the laid order or, if none does, the best in any order. 0 if no meld."""
    laid, scrambled, groups = _shapes(rules.as_played(row), rules)
    runs = (_run_value(run, rules) for run in laid + scrambled)
    return max((*runs, *(rules.points(number) * len(row) for number in groups)), default=0)


def stands_for(row: Sequence[Tile], rules: Rules) -> list[frozenset[Tile]]:
    """For each wild tile of a meld in turn, the tiles that it can stand for."""
    row = rules.as_played(row)
    laid, scrambled, groups = _shapes(row, rules)
    colours = _run_colours(row)
    anywhere = {face(colour, number) for number in groups for colour in COLOURS}
    anywhere |= {face(colour, place) for run in scrambled for place in run for colour in colours}
    anywhere -= set(row)
    return [
        frozenset(
            rules.as_played([*anywhere, *(face(colour, run[at]) for run in laid for colour in colours)])
        )
        for at, tile in enumerate(row)
        if tile.is_joker
    ]


def readings(row: Sequence[Tile], rules: Rules) -> list[Row]:
    """Each meld that the row can be, in order and as played, with a face in place of every wild tile."""
    row = rules.as_played(row)
    laid, scrambled, groups = _shapes(row, rules)
    found = [
        tuple(face(colour, place) for place in sorted(run))
        for run in laid + scrambled
        for colour in _run_colours(row)
    ]
    found += [
        tuple(face(colour, number) for colour in colours)
        for number in groups
        for colours in combinations(COLOURS, len(row))
        if all(tile.colour in colours for tile in row if tile.colour)
    ]
    return list(dict.fromkeys(found))


def tidied(row: Sequence[Tile], rules: Rules) -> Row | None:
    """A scrambled run in order, at the same value. None for any other row."""
    row = rules.as_played(row)
    scrambled = _shapes(row, rules).scrambled
    if not scrambled:
        return None
    best = max(reversed(scrambled), key=lambda run: _run_value(run, rules))
    faces = (face(_run_colours(row)[0], place) for place in best)
    return tuple(rules.as_played([tile if tile in row else JOKER for tile in faces]))


@cache
def short_melds(last_place: int) -> Mapping[Tile, list[Row]]:
    """For each face, the groups and the runs of up to five that hold it. A longer run is two of those."""
    runs = [
        tuple(face(colour, place) for place in range(start, start + length))
        for colour in COLOURS
        for length in range(SHORTEST, 2 * SHORTEST)
        for start in range(1, last_place - length + 2)
    ]
    groups = [
        tuple(face(colour, number) for colour in colours)
        for number in range(1, HIGHEST + 1)
        for size in range(SHORTEST, len(COLOURS) + 1)
        for colours in combinations(COLOURS, size)
    ]
    return {tile: [meld for meld in runs + groups if tile in meld] for tile in FACES}


def _run_starts(numbered: list[Tile], length: int, rules: Rules) -> Sequence[int]:
    """The places at which a run of this length, holding these tiles, can begin."""
    if not SHORTEST <= length <= HIGHEST:
        return ()
    last_start = rules.last_place - length + 1
    if not numbered:
        return range(1, last_start + 1)
    colour = numbered[0].colour
    numbers = {tile.number for tile in numbered if tile.colour is colour}
    if len(numbers) < len(numbered):
        return ()
    starts = range(max(1, max(numbers) - length + 1), min(last_start, min(numbers)) + 1)
    if rules.one_after_thirteen and 1 in numbers and min(numbers - {1}, default=HIGH_ONE) >= last_start:
        return (*starts, last_start)
    return starts


def _is_group(numbered: list[Tile], length: int) -> bool:
    if not SHORTEST <= length <= len(COLOURS):
        return False
    return len({tile.index for tile in numbered if tile.number == numbered[0].number}) == len(numbered)


def _shapes(row: Sequence[Tile], rules: Rules) -> _Shapes:
    numbered = [tile for tile in row if tile.number]
    groups: Sequence[int] = ()
    if _is_group(numbered, len(row)):
        groups = [numbered[0].number] if numbered else range(1, HIGHEST + 1)
    runs = [range(start, start + len(row)) for start in _run_starts(numbered, len(row), rules)]
    laid = [
        order
        for run in runs
        for order in (run, run[::-1])
        if all(tile.number in (0, (place - 1) % HIGHEST + 1) for tile, place in zip(row, order, strict=True))
    ]
    return _Shapes(laid, [] if laid or groups else runs, groups)


def _run_colours(row: Sequence[Tile]) -> Sequence[Colour]:
    return [tile.colour for tile in row if tile.colour][:1] or COLOURS


def _run_value(run: range, rules: Rules) -> int:
    return sum(map(rules.points_in_run, run))
