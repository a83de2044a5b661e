"""A picture in, a reading out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scoring.record.layout import Place
from scoring.tiles import FACES
from vision.picture import poses as geometry
from vision.picture.poses import Floats
from vision.picture.pyramid import Image, Pyramid
from vision.tiles.duplicates import LIKELY, apart, distinct, in_context, neighbours
from vision.tiles.finder import Finder
from vision.tiles.inks import compared
from vision.tiles.network_formats import NO_TILE, SHAPES
from vision.tiles.observation import NOTHING, Reading, SeenTile
from vision.tiles.onnx_runtime import Network
from vision.tiles.pose_refinement import read_aimed
from vision.tiles.reader import Findings, Reader

SMALLEST_TILE = 16  # px
_MOST_TILES_ACROSS = 80  # bounds the work on a huge photo
_SIZE_STEP = 1.55  # between the sizes tried; the finder spans more than this
_SIZE_SAMPLE = 24  # candidates read at each size
# The finder is told these multiples of the tiles' width. A smaller one gives it a more detailed picture.
_QUICK, _FINE = 0.93, 0.74
_SIZES = (0.82, 0.62, 1.1, 1.55)
_NEIGHBOUR_ROUNDS = 2
_WHOLE = 0.9  # the share of a tile that must be in the picture for it not to count as cut
_SLIVER = 0.1  # a cut tile whose likeliest face has less chance shows no numeral, and is not listed
_SAME_WAY_UP = 12.0  # odds that a tile lies the same way up as the others in its row
_PARTIAL_SLIP = 0.15  # the chance that a covered 6 or 9 is the other, upside down
_UPRIGHT = 1.5  # odds that a tile with no such neighbours is upright in the picture


class Recogniser:
    def __init__(
        self, tile_set: Floats | None = None, threads: int | None = None, folder: Path | None = None
    ) -> None:
        """`tile_set` is what `vision.learning.adapt` gives."""
        self.finder = Finder(Network("finder", threads, folder))
        self.reader = Reader(Network("reader", threads, folder), tile_set)

    def read(self, picture: Image | Pyramid, tile_width: float | None = None) -> Reading:
        """With the tiles' width in pixels this is quick. Without, it finds the width and reads closely."""
        pyramid = picture if isinstance(picture, Pyramid) else Pyramid(picture)
        if tile_width is not None:
            found = read_aimed(self.reader, pyramid, *self.finder.find(pyramid, tile_width * _QUICK))
            return _reading(distinct(found), pyramid.image)
        if (width := self.measure(pyramid)) is None:
            return Reading((), _size(pyramid.image))
        return _reading(self.examine(pyramid, width), pyramid.image)

    def read_closely(self, pyramid: Pyramid, tile_width: float, places: Sequence[Place]) -> Reading:
        """Finds tiles in more detail, and reads these places closely even if it finds none there."""
        (poses, scores), asked = self.finder.find(pyramid, tile_width * _FINE), geometry.from_places(places)
        near = (np.linalg.norm(poses[:, None, 0] - asked[:, 0], axis=2) < tile_width).any(axis=1)
        poses, scores = np.concatenate([asked, poses]), np.concatenate([np.zeros(len(asked)), scores])
        closely = np.concatenate([np.ones(len(asked), bool), near])
        return _reading(distinct(read_aimed(self.reader, pyramid, poses, scores, closely)), pyramid.image)

    def examine(self, pyramid: Pyramid, tile_width: float) -> Findings:
        """Everything found at several sizes, since perspective makes near tiles larger than far ones."""
        sized = [self.finder.find(pyramid, tile_width * factor) for factor in _SIZES]
        poses, scores = (np.concatenate(part) for part in zip(*sized, strict=True))
        best = apart(poses, scores, 0.35)
        found = distinct(
            read_aimed(self.reader, pyramid, poses[best], scores[best], np.ones(len(best), bool))
        )
        for _ in range(_NEIGHBOUR_ROUNDS):
            more = self.reader.glance(pyramid, neighbours(found))
            if not (more.certainty > LIKELY).any():
                break
            more = self.reader.look_closely(pyramid, more.poses[more.certainty > LIKELY])
            found = distinct(found.joined(more.only(more.certainty > LIKELY)))
        return found

    def measure(self, pyramid: Pyramid) -> float | None:
        """The tiles' width in pixels, or None if there is no tile at any size."""
        height, width = pyramid.image.shape[:2]
        size = max(SMALLEST_TILE * 1.4, max(height, width) / _MOST_TILES_ACROSS)
        best, measured = 0.0, None
        while size < min(height, width):
            poses, scores = (part[:_SIZE_SAMPLE] for part in self.finder.find(pyramid, size))
            found = self.reader.glance(pyramid, poses)
            tiles = found.presence > 0.5
            if (support := float((found.certainty * scores)[tiles].sum())) > best:
                best, measured = support, float(np.median(geometry.widths(found.poses[tiles])))
            size *= _SIZE_STEP
        return measured and max(measured, SMALLEST_TILE)


