"""Puts tiles and other things on a table, and remembers what stays visible."""

from copy import copy
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture.poses import from_corners
from vision.picture.pyramid import Image
from vision.synthetic.design import Sprite, TileArt
from vision.synthetic.viewpoint import Viewpoint, rectangle
from vision.tiles.observation import Cover

_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_BODY_POINTS = np.stack(np.meshgrid(*[np.linspace(0.08, 0.92, 7)] * 2), axis=-1).reshape(-1, 2)
_SUBPIXEL_BITS = 4
_RACK_FACE = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True)
class Drawn:
    """A tile in a finished picture."""

    sprite: Sprite
    pose: Floats
    body_seen: float  # the shares of it that are in the frame and uncovered
    ink_seen: float


@lru_cache(maxsize=64)
def _rounded(width: int, height: int, radius: int) -> Image:
    mask = np.zeros((height, width), np.uint8)
    mask[radius : height - radius, radius : width - radius] = 255
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))


def _cover_of(sprite: Sprite) -> Cover:
    return Cover.BACK if sprite.tile is None else Cover.TILE


class Canvas:
    """Things are painted in the order given, so lay the farthest and lowest first."""

    def __init__(
        self,
        viewpoint: Viewpoint,
        cloth: Image,
        art: TileArt,
        thickness: float = 0.17,
        shadow: tuple[float, float, float] = (0.06, 0.08, 0.35),
    ) -> None:
        """`cloth` fills the picture. `shadow` is a tile's own: its offset in x and y, and its darkness."""
        self.image = cloth.copy()
        self.cover = np.full(cloth.shape[:2], Cover.BARE, np.uint8)  # the truth about each pixel
        self.viewpoint = viewpoint
        self.art = art
        self.thickness = thickness
        self._shadow = shadow
        self._owner = np.zeros(cloth.shape[:2], np.int16)  # 1 + the index of the tile seen at each pixel
        self._tiles: list[tuple[Sprite, Floats]] = []

    def copy(self) -> "Canvas":
        """One that can be painted on without changing this one."""
        other = copy(self)
        other.image, other.cover, other._owner = self.image.copy(), self.cover.copy(), self._owner.copy()
        other._tiles = list(self._tiles)
        return other

    def lay(self, tiles: list[tuple[Sprite, float, float, float]], layer: int = 0) -> None:
        """Lays (sprite, x, y, angle) flat; `layer` counts the tiles beneath them."""
        floor, lift = layer * self.thickness, np.array([0, 0, self.thickness])
        bases = [rectangle(x, y, angle, 1, self.art.aspect, floor) for _, x, y, angle in tiles]
        for base in bases:
            self._shade(self.viewpoint.project(base + np.array([*self._shadow[:2], 0])), self._shadow[2])
        for (sprite, *_), base in zip(tiles, bases, strict=True):
            self._sides(sprite, base, base + lift)
        for (sprite, *_), base in zip(tiles, bases, strict=True):
            self._top(sprite, base + lift)

    def stand(
        self,
        tiers: list[list[Sprite | None]],
        at: tuple[float, float, float],
        lean: float,
        paint: Floats,
        rise: float = 0.72,
    ) -> None:
        """A rack at (x, y, angle), its front tier first.

        `lean` is in radians up from lying flat, and `rise` in tile heights from one tier to the next.
        """
        x, y, angle = at
        along = np.array([np.cos(angle), np.sin(angle), 0])
        forward = np.array([-np.sin(angle), np.cos(angle), 0])
        up = (_RACK_FACE * np.sin(lean) - forward * np.cos(lean)) * self.art.aspect
        out = (_RACK_FACE * np.cos(lean) + forward * np.sin(lean)) * self.thickness
        half = along * (max(map(len, tiers)) / 2 + 0.4)
        for level, tier in reversed(list(enumerate(tiers))):
            foot = np.array([x, y, 0.2]) + level * (up * rise - out * 1.6)
            board = [foot - half + up * 0.8, foot + half + up * 0.8, foot + half, foot - half]
            self._fill(self.viewpoint.project(np.array(board)), paint * (0.8 + 0.2 * level), Cover.HIDDEN)
            for index, sprite in enumerate(tier):
                if sprite is not None:
                    left = foot + along * (index - len(tier) / 2) * 1.015
                    base = np.array([left + up, left + along + up, left + along, left])
                    self._sides(sprite, base, base + out)
                    self._top(sprite, base + out)
        lip = np.array([x, y, 0.2]) + out * 1.2
        rail = [lip - half + up * 0.06, lip + half + up * 0.06, lip + half - up * 0.4, lip - half - up * 0.4]
        self._fill(self.viewpoint.project(np.array(rail)), paint, Cover.HIDDEN)

    def put(self, thing: Image, corners: Floats, shadow: float = 0.25) -> None:
        """Puts a B, G, R and alpha picture at four (x, y, z) corners, over whatever lies there."""
        quad = self.viewpoint.project(corners)
        if shadow:
            dark = np.zeros_like(thing)
            dark[..., 3] = cv2.blur(thing[..., 3], (9, 9)) * shadow
            self._paste(dark, quad + self.viewpoint.tile_width * 3 * np.array(self._shadow[:2]), None)
        self._paste(thing, quad, 0)

    def cast_shadow(self, thing: Image, corners: Floats, tint: Floats, softness: float) -> None:
        """The shadow of a thing that is itself out of view.

        `tint` is the share of B, G and R that is left in it, and `softness` is in tile widths.
        """
        source = (_UNIT_SQUARE * thing.shape[1::-1]).astype(np.float32)
        matrix = cv2.getPerspectiveTransform(source, self.viewpoint.project(corners))
        blur = 1 + 2 * int(softness * self.viewpoint.tile_width / 2)
        shade = cv2.warpPerspective(thing[..., 3].copy(), matrix, self.image.shape[1::-1])
        shade = cv2.blur(cv2.blur(shade, (blur, blur)), (blur, blur)) / np.float32(255)
        darkened = cv2.transform(self.image, np.diag(tint))
        self.image = cv2.blendLinear(darkened, self.image, shade, 1 - shade)

    def drawn(self) -> list[Drawn]:
        """Every tile put down so far, backs too, in the order in which they were painted."""
        return [
            Drawn(
                sprite,
                from_corners(quad),
                self._seen(number, quad, _BODY_POINTS),
                0.0 if sprite.ink_points is None else self._seen(number, quad, sprite.ink_points),
            )
            for number, (sprite, quad) in enumerate(self._tiles, 1)
        ]

    def _seen(self, number: int, quad: Floats, points: Floats) -> float:
        xs, ys = cv2.perspectiveTransform(points[None], cv2.getPerspectiveTransform(_UNIT_SQUARE, quad))[0].T
        inside = (xs >= 0) & (ys >= 0) & (xs < self.image.shape[1]) & (ys < self.image.shape[0])
        return float((self._owner[ys[inside].astype(int), xs[inside].astype(int)] == number).sum() / len(xs))

    def _window(self, quad: Floats, pad: int) -> tuple[slice, slice] | None:
        left, top = np.maximum(quad.min(axis=0).astype(int) - pad, 0)
        right, bottom = np.minimum(quad.max(axis=0).astype(int) + pad + 1, self.image.shape[1::-1])
        return (slice(top, bottom), slice(left, right)) if left < right and top < bottom else None

    def _shade(self, quad: Floats, darkness: float) -> None:
        blur = 1 + 2 * int(self.viewpoint.tile_width * 0.05)
        if window := self._window(quad, blur):
            part = self.image[window]
            light = np.full(part.shape, 255, np.uint8)
            outline = (quad - (window[1].start, window[0].start)).astype(np.int32)
            cv2.fillConvexPoly(light, outline, (255 * (1 - darkness),) * 3)
            part[:] = cv2.multiply(part, cv2.blur(light, (blur, blur)), scale=1 / 255)

    def _fill(self, points: Floats, paint: Floats, cover: Cover) -> None:
        hull = cv2.convexHull(((points - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32))
        cv2.fillConvexPoly(self.image, hull, paint.tolist(), cv2.LINE_AA, _SUBPIXEL_BITS)
        cv2.fillConvexPoly(self._owner, hull, (0,), cv2.LINE_8, _SUBPIXEL_BITS)
        cv2.fillConvexPoly(self.cover, hull, (int(cover),), cv2.LINE_8, _SUBPIXEL_BITS)

    def _sides(self, sprite: Sprite, base: Floats, top: Floats) -> None:
        block = np.vstack([base, top])
        centres = np.repeat([base.mean(axis=0), top.mean(axis=0)], 4, axis=0)
        block += (centres - block) * (0.02 + 0.35 * self.art.rounding)
        body = sprite.image[-6, sprite.image.shape[1] // 4]
        self._fill(self.viewpoint.project(block), body * (0.95 - 0.6 * self._shadow[2]), _cover_of(sprite))

    def _top(self, sprite: Sprite, corners: Floats) -> None:
        quad = self.viewpoint.project(corners)
        self._tiles.append((sprite, quad))
        if self._window(quad, 1) is None:
            return
        height, width = sprite.image.shape[:2]
        alpha = _rounded(width, height, round(self.art.rounding * width))
        self._paste(np.dstack([sprite.image, alpha]), quad, len(self._tiles))

    def _paste(self, thing: Image, quad: Floats, owner: int | None) -> None:
        window = self._window(quad, 1)
        if window is None:
            return
        shrink = 1.3 * float(np.linalg.norm(quad[1] - quad[0])) / thing.shape[1]
        if 0.05 < shrink < 0.8:
            thing = cv2.resize(thing, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        part = self.image[window]
        source = (_UNIT_SQUARE * thing.shape[1::-1] - 0.5).astype(np.float32)
        target = (quad - (window[1].start + 0.5, window[0].start + 0.5)).astype(np.float32)
        matrix, size = cv2.getPerspectiveTransform(source, target), (part.shape[1], part.shape[0])
        paint = cv2.warpPerspective(thing[..., :3].copy(), matrix, size, borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.warpPerspective(thing[..., 3].copy(), matrix, size) / np.float32(255)
        part[:] = cv2.blendLinear(paint, part, alpha, 1 - alpha)
        if owner is not None:
            self._owner[window][alpha > 0.5] = owner
            self.cover[window][alpha > 0.5] = _cover_of(self._tiles[owner - 1][0]) if owner else Cover.HIDDEN
