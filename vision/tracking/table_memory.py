"""How the table has looked: the grain or pattern of the cloth, and the tiles as the turn began.

The networks see one picture at a time, and can take a printed motif for a tile, or a tile for a motif. Where
the pattern still shows, nothing lies on it, and a tile that looks as it did is still there. A plain table
has no pattern to match, and of its bare places this says nothing.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import cv2
import numpy as np

from scoring import Rules, Tile
from scoring.record.layout import Place
from vision.arrays import Floats, Mask
from vision.picture.poses import from_places, points_on
from vision.picture.pyramid import Image, Pyramid
from vision.table.belief import Belief
from vision.table.places import NEARBY, Shift
from vision.tiles.observation import NOTHING, Cover, Ground, Reading, SeenTile
from vision.tracking.camera_shift import pattern_shift

# Fitted on about 230 of the ground network's training tables, each in two lights. Two thirds of the bare
# places correlated this well with the empty table, and under one in a thousand of the covered ones.
_LEAST_CORRELATION = 0.7
_ODDS = 300.0  # that such a place is as it was; less than was measured, as it may have been misjudged then
_LEAST_DOUBT = 0.01  # that the reader is left with of any tile, before those odds; it is sure of some motifs
_CELL = 4  # px to a cell of the ground, which is half a tile's width
_DETAIL, _WINDOW = (5, 5), (7, 7)  # px; light changes more slowly than the first, and the second fits a tile
_TILE_REACH = 1.2  # tile widths from a tile's centre, which takes in its corners and its shadow
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # in which a pattern is as strong in shadow
_NOISE = 1e-5  # the variance of a logarithm that rounding alone leaves


def detail_of(pyramid: Pyramid, ground: Ground) -> Floats:
    """The picture without its light, at the ground's scale."""
    logs = cv2.LUT(cv2.cvtColor(pyramid.scaled(_CELL / ground.cell), cv2.COLOR_BGR2GRAY), _LOGARITHM)
    return np.asarray(logs - cv2.blur(logs, _DETAIL))