def _size(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def _oriented(found: Findings) -> Floats:
    """The shapes' chances as (tiles, 2, SHAPES), given that a row's tiles mostly lie the same way up.

    It tells a 6 from a 9 in sets that centre the numeral and do not underline it.
    """
    shapes = found.shapes[:, :NO_TILE].reshape(-1, 2, SHAPES)
    # With a tile's foot hidden, its numeral's place says less about which way is up than the reader thinks.
    sixes_and_nines = shapes[:, :, [5, 8]]
    slip = (_PARTIAL_SLIP * found.covered)[:, None, None]
    shapes = shapes.copy()
    shapes[:, :, [5, 8]] += slip * (sixes_and_nines[:, ::-1, ::-1] - sixes_and_nines)
    leaning = shapes[:, 0].sum(axis=1) - shapes[:, 1].sum(axis=1)
    downs = found.poses[:, 2] / geometry.heights(found.poses)[:, None] * 2
    (across, down), agreement = np.abs(geometry.offsets(found.poses)), downs @ downs.T
    beside = (across > 1) & (across < 5.5) & (down < 1) & (abs(agreement) > 0.85)
    votes = np.clip((beside * agreement) @ leaning, -1.5, 1.5)
    odds = _SAME_WAY_UP**votes * _UPRIGHT ** downs[:, 1]
    weighed = shapes * np.stack([odds, np.ones_like(odds)], axis=1)[..., None]
    return np.asarray(weighed * (found.presence / weighed.sum(axis=(1, 2)))[:, None, None])


def _tempered(chances: Floats, unseen: Floats) -> Floats:
    """Gives a share of each tile's chances to all faces alike, for the part that the frame cuts off."""
    doubt = np.clip(unseen - (1 - _WHOLE), 0, 0.5)[:, None]
    faces = chances[:, :NOTHING]
    faces += doubt * (faces.mean(axis=1, keepdims=True) - faces)
    return chances


def _reading(found: Findings, image: Image) -> Reading:
    found = in_context(found, geometry.share_in_frame(found.poses, image.shape) < _WHOLE)
    if not len(found.poses):
        return Reading((), _size(image))
    ways = _oriented(found)
    shapes, upside_down = ways.sum(axis=1), ways.max(axis=2).argmax(axis=1)
    colours = compared(found.colours, found.inks, shapes[:, :-1].sum(axis=1) > 0.8)
    numbered = (colours[:, :, None] * shapes[:, None, :-1]).reshape(len(shapes), -1)
    inside = geometry.share_in_frame(found.poses, image.shape)
    chances = _tempered(np.column_stack([numbered, shapes[:, -1], 1 - found.presence]), 1 - inside)
    poses = found.poses.copy()
    poses[upside_down == 1, 1:] *= -1
    faces, cut = chances[:, :NOTHING], inside < _WHOLE
    columns = (faces.argmax(axis=1), faces.max(axis=1), cut, (found.covered > 0.5) & ~cut)
    seen = [
        SeenTile(place, row, FACES[best], *rest)
        for place, row, best, *rest in zip(
            geometry.to_places(poses), chances, *(column.tolist() for column in columns), strict=True
        )
    ]
    present = (found.presence > 0.5) & ~(cut & (faces.max(axis=1) < _SLIVER))
    return Reading(
        tuple(tile for tile, there in zip(seen, present, strict=True) if there),
        _size(image),
        float(np.median(geometry.widths(poses[present]))) if present.any() else None,
        tuple(tile for tile, there in zip(seen, present, strict=True) if not there),
    )
