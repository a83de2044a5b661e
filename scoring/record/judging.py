"""The one function that judges a turn of a running game, for the search and for the record."""

from scoring.record.layout import Layout, by_id, faces, without
from scoring.rules.rule_set import Rules
from scoring.turn.judge import judge_in_play
from scoring.turn.melds import is_legal_row
from scoring.turn.verdict import Move, Verdict

NO_MOVE = Move()


def judge(before: Layout, after: Layout, rules: Rules, opened: bool = True, move: Move = NO_MOVE) -> Verdict:
    """Anyone may put together again what an earlier turn left broken, even a player who has not opened."""

    def against(start: Layout) -> Verdict:
        return judge_in_play(faces(start), faces(after), rules, opened=opened, move=move)

    verdict = against(before)
    if verdict.fouls and (mended := _rejoined(before, after, rules)):
        return min(verdict, against(mended), key=lambda one: bool(one.fouls))
    return verdict


def _rejoined(before: Layout, after: Layout, rules: Rules) -> Layout | None:
    """The earlier table with its broken rows as they have been mended since, if any have."""
    broken = by_id(tuple(row for row in before if not is_legal_row([one.tile for one in row], rules)))
    if not broken:
        return None
    old_rows = without(after, by_id(after).keys() - by_id(before).keys())
    melds = tuple(
        row
        for row in old_rows
        if any(one.id in broken for one in row) and is_legal_row([one.tile for one in row], rules)
    )
    return (*without(before, by_id(melds)), *melds) if melds else None
