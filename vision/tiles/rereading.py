"""Reads a fixed camera's pictures one after another, looking again only where they have changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from vision.arrays import Chances, Floats, Indices, Mask, Poses
from vision.picture.poses import from_places, points_on
from vision.picture.pyramid import Image, Pyramid
from vision.tiles.ground_mapper import with_tiles
from vision.tiles.levelling import lying_tiles, views_to_try
from vision.tiles.observation import CONFIDENT, Cover, Ground, Reading, SeenTile
from vision.tiles.recogniser import Pass, Recogniser, bears_out

_LEAST_TILE = 11  # px; pictures are compared at the smallest size at which a numeral's strokes still show
_LEAST_CHANGE, _MOST_CHANGE = 9, 22  # levels out of 255; between the two, the sensor's noise decides
_NOISE_TO_CHANGE = 9  # times the median difference, which is six standard deviations
_CELL = 6  # px of the compared pictures
_TILE_REACH = 0.8  # tile widths from a tile's centre to its rounded corner
_SAME_PLACE = 0.3  # tile widths between two findings of one tile
_FINDER_REACH = 0.8  # tile widths that the finder needs to see round a tile's centre
_MOST_STALE = 0.35  # the share of the picture beyond which it is as quick to read it all
_SAME_CHANCES = 0.01
_PLAIN, _SAME_SIZE = 0.97, 0.12  # a confidence, and the log of a ratio, to which context would add nothing
_MOST_UNCHECKED = 0.2  # the share of the tiles that may be new before the slant is checked again
_LEVELLINGS = 3  # each is fitted to the tiles that the one before brought out


@dataclass(frozen=True)
class _Last:
    done: Pass
    reading: Reading
    small: Image  # each part as it looked when it was last read, so that a slow change adds up
    tile_width: float


class Rereader:
    """Keep one for each camera. It comes to know that camera's slant."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._last: _Last | None = None
        self._unchecked = 0  # tiles that have been read anew since the slant was last checked

    def read(self, picture: Image | Pyramid, tile_width: float) -> Reading:
        """The whole picture's reading, as `Recogniser.read` would give it.

        A tile in a place that has not changed is the same object as before, and if nothing has changed, so is
        the reading.
        """
        pyramid = picture if isinstance(picture, Pyramid) else Pyramid(picture)
        halvings = max(0, int(np.log2(tile_width / _LEAST_TILE)))
        small, last, done = pyramid.level(halvings), self._last, None
        if last and (last.reading.size, last.tile_width) == (pyramid.size, tile_width):
            changed = _changed(last.small, small)
            if not changed.any():
                return last.reading
            if done := self._patched(last, pyramid, changed, _CELL << halvings):
                renewed = changed.repeat(_CELL, axis=1).repeat(_CELL, axis=0)
                small = cv2.copyTo(small, renewed[: len(small), : small.shape[1]], last.small.copy())
        if last and last.reading.size != pyramid.size:
            self._recogniser = self._recogniser.seeing(None)
        if not done:
            done, small = self._recogniser.quick_pass(pyramid, tile_width), small.copy()
        reading = self._recogniser.finished(pyramid, done)
        self._unchecked += len(set(reading.tiles).difference(last.reading.tiles if last else ()))
        if self._unchecked >= _MOST_UNCHECKED * len(reading.tiles):
            self._unchecked = 0
            done, reading = self._levelled(pyramid, tile_width, done, reading)
        self._last = _Last(done, reading, small, tile_width)
        return reading

    def _levelled(self, pyramid: Pyramid, width: float, done: Pass, reading: Reading) -> tuple[Pass, Reading]:
        """Takes up any view from above in which the picture reads as well. A guessed one must read better."""
        for attempt in range(_LEVELLINGS):
            assert reading.ground is not None
            tiles, before = lying_tiles(done.candidates, pyramid.size), done
            views = views_to_try(tiles, reading.ground, pyramid.size, self._recogniser.view, width)
            # A view that no longer fits also bends the tiles from which the next one would be fitted.
            stale = attempt == 0 and self._recogniser.view is not None and len(tiles) > 1
            for view in [None, *filter(None, views)] if stale and views else views:
                other = self._recogniser.seeing(view)
                tried = other.quick_pass(pyramid, width)
                if _support(tried) > _support(done) + (-0.5 if len(tiles) > 1 else 1):
                    self._recogniser, done = other, tried
                    if stale:
                        break
            if done is before:
                break
            reading = self._recogniser.finished(pyramid, done)
        return done, reading

    def _patched(self, last: _Last, pyramid: Pyramid, changed: Image, cell: int) -> Pass | None:
        """The last pass with its changed parts read anew, or None if the whole picture must be."""
        width = last.tile_width
        stale = _widened(changed, _TILE_REACH * width / cell)
        trusted = bears_out(last.reading, width) and not (last.reading.flaw or last.reading.mirrored)
        if not trusted or np.count_nonzero(stale) > _MOST_STALE * stale.size:
            return None
        old = last.done.candidates
        kept = old.only(~_within(stale, cell, old.poses))
        # A cell wider than what is dropped, or a tile on the border could fall out of both old and new.
        poses, scores = self._find(pyramid, width, _widened(stale, 1), cell)
        apart = _apart(poses[:, 0], kept.poses[:, 0]).min(axis=1, initial=np.inf)
        wanted = _within(stale, cell, poses) | (apart > _SAME_PLACE * width)
        fresh = self._recogniser.read_at(pyramid, poses[wanted], scores[wanted])
        candidates = kept.joined(fresh)
        reading = _with_plain_tiles(last.reading, self._recogniser.reading_of(fresh, pyramid), stale, cell)
        reading = reading or _with_old_tiles(self._recogniser.reading_of(candidates, pyramid), last.reading)
        return Pass(reading, candidates, width, _ground_after_a_play(last.reading, reading, changed, cell))

    def _find(self, pyramid: Pyramid, tile_width: float, cells: Image, cell: int) -> tuple[Poses, Chances]:
        """The finder's candidates whose centres lie in these cells."""
        around = _widened(cells, _FINDER_REACH * tile_width / cell)
        boxes = map(cv2.boundingRect, cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        windows = [
            (cell * x, cell * y, cell * (x + across), cell * (y + down)) for x, y, across, down in boxes
        ]
        poses, scores = self._recogniser.find_quickly(pyramid, tile_width, windows)
        inside = _within(cells, cell, poses)
        return poses[inside], scores[inside]


def _support(done: Pass) -> float:
    """About how many tiles were read."""
    return sum(seen.confidence for seen in done.reading.tiles)


def _ground_after_a_play(before: Reading, after: Reading, changed: Image, cell: int) -> Ground | None:
    """The old ground with the new tiles on it, if they account for all that has changed."""
    old = set(before.tiles)
    new = [seen for seen in after.tiles if seen not in old]
    if not before.ground or not new or any(seen.confidence < CONFIDENT or seen.partial for seen in new):
        return None
    if _any_gone(old.difference(after.tiles), new):  # the gap that it leaves may lie between new tiles
        return None
    places = [seen.place for seen in new]
    explained = np.zeros(changed.shape, np.uint8)
    explained.put(_cells(changed, cell, points_on(from_places(places)).reshape(-1, 2)), 1)
    # A cell more, for the tiles' sides and shadows. What hid these places before may have left traces.
    if (changed > _widened(explained, 1)).any() or before.ground.at_each(places)[:, Cover.HIDDEN].max() > 0.5:
        return None
    return with_tiles(before.ground, new, surely=True)


def _any_gone(unmatched: Iterable[SeenTile], new: Sequence[SeenTile]) -> bool:
    """Whether any of these old tiles has left its place bare, and was not just read again."""
    centres = np.array([complex(seen.place.x, seen.place.y) for seen in new])
    places = (seen.place for seen in unmatched)
    return any(np.abs(centres - complex(at.x, at.y)).min() > _SAME_PLACE * at.width for at in places)


def _changed(before: Image, after: Image) -> Image:
    """1 for each cell in which any pixel differs by more than noise."""
    difference = cv2.absdiff(before, after)
    noise = np.sort(difference[::16, ::16], axis=None, kind="stable")
    limit = min(max(_NOISE_TO_CHANGE * int(noise[len(noise) // 2]), _LEAST_CHANGE), _MOST_CHANGE)
    below = -len(difference) % _CELL
    lines = cv2.copyMakeBorder(difference, 0, below, 0, 0, cv2.BORDER_CONSTANT) if below else difference
    bands = lines.reshape(len(lines) // _CELL, _CELL, -1).max(axis=1)
    across = 3 * _CELL  # numbers to a cell, with B, G and R side by side
    return (cv2.dilate(bands, np.ones((1, across), np.uint8), anchor=(0, 0))[:, ::across] > limit).view(
        np.uint8
    )


def _widened(cells: Image, by: float) -> Image:
    return cv2.dilate(cells, np.ones((2 * int(np.ceil(by)) + 1,) * 2, np.uint8))


def _apart(these: Floats, those: Floats) -> Floats:
    """From each of `these` points to each of `those`, along the axis on which they are furthest apart."""
    return np.asarray(np.maximum(abs(these[:, :1] - those[:, 0]), abs(these[:, 1:2] - those[:, 1])))


def _cells(cells: Image, cell: int, points: Floats) -> Indices:
    """For each point, the flat index of the nearest cell."""
    columns, rows = (points / cell).astype(np.intp).T
    return np.asarray(np.ravel_multi_index((rows, columns), cells.shape, mode="clip"))


def _within(cells: Image, cell: int, poses: Poses) -> Mask:
    return np.asarray(cells.take(_cells(cells, cell, poses[:, 0])) > 0)


def _with_plain_tiles(before: Reading, fresh: Reading, stale: Image, cell: int) -> Reading | None:
    """The old reading with its stale cells replaced, if no tile's chances can hang on the others'."""
    if not fresh.tiles or fresh.faint or before.faint:
        return None
    old, new = (
        np.array([(one.place.x, one.place.y, one.place.width) for one in reading.tiles])
        for reading in (before, fresh)
    )
    stays = stale.take(_cells(stale, cell, old[:, :2])) == 0
    tiles = (*compress(before.tiles, stays.tolist()), *fresh.tiles)
    if not stays.any() or any(seen.confidence < _PLAIN for seen in tiles):
        return None
    apart = _apart(new, old[stays])
    sizes = new[:, 2] / old[stays, 2][apart.argmin(axis=1)]
    if (apart.min(axis=1) < new[:, 2] / 2).any() or np.abs(np.log(sizes)).max() > _SAME_SIZE:
        return None
    return Reading(tiles, before.size, before.tile_width, view=before.view)


def _with_old_tiles(reading: Reading, before: Reading) -> Reading:
    """A tile that was not read again keeps its object, unless its new neighbours have changed its chances."""
    old = {seen.place: seen for seen in (*before.tiles, *before.faint)}

    def kept(seen: SeenTile) -> SeenTile:
        was = old.get(seen.place)
        same = was and was.tile == seen.tile and abs(was.confidence - seen.confidence) < _SAME_CHANCES
        return was if was and same else seen

    return replace(reading, tiles=tuple(map(kept, reading.tiles)), faint=tuple(map(kept, reading.faint)))
