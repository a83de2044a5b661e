"""A play as steps that a player can follow: one for each meld that is new or changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.tiles import Row, Table, Tile
from scoring.turn.changes import as_laid, compare
from scoring.words.message import Message


@dataclass(frozen=True, slots=True)
class Instruction:
    row: int  # of the table after the play
    from_rack: Row
    from_rows: tuple[tuple[int, Row], ...]  # rows of the table before the play, and the tiles that each gives
    message: str


def instructions(before: Table, after: Table) -> list[Instruction]:
    """The melds that are made come first, and then those that are only what is left of an old one."""
    change = compare(before, after)
    old = {at: Counter(before[at]) for at in change.broken}
    lacking = {at: Counter(after[at]) for at in change.fresh}
    given: dict[int, dict[int, Counter[Tile]]] = {at: {} for at in change.fresh}
    # The largest pieces are matched first, so that as few tiles as possible seem to move.
    while shares := [
        (old[was] & lacking[now], was, now) for was in old for now in lacking if old[was] & lacking[now]
    ]:
        tiles, was, now = max(shares, key=lambda share: share[0].total())
        old[was] -= tiles
        lacking[now] -= tiles
        given[now][was] = tiles
    found = []
    for at in change.fresh:
        from_rack = as_laid(lacking[at], [after[at]])
        from_rows = tuple((was, as_laid(tiles, [before[was]])) for was, tiles in given[at].items())
        if not from_rack and len(from_rows) == 1:
            message: str = Message("solver.left", row=after[at])
        else:
            message = wording(after[at], from_rack, from_rows, before)
        found.append(Instruction(at, from_rack, from_rows, message))
    return sorted(found, key=lambda step: not step.from_rack and len(step.from_rows) == 1)


def wording(row: Row, from_rack: Row, from_rows: tuple[tuple[int, Row], ...], before: Sequence[Row]) -> str:
    """How to make the row from these tiles."""
    if not from_rows:
        return Message("solver.lay", row=row)
    if len(from_rows) == 1:
        was, tiles = from_rows[0]
        if from_rack and len(tiles) == len(before[was]):
            return Message("solver.add", tiles=from_rack, old=before[was])
    sources = [
        Message(
            "solver.all_of" if len(tiles) == len(before[was]) else "solver.from_row",
            tiles=tiles,
            old=before[was],
        )
        for was, tiles in from_rows
    ]
    sources += [Message("solver.from_rack", tiles=from_rack)] * bool(from_rack)
    return Message("solver.make", row=row, sources=tuple(sources))
