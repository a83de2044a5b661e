"""Random tables, as unlike one another as can be."""

import numpy as np

from scoring import JOKER, Tile
from scoring.tiles import FACES
from vision.picture.pyramid import Image
from vision.synthetic import clutter
from vision.synthetic.canvas import Canvas
from vision.synthetic.chance import Rng, colour, log_uniform, pick
from vision.synthetic.design import Sprite, TileArt
from vision.synthetic.lettering import Stock
from vision.synthetic.viewpoint import Viewpoint

_Spot = tuple[float, float, float]  # x, y, angle
_OFTEN = (JOKER, *[face for face in FACES if face.number in (6, 9)])  # the hardest faces


def _any_tile(rng: Rng) -> Tile:
    chance = rng.random()
    return JOKER if chance < 0.06 else pick(rng, _OFTEN if chance < 0.12 else FACES)


def _any_face(rng: Rng, art: TileArt) -> Sprite:
    return art.face(_any_tile(rng), int(rng.integers(4)))


def random_canvas(rng: Rng, cloth: Image, art: TileArt, tile_width: float, slant: float) -> Canvas:
    viewpoint = Viewpoint(
        (cloth.shape[1], cloth.shape[0]),
        tile_width,
        distance=log_uniform(rng, 11, 45),
        slant=slant,
        roll=rng.uniform(0, 2 * np.pi) if rng.random() < 0.6 else rng.normal(0, 0.1),
        barrel=pick(rng, (0, 0, 0.12)),
    )
    reach = pick(rng, (0.03, 0.07, 0.16))
    shadow = (rng.normal(0, reach), rng.normal(0, reach), rng.uniform(0.08, 0.6))
    return Canvas(viewpoint, cloth, art, rng.uniform(0.1, 0.3), shadow)


def _rows(rng: Rng, reach: float, aspect: float) -> list[_Spot]:
    """Rows, loose or tight, some touching above one another, and strays between them."""
    spots: list[_Spot] = []
    heading, disorder = rng.normal(0, 0.3), pick(rng, (0.02, 0.2, 3))
    longest = pick(rng, (1, 4, 7, 13))
    for _ in range(int(rng.integers(5, 24)) * (4 if longest == 1 else 1)):
        start, angle = complex(*rng.uniform(-reach, reach, 2)), heading + rng.normal(0, disorder)
        loose, bend = pick(rng, (0.005, 0.015, 0.05, 0.2)), rng.normal(0, 0.02)
        count = int(rng.integers(1, longest + 1))
        for tier in range(pick(rng, (1, 1, 1, 2, 4))):
            at = start + np.exp(1j * angle) * (-count / 2 + 1j * tier * (aspect + loose + 0.01))
            row = []
            for index in range(count):
                way = angle + bend * index
                at += np.exp(1j * way) * (1 + abs(rng.normal(0, loose)) + 1j * rng.normal(0, loose / 2))
                row.append((at.real, at.imag, way + rng.normal(0, loose / 3) + np.pi * (rng.random() < 0.08)))
            spots += _clear_of(row, spots, aspect)
    return spots


def _clear_of(row: list[_Spot], spots: list[_Spot], aspect: float) -> list[_Spot]:
    if not spots:
        return row
    new, old = np.array(row)[:, None], np.array(spots)[None]
    apart = ((old[..., 0] - new[..., 0]) + 1j * (old[..., 1] - new[..., 1])) * np.exp(-1j * new[..., 2])
    cos, sin = np.abs(np.cos(old[..., 2] - new[..., 2])), np.abs(np.sin(old[..., 2] - new[..., 2]))
    across, down = (1 + cos + aspect * sin) / 2, (aspect + aspect * cos + sin) / 2
    overlaps = (np.abs(apart.real) < across * 0.94) & (np.abs(apart.imag) < down * 0.94)
    return [spot for spot, blocked in zip(row, overlaps.any(axis=1), strict=True) if not blocked]


