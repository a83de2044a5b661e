"""Which tiles lie side by side, from their places alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats
from vision.picture import poses as geometry

# All set by hand on the simulator's untidy rows, and checked on the rows of the labelled photos.
WIDEST_GAP = 1.15  # tile widths; a wider gap always parts two rows
_MOST_STAGGER = 0.62  # tile heights that a neighbour may lie above or below
_LEAST_ALIGNMENT = np.cos(np.radians(42))  # of the angle between two neighbours
_CROOKED_GAP = 0.5  # the gap that a crooked tile counts as leaving
_TIGHT_GAP = 0.3  # a narrower one joins tiles that plainly belong together


@dataclass(frozen=True, slots=True)
class Chain:
    """Indices of tiles from left to right as their numerals face, and their gaps in tile widths."""

    tiles: tuple[int, ...]
    gaps: tuple[float, ...]


def find_chains(places: Sequence[Place]) -> list[Chain]:
    """Every tile is in exactly one chain, which may hold several melds end to end."""
    if not places:
        return []
    poses = geometry.from_places(places)
    offsets = geometry.offsets(poses) / 2
    # Each pair is measured from both its tiles, so from one it may look up to twice as far apart.
    close = (np.abs(offsets[0]) < 2 * (1 + WIDEST_GAP)) & (np.abs(offsets[1]) < 2 * _MOST_STAGGER)
    pairs = np.array(np.divmod(np.flatnonzero(close), len(places)))
    firsts, seconds = pairs[:, pairs[0] < pairs[1]]
    there, back = offsets[:, firsts, seconds], offsets[:, seconds, firsts]
    across, down = (np.abs(there) + np.abs(back)) / 2
    ways = poses[:, 1] / geometry.widths(poses)[:, None] * 2
    agreement = np.abs((ways[firsts] * ways[seconds]).sum(axis=1))
    near = (
        (across > 0.55) & (across < 1 + WIDEST_GAP) & (down < _MOST_STAGGER) & (agreement > _LEAST_ALIGNMENT)
    )
    costs = np.maximum(across - 1, 0) + (2 * down**2 + 2 * (1 - agreement))
    # Across a gap, lying askew is further evidence of two rows.
    gaps = np.where(across - 1 > _TIGHT_GAP, costs, across - 1)
    order = np.flatnonzero(near)[np.argsort(costs[near], kind="stable")]
    columns = (part[order].tolist() for part in (firsts, there[0] > 0, seconds, back[0] > 0, gaps))
    links: dict[tuple[int, bool], tuple[int, float]] = {}  # (tile, its right side?) -> (neighbour, gap)
    for first, its_side, second, other_side, gap in zip(*columns, strict=True):
        if (first, its_side) not in links and (second, other_side) not in links:
            links[first, its_side], links[second, other_side] = (second, gap), (first, gap)
    linked = {tile for tile, _ in links}
    for stray in (tile for tile in range(len(places)) if tile not in linked):
        _adopt(stray, offsets[:, :, stray], links)
    return _walk(len(places), links)


def _adopt(stray: int, offsets: Floats, links: dict[tuple[int, bool], tuple[int, float]]) -> None:
    """A tile that lies crosswise or crooked at the end of a row, or in a gap of one, may belong to it."""
    across, down = np.abs(offsets)
    near = np.flatnonzero((across > 0.55) & (across < 1 + WIDEST_GAP) & (down < _MOST_STAGGER))
    ends = [(tile, bool(offsets[0, tile] > 0)) for tile in near[np.argsort(across[near])].tolist()]
    if (stray, True) in links or (stray, False) in links:
        return
    spanning = [
        end for end in ends if end in links and links[end][0] in near and links[end][1] > _CROOKED_GAP
    ]
    free = spanning if len(spanning) == 2 else [end for end in ends if end not in links]
    for end, side in zip(free, (False, True), strict=False):
        gap = max(float(across[end[0]]) - 1.2, _CROOKED_GAP)
        links[end], links[stray, side] = (stray, gap), (end[0], gap)


def _walk(count: int, links: dict[tuple[int, bool], tuple[int, float]]) -> list[Chain]:
    chains, used = [], set()
    ends = [tile for tile in range(count) if (tile, False) not in links or (tile, True) not in links]
    for start in (*ends, *range(count)):  # a ring of tiles has no end
        if start in used:
            continue
        tiles, gaps, forwards = [start], [], 0
        used.add(start)
        while True:
            link, way = links.get((tiles[-1], True)), 1
            if link is None or link[0] in used:
                link, way = links.get((tiles[-1], False)), -1
            if link is None or link[0] in used:
                break
            forwards += way
            tiles.append(link[0])
            gaps.append(link[1])
            used.add(link[0])
        step = 1 if forwards >= 0 else -1
        chains.append(Chain(tuple(tiles[::step]), tuple(gaps[::step])))
    return chains
