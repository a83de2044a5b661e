"""A reading in, and the same out with hard shadows taken for the bare table that they lie on.

The ground network often takes the sharp shadow of an arm for the arm. A shadow is the table as the turn began
made darker, with at most one slight tint. An arm has a hand of one colour and a sleeve of another.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.pyramid import Image
from vision.table.evidence import under
from vision.table.occluders import LEAST_CELLS
from vision.table.places import SAME_PLACE, near
from vision.tiles.ground_mapper import with_tiles
from vision.tiles.observation import Cover, Ground, Reading
from vision.tracking.background import widened
from vision.tracking.thumbnail import Thumbnail

# Fitted on 100 simulated rooms of the training stock. Of what the network mapped as hidden there, they pass
# all 199 shadows (189 if another lay there before), 4 of 305 arms and 4 of 189 things.
_DARKEST, _LEAST_SHADE = -1.5, -0.15  # logarithms of the share of the light that is left
_UNCHANGED = 0.04  # the spread of those logarithms on a table where nothing has happened
_MOST_TINT = 0.3  # for each step of that logarithm, as other lamps still light a shadow
_MOST_SCATTER = 0.08  # of nearly all of its cells from that tint


def without_shadows(
    reading: Reading, now: Thumbnail, before: Thumbnail | None, known: Sequence[Place]
) -> Reading:
    """What hides one of the `known` tiles is no shadow. With none `before`, the table counts as plain."""
    if (ground := reading.ground) is None or not (regions := ground.regions(Cover.HIDDEN)):
        return reading
    unread = ~near(known, [one.place for one in reading.tiles], SAME_PLACE)
    hidden = list(compress(known, unread & (under(ground, known)[:, Cover.HIDDEN] > 0.5)))
    colours = _colours(now.colours, now, ground)
    alike = before is not None and before.colours.shape == now.colours.shape
    table = _colours(before.colours, now, ground) if before and alike else np.ones_like(colours)
    table *= np.median(colours / table, axis=(0, 1))
    light = colours.sum(axis=2) / table.sum(axis=2)
    noise = 16 * np.maximum(light, 1)  # the darkest levels of either picture are mostly this
    tints = (colours - light[..., None] * table) / (colours.mean(axis=2) + noise)[..., None]
    tiles = [*known, *(one.place for one in reading.tiles)]  # which may have come or gone since
    free = ~now.at_cells(widened(now.covered_by(tiles), 1), ground)
    shadows = np.zeros_like(free)
    for region in regions:
        cells = np.zeros_like(free)
        cells[tuple((region.points[:, ::-1] // ground.cell).astype(int).T)] = True
        clear = 2 * np.count_nonzero(cells & free) > LEAST_CELLS and all(
            region.distance(at) > 0 for at in hidden
        )
        if clear and _is_shadow(np.log(light), tints, cells & free, widened(cells, 2) & free):
            shadows |= cells
    chances = ground.chances.copy()
    chances[shadows, Cover.BARE] += chances[shadows, Cover.HIDDEN]
    chances[shadows, Cover.HIDDEN] = 0
    chances[shadows] = with_tiles(Ground(chances, ground.cell), reading.tiles, surely=True).chances[shadows]
    return replace(reading, ground=Ground(chances, ground.cell))


def _colours(image: Image, now: Thumbnail, ground: Ground) -> Floats:
    """The mean of each cell, and never 0."""
    side = max(round(ground.cell * now.scale), 1)
    return now.at_cells(cv2.blur(image, (side, side)), ground) + np.float32(1)


def _is_shadow(shade: Floats, tints: Floats, cells: Mask, around: Mask) -> bool:
    """The network may have marked only a shadow's outline, or the unchanged table near it."""
    inside, (darkest, lightest) = shade[cells], np.quantile(shade[around], (0.1, 0.9))
    dark = _DARKEST < darkest < _LEAST_SHADE and np.median(inside) < -_LEAST_SHADE
    if not dark and lightest - darkest > _UNCHANGED:
        return False
    tint = inside @ tints[cells] / (inside @ inside + len(inside) * _LEAST_SHADE**2 / 2)
    scatter = np.ptp(tints[cells] - np.outer(inside, tint), axis=1)
    return bool(np.ptp(tint) < _MOST_TINT and np.quantile(scatter, 0.95) < _MOST_SCATTER)
