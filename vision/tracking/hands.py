"""Joins what the glances showed of hands with the reading of a picture."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.arrays import Mask
from vision.table.aside import Area
from vision.table.assignment import Observation
from vision.table.occluders import LEAST_CELLS, cell_centres, covered
from vision.table.places import centre
from vision.tiles.observation import Cover, Ground, Reading
from vision.tracking.background import depths, widened

_ARM_ODDS = 20.0  # chosen: enough for skin of the table's own colour, and too little for a shadow


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    """Masks of a glance."""

    visited: Mask | None  # since the last rest; None if some of that time went unwatched
    resting: Mask  # arms that were seen to stop, and lie there still
    idle: Mask  # heads, and hands that fidget on their racks


def with_hands(reading: Reading, hands: Hands | None, area: Area | None) -> Observation:
    """An arm that was seen to stop is likelier to be there than the one picture says.

    What hides the table is untouched if it is idle, or if it neither comes from the edge nor has met a hand.
    """
    if hands is None or reading.ground is None:
        return Observation(reading, area=area)
    chances = reading.ground.chances.copy()
    resting, idle = (_on(reading.ground, mask) for mask in (hands.resting, hands.idle))
    chances[resting, Cover.HIDDEN] *= _ARM_ODDS
    ground = Ground(chances / chances.sum(axis=2, keepdims=True), reading.ground.cell)
    visited = ~idle if hands.visited is None else widened(_on(ground, hands.visited), 1)
    labels = cv2.connectedComponents(covered(ground).view(np.uint8))[1]
    touched = np.isin(labels, labels[visited | (depths(labels.shape) == 0)]) & (visited | ~idle)
    untouched = cell_centres(covered(ground) & ~touched, ground)
    return Observation(replace(reading, ground=ground), area=area, untouched=untouched)


def over_backs(hands: Sequence[Place], ground: Ground) -> bool:
    """Whether a tile's worth of backs lies under the front half of any of these hands.

    A tile that is drawn off the top of a heap leaves no other trace.
    """
    backs = cell_centres(ground.chances[..., Cover.BACK] > 0.5, ground)
    fingers = ((centre(hand) + cmath.rect(hand.width / 4, hand.angle), hand.width / 2) for hand in hands)
    return any(np.count_nonzero(np.abs(backs - at) < reach) >= LEAST_CELLS // 2 for at, reach in fingers)


def have_moved(before: Ground, after: Ground, idle: Mask) -> bool:
    """Whether anything but what is idle hides other places than it did."""
    if before.chances.shape != after.chances.shape:
        return True
    changes = np.abs(before.chances[..., Cover.HIDDEN] - after.chances[..., Cover.HIDDEN])
    return bool(np.count_nonzero((changes > 0.5) & ~_on(after, idle)) > LEAST_CELLS)


def _on(ground: Ground, mask: Mask) -> Mask:
    size = ground.chances.shape[1::-1]
    return cv2.resize(mask.view(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT).view(bool)
