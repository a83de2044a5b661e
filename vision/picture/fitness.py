"""Whether a picture as a whole is fit to judge, and if not, why.

The limits were fitted on training photos that were darkened, brightened and blurred step by step: each lies
just short of where tiles begin to be lost or misread.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image as Pillow

from scoring.words.message import Message
from vision.arrays import Mask, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid

_MOST_UNREAD = 0.1  # the share of likely tiles that may go unread before a cause is looked for
_DARKEST_PICTURE, _DARKEST_TILE = 20, 32  # levels out of 255
_BURNT_LEVEL = 250
_MOST_BURNT = 0.6  # the share of the picture, or of the tiles' faces, of which about 0.85 is not ink
_MOST_SOFTNESS = 0.63  # as `softness` gives it: a blur of a twentieth of a tile's width
_SHARP, _PLAINLY_SOFT = 0.5, 0.7  # the same; fitted also on drawn tables that have no tile
_SOFTNESS_TILE_WIDTH = 32  # px
_MOST_GREY_SPREAD = 2  # levels between B, G and R, which rounding leaves in a grey picture
_PALEST_INK = 230  # the green of the palest numeral on burnt tiles, beyond which orange is lost
_FAINTEST_INK = 190  # chosen: the same for a numeral's darkest channel; red is then pink
_MOST_MELTING = 0.44  # as `_melting` gives it; fitted on bare tables and on training photos under a deep blur
_MELTING_TILE_WIDTH = 8  # px
_LARGER = (1, 2, 4, 6)  # times a guessed width; the last is that of tiles that fill the picture
_PALETTE = 256  # colours
_SAMPLE_STEP = 24  # px
_SAMPLED_TILES = 12
_FINE_GRID = np.array([(1, x, y) for x in np.linspace(-0.8, 0.8, 28) for y in np.linspace(-0.85, 0.85, 40)])


@dataclass(frozen=True)
class Signs:
    """What the networks made of a picture."""

    tile_width: float
    sites: Poses  # where tiles seem to lie
    read: Mask  # the sites at which one was read
    glimpsed: bool  # the reader sees a tile at some site, if only one that it cannot read
    shaken: bool  # on the skimmer's word
    guessed: bool  # no tile was read, and nothing else told their width


def flaw(pyramid: Pyramid, signs: Signs) -> Message | None:
    """The cause and its remedy, or None if the picture will do."""
    sites, read = signs.sites, signs.read
    image = pyramid.image
    everywhere = image[::_SAMPLE_STEP, ::_SAMPLE_STEP].reshape(-1, 3)
    levels = np.sort(everywhere[::4].T.copy().max(axis=0))
    brightest = levels[int(0.95 * (len(levels) - 1))]
    if brightest < _DARKEST_PICTURE and not read.any():
        return Message("picture.dark")
    if brightest < _DARKEST_TILE and len(sites) and _level(_pixels_on(image, sites)) < _DARKEST_TILE:
        return Message("picture.dark")
    unread = 1 - read.mean() if len(sites) else 1
    if unread > _MOST_UNREAD and (everywhere >= _BURNT_LEVEL).mean() > _MOST_BURNT:
        return Message("picture.burnt_out")
    if (signs.shaken and signs.glimpsed) or (not read.any() and _blurred_beyond_reading(pyramid, signs)):
        return Message("picture.blurred")
    if not len(sites):
        return None
    if _inks_burnt(pyramid, sites):
        return Message("picture.burnt_out")
    if unread > _MOST_UNREAD:
        on_tiles = _pixels_on(image, sites)
        if _level(on_tiles) < _DARKEST_TILE:
            return Message("picture.dark")
        if (on_tiles.min(axis=1) >= _BURNT_LEVEL).mean() > _MOST_BURNT:
            return Message("picture.burnt_out")
        if signs.glimpsed and softness(pyramid, signs.tile_width) > _MOST_SOFTNESS:
            return Message("picture.blurred")
    if _grey(everywhere[::16]) and _grey(everywhere) and _grey(_pixels_on(image, sites)):
        return Message("picture.grey")
    if all(_from_a_palette(image[::step, ::step]) for step in (_SAMPLE_STEP, 4, 1)):
        return Message("picture.few_colours")
    return None


def _blurred_beyond_reading(pyramid: Pyramid, signs: Signs) -> bool:
    """With no tile read, the sites may be motifs or clutter. So the picture itself must be soft too."""
    widths = [signs.tile_width * factor for factor in (_LARGER if signs.guessed else (1,))]
    if signs.guessed and signs.glimpsed:  # a table's grain may stay sharp, so the face is looked at too
        centre, reach = signs.sites[0, 0], signs.tile_width / 2
        corner = (centre - reach).clip(0, np.array(pyramid.size) - 1)
        face = np.array([corner, corner + 2 * reach]).astype(int).ravel().tolist()
        if any(softness(part, signs.tile_width) > _SHARP for part in (pyramid.window(*face), pyramid)):
            return True
    if signs.shaken or any(_melting(pyramid, width) > _MOST_MELTING for width in widths):
        return softness(pyramid, signs.tile_width) > _SHARP
    # At the size of a small motif, any lens is a little soft.
    most = _MOST_SOFTNESS if signs.tile_width > 2 * _SOFTNESS_TILE_WIDTH else _PLAINLY_SOFT
    return len(signs.sites) > 0 and softness(pyramid, signs.tile_width) > most


def softness(pyramid: Pyramid, tile_width: float) -> float:
    """The share of the steepest edge that outlasts a further blur: 0.4 if it is sharp, and up to 1.

    It is taken in four directions and the worst counts, since a shaken camera blurs only one way.
    """
    grey = cv2.cvtColor(pyramid.scaled(_SOFTNESS_TILE_WIDTH / tile_width), cv2.COLOR_BGR2GRAY)
    plain = np.pad(grey.astype(np.float32), 1, "edge")
    softer = cv2.GaussianBlur(plain, (0, 0), 2)
    before, after, every = slice(None, -2), slice(2, None), slice(None)
    ways = ((every, before), (before, every), (before, before), (before, after))
    opposites = ((every, after), (after, every), (after, after), (after, before))
    return max(
        cv2.norm(softer[one], softer[other], cv2.NORM_INF)
        / max(cv2.norm(plain[one], plain[other], cv2.NORM_INF), 1)
        for one, other in zip(ways, opposites, strict=True)
    )


def _melting(pyramid: Pyramid, tile_width: float) -> float:
    """The strongest tile-sized spot of colour against the finest detail. Blur leaves only the spots.

    A shadow has little colour, and its edge is no spot. Whatever is printed on a cloth has fine detail too.
    """
    blue, green, red = cv2.split(np.log(pyramid.scaled(_MELTING_TILE_WIDTH / tile_width) + np.float32(16)))
    spots, detail = 0.0, 0.01
    for tint in (blue - red, green - red):
        soft = cv2.GaussianBlur(tint, (0, 0), 2.5)
        xx, yy, xy = (cv2.Sobel(soft, -1, *order)[4:-4, 4:-4] for order in ((2, 0), (0, 2), (1, 1)))
        spots = max(spots, float((xx * yy - xy * xy).max(initial=0)))
    for plane in (blue, green, red):
        detail = np.abs(plane - cv2.GaussianBlur(plane, (0, 0), 1))[2:-2, 2:-2].max(initial=detail)
    return float(spots**0.5 / detail)


def _inks_burnt(pyramid: Pyramid, sites: Poses) -> bool:
    """Whether the tiles' bodies are burnt out, and so far that a numeral has begun to go too."""
    if (_pixels_on(pyramid.image, sites[:_SAMPLED_TILES]).min(axis=1) >= _BURNT_LEVEL).mean() < 0.5:
        return False
    points = (_FINE_GRID @ sites).clip(0, np.array(pyramid.size) - 1).astype(int)
    inks = np.percentile(pyramid.image[points[..., 1], points[..., 0]], 3, axis=1)
    fading = (inks[:, 1] > _PALEST_INK) | (inks.min(axis=1) > _FAINTEST_INK)
    return bool((fading & (inks.min(axis=1) < _PALEST_INK)).any())


def _pixels_on(image: Image, sites: Poses) -> Image:
    xs, ys = geometry.points_on(sites).reshape(-1, 2).clip(0, np.array(image.shape[1::-1]) - 1).astype(int).T
    return np.asarray(image[ys, xs])


def _level(pixels: Image) -> float:
    return float(np.median(pixels.max(axis=1)))


def _grey(pixels: Image) -> bool:
    return bool(np.abs(np.diff(pixels.astype(np.int16))).max() <= _MOST_GREY_SPREAD)


def _from_a_palette(image: Image) -> bool:
    return Pillow.fromarray(np.ascontiguousarray(image)).getcolors(_PALETTE) is not None
