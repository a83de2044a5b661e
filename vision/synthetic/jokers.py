"""The pictures that makers print on jokers, as masks of ink."""

import cv2
import numpy as np

from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, pick
from vision.synthetic.cloths import HELD_OUT_MOTIFS
from vision.synthetic.lettering import FONTS, SYMBOLS, Stock, emboldened, lettering, trimmed

_SYMBOLS = {
    Stock.TRAINING: "☺☻☀☼♔♕♚♛★☆✪✯✶✹❂🌞🌝😀😃😉😊😎😜😈😄😋👑🎭🃟🌟🎩👹👺🐵🐱🦁🌻⚜♞👻🎃👸🎅🙂🐯",
    Stock.HELD_OUT: "🌛😆😏😺🐶✵✰👲",
}
# Stars and flowers, plants, animals, people and faces. The moons are left to the held-out stock.
_PICTURES = ((0x2726, 0x274B), (0x1F330, 0x1F353), (0x1F400, 0x1F43C), (0x1F466, 0x1F483), (0x1F600, 0x1F640))
_WORDS = ("JOKER", "Joker", "J\nO\nK\nE\nR", "JOLLY", "WILD", "JO\nKER", "JOKER")
_SIDE = 160


def _arc(mask: Image, x: float, y: float, rx: float, ry: float, span: tuple[int, int], pen: int) -> None:
    centre = (round(_SIDE / 2 + x), round(_SIDE / 2 + y))
    cv2.ellipse(mask, centre, (round(rx), round(ry)), 0, span[0], span[1], (255,), pen, cv2.LINE_AA)


def _polygon(mask: Image, points: list[tuple[float, float]], pen: int) -> None:
    outline = [np.round(np.array(points) + _SIDE / 2).astype(np.int32)]
    if pen < 0:
        cv2.fillPoly(mask, outline, (255,), cv2.LINE_AA)
    else:
        cv2.polylines(mask, outline, True, (255,), pen, cv2.LINE_AA)


def _face(rng: Rng, mask: Image, radius: float, y: float = 0) -> None:
    pen = max(2, round(radius * rng.uniform(0.04, 0.1)))
    whole, upper, lower = (0, 360), (195, 345), (15, 165)
    if rng.random() < 0.9:
        _arc(mask, 0, y, radius, radius, whole, round(pen * rng.uniform(1, 1.8)))
    apart, high, eye = radius * rng.uniform([0.3, 0.15, 0.1], [0.43, 0.33, 0.23])
    brows, cheeks, almond = rng.random(3) < 0.65
    for side in (-1, 1):
        if almond:
            _arc(mask, side * apart, y - high, eye * 1.1, eye * 0.55, whole, pen)
        _arc(mask, side * apart, y - high, eye * 0.5, eye * 0.55, whole, -1)
        if brows:
            _arc(mask, side * apart, y - high - radius * 0.14, eye * 1.3, eye * 0.8, upper, pen)
        if cheeks:
            _arc(mask, side * radius * 0.55, y + radius * 0.3, radius * 0.14, radius * 0.1, upper, pen)
    if rng.random() < 0.8:
        _arc(mask, 0, y + radius * 0.12, radius * 0.17, radius * 0.1, lower, pen)
        if rng.random() < 0.6:
            _arc(mask, 0, y - radius * 0.05, radius * 0.06, radius * 0.22, whole, max(pen - 1, 1))
    wide = radius * rng.uniform(0.35, 0.6)
    for depth in rng.uniform([0.15, 0.3, 0.45], [0.25, 0.42, 0.55])[: rng.integers(1, 4)]:
        _arc(mask, 0, y + radius * 0.25, wide, radius * depth, lower, pen if rng.random() < 0.9 else -1)


def _star(mask: Image, points: int, inner: float, pen: int) -> None:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.where(np.arange(2 * points) % 2, inner, 74)
    _polygon(mask, list(zip(radii * np.sin(angles), -radii * np.cos(angles), strict=True)), pen)


def _sun(rng: Rng, mask: Image) -> None:
    radius = rng.uniform(38, 54)
    _star(mask, int(rng.integers(8, 17)), radius, pick(rng, (-1, 4)))
    cv2.circle(mask, (_SIDE // 2,) * 2, round(radius), (0,), -1)
    _face(rng, mask, radius)


def _crown(rng: Rng, mask: Image, foot: float, peaks: int) -> None:
    top, dip = -64, rng.uniform(-35, min(foot - 12, 5))
    xs = np.linspace(-64, 64, 2 * peaks - 1)
    rim = [(x, dip if index % 2 else top + abs(x) * 0.3) for index, x in enumerate(xs)]
    _polygon(mask, [(-42, foot), *rim, (42, foot)], pick(rng, (-1, -1, 6)))
    for x, y in rim[::2]:
        _arc(mask, x, y, 8, 8, (0, 360), -1)


def _jester(rng: Rng, mask: Image) -> None:
    _crown(rng, mask, -4, 3)
    _face(rng, mask, rng.uniform(32, 40), 30)
    if rng.random() < 0.5:
        _polygon(mask, [(-50, 78), (-25, 60), (0, 79), (25, 60), (50, 78), (0, 68)], -1)


def face_mask(rng: Rng) -> Image:
    """The round face that most sets use, and that some emboss on their backs."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    _face(rng, mask, 70)
    return trimmed(mask)


def any_picture(rng: Rng) -> Image:
    """One of some 200 pictures, none of which is held out."""
    while (symbol := chr(rng.integers(*pick(rng, _PICTURES)))) in _SYMBOLS[Stock.HELD_OUT] + HELD_OUT_MOTIFS:
        pass
    return emboldened(lettering(symbol, SYMBOLS), int(rng.integers(1, 4)))


def joker_mask(rng: Rng, stock: Stock) -> Image:
    if stock is Stock.HELD_OUT or (stock is Stock.TRAINING and rng.random() < 0.3):
        return emboldened(lettering(pick(rng, _SYMBOLS[stock]), SYMBOLS), int(rng.integers(1, 4)))
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    kind = pick(rng, ("face", "face", "face", "face", "sun", "crown", "jester", "jester", "star", "word"))
    if kind == "word":
        return lettering(pick(rng, _WORDS), pick(rng, FONTS[stock]))
    if kind == "face":
        return face_mask(rng)
    if kind == "sun":
        _sun(rng, mask)
    elif kind == "crown":
        _crown(rng, mask, rng.uniform(25, 50), int(rng.integers(3, 6)))
    elif kind == "jester":
        _jester(rng, mask)
    else:
        _star(mask, pick(rng, (5, 5, 6, 8)), rng.uniform(26, 42), pick(rng, (-1, -1, 7)))
    return trimmed(mask)
