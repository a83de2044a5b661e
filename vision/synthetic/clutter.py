"""Things on a table that are not tiles, as pictures with an alpha channel."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, colour, log_uniform, pick
from vision.synthetic.jokers import joker_mask
from vision.synthetic.lettering import FONTS, Stock, lettering, stamp_within
from vision.synthetic.viewpoint import rectangle

UNIT = 24  # px to a tile's width


@dataclass(frozen=True)
class Thing:
    image: Image

    def corners(self, x: float, y: float, angle: float, z: float = 0.0) -> Floats:
        """Where `Canvas.put` should put it, to have its middle at (x, y)."""
        return rectangle(x, y, angle, self.image.shape[1] / UNIT, self.image.shape[0] / UNIT, z)


def _sheet(width: float, height: float) -> Image:
    return np.zeros((round(height * UNIT), round(width * UNIT)), np.uint8)


def _painted(rng: Rng, layers: list[tuple[Image, Floats]], roundness: float = 0.0) -> Thing:
    """Masks painted over one another. `roundness` darkens towards the outline, as on a limb."""
    alpha = np.maximum.reduce([mask for mask, _ in layers])
    image = np.zeros((*alpha.shape, 3), np.float32) + layers[0][1]
    for mask, paint in layers[1:]:
        image += (paint - image) * (mask[..., None] / np.float32(255))
    shade = 1 + clouds(rng, alpha.shape, 6, 10) * (0.02 + roundness / 8)
    shade -= roundness * (1 - cv2.blur(alpha, (15, 15)) / np.float32(255))
    return Thing(np.dstack([np.clip(image * shade[..., None], 0, 255).astype(np.uint8), alpha]))


def arm(rng: Rng) -> Thing:
    """A hand and a sleeve, 4.5 by 18 tile widths, with the fingers at the top."""
    skin, sleeve, nails = _sheet(4.5, 18), _sheet(4.5, 18), _sheet(4.5, 18)
    cv2.ellipse(skin, (54, 105), (35, 45), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    cv2.line(skin, (54, 130), (54, 430), (255,), 54, cv2.LINE_AA)
    spread = rng.uniform(17, 23)
    tips = [(round(54 + (finger - 1.5) * spread), int(rng.integers(10, 55))) for finger in range(4)]
    for finger, tip in enumerate([*tips, (pick(rng, (9, 99)), 85)]):
        root = (29 + finger * 17, 85) if finger < 4 else (54, 130)
        cv2.line(skin, root, tip, (255,), 15, cv2.LINE_AA)
        cv2.circle(nails, tip, 5, (255,), -1, cv2.LINE_AA)
    cuff = int(rng.integers(150, 330))
    sleeve[cuff:, 17:91] = 255
    stripes = sleeve * (np.indices(sleeve.shape)[rng.integers(2)] % 16 < pick(rng, (0, 0, 3, 8)))
    tone = colour(rng, (8, 28), (0.22, 0.6), (0.3, 0.97))
    polish = colour(rng) if rng.random() < 0.25 else np.minimum(tone * 1.12, 255)
    layers = [(skin, tone), (nails, polish), (sleeve, colour(rng)), (stripes, colour(rng))]
    return _painted(rng, layers, 0.6)


def cup(rng: Rng) -> Thing:
    side = rng.uniform(3.2, 4.6)
    wall, drink = _sheet(side, side), _sheet(side, side)
    middle, radius = wall.shape[0] // 2, round(wall.shape[0] * 0.39)
    cv2.circle(wall, (middle, middle), radius, (255,), -1, cv2.LINE_AA)
    cv2.line(wall, (middle, middle), (middle, 6), (255,), 10, cv2.LINE_AA)
    cv2.circle(drink, (middle, middle), round(radius * rng.uniform(0.6, 0.9)), (255,), -1, cv2.LINE_AA)
    china = colour(rng, saturation=(0, pick(rng, (0.1, 1))), value=(0.5, 1))
    return _painted(rng, [(wall, china), (drink, colour(rng, (5, 40), (0.3, 0.9), (0.1, 0.8)))], 0.3)


def paper(rng: Rng, paint: Floats | None = None) -> Thing:
    """A blank note, napkin or sheet, perhaps folded once. It is white unless `paint` is given."""
    width = log_uniform(rng, 2.2, 9)
    sheet = _sheet(width, width * rng.uniform(0.65, 1.45)) + 255
    if paint is None:
        paint = colour(rng, (20, 240), (0, pick(rng, (0.02, 0.1))), (0.85, 1))
    fold = np.zeros_like(sheet)
    fold[: round(len(fold) * pick(rng, (0, 0, 0, 0.33, 0.5)))] = 255
    flat = np.zeros((*sheet.shape, 3), np.float32) + paint
    flat *= 1 - fold[..., None] * np.float32(rng.uniform(0, 0.07) / 255)
    flat *= 1 + clouds(rng, sheet.shape, *rng.integers(2, 8, 2))[..., None] * log_uniform(rng, 0.002, 0.025)
    return Thing(np.dstack([np.clip(flat, 0, 255).astype(np.uint8), sheet]))


def phone(rng: Rng) -> Thing:
    """Face down, or face up with its screen dark or lit."""
    case, screen, icons = (_sheet(2.9, 5.9) for _ in range(3))
    case[8:-8, 8:-8] = screen[12:-12, 11:-11] = 255
    case = cv2.dilate(case, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (17, 17)))
    screen = cv2.dilate(screen, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15)))
    dark, side = colour(rng, value=(0.02, 0.18)), rng.integers(3)
    if side == 0:
        cv2.circle(icons, (16, 18), 8, (255,), -1, cv2.LINE_AA)
        return _painted(rng, [(case, colour(rng, saturation=(0, 0.7))), (icons, dark)], 0.15)
    if side == 1:
        return _painted(rng, [(case, colour(rng, saturation=(0, 0.3))), (screen, dark)])
    for y in range(16, 126, 15):
        icons[y : y + int(rng.integers(3, 12)), 10 : int(rng.integers(20, 60))] = 255
    return _painted(rng, [(case, dark), (screen, colour(rng, value=(0.2, 1))), (icons, colour(rng))])


def _score_pad(rng: Rng, stock: Stock) -> Thing:
    pad = _sheet(rng.uniform(3, 6), rng.uniform(4, 8)) + 255
    lines, writing = np.zeros_like(pad), np.zeros_like(pad)
    step, column, font = int(rng.integers(9, 26)), int(rng.integers(22, 45)), pick(rng, FONTS[stock])
    lines[::step] = pick(rng, (0, 90, 160))
    lines[:, ::column] = pick(rng, (0, 90, 160))
    for y in range(step // 2, int(pad.shape[0] * rng.uniform(0.4, 1)), step):
        for x in range(column // 2, pad.shape[1], column):
            text = pick(rng, (str(rng.integers(14)), str(rng.integers(-60, 99)), "Ann", "-"))
            stamp_within(writing, lettering(text, font), x + rng.normal(0, 2), y, column * 0.7, step * 0.65)
    white = colour(rng, (30, 60), (0, 0.25), (0.85, 1))
    pen = colour(rng, (200, 370), value=(0.1, 0.7))
    return _painted(rng, [(pad, white), (lines, colour(rng)), (writing, pen)])


def _box(rng: Rng, stock: Stock) -> Thing:
    lid = _sheet(rng.uniform(3, 10), rng.uniform(3, 8)) + 255
    layers = [(lid, colour(rng))]
    for _ in range(rng.integers(2, 7)):
        sheet = np.zeros_like(lid)
        text = pick(rng, ("Rummy", "Rummikub", "2-4", "8+", "The Original", "106 tiles", "GAME"))
        mask = joker_mask(rng, stock) if rng.random() < 0.2 else lettering(text, pick(rng, FONTS[stock]))
        x, y = rng.uniform(0.2, 0.8, 2) * lid.shape[::-1]
        stamp_within(sheet, mask, x, y, lid.shape[1] * rng.uniform(0.2, 0.9), UNIT * rng.uniform(0.5, 2.5))
        layers.append((sheet, colour(rng, value=(0.2, 1))))
    return _painted(rng, layers)


def _oddment(rng: Rng) -> Thing:
    """A pen, a phone, a die, a coin, a sweet or a biscuit."""
    width, height = pick(rng, ((0.35, 5.5), (2.8, 5.6), (0.7, 0.7), (0.95, 0.95), (0.8, 1.4), (1.6, 2.2)))
    body, spots = _sheet(width, height), _sheet(width, height)
    half = (body.shape[1] // 2, body.shape[0] // 2)
    if rng.random() < 0.5:
        body += 255
    else:
        cv2.ellipse(body, half, half, 0, 0, 360, (255,), -1, cv2.LINE_AA)
    for x, y in rng.uniform(0.2, 0.8, (rng.integers(7), 2)) * body.shape[::-1]:
        cv2.circle(spots, (int(x), int(y)), 2, (255,), -1, cv2.LINE_AA)
    paint = colour(rng, saturation=(0, pick(rng, (0.2, 1))))
    return _painted(rng, [(body, paint), (spots, colour(rng))], 0.2)


def thing(rng: Rng, stock: Stock = Stock.PORTABLE) -> Thing:
    """Anything that might lie beside a game."""
    kind = rng.integers(6)
    if kind < 2:
        return _score_pad(rng, stock) if kind else _box(rng, stock)
    return cup(rng) if kind == 2 else _oddment(rng)
