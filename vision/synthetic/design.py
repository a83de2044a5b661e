"""One maker's tiles: body, font, inks, joker and back."""

from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from scoring import Colour, Tile
from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, colour, pick
from vision.synthetic.jokers import face_mask, joker_mask
from vision.synthetic.lettering import FONTS, SYMBOLS, Stock, emboldened, lettering, stamp, stamp_within

SPRITE_WIDTH = 80
_BRANDS = ("Rummy", "Rummikub", "RUMMY", "Rummy-O", "Classic", "Original", "Games", "Rami", "OKEY", "Deluxe")
_INK_SAMPLES = 32


@dataclass(frozen=True)
class Sprite:
    """One side of a tile, upright."""

    image: Image
    tile: Tile | None = None  # None for a back
    ink_points: Floats | None = None  # where its numeral is, with the tile spanning 0 to 1 both ways
    ink: Floats | None = None  # the ink's B, G and R as a share of the body's


class TileArt(Protocol):
    """Whatever supplies the tiles of a set: a drawn design, or tiles cut from photos."""

    aspect: float  # height over width
    rounding: float  # the corners' radius, in tile widths

    def face(self, tile: Tile, copy: int = 0) -> Sprite: ...

    def back(self) -> Sprite: ...


def usual_inks(rng: Rng) -> dict[Colour, Floats]:
    red_hue = rng.uniform(-22, 6)
    orange_hue = rng.uniform(max(15, red_hue + 18), pick(rng, (26, 38, 54)))
    blue = pick(rng, (((172, 200), (0.5, 0.85)), ((198, 225), (0.55, 0.95)), ((210, 238), (0.36, 0.7))))
    return {
        Colour.BLACK: colour(rng, (0, 360), (0, 0.22), (0.03, 0.26)),
        Colour.BLUE: colour(rng, blue[0], (0.55, 1), blue[1]),
        Colour.ORANGE: colour(rng, (orange_hue,) * 2, (0.68, 1), (0.75, 1)),
        Colour.RED: colour(rng, (red_hue,) * 2, (0.58, 1), (0.55, 0.98)),
    }


def green_ink(rng: Rng) -> Floats:
    return colour(rng, (95, 145), (0.6, 1), (0.42, 0.75))


def _relief(rng: Rng, mask: Image, depth: float) -> Floats:
    """The light and shade of a shape pressed into plastic, as a change of brightness."""
    soft = cv2.GaussianBlur(mask.astype(np.float32) / 255, (0, 0), rng.uniform(0.6, 1.3))
    angle = rng.uniform(0, 2 * np.pi)
    slope = np.cos(angle) * np.gradient(soft, axis=0) + np.sin(angle) * np.gradient(soft, axis=1)
    return np.asarray(depth * (2.5 * slope - rng.uniform(0, 0.7) * soft), np.float32)


