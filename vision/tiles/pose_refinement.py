"""Better poses for the tiles that the finder aimed badly at.

Most misreadings are of the crop and not of the tile: half of a 12 is a clear 2, and a joker is a joker on its
side. The clearly read tiles nearby say what size a tile is, and how one in their row would lie.
"""

import numpy as np

from vision.arrays import Chances, Floats, Indices, Mask, Points, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Pyramid
from vision.tiles.observation import CONFIDENT
from vision.tiles.reader import Findings, Reader

# A tile is not looked at again if the first look is this certain, and moved its pose by no more than so many
# half tiles. A quick read asks for less, since whatever a verdict hangs on is read again.
_CLOSE_CERTAINTY, _CLOSE_MISS = 0.97, 0.22
_QUICK_CERTAINTY, _QUICK_MISS = 0.85, 0.33
_LEAST_PRESENCE = 0.03  # the least chance of being a tile that earns a second look
_LEAST_SCORE = 0.35  # a finder's score that earns a second look even though the reader saw nothing
_MOST_SECOND_LOOKS = 48
_NEAREST = 7  # how many of the nearest clear tiles give the usual size at a place
_SIZE_SLACK = 0.12  # of the log of a tile's width or height
_BESIDE = 1.9  # tile widths; the furthest that the next tile of a row can be
_ASKEW = np.cos(np.radians(30))
_IN_LINE = 0.05  # added to the merit of a trial pose that is copied from the next tile


def usual_sizes(found: Findings) -> Floats | None:
    """For each finding, the median width and height of the nearest clearly read tiles."""
    clear = np.flatnonzero(found.certainty > CONFIDENT)
    if len(clear) < 3:
        return None
    sizes = _sizes(found.poses)
    middle = np.sort(sizes[clear], axis=0)[len(clear) // 2]
    if np.abs(np.log(sizes / middle)).max() < _SIZE_SLACK:
        return np.broadcast_to(middle, sizes.shape)
    apart = np.abs(_centres(found.poses)[:, None] - _centres(found.poses[clear]))
    nearest = np.argpartition(apart, min(len(clear), _NEAREST) - 1, axis=1)[:, :_NEAREST]
    return np.asarray(np.sort(sizes[clear][nearest], axis=1)[:, nearest.shape[1] // 2])


def oddness(poses: Poses, usual: Floats | None, sides: int = 2) -> Floats:
    """How far each pose's size is from the usual, beyond the slack. With one side, that is its width."""
    if usual is None:
        return np.zeros(len(poses))
    return np.asarray(
        np.maximum(np.abs(np.log(_sizes(poses) / usual))[..., :sides].max(axis=-1) - _SIZE_SLACK, 0)
    )


def merit(found: Findings, usual: Floats | None) -> Floats:
    """A finding is better the surer it is, the better it was aimed, and the more usual its size."""
    return np.asarray(found.presence + found.certainty - found.misses - 2 * oddness(found.poses, usual))


def read_aimed(
    reader: Reader, pyramid: Pyramid, poses: Poses, scores: Chances, closely: Mask | None = None
) -> Findings:
    """Reads each pose, and tries again where it was badly aimed or the reader is in doubt.

    `closely` marks poses that are read again whatever the first look says. Without it, the read is quick.
    """
    found = reader.skim(pyramid, poses) if closely is None else reader.glance(pyramid, poses)
    usual, beside = usual_sizes(found), _beside(found)
    askew = np.abs(np.cos(np.angle(_ways(found.poses) / _ways(found.poses[beside])))) < _ASKEW
    possible = (found.presence > _LEAST_PRESENCE) | (scores > _LEAST_SCORE)
    least, aimed = (_QUICK_CERTAINTY, _QUICK_MISS) if closely is None else (_CLOSE_CERTAINTY, _CLOSE_MISS)
    odd = askew | (oddness(found.poses, usual) > 0) | (found.misses > aimed)
    certainty = found.certainty
    suspect = possible & (odd | (certainty < min(least, CONFIDENT)))
    if len(some := np.flatnonzero(suspect)[:_MOST_SECOND_LOOKS]):
        _try_others(reader, pyramid, found, some, poses[some], found.poses[beside[some]], usual)
    again = np.flatnonzero((suspect | (certainty < least)) & (found.presence > _LEAST_PRESENCE))[
        :_MOST_SECOND_LOOKS
    ]
    if closely is not None:
        again = np.union1d(again, np.flatnonzero(closely & (found.presence > _LEAST_PRESENCE)))
    if len(again):
        found.put(again, reader.look_closely(pyramid, found.poses[again]))
    found.scores = scores
    return found


def _try_others(
    reader: Reader,
    pyramid: Pyramid,
    found: Findings,
    some: Indices,
    own: Poses,
    beside: Poses,
    usual: Floats | None,
) -> None:
    """Tries the poses `some` turned, and aligned with the next tile, and keeps the best in `found`."""
    sizes = _sizes(own) if usual is None else usual[some]
    ways, centres = _ways(own), _centres(own)
    step = 2.02 * (beside[:, 1, 0] + 1j * beside[:, 1, 1])
    slot = _centres(beside) + step * np.sign(((centres - _centres(beside)) / step).real)
    trials = [_rectangles(centres, ways * np.exp(1j * np.radians(turn)), sizes) for turn in (0, 90, 45, -45)]
    lost = found.presence[some] < 0.5
    wanted = [np.ones(len(some), bool)] * 2 + [lost] * 2
    alongside = np.abs(_centres(found.poses[some]) - _centres(beside)) > 0
    for at in (centres, slot):
        trials.append(np.concatenate([np.stack([at.real, at.imag], axis=1)[:, None], beside[:, 1:]], axis=1))
        wanted.append(alongside & (np.abs(at - centres) < 0.6 * sizes[:, 0]))
    kinds, which = np.nonzero(wanted)
    tried = reader.glance(pyramid, np.array(trials, np.float32)[kinds, which])
    merits = np.full((len(trials) + 1, len(some)), -np.inf)
    merits[kinds, which] = merit(tried, None if usual is None else sizes[which]) + _IN_LINE * (kinds > 3)
    merits[-1] = merit(found.only(some), None if usual is None else sizes)
    best = np.flatnonzero(merits.argmax(axis=0)[which] == kinds)
    found.put(some[which[best]], tried.only(best))


def _beside(found: Findings) -> Indices:
    """For each finding, the nearest clearly read tile that it could be in a row with, or else itself."""
    across, down = np.abs(geometry.offsets(found.poses)) / 2
    fits = (found.certainty > CONFIDENT)[:, None] & (across > 0.6) & (across < _BESIDE) & (down < 0.45)
    costs = np.where(fits, across + 2 * down, 100)
    np.fill_diagonal(costs, 10)
    return np.asarray(costs.argmin(axis=0)) if len(costs) else np.zeros(0, int)


def _centres(poses: Poses) -> Points:
    return np.asarray(poses[:, 0, 0] + 1j * poses[:, 0, 1])


def _ways(poses: Poses) -> Points:
    across = poses[:, 1, 0] + 1j * poses[:, 1, 1]
    return np.asarray(across / np.abs(across))


def _sizes(poses: Poses) -> Floats:
    return np.asarray(2 * np.hypot(poses[:, 1:, 0], poses[:, 1:, 1]))


def _rectangles(centres: Points, ways: Points, sizes: Floats) -> Poses:
    points = np.stack([centres, ways * sizes[:, 0] / 2, 1j * ways * sizes[:, 1] / 2], axis=1)
    return np.stack([points.real, points.imag], axis=2)
