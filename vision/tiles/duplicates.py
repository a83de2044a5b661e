"""From overlapping findings to one for each tile, each weighed against the other tiles in the picture."""

import numpy as np

from vision.arrays import Floats, Indices, Mask, Poses
from vision.picture import poses as geometry
from vision.tiles.network_formats import NO_TILE, SHAPES
from vision.tiles.observation import CONFIDENT
from vision.tiles.pose_refinement import merit, oddness, usual_sizes
from vision.tiles.reader import OTHER_WAY_UP, Findings

LIKELY = 0.6  # how surely a tile must be read to count where the finder saw none, or under another
_FAINT = 0.05  # the least chance of being a tile that is worth keeping
_TIER = 0.7  # half heights; the least by which a tile on a rack stands above the one in front of it
_SAME_PLACE = 0.25  # half tiles between two poses of one tile
_RIVAL_SHARE = 0.3  # of the chances, for a second finding of the same tile that reads it otherwise
_SIZE_SPREAD = 0.15  # of the log of a tile's size, against that of the tiles near it
_USUAL = 0.9  # the least odds, by its size, on a tile of the usual size
_SURE_SCORE, _SURE_FACE = 0.74, 0.95  # the finder gives whole tiles in the training photos 0.73 to 0.94
_BEYOND_DOUBT = 0.995  # if every finding is this surely a tile, their context is not weighed
_SCORE_POWER = 8  # how steeply a lone tile's odds fall with the finder's score
_IN_A_ROW = 25.0  # odds on a tile that has one clear face, and lies in line with a sure tile
_NO_SURE_TILE = 0.02  # odds on any tile, in a picture that has no sure one
_CLEAR_NUMERAL = 0.8  # chosen: how surely a face must be read for its company or the game to vouch for it
_LEAST_ODDS = 0.01
_ALONE = 3.2  # half tiles; with no sure tile this near, the finder has a say in whether a tile is there


def apart(poses: Poses, merits: Floats, reach: float, tiered: Mask | None = None) -> Indices:
    """Indices of the poses left when each, best first, drops those within `reach` half tiles of it.

    Two that are both `tiered` may overlap from top to foot, as on a rack.
    """
    order = np.argsort(-merits, kind="stable")
    across, down = np.abs(geometry.offsets(poses[order]))
    close = (across < reach) & (down < reach)
    if tiered is not None:
        close &= ~(tiered[order, None] & tiered[order] & (down > _TIER))
    close = np.triu(close | close.T, 1)
    kept = np.ones(len(order), bool)
    for index in np.flatnonzero(close.any(axis=1)):
        if kept[index]:
            kept &= ~close[index]
    return order[kept]


def distinct(found: Findings) -> Findings:
    """The best finding of each tile that may be there."""
    found = found.only(found.presence > _FAINT / _IN_A_ROW)
    offsets = np.abs(geometry.offsets(found.poses)).max(axis=0, initial=0)
    if np.count_nonzero(offsets < 1) == len(offsets):
        return found
    certainty = found.certainty
    merits = merit(found, usual_sizes(found)) + found.scores / 4 - found.covered / 8
    kept = apart(found.poses, merits, 1.0, certainty > LIKELY)
    result = found.only(kept)
    result.scores = ((offsets[kept] < _TIER) * found.scores).max(axis=1)
    for rival in np.setdiff1d(np.flatnonzero(certainty > CONFIDENT), kept):
        own = np.abs((found.poses[rival, 0] - result.poses[:, None, 0]) @ np.linalg.inv(result.poses[:, 1:]))
        if own[at := own.max(axis=(1, 2)).argmin()].max() < _TIER:
            same_way = found.poses[rival, 2] @ result.poses[at, 2] > 0
            shapes = found.shapes[rival] if same_way else found.shapes[rival, OTHER_WAY_UP]
            if shapes.argmax() % SHAPES != result.shapes[at].argmax() % SHAPES:
                result.shapes[at] += _RIVAL_SHARE * (shapes - result.shapes[at])
    return result