def _blank() -> Floats:
    return np.zeros((1, 1), np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class TableMemory:
    bare: Floats = field(default_factory=_blank)  # the detail of each place when it was last bare, or 0
    last: Floats = field(default_factory=_blank)  # that of the whole picture as the turn began
    tiles: tuple[Place, ...] = ()  # those that showed in it
    cell: float = 1.0  # of its ground, in px
    prints: frozenset[Tile] = frozenset()  # the faces that the cloth's motifs are taken for

    def before_play(self, detail: Floats, reading: Reading, rules: Rules) -> "TableMemory":
        """With nothing laid yet, all is cloth at first sight, whatever the networks take it for.

        Only the pool and any tiles are not. A face that shows more often than the set has it is a print.
        """
        if (ground := reading.ground) is None:
            return self
        copies = Counter(one.tile for one in (*reading.tiles, *reading.faint))
        prints = self.prints.union(tile for tile in copies if copies[tile] > rules.copies_of(tile) + 1)
        tiles = (one.place for one in reading.tiles if one.tile not in prints)
        bare = self.bare if self.bare.shape == detail.shape else np.zeros_like(detail)
        cloth = _pixels(ground.chances[..., Cover.BACK] < 0.5, detail)
        _wipe(cloth, tiles, ground, NEARBY + _TILE_REACH / 2)  # a tile that was missed may lie beside them
        last = self.last if self.last.shape == detail.shape else detail
        return TableMemory(np.where(cloth & (bare == 0), detail, bare), last, self.tiles, ground.cell, prints)

    def at_new_turn(self, detail: Floats, belief: Belief) -> "TableMemory":
        """`detail` is of the last picture that this belief was updated by."""
        if (ground := belief.ground) is None:
            return self
        sites = [site for site in belief.sites if site.possible or site.accepted]
        shown = tuple(site.place for site in sites if site.face and not site.hidden)
        bare = self.bare.copy() if self.bare.shape == detail.shape else np.zeros_like(detail)
        missed = compress(shown, _at(_correlated(bare, detail), shown, ground))  # and so remembered as bare
        clear = _pixels(ground.chances[..., Cover.BARE] > 0.5, detail)
        _wipe(bare, missed, ground)
        _wipe(clear, (site.place for site in sites), ground)
        _wipe(clear, (*belief.aside, *(placed.place for placed in belief.leftovers)), ground)
        return TableMemory(np.where(clear, detail, bare), detail, shown, ground.cell, self.prints)

    def shifted(self, shift: Shift, ground: Ground, detail: Floats) -> "TableMemory":
        """As it would lie in the picture that has this ground and detail.

        `shift` is by the tiles, which may be too few to tell it well, so the pattern has the last word.
        """
        by_tiles = Shift(shift.turn * self.cell / ground.cell, shift.step * _CELL / ground.cell)
        moved = replace(self, tiles=tuple(map(shift.of, self.tiles)), cell=ground.cell)
        if (way := pattern_shift(self.last, detail, by_tiles)) == Shift():
            return moved
        turn, step = complex(way.turn), complex(way.step)
        matrix = np.array([[turn.real, -turn.imag, step.real], [turn.imag, turn.real, step.imag]])
        bare, last = (
            np.asarray(cv2.warpAffine(one, matrix, detail.shape[::-1]), np.float32)
            for one in (self.bare, self.last)
        )
        return replace(moved, bare=bare, last=last)

    def weigh(self, reading: Reading, detail: Floats | None) -> Reading:
        """The reading of a picture that has this detail, with what the memory adds to it."""
        ground = reading.ground
        if ground is None or detail is None or detail.shape != self.bare.shape:
            return reading
        bare, seen = _correlated(self.bare, detail), (*reading.tiles, *reading.faint)
        stayed = list(compress(self.tiles, _at(_correlated(self.last, detail), self.tiles, ground)))
        # A numeral may happen to lie on a dot, so a plain tile is doubted only if its face is a print's.
        unsure = [one for one in seen if one.confidence < 1 - _LEAST_DOUBT or one.tile in self.prints]
        doubted = {
            one: _doubted(one) for one in compress(unsure, _at(bare, [one.place for one in unsure], ground))
        }
        lost = {one for one, now in doubted.items() if now.chances[NOTHING] > 0.5}
        return replace(
            reading,
            tiles=tuple(doubted.get(one, one) for one in reading.tiles if one not in lost),
            faint=tuple(doubted.get(one, one) for one in seen if one in lost or one in reading.faint),
            ground=_weighed(ground, bare, stayed),
        )


def _pixels(cells: Mask, detail: Floats) -> Image:
    """Of the cells that are not at the rim of these."""
    inner = cv2.erode(cells.view(np.uint8), np.ones((3, 3)))
    return cv2.resize(inner, detail.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _wipe(image: Image, tiles: Iterable[Place], ground: Ground, reach: float = _TILE_REACH) -> None:
    scale = _CELL / ground.cell
    for at in tiles:
        centre = round(at.x * scale), round(at.y * scale)
        cv2.circle(image, centre, round(at.width * scale * reach), (0,), -1)


def _correlated(one: Floats, other: Floats) -> Mask:
    both, first, second = (cv2.blur(a * b, _WINDOW) for a, b in ((one, other), (one, one), (other, other)))
    return np.asarray(both > _LEAST_CORRELATION * np.sqrt((first + _NOISE) * (second + _NOISE)))


def _at(mask: Mask, places: Sequence[Place], ground: Ground) -> Mask:
    centres = np.array([(place.y, place.x) for place in places]).reshape(-1, 2) * _CELL / ground.cell
    rows, columns = centres.clip(0, np.array(mask.shape) - 1).astype(int).T
    return np.asarray(mask[rows, columns])


def _doubted(seen: SeenTile) -> SeenTile:
    chances = seen.chances.copy()
    chances[NOTHING] = max(chances[NOTHING], _LEAST_DOUBT) * _ODDS
    chances /= chances.sum()
    return replace(seen, chances=chances, confidence=float(chances[seen.tile.index]))


def _weighed(ground: Ground, bare: Mask, stayed: Sequence[Place]) -> Ground:
    height, width = ground.chances.shape[:2]
    middles = np.pad(bare, (0, _CELL), "edge")[_CELL // 2 :: _CELL, _CELL // 2 :: _CELL]
    cells = (points_on(from_places(stayed)) / ground.cell).astype(int).clip(0, (width - 1, height - 1))
    chances = ground.chances.copy()
    chances[middles[:height, :width], Cover.BARE] *= _ODDS
    chances[cells[..., 1], cells[..., 0], Cover.TILE] *= _ODDS
    return Ground(chances / chances.sum(axis=2, keepdims=True), ground.cell)
