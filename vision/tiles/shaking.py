"""Tells a shaken picture, in which a smeared 1 can be a clear 11, by the skimmer's word on a few tiles."""

import numpy as np

from vision.arrays import Poses
from vision.picture.poses import from_places, to_places
from vision.picture.pyramid import Pyramid
from vision.tiles.observation import Cover, Ground, Reading
from vision.tiles.reader import Reader

# Fitted on training photos that were shaken step by step, and on drawn tables with soft lenses and slants.
_PLAIN, _MOST_UNPLAIN = 0.98, 0.3  # a confidence, and the share of tiles under it that is usual
_MOST_SMEAR = 0.095  # the skimmer's word for a fifth of a tile's width; twice this, if the tiles read plainly
_ASPECT, _ASPECT_SLACK = 1.4, 1.1
_SAMPLE = 9  # tiles


def is_shaken(reader: Reader, pyramid: Pyramid, reading: Reading, sites: Poses, ground: Ground) -> bool:
    """`sites` are the finder's, and serve if the reader sees no tile at all."""
    whole = [seen for seen in reading.tiles if not seen.cut]
    if not whole:
        tiled = sites[ground.at_each(to_places(sites))[:, [Cover.TILE, Cover.BACK]].sum(axis=1) > 0.5]
        return len(tiled) > 2 and bool(np.median(reader.smears(pyramid, tiled[:_SAMPLE])) > 2 * _MOST_SMEAR)
    plain = sum(seen.confidence < _PLAIN for seen in whole) <= _MOST_UNPLAIN * len(whole)
    places = [seen.place for seen in whole[:: len(whole) // _SAMPLE + 1]]
    # A tile that a slant squeezes is stretched in its crop, and any softness with it.
    shapes = np.array([place.height / place.width / _ASPECT for place in places])
    squeezes = np.minimum(_ASPECT_SLACK * np.minimum(shapes, 1 / shapes), 1)
    return bool(
        np.median(reader.smears(pyramid, from_places(places)) * squeezes**2) > _MOST_SMEAR * (1 + plain)
    )