def _pool(rng: Rng, canvas: Canvas, reach: float) -> None:
    """Backs in a heap, or in stacks."""
    x, y = rng.uniform(-reach, reach, 2)
    back, stacked = canvas.art.back(), rng.random() < 0.4
    stacks = [(x + 1.08 * (n % 4), y + 1.65 * (n // 4)) for n in range(rng.integers(2, 12))]
    for layer in range(rng.integers(2, 5)):
        if stacked:
            spots = [(sx + rng.normal(0, 0.04), sy, rng.normal(0, 0.05)) for sx, sy in stacks]
        else:
            heap = range(14 // (layer + 1))
            spots = [(rng.normal(x, 1.8), rng.normal(y, 1.8), rng.uniform(0, 7)) for _ in heap]
        canvas.lay([(back, *spot) for spot in spots], layer)


def _strew(rng: Rng, canvas: Canvas, reach: float, stock: Stock, count: int) -> None:
    for _ in range(count):
        thing = clutter.thing(rng, stock)
        x, y = rng.uniform(-reach, reach, 2)
        canvas.put(thing.image, thing.corners(x, y, rng.uniform(0, 7)))


def _reach_in(rng: Rng, canvas: Canvas, reach: float) -> None:
    thing = clutter.arm(rng) if rng.random() < 0.7 else clutter.cup(rng)
    x, y = rng.uniform(-reach, reach, 2)
    canvas.put(thing.image, thing.corners(x, y, rng.uniform(0, 7), 1))


def _reach(canvas: Canvas) -> float:
    return max(canvas.viewpoint.size) / canvas.viewpoint.tile_width / 2


def lay_table(rng: Rng, canvas: Canvas, stock: Stock) -> None:
    """Face-up tiles, with backs, clutter and hands among them."""
    reach, art = _reach(canvas), canvas.art
    _strew(rng, canvas, reach, stock, pick(rng, (0, 0, 1, 3)))
    if rng.random() < 0.25:
        _pool(rng, canvas, reach)
    backs = pick(rng, (0, 0, 0, 0.1, 0.4))
    spots = sorted(_rows(rng, reach, art.aspect), key=lambda spot: spot[1])
    canvas.lay([(art.back() if rng.random() < backs else _any_face(rng, art), *spot) for spot in spots])
    if rng.random() < 0.12:
        on_top = [
            (rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.uniform(0, 7)) for _ in range(5)
        ]
        canvas.lay([(_any_face(rng, art), *spot) for spot in on_top], 1)
    if rng.random() < 0.3:
        _reach_in(rng, canvas, reach)


def lay_few(rng: Rng, canvas: Canvas, _stock: Stock) -> None:
    """A few short rows, as early in a game, with the pool and some stray backs."""
    reach, art = _reach(canvas) * 0.85, canvas.art
    if rng.random() < 0.7:
        _pool(rng, canvas, reach)
    spots: list[_Spot] = []
    for _ in range(rng.integers(1, 7)):
        start, angle = complex(*rng.uniform(-reach, reach, 2)), rng.normal(0, pick(rng, (0.15, 2)))
        row = start + np.exp(1j * angle) * np.arange(rng.integers(1, 7)) * rng.uniform(1.01, 1.08)
        spots += _clear_of([(at.real, at.imag, angle) for at in row], spots, art.aspect)
    for _ in range(rng.integers(4)):
        x, y = rng.uniform(-reach, reach, 2)
        canvas.lay([(art.back(), x + 1.05 * at, y, rng.normal(0, 0.05)) for at in range(rng.integers(1, 6))])
    canvas.lay([(_any_face(rng, art), *spot) for spot in spots])


def lay_racks(rng: Rng, canvas: Canvas, stock: Stock) -> None:
    """Tiles standing in tiers, each tier hiding the feet of the next."""
    _strew(rng, canvas, _reach(canvas), stock, pick(rng, (0, 1, 2)))
    paint = colour(rng, value=(0.03, 0.25)) if rng.random() < 0.6 else colour(rng)
    lean = float(np.clip(canvas.viewpoint.slant + rng.uniform(-0.45, 0.85), 0.3, 1.35))
    angle, gaps = rng.normal(0, pick(rng, (0.15, 0.45))), pick(rng, (0, 0, 0.3))
    rise = rng.uniform(0.55, 0.9)
    for y in (-1.5, 4.0):
        tiers = [
            [None if rng.random() < gaps else _any_face(rng, canvas.art) for _ in range(rng.integers(4, 13))]
            for _ in range(rng.integers(2, 4))
        ]
        canvas.stand(tiers, (rng.normal(0, 1), y, angle), lean, paint, rise)


def lay_clutter(rng: Rng, canvas: Canvas, stock: Stock) -> None:
    """Backs and everything else, and no face-up tile."""
    reach = _reach(canvas)
    _strew(rng, canvas, reach, stock, int(rng.integers(2, 7)))
    spots = _rows(rng, reach, canvas.art.aspect)[: rng.integers(25)]
    canvas.lay([(canvas.art.back(), *spot) for spot in spots])
    _pool(rng, canvas, reach * 0.7)
    if rng.random() < 0.6:
        _reach_in(rng, canvas, reach)
