"""Several readings of one still table, as one list of tiles."""

from collections.abc import Sequence

import numpy as np

from vision.table.camera_shift import pair_off
from vision.tiles.observation import NOTHING, Reading, SeenTile

_ABSENT = np.eye(NOTHING + 1)[NOTHING]
_FIRST_SHARE = 0.15  # a later reading is a closer look
_SAME_TILE = 0.55  # tile widths


def merged(readings: Sequence[Reading]) -> list[SeenTile]:
    """Chances are averaged, not multiplied: two frames of one scene make the same mistakes.

    A later reading has looked wherever an earlier one was in doubt, so its silence counts, and not the
    other way round.
    """
    tiles = [*readings[0].tiles, *readings[0].faint]
    for reading in readings[1:]:
        later = [*reading.tiles, *reading.faint]
        pairs = pair_off([one.place for one in tiles], [one.place for one in later], _SAME_TILE)
        tiles = [_both(one, later[pairs[at]] if at in pairs else None) for at, one in enumerate(tiles)]
        paired = set(pairs.values())
        tiles += [one for at, one in enumerate(later) if at not in paired]
    return tiles


def _both(first: SeenTile, later: SeenTile | None) -> SeenTile:
    # A first look that saw little of a tile that a closer one sees was badly aimed, and counts for little.
    share = _FIRST_SHARE * (first.confidence if later else 1)
    chances = first.chances * share + (1 - share) * (later.chances if later else _ABSENT)
    best = later or first
    return SeenTile.of(best.place, chances, best.cut, best.covered)
