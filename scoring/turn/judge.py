"""Judging a turn from the table before it and the table after it."""

from collections.abc import Iterable
from itertools import chain

from scoring.rules.editions import Rules, check_copies
from scoring.tiles import Table, Tile
from scoring.turn.changes import Change, as_laid, compare
from scoring.turn.locked_jokers import joker_fouls
from scoring.turn.melds import is_meld, tidied, why_no_meld
from scoring.turn.openings import opening_fouls
from scoring.turn.verdict import Foul, FoulKind, Outcome, Verdict
from scoring.words.message import Message


def judge_turn(
    before: Iterable[Iterable[Tile]], after: Iterable[Iterable[Tile]], rules: Rules, *, opened: bool = True
) -> Verdict:
    """The verdict on one turn. `opened` says whether the player had opened in an earlier turn.

    Raises InputError if a table holds more copies of a tile than the set has.
    """
    old, new = _table(before), _table(after)
    check_copies(chain.from_iterable(old), rules, Message("typing.where.before"))
    check_copies(chain.from_iterable(new), rules, Message("typing.where.after"))
    return _judge(compare(old, new), range(len(new)), rules, opened)


def judge_in_play(
    before: Iterable[Iterable[Tile]], after: Iterable[Iterable[Tile]], rules: Rules, *, opened: bool = True
) -> Verdict:
    """As `judge_turn`, in a running game: an overruled row is no foul for as long as it is unchanged.

    Copies are not checked, since the caller weighs them against what the camera saw.
    """
    change = compare(_table(before), _table(after))
    return _judge(change, change.fresh, rules, opened)


def _table(rows: Iterable[Iterable[Tile]]) -> Table:
    return tuple(tuple(row) for row in rows)


def _judge(change: Change, answerable: Iterable[int], rules: Rules, opened: bool) -> Verdict:
    """`answerable` are the rows of the new table that have to be melds."""
    fouls = [
        Foul(FoulKind.INVALID_MELD, row, why_no_meld(row, rules), at)
        for at in answerable
        if (row := change.after[at]) and not is_meld(row, rules)
    ]
    if change.removed:
        gone = as_laid(change.removed, (change.before[at] for at in change.broken))
        message = Message("foul.removed", tiles=gone, count=len(gone))
        fouls.append(Foul(FoulKind.TILE_REMOVED, gone, message))
    if not opened:
        fouls += opening_fouls(change, rules)
    if rules.locked_jokers:
        fouls += joker_fouls(change, rules)
    fresh = [change.after[at] for at in change.fresh]
    hints = tuple(Message("hint.tidy", row=row, tidy=tidy) for row in fresh if (tidy := tidied(row, rules)))
    outcome = Outcome.FOUL if fouls else Outcome.PLAYED if change.played else Outcome.DREW
    return Verdict(outcome, tuple(fouls), as_laid(change.played, fresh), hints)
