"""The slow, thorough search of a picture whose tiles may be of any size, and seen at any slant."""

from dataclasses import replace

import numpy as np

from vision.arrays import Poses
from vision.picture import poses as geometry
from vision.picture import rectification
from vision.picture.pyramid import Pyramid
from vision.picture.rectification import distortion, redraw
from vision.picture.views import TILE_WIDTH, View
from vision.tiles.crops import BEYOND_FRAME
from vision.tiles.duplicates import LIKELY, apart, distinct, neighbours
from vision.tiles.finder import Finder
from vision.tiles.observation import CONFIDENT
from vision.tiles.pose_refinement import read_aimed
from vision.tiles.reader import Findings, Reader

SMALLEST_TILE = 16  # px
_MOST_TILES_ACROSS = 80  # bounds the work on a huge photo
_SIZE_STEP = 1.55  # between the sizes tried; the finder spans more than this
_SIZE_SAMPLE = 24  # candidates read at each size
_SIZES = (0.82, 0.62, 1.1, 1.55)  # the finder is told these multiples of the tiles' width
_NEIGHBOUR_ROUNDS = 2
_SLANTED = 1.3  # the distortion from which a picture is redrawn; that of a slant of 40 degrees
_SQUARED_UP = 1.12  # the distortion that is left in photos from straight above
_REDRAWINGS = 4  # each is fitted to the tiles that the one before brought out
_ENOUGH_TO_FIT = 3  # clear tiles
_GUESSED_SQUEEZE = 2.2
_GUESSED_WAYS = np.radians((90, 0))  # from a chair, a photo is squeezed top to foot or side to side


class Search:
    def __init__(self, finder: Finder, reader: Reader) -> None:
        self._finder = finder
        self._reader = reader

    def measure(self, pyramid: Pyramid) -> float | None:
        """The tiles' width in pixels, or None if there is no tile at any size."""
        return tile_width_of(self.sample(pyramid))

    def sample(self, pyramid: Pyramid) -> Findings:
        """A glance at the finder's best candidates, at the size at which they are most like tiles."""
        height, width = pyramid.image.shape[:2]
        size = max(SMALLEST_TILE * 1.4, max(height, width) / _MOST_TILES_ACROSS)
        samples = [self._reader.glance(pyramid, np.zeros((0, 3, 2), np.float32))]
        while size < min(height, width):
            poses, scores = (part[:_SIZE_SAMPLE] for part in self._finder.find(pyramid, size))
            samples.append(replace(self._reader.glance(pyramid, poses), scores=scores))
            size *= _SIZE_STEP
        return max(samples, key=_likeness_to_tiles)

    def examine(self, pyramid: Pyramid, tile_width: float, sizes: tuple[float, ...] = _SIZES) -> Findings:
        """Everything found at several sizes, since perspective makes near tiles larger than far ones."""
        sized = [self._finder.find(pyramid, tile_width * factor) for factor in sizes]
        poses, scores = (np.concatenate(part) for part in zip(*sized, strict=True))
        best = apart(poses, scores, 0.35)
        found = distinct(
            read_aimed(self._reader, pyramid, poses[best], scores[best], np.ones(len(best), bool))
        )
        for _ in range(_NEIGHBOUR_ROUNDS):
            more = self._reader.glance(pyramid, neighbours(found))
            if not (more.certainty > LIKELY).any():
                break
            more = self._reader.look_closely(pyramid, more.poses[more.certainty > LIKELY])
            found = distinct(found.joined(more.only(more.certainty > LIKELY)))
        return found

    def from_above(self, pyramid: Pyramid, plain: Findings) -> tuple[Findings, View | None]:
        """If the picture is at a slant, what is found in its redrawing, and that view. Otherwise `plain`."""
        clear = _clear(plain)
        seeds = clear.poses
        if len(seeds) < _ENOUGH_TO_FIT:
            seeds = max([seeds, *(self._squeezed(pyramid, way) for way in _GUESSED_WAYS)], key=len)
        if not len(seeds) or distortion(seeds) < _SLANTED:
            return plain, None
        best: tuple[Findings, View | None] = (plain, None)
        for _ in range(_REDRAWINGS):
            view = rectification.view_from_above(seeds, pyramid.size)
            redrawn = Pyramid(redraw(view, pyramid, BEYOND_FRAME, finely=True))
            found = self.examine(redrawn, TILE_WIDTH, _SIZES[::2])
            # Tiles in another plane, such as the table behind a rack, may show better as they were.
            others = clear.only(view.shows(clear.poses))
            found = distinct(found.joined(replace(others, poses=view.forth(others.poses))))
            if _support(found) >= _support(best[0]):
                best = found, view
            squared = _clear(found).poses
            if not len(squared) or (len(squared) <= len(seeds) and distortion(squared) < _SQUARED_UP):
                break
            seeds = view.back(squared)
        return best

    def _squeezed(self, pyramid: Pyramid, way: float) -> Poses:
        """The tiles that are clear when the picture is stretched one way."""
        view = rectification.squeezed_view(way, _GUESSED_SQUEEZE, pyramid.size)
        return view.back(_clear(self.sample(Pyramid(redraw(view, pyramid, BEYOND_FRAME)))).poses)


def tile_width_of(found: Findings) -> float | None:
    tiles = found.poses[found.presence > 0.5]
    return max(float(np.median(geometry.widths(tiles))), SMALLEST_TILE) if len(tiles) else None


def _clear(found: Findings) -> Findings:
    return found.only(found.certainty > CONFIDENT)


def _support(found: Findings) -> float:
    return float(found.certainty[found.certainty > LIKELY].sum())


def _likeness_to_tiles(found: Findings) -> tuple[float, float]:
    """To the reader, and failing that to the finder, which still knows a tile that is too blurred to read."""
    return float((found.certainty * found.scores)[found.presence > 0.5].sum()), float((found.scores**4).sum())
