"""The best play from a rack, in any edition."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from scoring.errors import InputError
from scoring.rules.editions import check_copies, check_indicator
from scoring.rules.rule_set import Rules
from scoring.solver.adding import best_additions
from scoring.solver.effort import Effort
from scoring.solver.rearranging import best_rearrangement
from scoring.tiles import Row, Table, Tile
from scoring.turn.changes import as_laid, compare
from scoring.turn.hands import winning_hand
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message

# The steps allowed for laying most tiles, and for then laying most points and disturbing fewest melds. They
# keep the slowest search of benchmarks/speed/solver.py quicker than the outside solver's slowest.
LAYING_STEPS = 150_000
TIDYING_STEPS = 40_000


@dataclass(frozen=True, slots=True)
class Play:
    """The tiles to lay, and the table afterwards. With no tiles, there is nothing to lay."""

    tiles: Row
    table: Table
    out: bool  # whether it empties the rack, but for the discard in a game that has one
    certain: bool = True  # False if the search reached its limit: the play is legal, but may not be the best
    freed: Row = ()  # wild tiles that it swaps off the table


def best_play(
    table: Iterable[Iterable[Tile]],
    rack: Iterable[Tile],
    rules: Rules,
    *,
    opened: bool = True,
    pairs: bool = False,
) -> Play:
    """The play that lays most tiles, then most points, and then leaves most melds exactly as they were.

    In a game with a discard, the rack holds the tile just taken, one tile is kept back, and `pairs` says that
    the player opened with pairs. Raises InputError if a row of the table is no meld, or there are more copies
    of a tile than the set has.
    """
    rows = tuple(filter(None, map(tuple, table)))
    check_indicator(rules)
    for row in rows:
        if not is_legal_row(row, rules):
            raise InputError(why_no_meld(row, rules))
    return best_play_in_game(rows, rack, rules, opened=opened, pairs=pairs)


def best_play_in_game(
    table: Iterable[Iterable[Tile]],
    rack: Iterable[Tile],
    rules: Rules,
    *,
    opened: bool = True,
    pairs: bool = False,
) -> Play:
    """As `best_play`, where a row that is no meld was overruled or misread, and so is left alone."""
    before, held = tuple(filter(None, map(tuple, table))), tuple(rack)
    check_indicator(rules)
    turned = [rules.indicator] if rules.indicator and not rules.trump_to_go_out else []
    check_copies(chain(*before, held, turned), rules, Message("typing.where.table_and_rack"))
    melds = tuple(row for row in before if is_legal_row(row, rules))
    laying, tidying = Effort(LAYING_STEPS), Effort(TIDYING_STEPS)
    if rules.shows_hand:
        after = melds + _hand(held, rules)
    elif rules.discards:
        after = best_additions(melds, held, rules, opened, pairs, laying)
    else:
        after = best_rearrangement(melds, held, rules, opened, laying, tidying)
    after += tuple(row for row in before if row not in melds)
    change = compare(before, after)
    tiles = as_laid(change.played, (after[at] for at in change.fresh))
    left = len(held) - len(tiles) + change.removed.total()
    certain = not (laying.cut_short or tidying.cut_short)
    return Play(
        tiles, after, bool(tiles) and left <= rules.discards, certain, tuple(change.removed.elements())
    )


def _hand(rack: Row, rules: Rules) -> Table:
    """A winning hand, if the rack is one or is a discard away from one. The best discard is a wild tile."""
    discards = sorted(set(rack), key=lambda tile: (not rules.is_wild(tile), tile))
    hands = (rack, *((Counter(rack) - Counter([tile])).elements() for tile in discards))
    return next(filter(None, (winning_hand(hand, rules) for hand in hands)), ())
