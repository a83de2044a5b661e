"""The table without its tiles, remembered from picture to picture, and what differs from it now.

Everything here is a thumbnail in log brightness, where a change of light is a sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scoring.record.layout import Place
from vision.picture import poses as geometry
from vision.picture.poses import Floats
from vision.picture.pyramid import Image, Pyramid
from vision.table.camera_shift import STILL, Nudge
from vision.table.scenery import Ground
from vision.tiles.contrast import Contrast, difference, smoothed

Area = tuple[int, int, int, int]  # left, top, right and bottom, in pixels of the frame

_WIDEST = 400  # px, of a thumbnail
_UNIT = 75.0  # grey levels to a factor of e
_LOG = np.round(_UNIT * np.log((np.arange(256) + 12) / 12)).astype(np.uint8)
_PALER = 0.7 * np.eye(3) + 0.1  # or the least glare would multiply the empty channels of a green felt
_MIDDLE = 128
_DIFFERENT = 0.13 * _UNIT  # beyond anything in the pixel's neighbourhood, once the light is allowed for
_PLAINLY = 0.22 * _UNIT
_LIGHT_SPAN = 11  # tile widths; light varies over more than this, and arms and cups over less
_LIGHT_STEP = 4  # px of the thumbnail
_CAST, _DARKER, _BRIGHTER = 0.12 * _UNIT, 1.1 * _UNIT, 0.55 * _UNIT  # how far one part's light may stray
_SHADOW_CAST = 0.1 * _UNIT
_TILE_AND_SHADOW = np.array([[1], [1.6], [1.42]], np.float32)
_CORE = np.array([[1], [0.6], [0.7]], np.float32)
_FACE = np.array([[1], [0.85], [0.85]], np.float32)
_CLOSE_BY = np.array([[1], [1.1], [1.1]], np.float32)
_SAME_LIGHT = 0.14 * _UNIT
_RING = np.array([[1], [2.8], [2.1]], np.float32)
_LOST = 0.35  # the share of the picture that may differ before it is taken for another view altogether
_COMMON_COLOUR = 0.004  # the share of the table that has a colour, for it to be one of the table's
_ARM_AREA, _ARM_REACH, _THING_AREA = 6.0, 2.6, 1.5  # in tile widths, squared for areas
_RIM, _WIDEST_CUP = 0.4, 4.2  # tile widths
_BLUNT = 1.2  # breadth at the edge over mean breadth: under 1 for a cup, and over 1.5 for fingers
_ONLY_LIGHT, _THING = -3.5, -1.0  # log odds that overrule what a place's colours say
_SEAM = 2.6  # tile widths; reaches past a row from its middle
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Backdrop:
    picture: Image  # as it was, tiles and all
    bare: Image  # with what lay under the tiles, where `known`
    known: Image


class Survey:
    """One frame held against the backdrop of the last accepted table. It is a `Scenery`."""

    def __init__(
        self,
        pyramid: Pyramid,
        tiles: Sequence[Place],
        tile_width: float | None,
        area: Area,
        backdrop: Backdrop | None = None,
        nudge: Nudge = STILL,
    ) -> None:
        """`tiles` are those in this frame, and `nudge` is how they have moved since the backdrop."""
        halvings = max(0, int(np.ceil(np.log2(max(pyramid.image.shape) / _WIDEST))))
        self._scale = 0.5**halvings
        self._now = cv2.LUT(cv2.transform(pyramid.level(halvings), _PALER), _LOG)
        self._tile = (tile_width or max(pyramid.image.shape) / 36) * self._scale
        self._area = area
        self._inside = np.zeros(self._now.shape[:2], bool)
        left, top, right, bottom = (round(edge * self._scale) for edge in area)
        self._inside[top:bottom, left:right] = True
        self._free = self._inside & ~self._mask(tiles)
        self._then: Backdrop | None = None  # aligned with this frame, and in its light
        self._unlit = self._now  # its picture, aligned only
        self._excess = np.zeros(self._now.shape[:2], np.uint8)
        if backdrop is not None and backdrop.bare.shape == self._now.shape:
            self._compare(backdrop, nudge)

    def backdrop(self, tiles: Sequence[Place]) -> Backdrop:
        """For the next turn, should this frame be accepted with these tiles."""
        under = self._mask(tiles)
        if self._then is None:
            return Backdrop(self._now, self._now, (~under).astype(np.uint8))
        # What is remembered takes on the light of the table round it, or it would grow stale.
        seen = ~under & (self._then.known > 0)
        drift = smoothed(self._now.astype(np.float32) - self._then.bare, seen, round(_SEAM * self._tile) | 1)
        remembered = cv2.add(self._then.bare, drift, dtype=cv2.CV_8U)
        bare = cv2.copyTo(remembered, under.view(np.uint8), self._now.copy())
        return Backdrop(self._now, bare, ~under | self._then.known)

    def ground(self, place: Place) -> Ground:
        left, top, right, bottom = self._area
        if not (left <= place.x < right and top <= place.y < bottom):
            return Ground.OUTSIDE
        core = self._pixels(place, _CORE)
        strange = 1 - self._table_coloured[core].mean()
        if self._then is None:
            return Ground.UNKNOWN if strange < 0.5 else Ground.COVERED
        known, ring = self._then.known[core] > 0, self._pixels(place, _RING)
        differs = np.where(known, self._excess[core] > _DIFFERENT, ~self._table_coloured[core]).mean()
        compared = (self._then.known[ring] > 0) & self._free[ring]
        around = (self._excess[ring] > _DIFFERENT)[compared].sum() / max(compared.sum(), 1)
        if self._foreign[core].mean() > 0.5 or (known.mean() < 0.5 < strange and differs >= 0.25):
            return Ground.COVERED
        alike = differs < 0.25 and (around < 0.25 or (known.mean() > 0.8 and differs < 0.1 and around < 0.5))
        plain = strange < 0.15 and around < 0.06 and compared.mean() > 0.2
        odds = self._contrast.log_odds_of_a_thing(place.x * self._scale, place.y * self._scale, self._foreign)
        bare = odds < _THING if alike or plain else odds < _ONLY_LIGHT and known.mean() > 0.5
        return Ground.BARE if bare else Ground.ODD

    def unchanged(self, place: Place) -> bool:
        if self._then is None:
            return False
        core = self._pixels(place, _FACE)
        if (self._changed[core] > _DIFFERENT).mean() >= 0.04:
            return False
        # A small numeral on a tile as white as the cloth changes very few pixels.
        contrast = Contrast(self._now, self._then.picture, self._inside, self._tile)
        return not contrast.marked(place.x * self._scale, place.y * self._scale, or_lost=True)

    def same_light(self, place: Place) -> bool:
        if self._then is None:
            return False
        around = self._pixels(place, _CLOSE_BY)
        shift = np.abs(self._now[around].astype(np.int16) - self._unlit[around]).max(axis=1)
        return bool(np.percentile(shift, 70) < _SAME_LIGHT)

    def novelty(self, place: Place) -> float | None:
        face = self._pixels(place, _FACE)
        if self._then is None or (known := self._then.known[face] > 0).mean() < 0.6:
            return None
        return float((self._excess[face][known] > _DIFFERENT).mean())

    def disturbed(self, places: Sequence[Place]) -> list[Place]:
        if not places or self.undisturbed:
            return []
        ys, xs = self._samples(places, _FACE)
        shares = ((self._excess[ys, xs] > _DIFFERENT) & self._free[ys, xs]).mean(axis=1)
        stirred = [place for place, share in zip(places, shares, strict=True) if share > 0.05]
        return [at for at in stirred if self._contrast.marked(at.x * self._scale, at.y * self._scale)]

    def intruders(self) -> list[Place]:
        return [place for place, reaching in self._blobs if reaching]

    def things(self) -> list[Place]:
        return [place for place, _ in self._blobs]

    def _mask(self, tiles: Sequence[Place]) -> Floats:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        outlines = geometry.corners(geometry.from_places(tiles) * _TILE_AND_SHADOW) * self._scale - 0.5
        for outline in np.round(outlines).astype(np.int32):
            cv2.fillConvexPoly(mask, outline, (1,))
        return mask.view(bool)

    def _pixels(self, place: Place, size: Floats) -> tuple[Floats, Floats]:
        ys, xs = self._samples([place], size)
        return ys[0], xs[0]

    def _samples(self, places: Sequence[Place], size: Floats) -> tuple[Floats, Floats]:
        """The rows and columns of a grid of pixels over each place, which `size` enlarges."""
        ticks = np.linspace(-1, 1, 9 if size[1, 0] < 1 else 17)
        grid = np.stack([np.ones(len(ticks) ** 2), np.repeat(ticks, len(ticks)), np.tile(ticks, len(ticks))])
        xs, ys = ((geometry.from_places(places) * size * self._scale).transpose(2, 0, 1) @ grid).astype(int)
        return ys.clip(0, self._now.shape[0] - 1), xs.clip(0, self._now.shape[1] - 1)

    def _compare(self, backdrop: Backdrop, nudge: Nudge) -> None:
        """The tiles may have moved with the cloth, or without it, so each alignment has to prove itself."""
        least = _LOST
        for attempt in range(3):
            shift = (nudge, STILL)[attempt] if attempt < 2 else self._slip(backdrop)
            if attempt == 1 and nudge is STILL:
                continue
            aligned = self._aligned(backdrop, shift)
            then = self._relit(aligned)
            excess = difference(self._now, then.bare) * then.known
            share = np.count_nonzero((excess > _DIFFERENT) & self._free) / max(self._free.sum(), 1)
            if share < least:
                least, self._then, self._excess, self._unlit = share, then, excess, aligned.picture
            if least < 0.01:
                break

    def _slip(self, backdrop: Backdrop) -> Nudge:
        before, now = (image[..., 1].astype(np.float32) for image in (backdrop.picture, self._now))
        window = cv2.createHanningWindow(now.shape[::-1], cv2.CV_32F)
        (x, y), _ = cv2.phaseCorrelate(before - before.mean(), now - now.mean(), window)
        return Nudge(1, complex(x, y) / self._scale)

    def _aligned(self, backdrop: Backdrop, nudge: Nudge) -> Backdrop:
        if nudge is STILL:
            return backdrop
        turn, shift = complex(nudge.turn), nudge.shift * self._scale
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = (self._now.shape[1], self._now.shape[0])
        picture, bare = (
            cv2.warpAffine(image, matrix, size, borderMode=cv2.BORDER_REPLICATE)
            for image in (backdrop.picture, backdrop.bare)
        )
        return Backdrop(
            picture, bare, (cv2.warpAffine(backdrop.known * 255, matrix, size) > 240).view(np.uint8)
        )

    def _relit(self, then: Backdrop) -> Backdrop:
        """The backdrop under this frame's light. A median keeps a large shadow's edge, and not an arm."""
        step = np.s_[_LIGHT_STEP // 2 :: _LIGHT_STEP, _LIGHT_STEP // 2 :: _LIGHT_STEP]
        gain = cv2.blur(self._now, (3, 3))[step].astype(np.int16) - cv2.blur(then.picture, (3, 3))[step]
        if not gain.size:
            return then
        overall = np.median(gain[::2, ::2].reshape(-1, 3), axis=0)
        span = 2 * min(round(_LIGHT_SPAN * self._tile / _LIGHT_STEP / 2), 40) + 1
        padded = np.pad(
            (gain + _MIDDLE).clip(0, 255).astype(np.uint8), [(span // 2,) * 2] * 2 + [(0, 0)], "reflect"
        )
        smooth = cv2.medianBlur(padded, span)[span // 2 :, span // 2 :][: gain.shape[0], : gain.shape[1]]
        local = smooth.astype(np.float32) - _MIDDLE - overall
        level = local.mean(axis=2, keepdims=True)
        local = overall + level.clip(-_DARKER, _BRIGHTER) + (local - level).clip(-_CAST, _CAST)
        field = cv2.resize(np.round(local).astype(np.int16), (self._now.shape[1], self._now.shape[0]))
        picture, bare = (cv2.add(image, field, dtype=cv2.CV_8U) for image in (then.picture, then.bare))
        return Backdrop(picture, bare, then.known)

    @cached_property
    def undisturbed(self) -> bool:
        """Whether nothing but tiles has appeared anywhere."""
        return bool(np.count_nonzero(self._excess[self._free] > _DIFFERENT) < 0.05 * self._tile**2)

    @cached_property
    def _contrast(self) -> Contrast:
        assert self._then is not None
        return Contrast(self._now, self._then.bare, self._free & (self._then.known > 0), self._tile)

    @cached_property
    def _changed(self) -> Image:
        assert self._then is not None
        return difference(self._now, self._then.picture)

    @cached_property
    def _table_coloured(self) -> Floats:
        blue, green, red = (channel.astype(np.int32) for channel in cv2.split(self._now))
        bins = (green // 10 * 32 + ((blue - green) // 4 + 16).clip(0, 31)) * 32 + (
            (red - green) // 4 + 16
        ).clip(0, 31)
        table = self._free & (self._excess <= _DIFFERENT)
        counts = np.bincount(bins[table], minlength=26 * 32 * 32).reshape(26, 32, 32).astype(np.float32)
        for axis in range(3):
            counts = counts + np.roll(counts, 1, axis) + np.roll(counts, -1, axis)
        return np.asarray(counts.ravel()[bins] > 4 * _COMMON_COLOUR * table.sum())

    @cached_property
    def _foreign(self) -> Floats:
        """Plainly different, and neither a shadow nor table that something has been taken from."""
        differs = (self._excess > _PLAINLY) & self._free
        if self._then is None or np.count_nonzero(differs) < _THING_AREA * self._tile**2:
            return np.zeros(differs.shape, bool)
        gain = (
            cv2.blur(self._now, (3, 3))[differs].astype(np.int16) - cv2.blur(self._then.bare, (3, 3))[differs]
        )
        shadow = (np.ptp(gain, axis=1) < _SHADOW_CAST) & (gain[:, 1] > -_DARKER)
        differs[differs] = ~shadow
        return np.asarray(differs & ~self._table_coloured)

    @cached_property
    def _blobs(self) -> list[tuple[Place, bool]]:
        """Each new thing, at its point farthest from the edge, and whether it reaches in from there."""
        if not self._foreign.any():
            return []
        thin, wide = (np.ones((max(2, round(self._tile * share)),) * 2, np.uint8) for share in (0.5, 1.5))
        solid = cv2.morphologyEx(self._foreign.view(np.uint8), cv2.MORPH_OPEN, thin)
        count, labels = cv2.connectedComponents(cv2.dilate(solid, wide))
        left, top, right, bottom = (edge * self._scale for edge in self._area)
        ys, xs = np.nonzero(solid)
        depths = np.minimum.reduce([xs - left, ys - top, right - xs, bottom - ys]) / self._tile
        outline = cv2.erode(solid, _NEIGHBOURS, borderValue=(0,))[ys, xs] == 0
        steps = cv2.morphologyEx(self._excess, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))[ys, xs]
        blobs, width = [], self._tile / self._scale
        for label in range(1, count):
            own = np.flatnonzero(labels[ys, xs] == label)
            rim = own[outline[own]]  # a thing has an edge, and the glare of a lamp has none
            if (area := len(own) / self._tile**2) >= _THING_AREA and (steps[rim] > _PLAINLY).mean() > 0.3:
                tip = own[depths[own].argmax()]
                place = Place(
                    float(xs[tip] / self._scale), float(ys[tip] / self._scale), width, 1.4 * width, 0
                )
                blobs.append((place, _reaches_in(depths[own], area)))
        return blobs


def _reaches_in(depths: Floats, area: float) -> bool:
    """`depths` are its pixels' distances from the edge. A cup grazes the edge, and a hand crosses it."""
    length = np.ptp(depths)
    crossing = length > _WIDEST_CUP or np.mean(depths < depths.min() + _RIM) / _RIM * length > _BLUNT
    return bool(area >= _ARM_AREA and depths.min() < 1 and depths.max() > _ARM_REACH and crossing)
