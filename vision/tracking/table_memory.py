"""How the table has looked: the grain or pattern of the cloth, and the tiles as the turn began.

The networks see one picture at a time, and can take a printed motif for a tile, or a tile for a motif. Where
the pattern still shows, nothing lies on it, and a tile that looks as it did is still there. A plain table
has no pattern to match, and of its bare places this says nothing. Where a bold pattern has gone, something
lies on it.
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
from vision.picture.pyramid import Image
from vision.table.belief import Belief
from vision.table.evidence import under
from vision.table.places import NEARBY, Shift
from vision.tiles.observation import NOTHING, Cover, Ground, Reading, SeenTile
from vision.tracking.background import widened
from vision.tracking.camera_shift import pattern_shift
from vision.tracking.thumbnail import Thumbnail, contrast

# Correlations with the empty table, fitted on 60 games of the training stock. Of 3,500 tiles under one in a
# thousand had the first and none the second, which nine motifs in ten had.
_ALIKE, _SAME = 0.7, 0.9
_UNLIKE, _BOLD = 0.4, 0.08  # 99 tiles in 100 had less than the first, on a pattern of this contrast
_ODDS = 300.0  # that an alike place is as it was; less than was measured, as it may have been misjudged then
_LEAST_DOUBT = 0.03  # chosen: what the networks are left with before those odds; they are sure of some motifs
_NEW_ODDS = 30.0  # chosen: that a new numeral is a tile; it undoes the reader's distrust of a first meld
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
        bare, cloth = self._bare_in(now), _pixels(ground.chances[..., Cover.BACK] < 0.5, now)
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
        bare, clear = self._bare_in(now), _pixels(ground.chances[..., Cover.BARE] > 0.5, now)
        missed = now.at(now.likeness(bare, 2 * ground.cell) > _ALIKE, shown)  # and so remembered as bare
        _wipe(bare, compress(shown, missed), now)
        _wipe(clear, (*(one.place for one in (*sites, *belief.leftovers)), *belief.aside), now)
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
        bare, detail = (np.asarray(cv2.warpAffine(one, matrix, size)) for one in (self.bare, last.detail))
        colours = cv2.warpAffine(last.colours, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        return TableMemory(bare, Thumbnail(colours, detail, now.scale), tiles, self.prints)

    def printed(self, now: Thumbnail, places: Sequence[Place]) -> Mask:
        """Which of these places show so plainly nothing but the cloth that they need not be read."""
        width = min((place.width for place in places), default=0)
        return now.at(now.likeness(self.bare, width) > _SAME, places)

    def weigh(self, reading: Reading, now: Thumbnail) -> Reading:
        """The reading of this picture, with what the memory adds to it."""
        if (ground := reading.ground) is None or self.last is None:
            return reading
        seen, width = (*reading.tiles, *reading.faint), 2 * ground.cell
        # Clear numerals are left out, as one may happen to lie on a dot, or over half of a motif.
        clear = {one for one in reading.tiles if one.confidence > 1 - _LEAST_DOUBT and self._is_numeral(one)}
        cloth, free = self._bare_in(now), ~now.covered_by([one.place for one in clear])
        likeness = replace(now, detail=now.detail * free).likeness(cloth * free, width)
        places = [one.place for one in seen]
        known = now.at(cloth != 0, places) & (under(ground, places)[:, Cover.HIDDEN] < 0.5)
        signs = zip(seen, now.at(likeness, places), known, strict=True)
        weighed = {one: one if one in clear else self._weighed(one, *sign) for one, *sign in signs}
        tiles = [one for one in reading.tiles if weighed[one].chances[NOTHING] <= 0.5]
        laid = (
            one.place
            for one in compress(seen, known)
            if self._is_numeral(one) and weighed[one].confidence > 0.5
        )
        stayed = compress(self.tiles, now.at(now.likeness(self.last.detail, width) > _ALIKE, self.tiles))
        chances = ground.chances.copy()
        _favour(chances, now.at_cells(free & (likeness > _ALIKE), ground), Cover.BARE)
        covered = self._covered_since(cloth * free, likeness, width) & free
        _favour(chances, _cells_of([*stayed, *laid], ground), Cover.TILE)
        _favour(chances, now.at_cells(covered, ground) & (ground.chances[..., Cover.BARE] > 0.5), Cover.TILE)
        return replace(
            reading,
            tiles=tuple(weighed[one] for one in tiles),
            faint=tuple(weighed[one] for one in seen if one not in tiles),
            ground=Ground(chances / chances.sum(axis=2, keepdims=True), ground.cell),
        )

    def _covered_since(self, cloth: Floats, likeness: Floats, width: float) -> Mask:
        """Where a bold pattern showed as the turn began, and has gone. If most has, the camera moved."""
        bold = contrast(cloth) > _BOLD
        if self.last is None or self.last.detail.shape != cloth.shape or not bold.any():
            return np.zeros_like(bold)
        showed = bold & (self.last.likeness(self.bare, width) > _ALIKE)
        gone = showed & (likeness < _UNLIKE)
        moved = 2 * np.count_nonzero(gone) > np.count_nonzero(showed)
        return np.asarray(widened(gone, 2) & (likeness < _ALIKE) & (not moved))  # `gone` is the middle

    def _is_numeral(self, seen: SeenTile) -> bool:
        """Most motifs pass for jokers."""
        return not (seen.tile.is_joker or seen.tile in self.prints)

    def _weighed(self, seen: SeenTile, likeness: float, known: bool) -> SeenTile:
        """The reader must allow for knots and motifs. A numeral that the `known` cloth lacks is neither."""
        chances, sure = (
            seen.chances.copy(),
            seen.confidence > 1 - _LEAST_DOUBT and seen.tile not in self.prints,
        )
        if likeness > (_SAME if sure else _ALIKE):
            chances[NOTHING] = max(chances[NOTHING], _LEAST_DOUBT) * _ODDS
        elif known and self._is_numeral(seen) and seen.confidence > (1 - chances[NOTHING]) / 2:
            chances[NOTHING] /= _NEW_ODDS
        else:
            return seen
        chances /= chances.sum()
        return replace(seen, chances=chances, confidence=float(chances[seen.tile.index]))

    def _bare_in(self, now: Thumbnail) -> Floats:
        return self.bare.copy() if self.bare.shape == now.detail.shape else np.zeros_like(now.detail)


def _pixels(cells: Mask, now: Thumbnail) -> Image:
    """Of the cells that are not at the rim of these."""
    inner = cv2.erode(cells.view(np.uint8), np.ones((3, 3)))
    return cv2.resize(inner, now.detail.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _wipe(image: Image, tiles: Iterable[Place], now: Thumbnail, reach: float = _TILE_REACH) -> None:
    for at in tiles:
        centre = round(at.x * now.scale), round(at.y * now.scale)
        cv2.circle(image, centre, round(at.width * now.scale * reach), (0,), -1)


def _cells_of(tiles: Sequence[Place], ground: Ground) -> Mask:
    cells = np.zeros(ground.chances.shape[:2], bool)
    columns, rows = (points_on(from_places(tiles)) / ground.cell).astype(int).reshape(-1, 2).T
    cells.put(np.ravel_multi_index((rows, columns), cells.shape, mode="clip"), True)
    return cells


def _favour(chances: Floats, cells: Mask, cover: Cover) -> None:
    chances[cells, cover] = np.maximum(chances[cells, cover], _LEAST_DOUBT) * _ODDS
