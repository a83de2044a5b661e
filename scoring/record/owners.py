"""Whose rack each new tile of the table came from, also if it was laid before or after its owner's turn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scoring.record import facts
from scoring.record.facts import TurnOutcome
from scoring.record.layout import Layout, Placed
from scoring.record.tally import Tally
from scoring.rules.rule_set import Rules
from scoring.turn.openings import opening_value


def share_out(
    tally: Tally, new: Iterable[Placed], usual: int | None, seat: int, table: Layout
) -> list[Placed]:
    """Takes each new tile off its owner's rack, and gives those of the seat whose turn it is."""
    own: list[Placed] = []
    late: dict[int, list[Placed]] = {}
    for placed in new:
        given = tally.mends.given.get(placed.id)
        if (owner := given.seat if given else usual) is None:
            continue
        tally.owners[placed.id] = owner
        tally.laid[owner] += tally.rules.value([placed.tile])
        tally.counts.add(owner, -(placed.id not in tally.counted_out))
        if owner == seat:
            own.append(placed)
        elif usual is None or (given and _came_earlier(tally, given, seat)):
            late.setdefault(owner, []).append(placed)
        else:
            tally.early[owner] = (*tally.early.get(owner, ()), placed)
            open_if_enough(tally, owner, tally.early[owner], table)
    for owner, tiles in late.items():
        add_to_last_turn(tally, owner, tiles, table)
    return own


def _came_earlier(tally: Tally, given: facts.TilesGiven, seat: int) -> bool:
    if not any(turn.seat == given.seat for turn in tally.turns[-len(tally.order) :]):
        return False
    ahead = (tally.order.index(given.seat) - tally.order.index(seat)) % len(tally.order)
    return 2 * ahead > len(tally.order) if given.earlier is None else given.earlier


def add_to_last_turn(tally: Tally, seat: int, tiles: Sequence[Placed], table: Layout) -> None:
    """The seat laid these in its last turn, and so did not draw, unless seen to or as a penalty."""
    at = next((at for at in reversed(range(len(tally.turns))) if tally.turns[at].seat == seat), None)
    if at is not None:
        turn = tally.turns[at]
        drew = any(tally.mends.given[placed.id].drew for placed in tiles if placed.id in tally.mends.given)
        drawn = turn.drawn if turn.failed or drew else 0
        if tally.counted_at.get(seat, 0) <= at:
            tally.counts.add(seat, drawn - turn.drawn)
        tiles = (*turn.played, *tiles)
        outcome = TurnOutcome.PLAYED if turn.seen else turn.outcome
        tally.turns[at] = replace(turn, outcome=outcome, played=tiles, drawn=drawn)
    open_if_enough(tally, seat, tiles, table)


def open_if_enough(tally: Tally, seat: int, tiles: Iterable[Placed], table: Layout) -> None:
    if (
        seat not in tally.opened
        and opening_of(tiles, table, tally.rules) >= tally.rules_for(seat).opening_points
    ):
        tally.opened.add(seat)


def opening_of(tiles: Iterable[Placed], table: Layout, rules: Rules) -> int:
    """What these tiles of the table count towards an opening."""
    ids = {placed.id for placed in tiles}
    parts = ([placed.tile for placed in row if placed.id in ids] for row in table)
    return sum(opening_value(part, rules) for part in parts if part)
