"""A reading in, and the same out with what the table's memory adds to it.

The networks see one picture at a time, and can take a printed motif for a tile, or a tile for a motif. Where
the pattern still shows, nothing lies on it, and where a bold one has gone, something does. A tile that looks
as it did is still there. Of a plain table's bare places this says nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.poses import from_places, points_on
from vision.table.evidence import under
from vision.tiles.observation import NOTHING, Cover, Ground, Reading, SeenTile
from vision.tracking.background import widened
from vision.tracking.table_memory import ALIKE, SAME, TableMemory
from vision.tracking.thumbnail import Thumbnail, contrast

_UNLIKE = 0.4  # about 99 in 100 tiles of the training stock's games correlated less with the cloth under them
_BOLD = 0.08  # chosen: the contrast of a pattern that the edge of a shadow seldom makes so unlike
_ODDS = 300.0  # that an alike place is as it was; less than was measured, as it may have been misjudged then
_LEAST_DOUBT = 0.03  # chosen: what the networks are left with before those odds; they are sure of some motifs
_NEW_ODDS = 30.0  # chosen: that a new numeral is a tile; it undoes the reader's distrust of a first meld


def with_memory(reading: Reading, memory: TableMemory, now: Thumbnail) -> Reading:
    if (ground := reading.ground) is None or (last := memory.last) is None:
        return reading
    seen, width = (*reading.tiles, *reading.faint), 2 * ground.cell
    numerals = {one for one in seen if not (one.tile.is_joker or one.tile in memory.prints)}  # unlike motifs
    # Clear numerals are left out, as one may happen to lie on a dot, or over half of a motif.
    clear = {one for one in numerals if one.confidence > 1 - _LEAST_DOUBT}
    cloth, free = memory.bare_in(now), ~now.covered_by([one.place for one in clear])
    likeness = now.likeness(cloth, width, free)

    places, weighed, laid = [one.place for one in seen], {one: one for one in seen}, []
    known = now.at(cloth != 0, places) & (under(ground, places)[:, Cover.HIDDEN] < 0.5)
    for one, alike, was_bare in zip(seen, now.at(likeness, places), known, strict=True):
        sure, nothing = (
            one.confidence > 1 - _LEAST_DOUBT and one.tile not in memory.prints,
            one.chances[NOTHING],
        )
        if one not in clear and alike > (SAME if sure else ALIKE):
            weighed[one] = _with_nothing(one, max(nothing, _LEAST_DOUBT) * _ODDS)
        elif was_bare and one in numerals and one.confidence > (1 - nothing) / 2:
            weighed[one] = one if sure else _with_nothing(one, nothing / _NEW_ODDS)
            laid += [one.place] * (weighed[one].confidence > 0.5)

    stayed = compress(memory.tiles, now.at(now.likeness(last.detail, width, free) > ALIKE, memory.tiles))
    covered = now.at_cells(free & _covered_since(last, now, cloth, likeness, width), ground)
    tiled = _cells_of([*stayed, *laid], ground) | (covered & (ground.chances[..., Cover.BARE] > 0.5))
    chances = ground.chances.copy()
    for cells, cover in ((now.at_cells(free & (likeness > ALIKE), ground), Cover.BARE), (tiled, Cover.TILE)):
        chances[cells, cover] = np.maximum(chances[cells, cover], _LEAST_DOUBT) * _ODDS
    tiles = [one for one in reading.tiles if weighed[one].chances[NOTHING] <= 0.5]
    return replace(
        reading,
        tiles=tuple(weighed[one] for one in tiles),
        faint=tuple(weighed[one] for one in seen if one not in tiles),
        ground=Ground(chances / chances.sum(axis=2, keepdims=True), ground.cell),
    )


def _with_nothing(seen: SeenTile, weight: float) -> SeenTile:
    chances = seen.chances.copy()
    chances[NOTHING] = weight
    chances /= chances.sum()
    return replace(seen, chances=chances, confidence=float(chances[seen.tile.index]))


def _covered_since(last: Thumbnail, now: Thumbnail, cloth: Floats, likeness: Floats, width: float) -> Mask:
    """Where a bold pattern showed as the turn began, and has gone. If most of it has, the camera moved."""
    bold = contrast(cloth) > _BOLD
    if last.detail.shape != cloth.shape or not bold.any():
        return np.zeros_like(bold)
    showed = bold & (last.likeness(cloth, width) > ALIKE)
    middles = (
        showed & (likeness < _UNLIKE) & (contrast(now.detail) > _BOLD / 2)
    )  # a shadow's edge leaves none
    moved = 2 * np.count_nonzero(middles) > np.count_nonzero(showed)
    return np.asarray(widened(middles, 2) & (likeness < ALIKE) & (not moved))


def _cells_of(tiles: Sequence[Place], ground: Ground) -> Mask:
    cells = np.zeros(ground.chances.shape[:2], bool)
    columns, rows = (points_on(from_places(tiles)) / ground.cell).astype(int).reshape(-1, 2).T
    cells.put(np.ravel_multi_index((rows, columns), cells.shape, mode="clip"), True)
    return cells
