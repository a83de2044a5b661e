"""A play as moves to make one at a time: two tables go in, and each step comes out with the table it leaves.

Unlike the `instructions`, which are read as one list, a step names each meld as it lies by then.
"""

from collections import Counter
from dataclasses import dataclass

from scoring.solver.instructions import instructions, wording
from scoring.tiles import Row, Table
from scoring.turn.changes import as_laid, compare
from scoring.words.message import Message


@dataclass(frozen=True, slots=True)
class Step:
    message: str
    before: Table
    from_rack: Row
    from_rows: tuple[tuple[int, Row], ...]  # rows of `before`, and the tiles that each gives
    row: Row  # the meld that is made. Empty where the tiles go to the rack
    after: Table
    moved: int  # tiles that leave the row in which they lay


def walk_through(before: Table, after: Table) -> list[Step]:
    rows, steps = [*before], []  # an old row keeps its index, even once it is empty

    def take(message: str, from_rack: Row, from_rows: tuple[tuple[int, Row], ...], made: Row) -> None:
        was = tuple(filter(None, rows))
        shown = tuple((sum(map(bool, rows[:at])), tiles) for at, tiles in from_rows)
        for at, tiles in from_rows:
            rows[at] = as_laid(Counter(rows[at]) - Counter(tiles), [rows[at]])
        grown = next(((at, tiles) for at, tiles in from_rows if not rows[at]), (len(rows), ()))
        rows[grown[0] : grown[0] + 1] = [made]
        moved = sum(len(tiles) for _, tiles in from_rows) - len(grown[1])
        steps.append(Step(message, was, from_rack, shown, made, tuple(filter(None, rows)), moved))

    spent = set()
    for one in instructions(before, after):
        made = after[one.row]
        if not one.from_rack and len(one.from_rows) == 1 and rows[one.from_rows[0][0]] == made:
            spent.add(one.from_rows[0][0])  # what was left lies as it should
            continue
        spent |= {at for at, tiles in one.from_rows if len(tiles) == len(rows[at])}
        take(wording(made, one.from_rack, one.from_rows, rows), one.from_rack, one.from_rows, made)
    for at in compare(before, after).broken:
        if at not in spent:
            take(Message("solver.to_rack", tiles=rows[at]), (), ((at, rows[at]),), ())
    return steps
