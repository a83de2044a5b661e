"""From the counts that the sweep chose to rows of tiles."""

from scoring.solver.steps import CELL, SHIFTS, Step
from scoring.solver.sweep import Path
from scoring.tiles import COLOURS, HIGHEST, JOKER, SHORTEST, Row, Tile, face


def rows_of(path: Path, stock: int) -> list[Row]:
    """The melds of an arrangement: those kept, and the runs and groups made."""
    rows: list[Row] = []
    made: list[list[Tile]] = []
    growing: list[list[list[Tile]]] = [[] for _ in COLOURS]
    at: Path | None = path
    place = 1
    while at and at.step:
        rows += [meld.row for meld in at.kept]
        stock -= sum(meld.tiles for meld in at.kept)
        for colour, shift, runs in zip(COLOURS, SHIFTS, growing, strict=True):
            through, real = at.step.through >> shift & CELL, stock >> shift & CELL
            runs.sort(key=len)
            del runs[through:]
            begun: list[list[Tile]] = [[] for _ in range(through - len(runs))]
            runs += begun
            made += begun
            for count, run in enumerate(runs):
                run.append(face(colour, place) if count < real else JOKER)
        made += _groups(at.step, place)
        at, stock, place = at.rest, stock >> SHIFTS.stop, place + 1
    for meld in made:
        # No run holds both 1s.
        rows += [tuple(meld)] if len(meld) <= HIGHEST else [tuple(meld[:-SHORTEST]), tuple(meld[-SHORTEST:])]
    return rows


def _groups(step: Step, number: int) -> list[list[Tile]]:
    groups: list[list[Tile]] = [[] for _ in range(step.groups)]
    for colour, shift in zip(COLOURS, SHIFTS, strict=True):
        for group in sorted(groups, key=len)[: step.spare >> shift & CELL]:
            group.append(face(colour, number))
    return [group + [JOKER] * (SHORTEST - len(group)) for group in groups]
