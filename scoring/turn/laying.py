"""What may be laid in a game with a discard: openings, pairs, additions and swaps."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Literal

from scoring.rules.rule_set import Rules
from scoring.tiles import Row, Table
from scoring.turn.additions import Account, accounts, most_at_one_end
from scoring.turn.changes import Change, as_laid, compare
from scoring.turn.melds import is_legal_row, is_meld, is_pair
from scoring.turn.openings import opening_value
from scoring.turn.verdict import Foul, FoulKind, Move, Outcome, Verdict, removal
from scoring.words.message import Message


def judge_laying(change: Change, rules: Rules, opened: bool, move: Move) -> Verdict:
    """The verdict on all but rows that are no melds, under the account of the rows that has fewest fouls."""
    verdicts = (_verdict(change, account, rules, opened, move) for account in accounts(change, rules))
    return min(verdicts, key=lambda verdict: len(verdict.fouls))


def after_opening(before: Table, after: Table, rules: Rules) -> Rules:
    """The rules for those who open later, once an opening turn has changed the table so."""
    if not (rules.discards and rules.rising_opening):
        return rules
    verdict = judge_laying(compare(before, after), rules, False, Move())
    return rules.with_opening(**{"pairs" if verdict.opening == "pairs" else "points": verdict.opening_size})


def _verdict(change: Change, account: Account, rules: Rules, opened: bool, move: Move) -> Verdict:
    wild = rules.stand_in
    freed = (wild,) * min(change.removed[wild], sum(account.swaps.values()))
    gone = as_laid(change.removed - Counter(freed), (change.before[at] for at in change.broken))
    fouls = [removal(gone)] if gone else []
    fouls += _old_row_fouls(change, account, gone, rules)
    # The pieces of a meld that was taken apart only look like new rows.
    laid = [at for at in account.laid if not account.lost or Counter(change.after[at]) <= change.played]
    pairs = [at for at in laid if is_pair(change.after[at], rules)]
    melds = [at for at in laid if at not in pairs and change.after[at]]
    opening: Literal["melds", "pairs"] | None = None
    size = 0
    if not opened and (change.played or change.broken):
        fouls += _opening_fouls(change, account, pairs, melds, rules)
        opening = "pairs" if pairs else "melds"
        size = len(pairs) or sum(opening_value(change.after[at], rules) for at in melds)
    elif opened:
        fouls += _new_row_fouls(change, pairs, melds, rules, move)
    played = as_laid(change.played, (change.after[at] for at in change.fresh))
    added = any(len(change.after[new]) > len(change.before[old]) for old, new in account.became.items())
    outcome = Outcome.PLAYED if played else Outcome.DREW
    return Verdict(
        outcome, tuple(fouls), played, opening=opening, opening_size=size, added=added, freed=freed
    )


def _old_row_fouls(change: Change, account: Account, gone: Row, rules: Rules) -> Iterator[Foul]:
    for at in account.lost:
        old = change.before[at]
        if not is_legal_row(old, rules) or not set(old).isdisjoint(gone):
            continue  # an overruled row may be mended, and a tile that is gone is a foul already
        holders = [new for new in change.fresh if not Counter(old) - Counter(change.after[new])]
        holders = [new for new in holders if new in account.laid]
        code = "foul.wild_moved" if holders and rules.stand_in in old else "foul.rearranged"
        yield Foul(FoulKind.MELD_REARRANGED, old, Message(code, row=old), holders[0] if holders else None)
    for at, new in account.became.items():
        old = change.before[at]
        if is_pair(old, rules) and len(change.after[new]) > len(old):
            yield Foul(FoulKind.PAIR_MISUSED, change.after[new], Message("foul.added_to_pair", row=old), new)
        if account.swaps[at] and not rules.swap_wild:
            yield Foul(FoulKind.JOKER_MISUSED, old, Message("foul.no_swaps", row=old), new)
        most = rules.most_added_to_run
        if most is not None and most_at_one_end(old, change.after[new], rules) > most:
            message = Message("foul.too_many_added", row=old, count=most)
            yield Foul(FoulKind.TOO_MANY_ADDED, change.after[new], message, new)


def _opening_fouls(
    change: Change, account: Account, pairs: list[int], melds: list[int], rules: Rules
) -> Iterator[Foul]:
    shortfall = _shortfall(change, pairs, melds, rules) if change.played else None
    if shortfall:
        yield shortfall
    if shortfall or not change.played or not rules.table_in_opening:
        code = "foul.table_before_opening" if rules.table_in_opening else "foul.table_in_opening"
        for at in change.broken:
            row = change.before[at]
            yield Foul(
                FoulKind.TABLE_USED_BEFORE_OPENING, row, Message(code, row=row), account.became.get(at)
            )


def _shortfall(change: Change, pairs: list[int], melds: list[int], rules: Rules) -> Foul | None:
    """Why the new rows are no opening, if they are none."""
    rows = sorted(pairs + melds)
    tiles = tuple(chain.from_iterable(change.after[at] for at in rows)) or tuple(change.played.elements())
    only = rows[0] if len(rows) == 1 else None
    if pairs and any(is_meld(change.after[at], rules) for at in melds):
        return Foul(FoulKind.PAIR_MISUSED, tiles, Message("foul.mixed_opening"))
    if pairs and rules.pairs_to_open:
        if len(rows) >= rules.pairs_to_open:
            return None
        message = Message("foul.too_few_pairs", count=len(pairs), needed=rules.pairs_to_open)
        return Foul(FoulKind.OPENING_TOO_LOW, tiles, message, only)
    points = sum(opening_value(change.after[at], rules) for at in melds)
    whole_rack = rules.whole_rack_opens and not any(change.before) and len(tiles) == rules.tiles_dealt
    if (melds and points >= rules.points_to_open) or whole_rack:
        return None
    code = "foul.opening_too_low_alone" if change.broken else "foul.opening_too_low"
    return Foul(
        FoulKind.OPENING_TOO_LOW, tiles, Message(code, points=points, needed=rules.points_to_open), only
    )


def _new_row_fouls(
    change: Change, pairs: list[int], melds: list[int], rules: Rules, move: Move
) -> Iterator[Foul]:
    """Whoever opened with pairs lays no melds. The others lay pairs only beside those on the table."""
    if move.pairs and rules.has_pairs:
        code, wrong = "foul.meld_after_pairs", [at for at in melds if is_meld(change.after[at], rules)]
    else:
        code, wrong = (
            "foul.pair_after_melds",
            [] if any(is_pair(row, rules) for row in change.before) else pairs,
        )
    for at in wrong:
        yield Foul(FoulKind.PAIR_MISUSED, change.after[at], Message(code, row=change.after[at]), at)
