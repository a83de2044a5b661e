"""Which hidden parts of the table are new. No tile is laid under what was there before the turn began."""

from dataclasses import replace

import numpy as np

from vision.arrays import Indices, Mask
from vision.table.places import Points
from vision.tiles.observation import Cover, Ground, Region

_LEAST_TRACE = 0.25  # chosen: a cell with half the chance that makes a new thing stays under an old one
_ARM_ODDS = 20.0  # chosen: enough for skin of the table's own colour, and too little to make a shadow a thing
_LEAST_CELLS = 11  # two tiles' worth, since whatever hides a tile is larger than it


def hidden_points(ground: Ground) -> Points:
    """The centres of the cells that something may cover."""
    rows, columns = np.nonzero(ground.chances[..., Cover.HIDDEN] > _LEAST_TRACE)
    return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * ground.cell)


def still_there(furniture: Points, ground: Ground) -> Points:
    """Those of the old things' points that have not been uncovered."""
    return np.asarray(furniture[_spread(hidden_points(ground), ground)[_cells(furniture, ground)]])


def without(furniture: Points, ground: Ground) -> Ground:
    """The ground with the old things taken for bare table."""
    chances, old = ground.chances.copy(), _spread(furniture, ground)
    chances[old, Cover.BARE] += chances[old, Cover.HIDDEN]
    chances[old, Cover.HIDDEN] = 0
    return Ground(chances, ground.cell)


def with_arms(ground: Ground, resting: Points) -> Ground:
    """Where an arm was seen to stop, it is likelier than the one picture says that something is there."""
    chances = ground.chances.copy()
    chances[(*_cells(resting, ground), Cover.HIDDEN)] *= _ARM_ODDS
    return Ground(chances / chances.sum(axis=2, keepdims=True), ground.cell)


def _cells(points: Points, ground: Ground) -> tuple[Indices, Indices]:
    rows, columns = ground.chances.shape[:2]
    at = points / ground.cell
    return at.imag.astype(np.intp).clip(0, rows - 1), at.real.astype(np.intp).clip(0, columns - 1)


def _spread(points: Points, ground: Ground) -> Mask:
    """The cells of these points and their neighbours, since a thing's outline wavers by a cell."""
    mask = np.zeros(ground.chances.shape[:2], bool)
    for step in (across + 1j * down for across in (-1, 0, 1) for down in (-1, 0, 1)):
        mask[_cells(points + step * ground.cell, ground)] = True
    return mask


def new_things(furniture: Points, ground: Ground) -> list[Region]:
    """Those that are large enough to hide a tile. One may reach the edge over an old one, like a rack."""
    regions = without(furniture, ground).regions(Cover.HIDDEN)
    things = [region for region in regions if len(region.points) > _LEAST_CELLS]
    if not (things and len(furniture)):
        return things
    wholes = ground.regions(Cover.HIDDEN)
    from_outside = {point for whole in wholes if whole.at_edge for point in _points(whole).tolist()}
    return [replace(thing, at_edge=_points(thing)[0] in from_outside) for thing in things]


def have_moved(before: Ground, after: Ground) -> bool:
    if before.chances.shape != after.chances.shape:
        return True
    changes = np.abs(before.chances[..., Cover.HIDDEN] - after.chances[..., Cover.HIDDEN])
    return bool(np.count_nonzero(changes > 0.5) > _LEAST_CELLS)


def come_by_themselves(furniture: Points, before: Ground, after: Ground, visited: Points) -> Points:
    """The points of what has appeared where no arm has been, such as glare. No tile can be new under that."""
    earlier = [_points(thing) for thing in new_things(furniture, before)]
    touched = _spread(np.concatenate([visited, *earlier]), after)
    fresh = (_points(thing) for thing in new_things(furniture, after) if not thing.at_edge)
    return np.concatenate(
        [furniture[:0], *(points for points in fresh if not touched[_cells(points, after)].any())]
    )


def _points(region: Region) -> Points:
    return np.asarray(region.points[:, 0] + 1j * region.points[:, 1], np.complex128)
