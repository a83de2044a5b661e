"""A photo and the rack that was read in it in; the tiles beyond which the frame may hide more out.

People fill the frame with their rack, so being near the edge is no fault. What counts is the strip between a
tile and the edge: it must show, and show something that is neither a tile nor more of the rack.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from scoring.record.layout import Place
from vision.arrays import Floats, Mask, Pixels, Poses
from vision.picture import poses as geometry
from vision.tiles.observation import Cover, Ground, Reading

# All fitted on drawn racks of the training stock, whole and cut (benchmarks/accuracy/racks.py).
# Lengths are in half tiles from a tile's centre, and colours are logarithms.
_OUTWARDS = np.linspace(1.2, 2.6, 15)  # a tile that shows further than this is found
_MAPPED = 1.75  # from here on, a strip is wide enough for the ground network to know a tile in it
_SIDEWAYS, _PAST_THE_CORNERS = np.linspace(-0.5, 0.5, 5), np.linspace(-1.7, 1.7, 69)
_LIKE_IN_LIGHT, _LIKE_IN_HUE = 0.3, 0.12  # between two parts of one surface
_MOST_BODY = 0.4  # the share of a strip that may have the colour of the tiles' bodies
_CLOSELY, _MOST_BODY_CLOSELY = (
    0.5,
    0.6,
)  # on a table of that colour too: a part of the likeness, and the share
_OUTLINE = 0.1  # the least step at a tile's rim or numeral, on a table of its own colour
_RAIL, _ALONG_THE_RAIL = 1.3, np.arange(0, 9, 0.1)  # more tiles are not expected after a longer gap
_GRAIN = 0.07  # tile widths; a dark rack is all noise until it is averaged over this
_MOST_OF_THE_RAIL = 0.8  # the share of a rail that has its colour; the rest is seams and shadows
_PLAINLY_BARE = 0.9  # the ground's chance
_TABLE_SHARE = 0.4  # a colour that has more of the photo's border is the table's


@dataclass(frozen=True, slots=True)
class _Photo:
    pixels: Pixels
    grain: float  # px

    def shows(self, points: Floats) -> Mask:
        return np.asarray(((points >= 0) & (points < self.pixels.shape[1::-1])).all(axis=-1))

    def colours(self, points: Floats) -> Floats:
        around = points + self.grain * (np.indices((3, 3)).reshape(2, -1, 1).transpose(1, 2, 0) - 1) / 3
        xs, ys = around.clip(0, np.array(self.pixels.shape[1::-1]) - 1).astype(int).T
        return np.asarray(np.log(self.pixels[ys, xs].mean(axis=1) + 24))

    def is_the_tables(self, colour: Floats) -> bool:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * self.pixels.shape[1::-1]
        sides = (
            np.linspace(one, other, int(np.abs(other - one).max()) // 4 + 1)
            for one, other in pairwise(corners)
        )
        return bool(_alike(self.colours(np.concatenate(list(sides))), colour).mean() >= _TABLE_SHARE)

    def body(self, tile: Floats) -> Floats:
        """The colour of a tile at this pose, without its ink."""
        return np.asarray(np.percentile(self.colours(geometry.points_on(tile[None])[0]), 70, axis=0))


def at_the_edge(rack: Sequence[Place], reading: Reading, pixels: Pixels) -> Mask:
    """Which of the rack's tiles are cut by the frame, or may have a neighbour that it leaves out."""
    if not rack:
        return np.zeros(0, bool)
    poses = geometry.from_places(rack)
    photo = _Photo(pixels, rack[0].width * _GRAIN)
    others = geometry.from_places(seen.place for seen in reading.tiles if not seen.cut)
    ground = reading.ground or Ground.bare(reading.size, max(reading.size))
    found = geometry.share_in_frame(poses, pixels.shape) < 1
    for at, (centre, right, down) in enumerate(poses):
        body = photo.body(poses[at])
        for out, along in ((right, down), (-right, down), (down, right), (-down, right)):
            if not _on_a_tile(centre + 1.6 * out, others):
                found[at] |= _may_be_a_tile(photo, ground, np.array([centre, out, along]), body)
        for out in (right, -right) if not _on_a_tile(rail := centre + _RAIL * down, others) else ():
            if not _on_a_tile(centre + 1.6 * out, others):
                found[at] |= _rail_runs_out(photo, rail, out)
    return found


