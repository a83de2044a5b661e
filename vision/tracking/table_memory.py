"""How the table has looked: the grain or pattern of the cloth, and the tiles as the turn began.

It is learned from the empty table and from each accepted turn, and follows a nudge. `recall.py` uses it.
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
from vision.picture.pyramid import Image
from vision.table.belief import Belief
from vision.table.places import NEARBY, Shift
from vision.tiles.observation import Cover, Reading
from vision.tracking.camera_shift import pattern_shift
from vision.tracking.thumbnail import Thumbnail

# Correlations with the empty table, fitted on 60 games of the training stock. Of 3,500 tiles under one in a
# thousand had the first and none the second, which nine motifs in ten had.
ALIKE, SAME = 0.7, 0.9
_TILE_REACH = 1.2  # tile widths from a tile's centre, which takes in its corners and its shadow


@dataclass(frozen=True, slots=True, eq=False)
class TableMemory:
    # The detail of each place when it was last bare, or 0.
    bare: Floats = field(default_factory=lambda: np.zeros((1, 1), np.float32))
    last: Thumbnail | None = None  # as the turn began
    tiles: tuple[Place, ...] = ()  # those that showed in it
    prints: frozenset[Tile] = frozenset()  # the faces that the cloth's motifs are taken for

    def before_play(self, now: Thumbnail, reading: Reading, rules: Rules) -> "TableMemory":
        """With nothing laid yet, all is cloth at first sight, whatever the networks take it for.

        Only the pool and any tiles are not. A face that shows more often than the set has it is a print.
        """
        if (ground := reading.ground) is None:
            return self
        copies = Counter(one.tile for one in (*reading.tiles, *reading.faint))
        prints = self.prints.union(tile for tile in copies if copies[tile] > rules.copies_of(tile) + 1)
        tiles = (one.place for one in reading.tiles if one.tile not in prints)
        bare, cloth = self.bare_in(now), _pixels(ground.chances[..., Cover.BACK] < 0.5, now)
        _wipe(cloth, tiles, now, NEARBY + _TILE_REACH / 2)  # a tile that was missed may lie beside them
        return TableMemory(
            np.where(cloth & (bare == 0), now.detail, bare), self.last or now, self.tiles, prints
        )

    def at_new_turn(self, now: Thumbnail, belief: Belief) -> "TableMemory":
        """`now` is the last picture that this belief was updated by."""
        if (ground := belief.ground) is None:
            return self
        sites = [site for site in belief.sites if site.possible or site.accepted]
        shown = tuple(site.place for site in sites if site.face and not site.hidden)
        bare, clear = self.bare_in(now), _pixels(ground.chances[..., Cover.BARE] > 0.5, now)
        missed = now.at(now.likeness(bare, 2 * ground.cell) > ALIKE, shown)  # and so remembered as bare
        _wipe(bare, compress(shown, missed), now)
        _wipe(clear, (site.place for site in sites), now)
        _wipe(clear, (*belief.aside, *(placed.place for placed in belief.leftovers)), now)
        return TableMemory(np.where(clear, now.detail, bare), now, shown, self.prints)

    def shifted(self, shift: Shift, now: Thumbnail) -> "TableMemory":
        """As it would lie in this picture.

        `shift` is by the tiles, which may be too few to tell it well, so the pattern has the last word.
        """
        if (last := self.last) is None:
            return self
        by_tiles = Shift(shift.turn * now.scale / last.scale, shift.step * now.scale)
        way = pattern_shift(last.detail, now.detail, by_tiles)
        tiles = tuple(map(Shift(way.turn * last.scale / now.scale, way.step / now.scale).of, self.tiles))
        if way == Shift():
            return replace(self, last=replace(last, scale=now.scale), tiles=tiles)
        turn, step = complex(way.turn), complex(way.step)
        matrix = np.array([[turn.real, -turn.imag, step.real], [turn.imag, turn.real, step.imag]])
        size = now.detail.shape[::-1]
        bare, detail = (
            np.asarray(cv2.warpAffine(one, matrix, size), np.float32) for one in (self.bare, last.detail)
        )
        colours = cv2.warpAffine(last.colours, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        return TableMemory(bare, Thumbnail(colours, detail, now.scale), tiles, self.prints)

    def printed(self, now: Thumbnail, places: Sequence[Place]) -> Mask:
        """Which of these places show so plainly nothing but the cloth that they need not be read."""
        width = min((place.width for place in places), default=0)
        return now.at(now.likeness(self.bare, width) > SAME, places)

    def bare_in(self, now: Thumbnail) -> Floats:
        """A copy, which is blank if the picture has another shape."""
        return self.bare.copy() if self.bare.shape == now.detail.shape else np.zeros_like(now.detail)


def _pixels(cells: Mask, now: Thumbnail) -> Image:
    """Of the cells that are not at the rim of these."""
    inner = cv2.erode(cells.view(np.uint8), np.ones((3, 3)))
    return cv2.resize(inner, now.detail.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _wipe(image: Image, tiles: Iterable[Place], now: Thumbnail, reach: float = _TILE_REACH) -> None:
    for at in tiles:
        centre = round(at.x * now.scale), round(at.y * now.scale)
        cv2.circle(image, centre, round(at.width * now.scale * reach), (0,), -1)
