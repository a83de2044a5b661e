"""Tells a mirrored picture, as a webcam or a phone's front camera may give, by its numerals."""

from dataclasses import replace

import numpy as np

from vision.picture.poses import mirrored
from vision.picture.pyramid import Pyramid
from vision.tiles.finder import LIKELY_SCORE
from vision.tiles.observation import Reading, SeenTile
from vision.tiles.reader import Findings, Reader

# In the training photos the reader's mean certainty is 0.99 or more, and in their mirror images 0.45 to 0.7.
_PLAIN_CERTAINTY = 0.95  # a mean from which no mirror is suspected
_LEAST_CERTAINTY = 0.8  # the mean that the tiles must reach when they are turned back
_LEAST_GAIN, _LEAST_GAINERS = 0.05, 2  # an 8 and a joker look the same both ways, and so say nothing
_SAMPLE = 12  # tiles
_MIRRORED = np.array([[1], [-1], [1]], np.float32)


def is_mirrored(reader: Reader, pyramid: Pyramid, found: Findings) -> bool:
    """Whether the finder's best candidates read better from right to left."""
    likely = found.only(found.scores > LIKELY_SCORE)
    if len(likely.poses) < _LEAST_GAINERS or likely.certainty.mean() > _PLAIN_CERTAINTY:
        return False
    sample = likely.only(np.argsort(-likely.scores)[:_SAMPLE])
    aimed = reader.glance(pyramid, sample.poses * _MIRRORED).poses
    turned, plain = reader.glance(pyramid, aimed).certainty, sample.certainty
    tiles = np.maximum(turned, plain) > 0.5
    gainers, losers = (turned > plain + _LEAST_GAIN) & tiles, (plain > turned + _LEAST_GAIN) & tiles
    return bool(
        gainers.sum() >= _LEAST_GAINERS + 3 * losers.sum() and turned[tiles].mean() > _LEAST_CERTAINTY
    )


def mirrored_back(reading: Reading) -> Reading:
    """The reading of a picture's mirror image, with its places moved to the picture itself."""

    def moved(seen: SeenTile) -> SeenTile:
        return replace(seen, place=mirrored(seen.place, reading.size[0]))

    tiles, faint = (tuple(map(moved, some)) for some in (reading.tiles, reading.faint))
    view = reading.view and reading.view.mirrored(reading.size[0])
    return replace(reading, tiles=tiles, faint=faint, mirrored=True, view=view)