def of_one_colour(tile: Place, other: Place, pixels: Pixels) -> bool:
    """Whether a fair part of the other place has the colour of this tile's body."""
    photo, poses = _Photo(pixels, tile.width * _GRAIN), geometry.from_places([tile, other])
    points = geometry.points_on(poses)[1]
    return bool(_alike(photo.colours(points), photo.body(poses[0])).mean() > _MOST_BODY / 2)


def _alike(colours: Floats, other: Floats, slack: float = 1) -> Mask:
    apart = (colours - other) / slack
    return np.asarray((np.abs(apart.mean(axis=1)) < _LIKE_IN_LIGHT) & (np.ptp(apart, axis=1) < _LIKE_IN_HUE))


def _on_a_tile(point: Floats, tiles: Poses) -> bool:
    own = (point - tiles[:, None, 0]) @ np.linalg.inv(tiles[:, 1:])
    return bool((np.abs(own) < 1).all(axis=(1, 2)).any())


def _may_be_a_tile(photo: _Photo, ground: Ground, side: Floats, body: Floats) -> bool:
    """Whether the frame cuts the next place, and what is left of it is nothing, or looks like a tile.

    `side` is a tile's centre, the half tile towards that place, and the half tile along their common edge.
    """
    centre, out, along = side
    strip = centre + _OUTWARDS[:, None, None] * out + _SIDEWAYS[:, None] * along
    shown = photo.shows(strip)
    depth = int(shown[:, len(_SIDEWAYS) // 2].sum())
    if shown.all() or not depth:
        return not depth
    colours = photo.colours(strip[shown])
    if _alike(colours, body).mean() < _MOST_BODY:
        return False
    lines = centre + _OUTWARDS[:depth, None] * out  # the middle of the strip, out to the frame
    mapped = _OUTWARDS[depth - 1] > _MAPPED
    chances = ground.at(Place(lines[-1, 0], lines[-1, 1], 0, 0, 0))
    if not photo.is_the_tables(body):
        return not (mapped and chances[Cover.BARE] > _PLAINLY_BARE) and _has_a_rim(photo, lines[-1:], along)
    # On a table of the tiles' own colour, any motif would pass those tests.
    close = _alike(colours, body, _CLOSELY).mean() >= _MOST_BODY_CLOSELY
    return bool(close and not (mapped and chances[Cover.TILE] < 0.5) and _has_a_rim(photo, lines, along))


def _has_a_rim(photo: _Photo, lines: Floats, along: Floats) -> bool:
    """Whether most lines through these points cross an edge at one place, as they would a tile's side."""
    across = [photo.colours(line + _PAST_THE_CORNERS[:, None] * along).mean(axis=1) for line in lines]
    light = np.median(across, axis=0)
    light = (light[1:] + light[:-1]) / 2
    return bool(np.abs(light[4:] - light[:-4]).max() > _OUTLINE)


def _rail_runs_out(photo: _Photo, rail: Floats, out: Floats) -> bool:
    """Whether the rack below a row's last tile goes on to the frame, as when that cuts a gap in the row."""
    line = rail + _ALONG_THE_RAIL[:, None] * out
    shown = photo.shows(line)
    if shown.all() or not shown[0]:
        return False
    colours = photo.colours(line[shown])
    paint = np.median(colours[:10], axis=0)
    reaches = _alike(colours, paint).mean() > _MOST_OF_THE_RAIL and _alike(colours[-3:], paint).any()
    return bool(reaches and not photo.is_the_tables(paint))
