"""How a player finds a play, and the small steps from which pauses and fouls are made."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from device.simulator.players.truth import Truth, tally, without
from scoring import JOKER, Outcome, Rules, Tile, best_play, is_meld
from scoring.tiles import COLOURS, HIGHEST, SHORTEST, Row, Table, face
from scoring.turn.melds import stands_for, tidied
from vision.synthetic.chance import Rng

_T = TypeVar("_T")
_OVERLOOKED = 0.25  # the share of a rack that a player does not see a use for, or holds back


def shuffled(rng: Rng, things: Sequence[_T]) -> list[_T]:
    return [things[at] for at in rng.permutation(len(things))]


def in_order(row: Row, rules: Rules) -> Row:
    return tidied(row, rules) or row


def changed(table: Table, at: int, *rows: Row) -> Table:
    """The table with one row replaced by these."""
    return (*table[:at], *rows, *table[at + 1 :])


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


def extensions(table: Table, rack: Row, rules: Rules) -> Iterator[Table]:
    for at, row in enumerate(table):
        for tile in dict.fromkeys(rack):
            if (not tile.is_joker or len(rack) < SHORTEST) and (longer := with_tile(row, tile, rules)):
                yield changed(table, at, longer)


def joker_swaps(table: Table, rack: Row, rules: Rules) -> Iterator[tuple[Table, Row]]:
    """The table with a joker replaced by a tile that it stood for, and what is left of the rack."""
    for at, row in enumerate(table):
        if rules.wild_tile in row and is_meld(row, rules):
            index = row.index(rules.wild_tile)
            for tile in sorted(stands_for(row, rules)[0] & set(rack)):
                yield changed(table, at, (*row[:index], tile, *row[index + 1 :])), without(rack, [tile])


def find_play(rng: Rng, truth: Truth, keeps: int = 0) -> Table | None:
    """The table after the best play that the player sees, if any. It leaves at least `keeps` tiles."""
    overlooked = int(rng.binomial(len(truth.rack), _OVERLOOKED)) if truth.has_opened else 0
    seen = shuffled(rng, truth.rack)[max(keeps, overlooked) :]
    play = best_play(truth.table, seen, truth.rules, opened=truth.has_opened)
    return play.table if play.tiles else None


def halfway(truth: Truth, play: Table) -> Table | None:
    """A legal table on the way to this play, at which a player might stop to think."""
    laid = tuple((tally(play) - tally(truth.table)).elements())
    melds = [(*truth.table, row) for row in play if row not in truth.table and tally([row]) <= tally([laid])]
    for table in (*melds, *extensions(truth.table, laid, truth.rules)):
        verdict = truth.judge(table)
        if verdict.outcome is Outcome.PLAYED and len(verdict.played) < len(laid):
            return table
    return None
