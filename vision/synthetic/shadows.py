"""A seed in, the sharp shadow of someone under one lamp out."""

import cv2
import numpy as np

from vision.arrays import Points
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, log_uniform

_Stroke = tuple[complex, complex, float]  # two ends and a thickness, in tile widths; the tip is at 0
_TILES_ACROSS = (22, 45)  # the picture's longer side; a shadow grows as its owner nears the lamp
_PENUMBRA = (0.08, 0.45)  # tile widths


def _head(rng: Rng) -> list[_Stroke]:
    """With its neck, shoulders and trunk."""
    width = rng.uniform(6, 8.5)
    neck, shoulders = 1.5 * width, 1.9 * width + rng.normal(0, 1) * 1j
    return [
        (width / 2, 0.75 * width, width),
        (width, neck, width * rng.uniform(0.55, 0.9)),
        (shoulders - 0.8j * width, shoulders.conjugate() + 0.8j * width, 0.8 * width),
        (2.7 * width, 60, 2.2 * width),
    ]


def _arm(rng: Rng) -> list[_Stroke]:
    """With its fingers spread, together or curled."""
    spread, length = rng.uniform(0.03, 0.3), rng.uniform(0.8, 3)
    knuckles = [3 + 0.75j * finger for finger in (-1.5, -0.5, 0.5, 1.5)]
    elbow = complex(rng.uniform(14, 18))
    return [
        *((at, at - length * np.exp(-1j * at.imag * spread), 0.7) for at in knuckles),
        (5, 3.2 + 2.6j * rng.choice((-1, 1)), 0.85),
        (4, 5.2, 3.2),
        (6, 10, rng.uniform(2.1, 2.8)),
        (10, elbow, rng.uniform(2.8, 3.8)),
        (elbow, elbow + 45 * np.exp(1j * rng.normal(0, 0.5)), rng.uniform(3.6, 4.6)),
    ]


def hard_shadow(seed: int, size: tuple[int, int]) -> Image:
    """A mask of this width and height, 255 in the shadow of a head or an arm that reaches in from an edge."""
    rng = np.random.default_rng([seed, 3])
    unit = max(size) / log_uniform(rng, *_TILES_ACROSS)
    tip = complex(*rng.uniform(0.2, 0.8, 2) * size)
    way = unit * np.exp(1j * rng.uniform(0, 2 * np.pi))
    mask = np.zeros(size[::-1], np.uint8)
    for start, end, thickness in _head(rng) if rng.random() < 0.45 else _arm(rng):
        ends: Points = tip + way * np.array([start, end])
        first, last = ((round(at.real), round(at.imag)) for at in ends.tolist())
        cv2.line(mask, first, last, (255,), max(round(thickness * unit), 1))
    blur = 1 + 2 * max(round(unit * log_uniform(rng, *_PENUMBRA) / 2), 1)
    return cv2.blur(mask, (blur, blur))
