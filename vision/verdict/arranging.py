"""Puts tiles into rows, in the way that is kindest to the player, and has the rules judge them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scoring import FoulKind, Outcome, Verdict
from scoring.record.layout import Layout, Placed, faces
from scoring.turn.judge import judge_in_play
from scoring.turn.melds import is_meld
from scoring.words.phrases import say_row
from vision.table.chains import find_chains
from vision.table.rows import Cuts, best_groupings, spans
from vision.verdict.assessment import TurnQuestion

_OTHER_GROUPINGS = 4  # of each chain
_TOUCHING, _STRAGGLING = 0.25, 0.7  # gaps in tile widths, between melds and within one, that earn a hint


@dataclass(frozen=True, slots=True)
class Arrangement:
    table: Layout
    verdict: Verdict
    hints: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Line:
    tiles: tuple[Placed, ...]
    gaps: tuple[float, ...]
    familiar: frozenset[tuple[int, int]]

    def groupings(self, most: int = 1) -> tuple[Cuts, ...]:
        return best_groupings(tuple(placed.tile for placed in self.tiles), self.gaps, self.familiar, most)


def arrange(tiles: Sequence[Placed], before: Layout, question: TurnQuestion) -> Arrangement:
    """`before` is the question's table with its revisions."""
    row_of = {placed.id: row for row in before for placed in row}
    lines = []
    for chain in find_chains([placed.place for placed in tiles]):
        line = tuple(tiles[at] for at in chain.tiles)
        lines.append(_Line(line, chain.gaps, _familiar(line, row_of)))
    first = None
    for cuts in _ways(lines):
        table = tuple(line.tiles[a:b] for line, cut in zip(lines, cuts, strict=True) for a, b in spans(cut))
        verdict = judge_in_play(faces(before), faces(table), question.rules, opened=question.opened)
        found = Arrangement(table, verdict, tuple(_hints(lines, cuts)))
        if verdict.outcome is not Outcome.FOUL:
            return found
        first = first or found
        if any(foul.kind is FoulKind.TILE_REMOVED for foul in verdict.fouls):
            break
    assert first is not None
    return first


def _ways(lines: list[_Line]) -> Iterator[list[Cuts]]:
    """Where melds touch, the opening and the jokers can hang on which meld a tile is taken to be in."""
    best = [line.groupings()[0] for line in lines]
    yield best
    for at, line in enumerate(lines):
        if len(line.tiles) > 5:
            others = (cuts for cuts in line.groupings(_OTHER_GROUPINGS) if cuts != best[at])
            yield from ([*best[:at], cuts, *best[at + 1 :]] for cuts in others)


def _familiar(line: tuple[Placed, ...], row_of: dict[int, tuple[Placed, ...]]) -> frozenset[tuple[int, int]]:
    """The spans that hold exactly a row of the last table."""
    found, start = [], 0
    while start < len(line):
        row = row_of.get(line[start].id, ())
        end = start + len(row)
        if row and end <= len(line) and all(row_of.get(placed.id) is row for placed in line[start:end]):
            found.append((start, end))
            start = end
        else:
            start += 1
    return frozenset(found)


def _hints(lines: list[_Line], cuts: list[Cuts]) -> Iterator[str]:
    for line, cut in zip(lines, cuts, strict=True):
        for start, end in spans(cut):
            if (start, end) in line.familiar or not is_meld(
                row := [one.tile for one in line.tiles[start:end]]
            ):
                continue
            if any(line.gaps[at - 1] < _TOUCHING for at in (start, end) if 0 < at < len(line.tiles)):
                yield f"{say_row(row)} touches the next meld: leave a gap between them"
            elif max(line.gaps[start : end - 1]) > _STRAGGLING:
                yield f"{say_row(row)} is spread out: push its tiles together"