class Design:
    """A random but self-consistent set. `inks` may be changed before the first face is drawn."""

    def __init__(self, rng: Rng, stock: Stock = Stock.PORTABLE) -> None:
        self._rng = rng = np.random.default_rng(rng.integers(2**63))
        self._stock = stock
        self.aspect = rng.uniform(1.28, 1.56)
        self.rounding = rng.uniform(0.02, 0.14)
        self.inks = usual_inks(rng)
        self._shape = (round(SPRITE_WIDTH * self.aspect), SPRITE_WIDTH)
        woody = rng.random() < 0.06
        self._body = colour(rng, (30, 58), (0.25, 0.42) if woody else (0, 0.25), (0.86, 1))
        self._font = pick(rng, FONTS[stock])
        self._weight = int(rng.integers(3, 7)) if stock is Stock.PORTABLE else pick(rng, (-1, 0, 0, 0, 2, 4))
        self._choose_numerals(rng)
        self._joker = joker_mask(rng, stock)
        self._joker_size = rng.uniform(0.58, 0.86)
        self._joker_inks = [Colour.RED, Colour.BLACK] if rng.random() < 0.7 else list(Colour)
        self._joker_caption = rng.random() < 0.12
        self._mark = self._sheet()  # inked like the numeral, under it
        self._blank = self._shaded(self._face_relief(rng))
        self._back = self._draw_back(rng)
        self._faces: dict[tuple[Tile, int], Sprite] = {}

    def _choose_numerals(self, rng: Rng) -> None:
        """Sizes are in tile widths, measured from the top edge."""
        large = rng.random() < 0.38
        self._tall = rng.uniform(0.58, 0.92) if large else rng.uniform(0.33, 0.58)
        highest = self._tall / 2 + 0.1
        centred = rng.random() < (0.3 if large else 0.14)
        lowest = max(highest, self.aspect * 0.43)
        self._middle = self.aspect * rng.uniform(0.47, 0.5) if centred else rng.uniform(highest, lowest)
        self._stretch = rng.uniform(0.72 if large else 0.8, 1.15)
        self._widest = rng.uniform(0.78, 0.93) if large else rng.uniform(0.56, 0.84)
        self._tall_pair = self._tall * pick(rng, (1, 1, 1, 0.88, 1.08))  # some makers size 10 to 13 apart
        self._spacing = int(rng.integers(1, 14))
        self._underlined = rng.random() < (0.75 if centred else 0.25)
        self._dotted = rng.random() < 0.2
        self._plain_one = rng.random() < 0.07  # a bare stroke, as in Gill Sans

    def _sheet(self) -> Image:
        return np.zeros(self._shape, np.uint8)

    def _face_relief(self, rng: Rng) -> Floats:
        unit, height = SPRITE_WIDTH, self._shape[0]
        relief = np.zeros(self._shape, np.float32)
        foot = (self._middle + self._tall / 2 + 0.1 * self._underlined) * unit
        room = height - foot
        if self._tall < 0.62 and rng.random() < 0.5:
            dish = self._sheet()
            centre = (unit // 2, round(self._middle * unit))
            cv2.circle(dish, centre, round(unit * rng.uniform(0.37, 0.46)), (255,), -1, cv2.LINE_AA)
            slope = clouds(rng, self._shape, 2, 3) * dish / 255 * rng.uniform(0, 0.05)
            relief += _relief(rng, dish, rng.uniform(0.02, 0.12)) + slope
        kind = pick(rng, ("brand", "brand", "dimple", "dimple", "ring", "suit", "none"))
        y, size = foot + room * rng.uniform(0.45, 0.6), min(room * 0.7, unit * rng.uniform(0.2, 0.52))
        if kind == "none" or size < 5:
            return relief
        mark = self._sheet()
        if kind == "brand":
            stamp_within(mark, self._brand(rng), unit / 2, max(y, height - 0.24 * unit), unit * 0.8, size)
        elif kind == "suit" and self._stock is not Stock.PORTABLE:
            stamp_within(mark, lettering(pick(rng, "♥♦♣♠★●▲■♡♢"), SYMBOLS), unit / 2, y, size, size * 0.8)
        else:
            pen = int(rng.integers(2, 5)) if kind == "ring" else -1
            cv2.circle(mark, (unit // 2, round(y)), round(size / 2), (255,), pen, cv2.LINE_AA)
        if rng.random() < {"brand": 0.12, "dimple": 0.15 * (size < 26), "ring": 0.5, "suit": 0.85}[kind]:
            self._mark = mark
        return relief + _relief(rng, mark, rng.uniform(0.04, 0.3))

    def _brand(self, rng: Rng) -> Image:
        return lettering(pick(rng, _BRANDS), pick(rng, FONTS[self._stock]))

    def _shaded(self, relief: Floats) -> Floats:
        rng, plate = self._rng, self._sheet()
        edge = int(rng.integers(1, 5))
        plate[edge:-edge, edge:-edge] = 255
        rim = cv2.GaussianBlur(plate.astype(np.float32) / 255 - 1, (0, 0), 1.2) * rng.uniform(0, 0.22)
        shade = 1 + relief + rim + _relief(rng, plate, rng.uniform(0, 0.1))
        shade += clouds(rng, self._shape, pick(rng, (3, 3, 20)), 4) * rng.uniform(0, 0.02)
        return np.asarray(shade[..., None] * self._body, np.float32)

    def _draw_back(self, rng: Rng) -> Sprite:
        unit, height = SPRITE_WIDTH, self._shape[0]
        mask = self._sheet()
        kind = pick(rng, ("blank", "face", "face", "joker", "brand", "print", "pattern"))
        if kind in ("face", "joker"):
            picture, size = face_mask(rng) if kind == "face" else self._joker, unit * rng.uniform(0.55, 0.85)
            stamp_within(mask, picture, unit / 2, height * rng.uniform(0.34, 0.52), size, size)
        elif kind in ("brand", "print"):
            word = np.ascontiguousarray(np.rot90(self._brand(rng), pick(rng, (0, 1, 1, 3))))
            stamp_within(mask, word, unit / 2, height / 2, unit * 0.8, height * rng.uniform(0.6, 0.85))
        elif kind == "pattern":
            step, pen = int(rng.integers(7, 18)), int(rng.integers(1, 4))
            ys, xs = np.indices((height - 16, unit - 16))
            mask[8:-8, 8:-8] = 255 * (((xs + ys) % step < pen) | ((xs - ys) % step < pen * rng.integers(2)))
        if rng.random() < 0.25:
            cv2.rectangle(mask, (7, 7), (unit - 8, height - 8), (255,), 2)
        image = self._shaded(_relief(rng, mask, rng.uniform(0.04, 0.3)))
        if kind in ("print", "pattern"):
            image += (colour(rng, value=(0.1, 0.9)) - image) * (mask[..., None] / np.float32(255))
        elif rng.random() < 0.12:
            image *= colour(rng, value=(0.3, 1)) / 255
        return Sprite(np.clip(image, 0, 255).astype(np.uint8))

    def _digit(self, digit: str) -> Image:
        mask = emboldened(lettering(digit, self._font), self._weight)
        if digit == "1" and self._plain_one:
            return np.full((mask.shape[0], mask.shape[0] // 5), 255, np.uint8)
        return mask

    def _numeral(self, number: int) -> Image:
        digits = [self._digit(digit) for digit in str(number)]
        tall = max(digit.shape[0] for digit in digits)
        gap = max(self._spacing, 12 * self._plain_one)  # two bare strokes that touch are no 11 to anyone
        spaced = [np.pad(digit, ((tall - digit.shape[0], 0), (gap, 0))) for digit in digits]
        mask = np.hstack(spaced)[:, gap:]
        unit, sheet = SPRITE_WIDTH, self._sheet()
        wide = min(self._tall * mask.shape[1] / tall * self._stretch, self._widest) * unit
        x, y = np.array([0.5, self._middle]) * unit + self._rng.normal(0, 0.9, 2)
        stamp(sheet, mask, x, y, wide, (self._tall if number < 10 else self._tall_pair) * unit)
        if self._underlined and number in (6, 9):
            bar, foot = np.full((2, 2), 255, np.uint8), y + self._tall * unit / 2
            if self._dotted:
                stamp(sheet, bar, x + wide / 2 + 5, foot - 3, 6, 6)
            else:
                stamp(sheet, bar, x, foot + 6, wide * 0.9, 2.5 + 3 * self._tall)
        return sheet

    def _joker_picture(self) -> Image:
        unit, sheet = SPRITE_WIDTH, self._sheet()
        size = self._joker_size * unit
        tall = self._joker.shape[0] > 1.8 * self._joker.shape[1]
        y = self._shape[0] / 2 if tall else max(self._middle * unit, size / 2 + 7)
        stamp_within(sheet, self._joker, unit / 2, y, size, self._shape[0] * 0.84 if tall else size)
        if self._joker_caption and not tall:
            stamp_within(sheet, lettering("JOKER", self._font), unit / 2, y + size / 2 + 10, unit * 0.7, 14)
        return sheet

    def face(self, tile: Tile, copy: int = 0) -> Sprite:
        key = (tile, copy if tile.is_joker else 0)
        if key not in self._faces:
            self._faces[key] = self._draw_face(*key)
        return self._faces[key]

    def _draw_face(self, tile: Tile, copy: int) -> Sprite:
        rng = self._rng
        mask = self._joker_picture() if tile.is_joker else self._numeral(tile.number)
        ink = self.inks[tile.colour or self._joker_inks[copy % len(self._joker_inks)]]
        ys, xs = np.nonzero(mask > mask.max() // 2)
        some = rng.integers(len(xs), size=_INK_SAMPLES)
        points = np.stack([xs[some] / self._shape[1], ys[some] / self._shape[0]], axis=1)
        cover = (mask if tile.is_joker else np.maximum(mask, self._mark)) / np.float32(255)
        wear = np.abs(clouds(rng, self._shape, 12, 16)) * pick(rng, (0.02, 0.04, 0.08, 0.16))
        image = self._blank + (ink - self._blank) * (cover * np.clip(1 - wear, 0, 1))[..., None]
        image *= rng.uniform(0.96, 1.02)
        return Sprite(np.clip(image, 0, 255).astype(np.uint8), tile, points, ink / self._body)

    def back(self) -> Sprite:
        return self._back
