"""The tile taken at the start of a turn, and the tile discarded at its end."""

from collections.abc import Iterator

from scoring.rules.rule_set import Rules
from scoring.tiles import Table, Tile
from scoring.turn.additions import with_tile
from scoring.turn.changes import Change
from scoring.turn.melds import stands_for
from scoring.turn.verdict import Foul, FoulKind, Move
from scoring.words.message import Message


def taking_fouls(change: Change, rules: Rules, opened: bool, move: Move) -> Iterator[Foul]:
    """The fouls of taking the last discard, or the tile turned up before play, against the rules."""
    if move.took_trump and not (rules.trump_to_go_out and move.last):
        tiles = (rules.indicator,) if rules.indicator else ()
        code = "foul.trump_to_go_out" if rules.trump_to_go_out else "foul.turned_tile_taken"
        yield Foul(FoulKind.DISCARD_MISUSED, tiles, Message(code))
    taken = move.taken
    if taken is None:
        return
    if rules.take_discard == "once-opened" and not opened:
        yield Foul(FoulKind.DISCARD_MISUSED, (taken,), Message("foul.taken_before_opening", tile=taken))
    if rules.take_discard == "to-lay" and not _was_laid(taken, change, rules):
        yield Foul(FoulKind.DISCARD_MISUSED, (taken,), Message("foul.taken_not_laid", tile=taken))


def _was_laid(tile: Tile, change: Change, rules: Rules) -> bool:
    """A wild tile may have been laid though the table has no more of them, if another was swapped out."""
    if rules.is_wild(tile) and any(tile in change.before[at] for at in change.broken):
        return any(tile in change.after[at] for at in change.fresh)
    return tile in change.played


def why_wasteful(discard: Tile, table: Table, rules: Rules) -> str | None:
    """Why this discard costs `penalty_points` unless it is the player's last. None if it is free."""
    if rules.penalty_points is None or rules.awaits_indicator:
        return None
    if rules.is_wild(discard):
        return Message("foul.wild_discarded", tile=discard, points=rules.penalty_points)
    for row in table:
        swaps = (
            rules.swap_wild
            and rules.stand_in in row
            and any(discard in faces for faces in stands_for(row, rules))
        )
        if swaps or with_tile(row, discard, rules):
            return Message("foul.fitting_discarded", tile=discard, row=row, points=rules.penalty_points)
    return None
