"""Random choices that the drawing code shares."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Floats

Rng = np.random.Generator
Range = tuple[float, float]
_T = TypeVar("_T")


def pick(rng: Rng, choices: Sequence[_T]) -> _T:
    return choices[int(rng.integers(len(choices)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(rng: Rng, hue: Range = (0, 360), saturation: Range = (0, 1), value: Range = (0.1, 1)) -> Floats:
    """B, G and R from 0 to 255. The hue is in degrees."""
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb[::-1], np.float32) * 255


def clouds(rng: Rng, shape: tuple[int, ...], across: int, down: int) -> Floats:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    bumps = rng.standard_normal((max(down, 2), max(across, 2)), np.float32)
    return np.asarray(cv2.resize(bumps, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)
