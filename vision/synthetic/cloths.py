"""Table tops: wood, stone, felt and patterned cloth."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, colour, log_uniform, pick
from vision.synthetic.lettering import FONTS, SYMBOLS, Stock, lettering, stamp_within

HELD_OUT_MOTIFS = "❃❧🍓🌼🍂🐦⚓◉"
_MOTIFS = {Stock.TRAINING: "✿❀❁❦♣♥♦☘✤✽❄🍒🍎🌷🍃🐟☕●◆✚", Stock.HELD_OUT: HELD_OUT_MOTIFS}
Shape = tuple[int, int]


def mixed(first: Floats, second: Floats, share: Floats) -> Floats:
    return np.asarray(first + (second - first) * share[..., None].astype(np.float32))


def wood(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    ys, xs = np.indices(shape, np.float32)
    flow = ys + clouds(rng, shape, 3, 4) * unit * rng.uniform(0.1, 0.8)
    dark = np.zeros(shape, np.float32)
    for _ in range(rng.integers(0, 5)):
        x, y, size = rng.uniform(0, shape[1]), rng.uniform(0, shape[0]), unit * rng.uniform(0.15, 0.7)
        reach = (((xs - x) / 1.5) ** 2 + (ys - y) ** 2) / size**2
        flow += 2 * size / (1 + reach / 4)
        dark += rng.uniform(0.2, 0.7) / (1 + reach**2) * (1 + 0.4 * np.sin(np.sqrt(reach) * 9))
    grain = np.sin(flow * (rng.uniform(5, 22) / unit)) * rng.uniform(0.01, 0.1)
    grain += clouds(rng, shape, 6, shape[0] // 2) * rng.uniform(0.01, 0.08)
    grain += clouds(rng, shape, 2, 12) * 0.06
    if rng.random() < 0.4:
        dark += 0.5 * (ys % (unit * rng.uniform(2, 6)) < 1.2)
    timber = colour(rng, (12, 40), (0.15, 0.75), (0.25, 0.92))
    return np.asarray((1 + grain - np.minimum(dark, 0.85))[..., None] * timber)


def plain(rng: Rng, shape: Shape, _unit: float, _stock: Stock) -> Floats:
    white = rng.random() < 0.45
    paint = colour(rng, (25, 60), (0, 0.2), (0.75, 1)) if white else colour(rng, value=(0.05, 0.85))
    nap = clouds(rng, shape, shape[1] // 2, shape[0] // 2) * log_uniform(rng, 0.003, 0.06)
    return np.asarray((1 + nap + clouds(rng, shape, 5, 5) * 0.025)[..., None] * paint)


def _stone(rng: Rng, shape: Shape, _unit: float, _stock: Stock) -> Floats:
    field = clouds(rng, shape, 4, 4) + 0.3 * clouds(rng, shape, 14, 14) + 0.1 * clouds(rng, shape, 50, 50)
    veins = np.exp(-np.abs(field) * rng.uniform(3, 25)) * rng.uniform(0.2, 0.9)
    if rng.random() < 0.4:
        veins = np.clip(clouds(rng, shape, *[int(rng.integers(30, 120))] * 2) * 0.5 + 0.3, 0, 1)
    return mixed(colour(rng, saturation=(0, 0.2), value=(0.4, 1)), colour(rng, saturation=(0, 0.5)), veins)


def checks(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    ys, xs = np.indices(shape, np.float32)
    step, duty = unit * log_uniform(rng, 0.25, 3), rng.uniform(0.08, 0.6)
    across, down = (xs / step % 1 < duty) * 1.0, (ys / (step * rng.uniform(1, 1.5)) % 1 < duty) * 1.0
    share = pick(rng, ((across + down) / 2, across, np.abs(across - down), np.maximum(across, down)))
    weave = clouds(rng, shape, shape[1] // 2, shape[0] // 2) * 0.06
    return mixed(colour(rng, saturation=(0, 0.3), value=(0.6, 1)), colour(rng), share + weave)


def motifs(rng: Rng, shape: Shape, unit: float, stock: Stock) -> Floats:
    cloth = plain(rng, shape, unit, stock)
    step = unit * rng.uniform(1, 3)
    for _ in range(rng.integers(1, 4)):
        if stock is Stock.PORTABLE or rng.random() < 0.2:
            motif = lettering(pick(rng, ("o", "x", "*", "cafe", "Home", "&", "tea")), pick(rng, FONTS[stock]))
        else:
            motif = lettering(pick(rng, _MOTIFS[stock]), SYMBOLS)
        sheet, size = np.zeros(shape, np.uint8), step * rng.uniform(0.25, 0.8)
        for row, y in enumerate(np.arange(rng.uniform(0, step), shape[0], step)):
            for x in np.arange(row % 2 * step / 2, shape[1], step):
                stamp_within(sheet, motif, float(x), float(y), size, size)
        cloth = mixed(cloth, colour(rng), sheet / np.float32(255))
    return cloth


_KINDS: tuple[Callable[[Rng, Shape, float, Stock], Floats], ...] = (
    *[wood] * 4,
    *[plain] * 3,
    _stone,
    checks,
    motifs,
    motifs,
)
DETAIL = 22  # px to a tile's width; cloths are drawn at this size and enlarged


def cloth(rng: Rng, size: tuple[int, int], tile_width: float, stock: Stock = Stock.PORTABLE) -> Image:
    """A random table top of this width and height."""
    return spread(rng, lambda shape: pick(rng, _KINDS)(rng, shape, DETAIL, stock), size, tile_width)


def spread(rng: Rng, draw: Callable[[Shape], Floats], size: tuple[int, int], tile_width: float) -> Image:
    """What `draw` makes at `DETAIL`, turned at random and enlarged to fill this width and height."""
    zoom = tile_width / DETAIL
    side = round(np.hypot(*size) / zoom) + 2
    flat = np.clip(draw((side, side)), 0, 255).astype(np.uint8)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), zoom)
    turn[:, 2] += (np.array(size) - side) / 2
    return cv2.warpAffine(flat, turn, size, borderMode=cv2.BORDER_REFLECT)
