"""From the reader's findings to tiles, each with a chance for every face."""

from itertools import compress
from statistics import median

import numpy as np

from scoring.tiles import FACES
from vision.arrays import Chances, Floats, Mask
from vision.picture import poses as geometry
from vision.picture.rectification import squeezed_widths
from vision.picture.views import View
from vision.tiles.duplicates import in_context
from vision.tiles.inks import compared
from vision.tiles.network_formats import NO_TILE, SHAPES
from vision.tiles.observation import NOTHING, Reading, SeenTile
from vision.tiles.reader import Findings

_WHOLE = 0.9  # the share of a tile that must be in the picture for it not to count as cut
_SLIVER = 0.1  # a cut tile whose likeliest face has less chance shows no numeral, and is not listed
# Fitted on training photos warped to 70 degrees: a sixth of the tiles that were squeezed to fewer pixels
# than this were misread, some of them confidently.
_LEAST_PIXELS, _COARSE_DOUBT = 9.5, 0.15
_SAME_WAY_UP = 12.0  # odds that a tile lies the same way up as the others in its row
_PARTIAL_SLIP = 0.15  # the chance that a covered 6 or 9 is the other, upside down
_SIX_AND_NINE = slice(5, 9, 3)  # of the shapes
_UPRIGHT = 1.5  # odds that a tile with no such neighbours is upright in the picture


def _oriented(found: Findings) -> Chances:
    """The shapes' chances as (tiles, 2, SHAPES), given that a row's tiles mostly lie the same way up.

    It tells a 6 from a 9 in sets that centre the numeral and do not underline it.
    """
    shapes = found.shapes[:, :NO_TILE].reshape(-1, 2, SHAPES)
    # With a tile's foot hidden, its numeral's place says less about which way is up than the reader thinks.
    sixes_and_nines = shapes[:, :, _SIX_AND_NINE]
    slip = (_PARTIAL_SLIP * found.covered)[:, None, None]
    shapes = shapes.copy()
    shapes[:, :, _SIX_AND_NINE] += slip * (sixes_and_nines[:, ::-1, ::-1] - sixes_and_nines)
    leaning = (shapes[:, 0] - shapes[:, 1]).sum(axis=1)
    downs = found.poses[:, 2] / geometry.heights(found.poses)[:, None] * 2
    (across, down), agreement = np.abs(geometry.offsets(found.poses)), downs @ downs.T
    beside = (across > 1) & (across < 5.5) & (down < 1) & (abs(agreement) > 0.85)
    votes = np.clip((beside * agreement) @ leaning, -1.5, 1.5)
    odds = _SAME_WAY_UP**votes * _UPRIGHT ** downs[:, 1]
    weighed = shapes * np.stack([odds, np.ones_like(odds)], axis=1)[..., None]
    return np.asarray(weighed * (found.presence / weighed.sum(axis=(1, 2)))[:, None, None])


def _tempered(chances: Chances, unseen: Floats, coarse: Mask | bool) -> Chances:
    """Gives a share of each tile's chances to all faces alike, for what the frame or a slant hides."""
    doubt = np.maximum(np.minimum(unseen - (1 - _WHOLE), 0.5), _COARSE_DOUBT * coarse)[:, None]
    faces = chances[:, :NOTHING]
    faces += doubt * (faces.mean(axis=1, keepdims=True) - faces)
    return chances


def reading_of(
    found: Findings, size: tuple[int, int], view: View | None = None, *, lone_tiles: bool = False
) -> Reading:
    """`size` is the picture's width and height. With a `view`, the findings' poses are in that."""
    poses = view.back(found.poses) if view else found.poses
    found = in_context(found, geometry.share_in_frame(poses, size[::-1]) < _WHOLE, lone_tiles)
    if not len(found.poses):
        return Reading((), size)
    poses = view.back(found.poses) if view else found.poses.copy()
    ways = _oriented(found)
    shapes, upside_down = ways.sum(axis=1), ways.max(axis=2).argmax(axis=1)
    colours = compared(found.colours, found.inks, shapes[:, :-1].sum(axis=1) > 0.8)
    numbered = (colours[:, :, None] * shapes[:, None, :-1]).reshape(len(shapes), -1)
    inside = geometry.share_in_frame(poses, size[::-1])
    coarse = view is not None and squeezed_widths(poses) < _LEAST_PIXELS
    chances = _tempered(np.column_stack([numbered, shapes[:, -1], 1 - found.presence]), 1 - inside, coarse)
    poses[upside_down == 1, 1:] *= -1
    faces, cut = chances[:, :NOTHING], inside < _WHOLE
    columns = (faces.argmax(axis=1), faces.max(axis=1), cut, (found.covered > 0.5) & ~cut, found.inks)
    seen = [
        SeenTile(place, row, FACES[best], confidence, is_cut, covered, (blue, green, red))
        for place, row, best, confidence, is_cut, covered, (blue, green, red) in zip(
            geometry.to_places(poses), chances, *(column.tolist() for column in columns), strict=True
        )
    ]
    present = (found.presence > 0.5) & ~(cut & (faces.max(axis=1) < _SLIVER))
    return Reading(
        tuple(compress(seen, present.tolist())),
        size,
        median(geometry.widths(poses[present]).tolist()) if present.any() else None,
        tuple(compress(seen, (~present).tolist())),
    )
