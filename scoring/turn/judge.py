"""Judging a turn from the table before it and the table after it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from scoring.rules.editions import check_copies, check_indicator
from scoring.rules.rule_set import Rules
from scoring.tiles import Table, Tile
from scoring.turn.changes import Change, as_laid, compare
from scoring.turn.discards import taking_fouls, why_wasteful
from scoring.turn.hands import why_no_hand, winning_hand
from scoring.turn.laying import judge_laying
from scoring.turn.locked_jokers import joker_fouls
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_legal_row, tidied
from scoring.turn.openings import opening_fouls
from scoring.turn.verdict import Foul, FoulKind, Move, Outcome, Verdict, removal
from scoring.words.message import Message

_NOTHING_KNOWN = Move()


def judge_turn(
    before: Iterable[Iterable[Tile]],
    after: Iterable[Iterable[Tile]],
    rules: Rules,
    *,
    opened: bool = True,
    move: Move = _NOTHING_KNOWN,
) -> Verdict:
    """The verdict on one turn. `opened` says whether the player had opened in an earlier turn.

    In a game with a discard the tables hold the melds only, and `move` tells the rest.
    Raises InputError if there are more copies of a tile than the set has.
    """
    old, new = _table(before), _table(after)
    check_indicator(rules)
    check_copies(chain(*old), rules, Message("typing.where.before"))
    check_copies(chain(*new), rules, Message("typing.where.after"))
    if rules.discards:
        turned = None if move.took_trump else rules.indicator
        where = Message("typing.where.in_view")
        check_copies(filter(None, chain(*old, [move.taken, rules.indicator])), rules, where)
        check_copies(filter(None, chain(*new, [move.discard, turned])), rules, where)
    return _judge(compare(old, new), range(len(new)), rules, opened, move)


def judge_in_play(
    before: Iterable[Iterable[Tile]],
    after: Iterable[Iterable[Tile]],
    rules: Rules,
    *,
    opened: bool = True,
    move: Move = _NOTHING_KNOWN,
) -> Verdict:
    """As `judge_turn`, in a running game: an overruled row is no foul for as long as it is unchanged.

    Copies are not checked, since the caller weighs them against what the camera saw.
    """
    change = compare(_table(before), _table(after))
    return _judge(change, change.fresh, rules, opened, move)


def _table(rows: Iterable[Iterable[Tile]]) -> Table:
    return tuple(tuple(row) for row in rows)


def _judge(change: Change, answerable: Iterable[int], rules: Rules, opened: bool, move: Move) -> Verdict:
    """`answerable` are the rows of the new table that have to be melds."""
    if rules.shows_hand:
        verdict = _shown_hand(change, rules)
    else:
        verdict = (
            judge_laying(change, rules, opened, move)
            if rules.discards
            else _rearranging(change, rules, opened)
        )
        invalid = tuple(
            Foul(FoulKind.INVALID_MELD, row, why_no_meld(row, rules), at)
            for at in answerable
            if (row := change.after[at]) and not is_legal_row(row, rules)
        )
        fresh = (change.after[at] for at in change.fresh)
        hints = tuple(
            Message("hint.tidy", row=row, tidy=tidy) for row in fresh if (tidy := tidied(row, rules))
        )
        verdict = replace(verdict, fouls=invalid + verdict.fouls, hints=hints)
    if rules.discards:
        verdict = _with_discard(verdict, change, rules, opened, move)
    return replace(verdict, outcome=Outcome.FOUL, opening=None, opening_size=0) if verdict.fouls else verdict


def _rearranging(change: Change, rules: Rules, opened: bool) -> Verdict:
    """A turn in which the whole table may be rearranged."""
    fouls = []
    if change.removed:
        fouls.append(removal(as_laid(change.removed, (change.before[at] for at in change.broken))))
    if not opened:
        fouls += opening_fouls(change, rules)
    if rules.locked_jokers:
        fouls += joker_fouls(change, rules)
    played = as_laid(change.played, (change.after[at] for at in change.fresh))
    return Verdict(Outcome.PLAYED if played else Outcome.DREW, tuple(fouls), played)


def _shown_hand(change: Change, rules: Rules) -> Verdict:
    """Where nothing is laid in play, new tiles on the table are a hand that claims to win."""
    hand = as_laid(change.played, (change.after[at] for at in change.fresh))
    if not hand:
        return Verdict(Outcome.DREW)
    if winning_hand(hand, rules):
        return Verdict(Outcome.PLAYED, played=hand)
    return Verdict(Outcome.FOUL, (Foul(FoulKind.NO_WINNING_HAND, hand, why_no_hand(hand, rules)),), hand)


def _with_discard(verdict: Verdict, change: Change, rules: Rules, opened: bool, move: Move) -> Verdict:
    """Adds what was taken and discarded. A turn with a foul is put back, so its discard costs nothing."""
    if len(verdict.played) - len(verdict.freed) >= rules.tiles_dealt:
        move = replace(move, last=True)
    fouls = (*verdict.fouls, *taking_fouls(change, rules, opened, move))
    if fouls or move.last or move.discard is None:
        return replace(verdict, fouls=fouls)
    why = why_wasteful(move.discard, change.after, rules)
    return replace(verdict, penalty=rules.penalty_points or 0, penalty_reason=why) if why else verdict
