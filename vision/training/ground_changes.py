"""Cheap changes to the ground network's examples, made anew at every step.

They give it endless cases of the two hardest things: paper of the table's own colour, which hides, and
patches of light, which do not.
"""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, log_uniform, pick
from vision.tiles.network_formats import GROUND_TILE_WIDTH
from vision.tiles.observation import Cover

_SUBPIXEL_BITS = 4
_NOISE = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)


def changed(rng: Rng, picture: Image, covers: Image) -> tuple[Image, Image]:
    """`covers` holds the share of each cell that each `Cover` has, from 0 to 255."""
    quarters, way = int(rng.integers(4)), pick(rng, (1, -1))
    picture, covers = (np.rot90(part, quarters)[::way].copy() for part in (picture, covers))
    pixels = picture.astype(np.float32)
    if rng.random() < 0.4:
        _lay_paper(rng, pixels, covers)
    gains = np.exp(rng.normal(-0.05, 0.15) + rng.normal(0, 0.05, 3))
    pixels = np.asarray(cv2.transform(pixels, np.diag(gains)))
    if rng.random() < 0.5:
        pixels *= np.exp(clouds(rng, pixels.shape, *rng.integers(2, 7, 2)) * np.float32(0.15))[..., None]
    if rng.random() < 0.35:
        _add_sheen(rng, pixels)
    x, y = rng.integers(len(_NOISE) - len(pixels), size=2)
    pixels += _NOISE[y : y + len(pixels), x : x + len(pixels)] * log_uniform(rng, 0.1, 1.5)
    return pixels.clip(0, 255).astype(np.uint8), covers


def _lay_paper(rng: Rng, pixels: Floats, covers: Image) -> None:
    width = GROUND_TILE_WIDTH * log_uniform(rng, 2.5, 9)
    centre, shape = rng.uniform(0, len(pixels), 2), pixels.shape[:2]
    box = cv2.boxPoints((centre.tolist(), (width, width * rng.uniform(0.6, 1.4)), rng.uniform(0, 180)))
    sheet, shadow = np.zeros((2, *shape), np.uint8)
    for mask, corners in ((sheet, box), (shadow, box + rng.normal(0, pick(rng, (0.6, 1.5)), 2))):
        outline = (corners * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillConvexPoly(mask, outline, (255,), cv2.LINE_AA, _SUBPIXEL_BITS)
    paint = np.array(cv2.mean(pixels, sheet)[:3], np.float32) * rng.uniform(0.92, 1.12)
    if rng.random() < 0.35:
        paint[:] = min(paint.max() * rng.uniform(1, 1.5), 250)
    pixels *= 1 - cv2.blur(shadow, (3, 3))[..., None] * np.float32(rng.uniform(0.06, 0.35) / 255)
    creases = 1 + clouds(rng, shape, *rng.integers(3, 24, 2)) * log_uniform(rng, 0.002, 0.02)
    alpha = sheet / np.float32(255)
    pixels[:] = cv2.blendLinear(creases[..., None] * paint, pixels, alpha, 1 - alpha)
    share = cv2.resize(alpha, covers.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None]
    covers[:] = covers * (1 - share) + share * 255 * np.eye(len(Cover))[Cover.HIDDEN]


def _add_sheen(rng: Rng, pixels: Floats) -> None:
    """A lamp or window mirrored in the table, round or long, and too weak to hide a tile."""
    ys, xs = np.indices((48, 48), np.float32) - rng.uniform(0, 48, (2, 1, 1))
    spots = (xs + 1j * ys) * np.exp(1j * rng.uniform(0, np.pi)) / log_uniform(rng, 3, 14)
    reach = spots.real**2 + (spots.imag / log_uniform(rng, 1, 3)) ** 2
    veil = rng.uniform(0.1, 0.75) * np.exp(-(reach ** rng.uniform(0.8, 2)))
    lamp = 255 * np.exp(-np.abs(rng.normal(0, 0.05, 3))).astype(np.float32)
    pixels += (lamp - pixels) * cv2.resize(veil.astype(np.float32), pixels.shape[1::-1])[..., None]
