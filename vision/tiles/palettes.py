"""Finds the flaw of a photo that was once cut down to 256 colours, and then saved as a JPEG.

The JPEG hides the palette, but two traces stay. A palette is made of a picture's common colours, so the inks
are no longer rare ones. And the edges of the numerals go from ink to body in steps.
"""

from dataclasses import replace

import cv2
import numpy as np
from PIL import Image as Pillow

from scoring import Colour
from scoring.words.message import Message
from vision.arrays import Floats, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image
from vision.tiles.observation import NOTHING, Reading

# Fitted on training photos and drawn racks, as taken and so treated.
_MOST_STEPS, _MOST_STEPS_IF_PLAIN = 0.0012, 0.007  # for each level of rarity
_CHANCE_STEPS = 0.08  # that a picture with no palette may have, however common its inks
_PLAIN_INK = 0.95  # the chance of a colour; most photos that a palette misled had a tile under it
_INKED, _STEEP = 0.85, 25  # a share of the body's level, and levels across three pixels
_FACE = np.array([[1], [0.8], [0.8]], np.float32)
_SAMPLE = 800  # pixels of ink, and the side of the picture from which its common colours are taken


def checked_for_a_palette(image: Image, reading: Reading) -> Reading:
    """Faint traces count only if an ink is in doubt. A palette can also turn one ink plainly into another."""
    numbered = [seen for seen in reading.tiles if seen.tile.colour and not seen.partial]
    if reading.flaw or not numbered:
        return reading
    colours = (seen.chances[: NOTHING - 1].reshape(len(Colour), -1).sum(axis=1) for seen in numbered)
    plain = all(chances.max() > _PLAIN_INK * chances.sum() for chances in colours)
    spoilt = _had_a_palette(image, geometry.from_places(seen.place for seen in numbered), plain)
    return replace(reading, flaw=Message("picture.few_colours")) if spoilt else reading


def _had_a_palette(image: Image, tiles: Poses, plain: bool) -> bool:
    faces = np.zeros(image.shape[:2], np.uint8)
    cv2.fillPoly(faces, list(geometry.corners(tiles * _FACE).astype(np.int32)), (1,))
    grey, on_tiles = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), faces.view(bool)
    inked = on_tiles & (grey < _INKED * np.median(grey[on_tiles]))
    edges = inked & (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))) > _STEEP)
    steps = _steps(grey[edges]) if edges.any() else 0
    least, most = (_CHANCE_STEPS, _MOST_STEPS_IF_PLAIN) if plain else (0, _MOST_STEPS)
    return steps > least and steps > most * _rarity(image, image[inked])


def _steps(levels: Image) -> float:
    """How far these levels bunch, beyond what chance gives: chi squared against their smoothed counts."""
    counts = np.bincount(levels, minlength=256).astype(np.float32)[None]
    fine, smooth = (cv2.GaussianBlur(counts, (0, 0), spread) for spread in (1.2, 4))
    return float((((fine - smooth) ** 2 / (smooth + 1)).sum() - 0.1 * (smooth > 1).sum()) / len(levels))


def _rarity(image: Image, inks: Image) -> float:
    """Levels by which the rarest inks would change if the picture were given a palette now."""
    step = max(image.shape) // _SAMPLE + 2
    palette = Pillow.fromarray(np.ascontiguousarray(image[::step, ::step])).quantize().getpalette()
    apart: Floats = inks[:: len(inks) // _SAMPLE + 1, None] - np.array(palette, np.float32).reshape(-1, 3)
    return float(np.percentile(np.linalg.norm(apart, axis=2).min(axis=1), 95))
