"""Where one row ends and the next begins.

People leave as much room inside a meld as between two, so no gap decides this alone. Each chain is cut
where the fewest rows come out invalid, and after that where the gaps fit best.
"""

import heapq
from collections.abc import Collection, Sequence
from functools import lru_cache

from scoring import Rules
from scoring.rules.editions import SABRA
from scoring.tiles import Row
from scoring.turn.melds import is_legal_row
from vision.table.chains import find_chains
from vision.tiles.observation import Reading, SeenTile

# All set by hand on the simulator's untidy rows, and checked on the rows of the labelled photos.
PARTING_GAP = 0.42  # tile widths; a wider gap looks like two rows, and a narrower one like one
NEVER_JOINED = 0.75  # a wider gap is bridged only to make a meld
_PLAIN_GAP = 0.5  # one that anybody would notice, and the difference between two that they would
_GAP_COST = 8.0  # for each tile width by which a gap speaks against the cut or the join made there
_INVALID_ROW_COST = 40.0  # and 1 for each of its tiles
_PEELING_COST = 4.0  # keeps a faulty row whole, instead of cutting a meld off it where no gap shows
_FAMILIAR_GAIN = 6.0  # a row that was on the last table stays a row

Cuts = tuple[int, ...]  # where each row ends


@lru_cache(maxsize=4096)
def groupings(
    tiles: Row, gaps: tuple[float, ...], rules: Rules, familiar: frozenset[tuple[int, int]], most: int
) -> tuple[Cuts, ...]:
    """The best ways to cut a chain, best first. `familiar` are the spans of rows that have not changed."""
    best: list[list[tuple[float, Cuts]]] = [[(0.0, ())]]
    for end in range(1, len(tiles) + 1):
        ways, joining, widest = [], 0.0, 0.0
        for start in range(end - 1, -1, -1):
            if start < end - 1:
                joining += _GAP_COST * max(gaps[start] - PARTING_GAP, 0)
                widest = max(widest, gaps[start])
            edges = [PARTING_GAP - gaps[at - 1] for at in (start, end) if 0 < at < len(tiles)]
            cost = joining + sum(_GAP_COST / 2 * max(edge, 0) for edge in edges)
            if (start, end) in familiar:  # a faulty one stays only if it makes no meld with its neighbours
                cost += -_FAMILIAR_GAIN if is_legal_row(tiles[start:end], rules) else 2 * _FAMILIAR_GAIN
            elif _far_fetched(widest, edges) or not is_legal_row(tiles[start:end], rules):
                if widest > NEVER_JOINED:
                    continue
                tight = sum(edge > PARTING_GAP / 2 for edge in edges)
                cost += _INVALID_ROW_COST + end - start + _PEELING_COST * tight + 5 * joining
            ways += [(so_far + cost, (*cuts, end)) for so_far, cuts in best[start]]
        best.append(heapq.nsmallest(most, ways))
    least = best[-1][0][0]
    return tuple(cuts for cost, cuts in best[-1] if cost < least + _INVALID_ROW_COST / 2)


def _far_fetched(widest: float, edges: list[float]) -> bool:
    """Whether a row would reach across a plain gap for a tile, while parting from one that it touches."""
    return widest > _PLAIN_GAP and any(widest - (PARTING_GAP - edge) > _PLAIN_GAP for edge in edges)


def spans(cuts: Cuts) -> list[tuple[int, int]]:
    return list(zip((0, *cuts), cuts, strict=False))


def best_groupings(
    tiles: Row, gaps: Sequence[float], rules: Rules, familiar: Collection[tuple[int, int]] = (), most: int = 1
) -> tuple[Cuts, ...]:
    """`groupings`, with the usual case answered at once and the gaps rounded so that the cache serves."""
    if most == 1 and max(gaps, default=0) < PARTING_GAP and len(familiar) < 2 and is_legal_row(tiles, rules):
        return ((len(tiles),),)
    return groupings(tiles, tuple(round(gap, 1) for gap in gaps), rules, frozenset(familiar), most)


def all_legal(tiles: Row, gaps: Sequence[float], rules: Rules) -> bool:
    """Whether a chain can be cut into rows that may all lie on the table."""
    return all(is_legal_row(tiles[a:b], rules) for a, b in spans(best_groupings(tiles, gaps, rules)[0]))


def find_rows(reading: Reading, rules: Rules = SABRA) -> list[list[SeenTile]]:
    """The rows of a lone picture, from the top down."""
    rows = []
    for chain in find_chains([seen.place for seen in reading.tiles]):
        tiles = [reading.tiles[index] for index in chain.tiles]
        cuts = best_groupings(tuple(seen.tile for seen in tiles), chain.gaps, rules)[0]
        rows += [tiles[start:end] for start, end in spans(cuts)]
    return sorted(rows, key=lambda row: (row[0].place.y // row[0].place.height, row[0].place.x))