def in_context(found: Findings, cut: Mask, lone_tiles: bool = False) -> Findings:
    """Weighs whether each is a tile at all. `cut` marks those at the edge, which the finder scores low.

    A knot in the wood or a number on a score pad is seldom the size of the tiles round it, in a row with a
    sure tile, clearly one face, and also a tile to the finder. Where `lone_tiles` are part of the game, a
    clear numeral of the right width is enough: the only other tiles may stand on a rack, and look squat.
    """
    if (found.presence > _BEYOND_DOUBT).all() and (found.scores > _SURE_SCORE).all():
        return found
    usual = usual_sizes(found)
    by_width, odds = (
        np.exp(-0.5 * (oddness(found.poses, usual, sides) / _SIZE_SPREAD) ** 2).clip(_LEAST_ODDS)
        for sides in (1, 2)
    )
    across, down = np.abs(geometry.offsets(found.poses))
    near, certainty = (across < _ALONE) & (down < _ALONE / 2), found.certainty
    abreast = (across > 1.6) & (across < _ALONE) & (down < 0.6)
    sure = (found.scores > _SURE_SCORE) & (certainty > _SURE_FACE)
    clear = (certainty > _SURE_FACE) & (odds > _USUAL)
    if sure.any() and (clear > sure).any():
        sure |= _vouched_for(found, abreast, clear)
    legible = (certainty > CONFIDENT * found.presence) & (found.scores > _SURE_SCORE) & (odds > _USUAL)
    if (legible > sure).any():
        middles = _vouched_for(found, abreast, legible, 2)
        sure |= middles | (legible & abreast[middles].any(axis=0))
    for _ in range(2):
        sure = sure | (near[sure].any(axis=0) & (certainty > CONFIDENT))
    finders_say = np.minimum(found.scores / _SURE_SCORE, 1) ** np.where(cut & sure.any(), 1, _SCORE_POWER)
    alone = odds * (finders_say + 1e-4) * certainty / found.presence * (1 if sure.any() else _NO_SURE_TILE)
    if lone_tiles:
        numerals = found.shapes[:, :NO_TILE].argmax(axis=1) % SHAPES < SHAPES - 1
        alone = np.where(numerals & (certainty > _CLEAR_NUMERAL), by_width, alone)
    in_line = abreast[sure].any(axis=0)
    in_company = np.sqrt(odds) * np.where(
        in_line & (certainty > _CLEAR_NUMERAL * found.presence), _IN_A_ROW, 1
    )
    odds = np.where(near[sure].any(axis=0), in_company, alone)
    found.shapes[:, :NO_TILE] *= odds[:, None]
    found.shapes /= found.shapes.sum(axis=1, keepdims=True)
    return found.only((found.presence > _FAINT) | (found.scores > _SURE_SCORE))


def _vouched_for(found: Findings, abreast: Mask, clear: Mask, least: int = 1) -> Mask:
    """Clear numerals with so many different ones beside them are tiles, though one network doubts it."""
    shapes = found.shapes[:, :NO_TILE].argmax(axis=1) % SHAPES
    faces = shapes * found.colours.shape[1] + found.colours.argmax(axis=1)
    clear = clear & (shapes < SHAPES - 1) & (found.scores > 0)
    return np.asarray(clear & ((abreast & (faces[:, None] != faces))[clear].sum(axis=0) >= least))


def neighbours(found: Findings) -> Poses:
    """Poses beside the clearly read tiles, where none is known yet. A row suggests a place, never a face."""
    clear = found.poses[found.certainty > CONFIDENT]
    poses = np.concatenate([clear, clear])
    poses[:, 0] += 2.02 * np.concatenate([clear[:, 1], -clear[:, 1]])
    offsets = np.abs(geometry.offsets(np.concatenate([poses, clear])))[:, : len(poses), len(poses) :]
    return np.asarray(poses[~(offsets.max(axis=0) < _SAME_PLACE).any(axis=1)])
