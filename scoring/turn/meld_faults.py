"""Why a row is neither run nor group, in a player's words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from scoring.rules.rule_set import Rules
from scoring.tiles import COLOURS, HIGH_ONE, HIGHEST, SHORTEST, Row, Tile
from scoring.words.message import Message

_Value = TypeVar("_Value")


def why_no_meld(row: Sequence[Tile], rules: Rules) -> str:
    """The first thing that is wrong with a row that is no meld."""
    row = tuple(row)
    if len(row) == 2 and rules.has_pairs:
        return Message("foul.no_pair", row=row, least=SHORTEST)
    if len(row) < SHORTEST:
        return Message("foul.too_short", row=row, least=SHORTEST)
    numbered = [tile for tile in rules.as_played(row) if tile.number]
    numbers = [tile.number for tile in numbered]
    colours = [tile.colour for tile in numbered if tile.colour]
    if len(set(numbers)) == 1:
        if colours_twice := _repeated(colours):
            return Message("foul.repeated_colour", row=row, colours=colours_twice)
        return Message("foul.long_group", row=row, most=len(COLOURS))
    if len(set(colours)) > 1:
        return _mixed(row, numbered, rules)
    if len(row) > HIGHEST and rules.one_after_thirteen and _repeated(numbers) == (1,):
        return Message("foul.both_ones", row=row)
    if numbers_twice := _repeated(numbers):
        return Message("foul.repeated_number", row=row, numbers=numbers_twice)
    if len(row) > HIGHEST:
        return Message("foul.long_run", row=row, most=HIGHEST)
    return _broken_run(row, numbers, rules)


def _repeated(values: Sequence[_Value]) -> tuple[_Value, ...]:
    return tuple(value for value in dict.fromkeys(values) if values.count(value) > 1)


def _mixed(row: Row, numbered: list[Tile], rules: Rules) -> str:
    """Name the odd ones out of whichever the row is nearer to, a run or a group."""
    numbers = [tile.number for tile in numbered]
    colours = [tile.colour for tile in numbered if tile.colour]
    colour = max(dict.fromkeys(colours), key=colours.count)
    number = max(dict.fromkeys(numbers), key=numbers.count)
    if numbers.count(number) > colours.count(colour):
        odd = tuple(rules.as_played([tile for tile in numbered if tile.number != number]))
        return Message("foul.mixed_numbers", row=row, odd=odd, number=number)
    if colours.count(colour) > 1:
        odd = tuple(rules.as_played([tile for tile in numbered if tile.colour is not colour]))
        return Message("foul.mixed_colours", row=row, odd=odd, colour=colour)
    return Message("foul.mixed", row=row)


def _broken_run(row: Row, laid: list[int], rules: Rules) -> str:
    """Different numbers of one colour, too far apart for the wild tiles among them."""
    numbers = sorted(laid)
    widest_gap = max(high - low for low, high in pairwise(numbers))
    in_a_ring = HIGHEST - widest_gap + 1 <= len(row)
    # 1 to 13 without its 7 would be a run if 1 followed 13, but nobody who lays it in order means that.
    plain_gap = laid in (numbers, numbers[::-1]) and len(_missing(numbers)) < len(row)
    if in_a_ring and not plain_gap:
        return Message("foul.past_one" if rules.one_after_thirteen else "foul.past_thirteen", row=row)
    missing = _missing(numbers)
    if rules.one_after_thirteen and numbers[0] == 1:
        missing = min(missing, _missing([*numbers[1:], HIGH_ONE]), key=len)
    gap = Message("foul.gap", row=row, missing=missing, count=len(missing))
    wild = len(row) - len(numbers)
    if not wild:
        return gap
    code = "foul.gap_despite_jokers" if rules.stand_in.is_joker else "foul.gap_despite_wild_tiles"
    return Message(code, gap=gap, count=wild)


def _missing(numbers: list[int]) -> tuple[int, ...]:
    return tuple(number for number in range(numbers[0], numbers[-1]) if number not in numbers)
