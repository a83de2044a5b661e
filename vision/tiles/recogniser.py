"""A picture in, a reading out."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scoring.errors import InputError
from scoring.record.layout import Place
from scoring.words.message import Message
from vision.arrays import Chances, Floats, Mask, Poses
from vision.picture import fitness
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid, Window
from vision.picture.rectification import redraw
from vision.picture.views import TILE_WIDTH, View
from vision.tiles.crops import BEYOND_FRAME
from vision.tiles.duplicates import distinct
from vision.tiles.faces import reading_of
from vision.tiles.finder import LIKELY_SCORE, Finder
from vision.tiles.ground_mapper import GroundMapper, with_tiles
from vision.tiles.mirroring import is_mirrored, mirrored_back
from vision.tiles.observation import CONFIDENT, Cover, Ground, Reading
from vision.tiles.onnx_runtime import Network
from vision.tiles.palettes import checked_for_a_palette
from vision.tiles.pose_refinement import read_aimed
from vision.tiles.reader import Findings, Reader
from vision.tiles.search import SMALLEST_TILE, Search, tile_width_of
from vision.tiles.shaking import is_shaken

MOST_TILES = 160  # the largest set
_SPARE = 16  # chosen: a whole set may be in view, and a cloth's motifs may be read as a few tiles more
# The finder is told these multiples of the tiles' width. A smaller one gives it a more detailed picture.
_QUICK, _FINE = 0.93, 0.74
_REDRAWN = 26  # px to a tile in a view redrawn for the finder, which halves it, so that nothing aliases
_WIDTH_SLACK = 1.35  # times; a given width that is further from the tiles' own is not used
_ENOUGH_TILES = 2  # clearly read ones, to believe a width
_USUAL_TILES_ACROSS = 25  # in a photo's longer side, for when nothing tells their size


@dataclass(frozen=True)
class Pass:
    """One search of a picture for its tiles."""

    reading: Reading
    candidates: Findings  # the finder's, whatever the reader made of them
    tile_width: float  # px; the one that was searched at
    ground: Ground | None = None  # if it is known without mapping it
    guessed: bool = False  # no tile was read, and nothing else told their width


class Recogniser:
    def __init__(
        self, tile_set: Floats | None = None, threads: int | None = None, folder: Path | None = None
    ) -> None:
        """`tile_set` is what `vision.tile_sets.adaptation.adapt` gives."""
        self.finder = Finder(Network("finder", threads, folder))
        self.reader = Reader(
            Network("reader", threads, folder), tile_set, Network("skimmer", threads, folder)
        )
        self.mapper = GroundMapper(Network("ground", threads, folder))
        self.search = Search(self.finder, self.reader)
        self.lone_tiles = False
        self.view: View | None = None
        self._printed: Callable[[Pyramid, Poses], Mask] | None = None

    def ignoring(self, printed: Callable[[Pyramid, Poses], Mask]) -> "Recogniser":
        """The same networks, for a fixed camera. `printed` marks the poses that show only its cloth."""
        twin = copy(self)
        twin._printed = printed
        return twin

    def seeing(self, view: View | None) -> "Recogniser":
        """The same networks, for a fixed camera at a slant. Poses and places remain the picture's own."""
        twin = copy(self)
        twin.view = view
        return twin

    def expecting(self, *, lone_tiles: bool) -> "Recogniser":
        """The same networks, for a game in which tiles do or do not lie by themselves, as discards do."""
        twin = copy(self)
        twin.lone_tiles = lone_tiles
        return twin

    def read(self, picture: Image | Pyramid, tile_width: float | None = None) -> Reading:
        """With the tiles' width in pixels this is quick. Without, or if it is wrong, it finds the width.

        Raises InputError if the picture shows plainly more tiles than any set holds.
        """
        pyramid = picture if isinstance(picture, Pyramid) else Pyramid(picture)
        if tile_width is None:
            return checked_for_a_palette(
                pyramid.image, self.finished(pyramid, self._either_way(pyramid, Recogniser._thorough))
            )
        return self.finished(pyramid, self.quick_pass(pyramid, tile_width))

    def read_closely(self, pyramid: Pyramid, tile_width: float, places: Sequence[Place]) -> Reading:
        """Finds tiles in more detail, and reads these places closely even if it finds none there."""

        def close(way: Recogniser, seen: Pyramid) -> Pass:
            asked = places if seen is pyramid else [geometry.mirrored(one, seen.size[0]) for one in places]
            return way._close(seen, tile_width, geometry.from_places(asked))

        return self.finished(pyramid, self._either_way(pyramid, close))

    def quick_pass(self, pyramid: Pyramid, tile_width: float) -> Pass:
        """At the given width, unless the tiles turn out to have another."""
        given = self._either_way(pyramid, lambda way, seen: way._quick(seen, tile_width))
        if self.view or bears_out(given.reading, tile_width):
            return given
        width = self.search.measure(pyramid)
        if width is None or _alike(width, tile_width):
            return given
        measured = self._either_way(pyramid, lambda way, seen: way._quick(seen, width))
        better = _clear(measured.reading) >= max(_ENOUGH_TILES, _clear(given.reading))
        # Where both fail, the picture is at fault, and its flaw shows at the size that the finder prefers.
        likelier = _clear(given.reading) == 0 and len(_sites(measured)) > 2 * len(_sites(given)) + 2
        return measured if better or likelier else given

    def find_quickly(
        self, pyramid: Pyramid, tile_width: float, windows: Sequence[Window]
    ) -> tuple[Poses, Chances]:
        """The finder's candidates and scores in these parts of the picture."""
        if not self.view:
            return self.finder.find(pyramid, tile_width * _QUICK, windows)
        found = [self._find_in(self.view.around(*window), pyramid, _QUICK) for window in windows]
        poses, scores = (np.concatenate(part) for part in zip(*found, strict=True))
        return poses, scores

    def read_at(
        self, pyramid: Pyramid, poses: Poses, scores: Chances, closely: Mask | None = None
    ) -> Findings:
        """As `read_aimed`, which compares the tiles' shapes, and so must see them from above."""
        if closely is None:
            poses, scores = self._unprinted(pyramid, poses, scores)
        if not self.view:
            return read_aimed(self.reader, pyramid, poses, scores, closely)
        found = read_aimed(self.reader.seeing(self.view), pyramid, self.view.forth(poses), scores, closely)
        return replace(found, poses=self.view.back(found.poses))

    def reading_of(self, candidates: Findings, pyramid: Pyramid) -> Reading:
        if not (view := self.view):
            return reading_of(distinct(candidates), pyramid.size, lone_tiles=self.lone_tiles)
        found = distinct(replace(candidates, poses=view.forth(candidates.poses)))
        reading = reading_of(found, pyramid.size, view, lone_tiles=self.lone_tiles)
        width = reading.tile_width and view.tile_width_at(pyramid.size[0] / 2, pyramid.size[1] / 2)
        return replace(reading, tile_width=width, view=view)

    def finished(self, pyramid: Pyramid, done: Pass) -> Reading:
        """The pass's reading, with the ground and any flaw of the picture."""
        reading = done.reading
        _refuse_too_many(_clear(reading))
        if done.ground:  # then all that has changed, in a picture that had no flaw, is clearly read tiles
            return replace(reading, ground=done.ground)
        ground = with_tiles(self.mapper.map(pyramid, done.tile_width), reading.tiles)
        sites = _sites(done)
        if not len(sites):
            sites = _unexplained(ground)
        known = [seen.place for seen in reading.tiles if seen.confidence >= CONFIDENT or seen.partial]
        xs, ys = np.array([(place.x, place.y) for place in known], np.float32).reshape(-1, 2).T
        apart = (sites[:, :1, 0] - xs) ** 2 + (sites[:, :1, 1] - ys) ** 2
        read = apart.min(axis=1, initial=np.inf) < (geometry.widths(sites) * 0.6) ** 2
        found = done.candidates
        steady = 2 * found.skimmed.sum() > len(found.skimmed)
        shaken = not steady and is_shaken(self.reader, pyramid, reading, _sites(done), ground)
        glimpsed = bool(read.any() or ((found.presence > 0.5) & (found.scores > LIKELY_SCORE)).any())
        signs = fitness.Signs(done.tile_width, sites, read, glimpsed, shaken, done.guessed)
        return replace(reading, ground=ground, flaw=fitness.flaw(pyramid, signs))

    def _either_way(self, pyramid: Pyramid, search: Callable[["Recogniser", Pyramid], Pass]) -> Pass:
        """Searches again in the mirror image, if the numerals read better there."""
        plain = search(self, pyramid)
        if not is_mirrored(self.reader, pyramid, plain.candidates):
            return plain
        turned = search(self.seeing(self.view and self.view.mirrored(pyramid.size[0])), pyramid.mirrored())
        if _clear(turned.reading) <= _clear(plain.reading):
            return plain
        return Pass(mirrored_back(turned.reading), plain.candidates, turned.tile_width)

    def _find(self, pyramid: Pyramid, tile_width: float, told: float) -> tuple[Poses, Chances]:
        if self.view:
            return self._find_in(self.view, pyramid, told)
        return self.finder.find(pyramid, tile_width * told)

    def _find_in(self, view: View, pyramid: Pyramid, told: float) -> tuple[Poses, Chances]:
        small = view.scaled(_REDRAWN / TILE_WIDTH / told)
        poses, scores = self.finder.find(Pyramid(redraw(small, pyramid, BEYOND_FRAME)), _REDRAWN)
        return small.back(poses), scores

    def _unprinted(self, pyramid: Pyramid, poses: Poses, scores: Chances) -> tuple[Poses, Chances]:
        wanted = ~self._printed(pyramid, poses) if self._printed and len(poses) else slice(None)
        return poses[wanted], scores[wanted]

    def _quick(self, pyramid: Pyramid, tile_width: float) -> Pass:
        found = self.read_at(pyramid, *self._find(pyramid, tile_width, _QUICK))
        return Pass(self.reading_of(found, pyramid), found, tile_width)

    def _close(self, pyramid: Pyramid, tile_width: float, asked: Poses) -> Pass:
        poses, scores = self._unprinted(pyramid, *self._find(pyramid, tile_width, _FINE))
        near = (np.linalg.norm(poses[:, None, 0] - asked[:, 0], axis=2) < tile_width).any(axis=1)
        poses, scores = np.concatenate([asked, poses]), np.concatenate([np.zeros(len(asked)), scores])
        closely = np.concatenate([np.ones(len(asked), bool), near])
        found = self.read_at(pyramid, poses, scores, closely)
        return Pass(self.reading_of(found, pyramid), found, tile_width)

    def _thorough(self, pyramid: Pyramid) -> Pass:
        sample = self.search.sample(pyramid)
        width = tile_width_of(sample)
        plain = self.search.examine(pyramid, width) if width else sample.only(np.zeros(0, np.intp))
        _refuse_too_many(int((plain.certainty > CONFIDENT).sum()))
        found, view = self.search.from_above(pyramid, plain)
        reading = reading_of(found, pyramid.size, view, lone_tiles=self.lone_tiles)
        likely = geometry.widths(sample.poses[sample.scores > LIKELY_SCORE])
        guess = float(np.median(likely)) if len(likely) else max(pyramid.size) / _USUAL_TILES_ACROSS
        return Pass(
            reading, sample, max(reading.tile_width or guess, SMALLEST_TILE), guessed=not reading.tiles
        )


