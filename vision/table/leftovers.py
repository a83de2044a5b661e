"""Tiles that lay face up before the game began, and are no part of it while they stay where they are."""

from collections.abc import Iterator, Sequence

import numpy as np

from scoring.record.layout import Placed
from vision.picture import poses as geometry
from vision.table.camera_shift import STILL, Nudge, centres, find_nudge, pair_off
from vision.table.chains import find_chains
from vision.tiles.observation import CONFIDENT, SeenTile

_STILL_IT = 0.01  # the least chance of its old face
_DRIFT = 1.5  # tile widths that nudges may have carried a tile since
_ALONE = 1.6  # tile widths


def left_over(seen: Sequence[SeenTile], ignored: Sequence[Placed]) -> dict[int, Placed]:
    """By index into `seen`. A row is still there if most of it is, so a played tile is not one."""
    found: dict[int, Placed] = {}
    places = [one.place for one in seen]
    for chain in find_chains([placed.place for placed in ignored]) if seen else ():
        row = [ignored[at] for at in chain.tiles]
        for shift in _shifts(seen, row, ignored):
            pairs = pair_off([shift.of(placed.place) for placed in row], places)
            same = sum(seen[at].chances[row[was].tile.index] > _STILL_IT for was, at in pairs.items())
            if same * 2 > len(row) and (len(row) > 1 or _alone(seen, pairs[0])):
                found.update({at: row[was] for was, at in pairs.items()})
                break
    return found


def _shifts(seen: Sequence[SeenTile], row: list[Placed], ignored: Sequence[Placed]) -> Iterator[Nudge]:
    yield STILL
    for placed in row:
        slips = centres([one.place for one in seen if one.tile == placed.tile]) - centres([placed.place])
        yield from (Nudge(1, slip) for slip in slips if abs(slip) < _DRIFT * placed.place.width)
    yield find_nudge(ignored, seen)


def _alone(seen: Sequence[SeenTile], at: int) -> bool:
    """A played tile lies in a row."""
    across, down = np.abs(geometry.offsets(geometry.from_places(one.place for one in seen))[:, at]) / 2
    beside = np.flatnonzero((across < _ALONE) & (down < 0.5)).tolist()
    return all(other == at or seen[other].confidence < CONFIDENT for other in beside)
