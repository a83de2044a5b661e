"""A reading in, and the same out with hard shadows taken for the bare table that they lie on.

The ground network often takes the sharp shadow of an arm for the arm. A shadow is the table round it made
darker, in one colour that is nearly the table's own. An arm has a hand of one colour and a sleeve of another.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.pyramid import Pyramid
from vision.table.evidence import under
from vision.table.occluders import LEAST_CELLS
from vision.tiles.observation import Cover, Ground, Reading

# All in logarithms of the colour. Fitted on 60 of the simulator's training rooms, where they pass 42 of the
# 52 shadows that the network had mapped as hidden, and 6 of 243 arms.
_DARKEST, _LIGHTEST = -1.2, -0.15
_MOST_TINT = 0.4  # between the shadow's colour and the table's, as other lamps still light it
_MOST_SCATTER = 0.1  # of nearly all of its cells from that colour, however dark they are


def without_shadows(reading: Reading, pyramid: Pyramid, known: Sequence[Place]) -> Reading:
    """What hides one of the `known` tiles is no shadow."""
    if (ground := reading.ground) is None or not (regions := ground.regions(Cover.HIDDEN)):
        return reading
    hidden = [at for at, cover in zip(known, under(ground, known), strict=True) if cover[Cover.HIDDEN] > 0.5]
    colours = cv2.resize(
        pyramid.scaled(2 / ground.cell), ground.chances.shape[1::-1], interpolation=cv2.INTER_AREA
    )
    logs = np.log(colours + np.float32(16))  # the darkest levels are mostly noise
    change, chances = logs - _table_around(logs, ground), ground.chances.copy()
    for region in regions:
        cells = np.zeros(logs.shape[:2], bool)
        cells[tuple((region.points[:, ::-1] // ground.cell).astype(int).T)] = True
        clear = len(region.points) > LEAST_CELLS and all(region.distance(at) > 0 for at in hidden)
        if clear and _is_shadow(change, cells):
            chances[cells, Cover.BARE] += chances[cells, Cover.HIDDEN]
            chances[cells, Cover.HIDDEN] = 0
    return replace(reading, ground=Ground(chances, ground.cell))


def _table_around(logs: Floats, ground: Ground) -> Floats:
    """At each cell, the mean of the bare cells within a few tiles' widths."""
    bare = cv2.erode((ground.chances[..., Cover.BARE] > 0.9).astype(np.float32), np.ones((3, 3)))
    total, weight = (cv2.GaussianBlur(one, (0, 0), 4) for one in (logs * bare[..., None], bare))
    return np.asarray(total / (weight[..., None] + 1e-9))


def _is_shadow(change: Floats, cells: Mask) -> bool:
    """The cells at its outline are part shadow and part table, so they are less dark in the same colour."""
    inner = cv2.erode(cells.view(np.uint8), np.ones((3, 3))).view(bool)
    usual = np.median(change[inner if inner.any() else cells], axis=0)
    if not _DARKEST < usual.mean() < _LIGHTEST or np.ptp(usual) > _MOST_TINT:
        return False
    expected = change[cells].mean(axis=1, keepdims=True) * usual / usual.mean()
    return bool(np.quantile(np.ptp(change[cells] - expected, axis=1), 0.95) < _MOST_SCATTER)
