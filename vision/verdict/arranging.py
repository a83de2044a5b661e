"""Puts tiles into rows, in the way that is kindest to the player, and has the rules judge them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from scoring import FoulKind, Move, Outcome, Rules, Verdict
from scoring.record.judging import judge
from scoring.record.layout import Layout, Placed, by_id
from scoring.tiles import HIGHEST
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.table.chains import WIDEST_GAP, find_chains
from vision.table.rows import NEVER_JOINED, PARTING_GAP, Cuts, best_groupings, spans
from vision.verdict.assessment import TurnQuestion
from vision.verdict.piles import part_from_piles, uncovered

_MOST_GROUPINGS = 4  # of each chain; bounds the work


@dataclass(frozen=True, slots=True)
class Arrangement:
    table: Layout
    verdict: Verdict
    hints: tuple[str, ...]
    lone: tuple[Placed, ...] = ()


@dataclass(frozen=True, slots=True)
class _Line:
    tiles: tuple[Placed, ...]
    gaps: tuple[float, ...]
    familiar: frozenset[tuple[int, int]]

    def groupings(self, rules: Rules, most: int = 1) -> tuple[Cuts, ...]:
        return best_groupings(tuple(one.tile for one in self.tiles), self.gaps, rules, self.familiar, most)


def arrange(
    tiles: Sequence[Placed], before: Layout, question: TurnQuestion, piled: Collection[int]
) -> Arrangement:
    """`before` is the question's table with its revisions, and `piled` the ids of earlier discards."""
    row_of, rules = {placed.id: row for row in before for placed in row}, question.rules
    tiles = uncovered(tiles, row_of) if rules.discards else tiles
    chains = [
        (tuple(tiles[at] for at in chain.tiles), chain.gaps)
        for chain in find_chains([placed.place for placed in tiles])
    ]
    as_seen = [_Line(line, gaps, _familiar(line, row_of)) for line, gaps in chains]
    if not rules.discards:
        return _kindest(as_seen, before, question, piled)
    as_before = [replace(line, gaps=tuple(_as_they_lay(line.tiles, line.gaps, row_of))) for line in as_seen]
    found = _kindest(as_before, before, question, piled)
    if found.verdict.fouls and as_before != as_seen:  # a meld that was moved may have lost a tile to its twin
        other = _kindest(as_seen, before, question, piled)
        return found if other.verdict.fouls else other
    return found


def _kindest(
    lines: list[_Line], before: Layout, question: TurnQuestion, piled: Collection[int]
) -> Arrangement:
    """The first way to cut the lines that is no foul, or else the likeliest."""
    rules, melded, move = question.rules, by_id(before), Move(pairs=question.pairs)
    joined = {
        one.id
        for line in lines
        for at, gap in enumerate(line.gaps)
        if gap < NEVER_JOINED or (rules.discards and _one_short(line, at, rules))
        for one in line.tiles[at : at + 2]
    }
    first = None
    for cuts in _ways(lines, rules):
        rows = tuple(line.tiles[a:b] for line, cut in zip(lines, cuts, strict=True) for a, b in spans(cut))
        table, lone = part_from_piles(rows, melded, piled, joined, rules) if rules.discards else (rows, ())
        verdict = judge(before, table, rules, question.opened, move)
        found = Arrangement(table, verdict, tuple(_hints(lines, cuts, rules)), lone)
        if verdict.outcome is not Outcome.FOUL:
            return found
        first = first or found
        if any(foul.kind is FoulKind.TILE_REMOVED for foul in verdict.fouls):
            break
    assert first is not None
    return first


def _one_short(line: _Line, at: int, rules: Rules) -> bool:
    """Whether a tile that was missed in this gap would make a meld of those on each side."""
    left, right = line.tiles[at : at + 2]
    return line.gaps[at] <= WIDEST_GAP and is_legal_row([left.tile, rules.stand_in, right.tile], rules)


def _ways(lines: list[_Line], rules: Rules) -> Iterator[list[Cuts]]:
    """Where melds touch, the opening and the jokers can hang on which meld a tile is taken to be in."""
    best = [line.groupings(rules)[0] for line in lines]
    yield best
    for at, line in enumerate(lines):
        if len(line.tiles) >= 2 * rules.shortest_row:
            others = (cuts for cuts in line.groupings(rules, _MOST_GROUPINGS) if cuts != best[at])
            yield from ([*best[:at], cuts, *best[at + 1 :]] for cuts in others)


def _as_they_lay(
    line: Sequence[Placed], gaps: Sequence[float], row_of: dict[int, tuple[Placed, ...]]
) -> Iterator[float]:
    """Where melds may not be rearranged, no gap parts an old one, and two old ones never touch."""
    for (left, right), gap in zip(pairwise(row_of.get(placed.id) for placed in line), gaps, strict=True):
        yield gap if not (left and right) else 0 if left is right else HIGHEST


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


def _hints(lines: list[_Line], cuts: list[Cuts], rules: Rules) -> Iterator[str]:
    for line, cut in zip(lines, cuts, strict=True):
        for start, end in spans(cut):
            row = tuple(one.tile for one in line.tiles[start:end])
            if (start, end) in line.familiar or not is_legal_row(row, rules):
                continue
            if any(line.gaps[at - 1] < PARTING_GAP / 2 for at in (start, end) if 0 < at < len(line.tiles)):
                yield Message("doubt.hint.touching", row=row)
            elif max(line.gaps[start : end - 1]) > NEVER_JOINED:
                yield Message("doubt.hint.spread_out", row=row)
