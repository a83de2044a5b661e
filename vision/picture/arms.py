"""Arms in a small grey picture: what differs from the table at rest, and reaches in from the edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Mask
from vision.picture.motion import motion
from vision.picture.pyramid import Image

# Shares of the picture, from the sizes of a hand and an arm over a table 30 to 60 tiles wide.
_LEAST_AREA, _MOST_AREA = 0.003, 0.3  # more than this is a change of light
_JOINED_GAP = 0.04  # of the width; where skin is as grey as the table, an arm falls into pieces
_FAINT_LEVELS = 3  # chosen: times the noise, which hardly ever reaches that


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """Points are complex numbers, x + yi, in pixels of the small picture."""

    crossings: tuple[complex, ...]  # where it meets the picture's edge
    points: NDArray[np.complex128]  # all of its pixels
    mask: Mask


def find_arms(glance: Image, backgrounds: Sequence[Image]) -> list[Arm]:
    """An arm differs plainly somewhere, and faintly all over, from each of the backgrounds."""
    plain = np.logical_and.reduce([motion(background, glance) for background in backgrounds])
    if np.count_nonzero(plain) < _LEAST_AREA * glance.size:
        return []
    faint = np.logical_and.reduce([_faintly_unlike(background, glance) for background in backgrounds])
    gap = np.ones((round(_JOINED_GAP * glance.shape[1]) | 1,) * 2, np.uint8)
    solid = cv2.morphologyEx(cv2.medianBlur(faint.view(np.uint8), 3), cv2.MORPH_CLOSE, gap)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    large = np.bincount(labels[plain], minlength=count) > _LEAST_AREA * glance.size
    sized = np.flatnonzero(large & (stats[:, cv2.CC_STAT_AREA] < _MOST_AREA * glance.size))
    arms = (_arm(labels == label, gap) for label in sized if label)
    return [arm for arm in arms if arm.crossings]


def _faintly_unlike(background: Image, glance: Image) -> Mask:
    """Medians stand for the exposure and the noise, since the arm itself would sway a mean."""
    gain = float(np.median((glance[::4, ::4] + 1.0) / (background[::4, ::4] + 1.0)))
    difference = cv2.absdiff(cv2.convertScaleAbs(background, alpha=gain), glance)
    return np.asarray(difference > _FAINT_LEVELS * (1 + np.median(difference[::4, ::4])))


def _arm(mask: Mask, gap: Image) -> Arm:
    rim = mask.astype(np.uint8)
    rim[1:-1, 1:-1] = 0
    count, labels = cv2.connectedComponents(cv2.dilate(rim, np.ones(np.multiply(gap.shape, 2), np.uint8)))
    ys, xs = np.nonzero(mask)
    points, crossing = xs + 1j * ys, (labels * rim)[ys, xs]
    return Arm(tuple(complex(points[crossing == label].mean()) for label in range(1, count)), points, mask)