def bears_out(reading: Reading, tile_width: float) -> bool:
    """Whether enough tiles are clear, and of about this width, to show that it is the right one."""
    return _clear(reading) >= _ENOUGH_TILES and _alike(reading.tile_width or tile_width, tile_width)


def _alike(width: float, other: float) -> bool:
    return 1 / _WIDTH_SLACK < width / other < _WIDTH_SLACK


def _clear(reading: Reading) -> int:
    return sum(seen.confidence >= CONFIDENT for seen in reading.tiles)


def _refuse_too_many(tiles: int) -> None:
    if tiles > MOST_TILES + _SPARE:
        raise InputError(Message("picture.too_many_tiles", most=MOST_TILES))


def _sites(done: Pass) -> Poses:
    """Where the finder takes tiles to lie."""
    return done.candidates.poses[done.candidates.scores > LIKELY_SCORE]


def _unexplained(ground: Ground) -> Poses:
    """Cells that look like tiles, either side up. In a very bad picture the finder misses them all."""
    cells = np.argwhere(ground.chances[..., [Cover.TILE, Cover.BACK]].sum(axis=2) > 0.5)
    return geometry.from_places(
        Place(x, y, ground.cell, ground.cell, 0) for y, x in ((cells + 0.5) * ground.cell).tolist()
    )
