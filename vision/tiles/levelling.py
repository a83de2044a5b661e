"""A pass over a fixed camera's picture in; the views from above that may read it better out.

The tiles themselves show the slant, so it is learned from the first meld, and better as the table fills.
"""

import numpy as np

from vision.arrays import Poses
from vision.picture import poses as geometry
from vision.picture import rectification
from vision.picture.rectification import distortion
from vision.picture.views import TILE_WIDTH, View
from vision.tiles.finder import LIKELY_SCORE
from vision.tiles.observation import CONFIDENT, Cover, Ground
from vision.tiles.reader import Findings

# Fitted on drawn tables of the training stock, seen at 10, 45 and 55 degrees.
_SLANTED = 1.27  # the distortion from which tiles begin to be missed
_SQUARED_UP = 1.15  # the distortion, or the error of size, that a view may leave
_GUESSED_SQUEEZE = 1.6  # from top to foot, as a camera on a shelf stands upright
_RIM = 4.5  # tile widths from the picture's edge; tiles there may stand on a rack, in another plane
_LEAST_TILES = 2
_MELD_CELLS = 10  # of the ground: two tiles


def lying_tiles(found: Findings, size: tuple[int, int]) -> Poses:
    """Those that show the table's plane, in a picture of this width and height."""
    plain = (found.presence > CONFIDENT) & (found.scores > LIKELY_SCORE) & (found.covered < 0.5)
    poses = found.poses[plain]
    margins = np.minimum(poses[:, 0], size - poses[:, 0]).min(axis=1)
    return np.asarray(poses[margins > _RIM * geometry.widths(poses)])


def views_to_try(
    tiles: Poses, ground: Ground, size: tuple[int, int], view: View | None, tile_width: float
) -> list[View | None]:
    """`view` is the one in use, and None is the picture as it is."""
    if len(tiles) >= _LEAST_TILES:
        if distortion(tiles) < _SLANTED:
            return [None] if view else []
        return (
            [] if view and _squared_up(view.forth(tiles)) else [rectification.table_from_above(tiles, size)]
        )
    rim = round(2 * _RIM)
    if np.count_nonzero(ground.chances[rim:-rim, rim:-rim, Cover.TILE] > 0.5) < _MELD_CELLS:
        return []
    guess = rectification.squeezed_view(np.pi / 2, _GUESSED_SQUEEZE, size)
    return [None] * bool(view) + [guess.scaled(TILE_WIDTH / tile_width)]


def _squared_up(tiles: Poses) -> bool:
    size = float(np.median(geometry.widths(tiles))) / TILE_WIDTH
    return max(distortion(tiles), size, 1 / size) < _SQUARED_UP
