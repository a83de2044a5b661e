"""Runs and groups: whether a row is one, what its jokers stand for, and what it is worth."""

from collections.abc import Sequence
from itertools import pairwise

from scoring.rules.editions import SABRA, Rules
from scoring.tiles import COLOURS, HIGHEST, JOKER, Row, Tile, face
from scoring.words.phrases import listed, say_row

SHORTEST = 3


def is_meld(tiles: Sequence[Tile], rules: Rules = SABRA) -> bool:
    """Whether the tiles make a run or a group, in whatever order they lie."""
    numbered = [tile for tile in tiles if tile.number]
    return _is_run(numbered, len(tiles)) or _is_group(numbered, len(tiles))


def _is_run(numbered: list[Tile], length: int) -> bool:
    if not SHORTEST <= length <= HIGHEST:
        return False
    if not numbered:
        return True
    colour = numbered[0].colour
    numbers = {tile.number for tile in numbered if tile.colour is colour}
    return len(numbers) == len(numbered) and max(numbers) - min(numbers) < length


def _is_group(numbered: list[Tile], length: int) -> bool:
    if not SHORTEST <= length <= len(COLOURS):
        return False
    return len({tile.index for tile in numbered if tile.number == numbered[0].number}) == len(numbered)


def _readings(row: Sequence[Tile]) -> tuple[list[range], list[range], Sequence[int]]:
    """The numbers of the runs that fit the laid order, those of the scrambled runs, and of the groups."""
    numbered = [tile for tile in row if tile.number]
    numbers = [tile.number for tile in numbered]
    groups: Sequence[int] = (numbers[:1] or range(1, HIGHEST + 1)) if _is_group(numbered, len(row)) else ()
    runs = []
    if _is_run(numbered, len(row)):
        lowest = max(1, max(numbers, default=1) - len(row) + 1)
        highest = min(HIGHEST - len(row) + 1, min(numbers, default=HIGHEST))
        runs = [range(start, start + len(row)) for start in range(lowest, highest + 1)]
    laid = [
        order
        for run in runs
        for order in (run, run[::-1])
        if all(tile.number in (0, number) for tile, number in zip(row, order, strict=True))
    ]
    return laid, [] if laid or groups else runs, groups


def meld_value(row: Sequence[Tile], rules: Rules = SABRA) -> int:
    """The best reading that fits the laid order or, if none does, the best in any order. 0 if no meld."""
    laid, scrambled, groups = _readings(row)
    return max((*map(sum, laid + scrambled), *(number * len(row) for number in groups)), default=0)


def stands_for(row: Sequence[Tile], rules: Rules = SABRA) -> list[frozenset[Tile]]:
    """For each joker of a meld in turn, the tiles that it can stand for."""
    laid, scrambled, groups = _readings(row)
    colours = [tile.colour for tile in row if tile.colour][:1] or COLOURS
    anywhere = {face(colour, number) for number in groups for colour in COLOURS}
    anywhere |= {face(colour, number) for run in scrambled for number in run for colour in colours}
    anywhere -= set(row)
    return [
        frozenset(anywhere | {face(colour, order[at]) for order in laid for colour in colours})
        for at, tile in enumerate(row)
        if tile.is_joker
    ]


def tidied(row: Sequence[Tile], rules: Rules = SABRA) -> Row | None:
    """A scrambled run in order, at the same value. None for any other row."""
    scrambled = _readings(row)[1]
    if not scrambled:
        return None
    by_number = {tile.number: tile for tile in row}
    return tuple(by_number.get(number, JOKER) for number in scrambled[-1])


def why_no_meld(row: Sequence[Tile], rules: Rules = SABRA) -> str:
    """What is wrong with a row that is neither run nor group, in a player's words."""
    return f"{say_row(row)} {_fault(row)}"


def _fault(row: Sequence[Tile]) -> str:
    if len(row) < SHORTEST:
        return f"is too short: a meld needs at least {SHORTEST} tiles"
    numbered = [tile for tile in row if tile.number]
    numbers = [tile.number for tile in numbered]
    colours = [tile.colour.word for tile in row if tile.colour]
    if len(set(numbers)) == 1:
        if twice := _repeated(colours):
            return f"repeats a colour: a group can have {twice} only once"
        return f"is too long: a group has at most {len(COLOURS)} tiles, one of each colour"
    if len(set(colours)) > 1:
        return _mixed(numbered, colours, numbers)
    if twice := _repeated(numbers):
        return f"repeats a number: a run can have {twice} only once"
    if len(row) > HIGHEST:
        return f"goes past {HIGHEST}: a run has at most {HIGHEST} tiles"
    return _broken_run(numbers, len(row))


def _repeated(values: Sequence[object]) -> str:
    return listed(value for value in dict.fromkeys(values) if values.count(value) > 1)


def _mixed(numbered: list[Tile], colours: list[str], numbers: list[int]) -> str:
    """Name the odd ones out of whichever the row is nearer to, a run or a group."""
    colour = max(dict.fromkeys(colours), key=colours.count)
    number = max(dict.fromkeys(numbers), key=numbers.count)
    if numbers.count(number) > colours.count(colour):
        odd = [tile.words for tile in numbered if tile.number != number]
        return f"mixes numbers: a group is all one number, so {listed(odd)} cannot go with the {number}s"
    if colours.count(colour) > 1:
        odd = [tile.words for tile, own in zip(numbered, colours, strict=True) if own != colour]
        return f"has mixed colours: a run is all one colour, so {listed(odd)} cannot go with the {colour}s"
    return "has mixed colours and numbers: a run is all one colour, and a group all one number"


def _broken_run(laid: list[int], length: int) -> str:
    numbers = sorted(laid)
    missing = [number for number in range(numbers[0], numbers[-1]) if number not in numbers]
    widest_gap = max(high - low for low, high in pairwise(numbers))
    in_a_ring = HIGHEST - widest_gap + 1 <= length
    # 1 to 13 without its 7 would be a run in a ring too, but nobody who lays it in order means that.
    plain_gap = laid in (numbers, numbers[::-1]) and len(missing) < length
    if in_a_ring and not plain_gap:
        return f"goes past {HIGHEST}: 1 never follows {HIGHEST}"
    gap = f"has a gap: {listed(missing)} {'is' if len(missing) == 1 else 'are'} missing"
    jokers = length - len(numbers)
    if jokers:
        return f"{gap}, and {'the joker fills' if jokers == 1 else 'the jokers fill'} only {jokers}"
    return gap
