"""What hides parts of the table, and which of it may hide a change.

An occluder is static if it was there when the turn began, or came where no hand has been. Nothing under it
can have changed. The static ones are kept as the centres of the ground's cells that they cover.
"""

from dataclasses import replace

import numpy as np

from vision.arrays import Indices, Mask
from vision.table.places import Points
from vision.tiles.observation import Cover, Ground, Region

_LEAST_TRACE = 0.25  # chosen: a cell with half the chance that makes a new occluder stays under an old one
LEAST_CELLS = 11  # two tiles' worth, since whatever hides a tile is larger than it


def covered(ground: Ground) -> Mask:
    """The cells that something may cover."""
    return ground.chances[..., Cover.HIDDEN] > _LEAST_TRACE


def cell_centres(cells: Mask, ground: Ground) -> Points:
    rows, columns = np.nonzero(cells)
    return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * ground.cell)


def still_static(static: Points, untouched: Points, before: Ground | None, ground: Ground) -> Points:
    """Those not uncovered since, and those `untouched` since that were not already hiding a change."""
    if before and len(untouched):
        blind = cell_centres(covered(before) & ~_around(static, before), before)
        static = np.union1d(static, untouched[~_around(blind, ground)[_cells(untouched, ground)]])
    return np.asarray(static[_around(cell_centres(covered(ground), ground), ground)[_cells(static, ground)]])


def seen_through(static: Points, ground: Ground) -> Ground:
    """The map of what can be known: the ground, with the static occluders taken for bare table."""
    chances, old = ground.chances.copy(), _around(static, ground)
    chances[old, Cover.BARE] += chances[old, Cover.HIDDEN]
    chances[old, Cover.HIDDEN] = 0
    return Ground(chances, ground.cell)


def new_occluders(static: Points, ground: Ground) -> list[Region]:
    """Those that are large enough to hide a tile. One may reach the edge over a static one, like a rack."""
    new = [one for one in seen_through(static, ground).regions(Cover.HIDDEN) if len(one.points) > LEAST_CELLS]
    wholes = ground.regions(Cover.HIDDEN) if new else []
    from_outside = {tuple(point) for whole in wholes if whole.at_edge for point in whole.points.tolist()}
    return [replace(one, at_edge=tuple(one.points[0]) in from_outside) for one in new]


def _cells(points: Points, ground: Ground) -> tuple[Indices, Indices]:
    rows, columns = ground.chances.shape[:2]
    at = points / ground.cell
    return at.imag.astype(np.intp).clip(0, rows - 1), at.real.astype(np.intp).clip(0, columns - 1)


def _around(points: Points, ground: Ground) -> Mask:
    """The cells of these points and their neighbours, since an outline wavers by a cell."""
    mask = np.zeros(ground.chances.shape[:2], bool)
    for step in (across + 1j * down for across in (-1, 0, 1) for down in (-1, 0, 1)):
        mask[_cells(points + step * ground.cell, ground)] = True
    return mask
