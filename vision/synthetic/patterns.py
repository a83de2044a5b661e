"""Busy table tops: checks, flowers, lace, place mats and knotty wood.

Each family has kinds that are trained on, and a kind of another make that never is.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Points
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, colour, log_uniform, pick
from vision.synthetic.cloths import DETAIL, Shape, checks, mixed, motifs, plain, spread, wood
from vision.synthetic.lettering import Stock

_Kind = Callable[[Rng, Shape, float, Stock], Floats]
_ROUND = np.linspace(0, 2 * np.pi, 60, endpoint=False)
_SUBPIXEL_BITS = 4


def _ivory(rng: Rng) -> Floats:
    """The tiles' own colour, which is the hardest to tell them from."""
    return colour(rng, (30, 55), (0.02, 0.22), (0.82, 0.98))


def _ink(rng: Rng) -> Floats:
    """Often one of the tiles' own."""
    hue = pick(rng, ((350, 370), (20, 45), (195, 230), (0, 360)))
    return colour(rng, hue, (0.5, 1), (0.1, 0.3) if rng.random() < 0.15 else (0.45, 0.95))


def _backing(rng: Rng, shape: Shape) -> Image:
    return np.full((*shape, 3), _ivory(rng) if rng.random() < 0.6 else colour(rng), np.uint8)


def _repeats(rng: Rng, shape: Shape, step: float) -> Iterator[complex]:
    """The places of a half-drop repeat, which may be tidy or tossed."""
    toss = pick(rng, (0, 0.08, 0.22)) * step
    for row, y in enumerate(np.arange(-rng.uniform(0, step), shape[0] + step, step)):
        for x in np.arange(row % 2 * step / 2, shape[1] + step, step):
            yield complex(x, y) + complex(*rng.normal(0, 1, 2)) * toss


def _fill(sheet: Image, outline: Points, paint: Floats) -> None:
    points = (np.stack([outline.real, outline.imag], axis=1) * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(sheet, [points], paint.tolist(), cv2.LINE_AA, _SUBPIXEL_BITS)


def _printed(rng: Rng, sheet: Image, step: float, parts: Sequence[tuple[Points, Floats]]) -> None:
    """Repeats a motif, given as outlines round 0 and their paints."""
    turning = pick(rng, (0, 3, 3))
    for at in _repeats(rng, sheet.shape[:2], step):
        turn = np.exp(1j * rng.normal(0, turning))
        for outline, paint in parts:
            _fill(sheet, at + outline * turn, paint)


def _petals(count: int, depth: float) -> Points:
    return np.asarray((1 - depth + depth * np.abs(np.cos(_ROUND * count / 2))) * np.exp(1j * _ROUND))


def _tartan(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    count = int(rng.integers(2, 6))
    paints = np.array([_ivory(rng), *(_ink(rng) for _ in range(count - 1))])
    widths = np.maximum(unit * rng.uniform(0.08, 1.6, count), 1).astype(int)
    sett = np.repeat(paints, widths, axis=0)
    down, across = (sett[np.arange(side) % len(sett)] for side in shape)
    return np.asarray((down[:, None] + across[None]) / 2)


def _patchwork(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    """Pale squares of about a tile's size, each with a mark in it."""
    sheet, size = np.full((*shape, 3), colour(rng), np.uint8), unit * rng.uniform(0.4, 0.9)
    block = (np.array([-1, 1, 1, -1]) + 1j * np.array([-1, -1, 1, 1])) * size
    mark = _petals(int(rng.integers(2, 7)), rng.uniform(0, 0.9)) * size * rng.uniform(0.3, 0.7)
    _printed(rng, sheet, size * rng.uniform(3, 5), [(block, _ivory(rng)), (mark, _ink(rng))])
    return sheet.astype(np.float32)


def _argyle(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    ys, xs = np.indices(shape, np.float32) / (unit * log_uniform(rng, 1, 3))
    first, second = xs + ys / 1.5, xs - ys / 1.5
    paints = np.array([_ivory(rng), _ink(rng), _ivory(rng), _ink(rng)])
    cloth = paints[(first // 1 % 2 + 2 * ((first // 1 + second // 1) % 2)).astype(int)]
    return mixed(cloth, _ink(rng), ((first + 0.5) % 1 < 0.06) | ((second + 0.5) % 1 < 0.06))


def _daisies(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    sheet, green = _backing(rng, shape), colour(rng, (70, 160), (0.3, 0.9), (0.25, 0.7))
    for _ in range(rng.integers(1, 4)):
        size = unit * log_uniform(rng, 0.28, 1.8)
        bloom = _petals(int(rng.integers(4, 11)), rng.uniform(0.2, 0.8)) * size
        leaf = (np.cos(_ROUND) + 1.6 + 0.4j * np.sin(_ROUND) ** 3) * size * 0.7
        parts = [(leaf * np.exp(1j * rng.uniform(0, 7)), green) for _ in range(rng.integers(3))]
        parts += [(bloom, _ink(rng) if rng.random() < 0.7 else _ivory(rng))]
        parts += [(bloom * share, _ink(rng)) for share in (0.55, 0.25)[rng.integers(2) :]]
        _printed(rng, sheet, max(size * rng.uniform(2.6, 6), 1.3 * unit), parts)
    return sheet.astype(np.float32)


def _paisley(rng: Rng, shape: Shape, unit: float, _stock: Stock) -> Floats:
    """Curled drops, and roses drawn as spirals."""
    sheet, size = _backing(rng, shape), unit * log_uniform(rng, 0.4, 1.3)
    drop: Points = np.cos(_ROUND) + 0.7j * np.sin(_ROUND) * np.sin(_ROUND / 2)
    drop = (drop + 0.45j * (drop.real + 0.3) ** 2) * size
    paints = (_ink(rng), _ivory(rng), _ink(rng))
    layers = [(drop * share - size * (1 - share) / 3, paints[at]) for at, share in enumerate((1, 0.7, 0.4))]
    _printed(rng, sheet, size * rng.uniform(2.6, 4.5), layers)
    coil = _ROUND / 7 * np.exp(2.5j * _ROUND) * unit * rng.uniform(0.3, 0.7)
    _printed(rng, sheet, unit * rng.uniform(2, 4), [(np.append(coil, coil[::-1] * 0.72), _ink(rng))])
    return sheet.astype(np.float32)


def _over_wood(rng: Rng, unit: float, stock: Stock, thread: Mask) -> Floats:
    shape = (thread.shape[0], thread.shape[1])
    below = pick(rng, (wood, wood, plain))(rng, shape, unit, stock) * rng.uniform(0.5, 1)
    return mixed(below, _ivory(rng), np.asarray(cv2.blur(thread.astype(np.float32), (2, 2))))


def _doilies(rng: Rng, shape: Shape, unit: float, stock: Stock) -> Floats:
    """Rosettes of thread, joined by a net."""
    step = unit * log_uniform(rng, 1.3, 7)
    ys, xs = np.indices(shape, np.float32)
    spots = (xs % step + 1j * (ys % step)) / step * 2 - (1 + 1j)
    reach, spokes = np.abs(spots), np.cos(np.angle(spots) * rng.integers(5, 17))
    rings = np.cos(reach * rng.uniform(6, 22) + spokes * rng.uniform(0.5, 2))
    net = np.maximum(np.cos(xs * 24 / unit), np.cos(ys * 24 / unit)) > rng.uniform(0, 0.9)
    return _over_wood(
        rng, unit, stock, np.where(reach < 0.92, rings + spokes / 2 > rng.uniform(-0.8, 0), net)
    )


def _filet(rng: Rng, shape: Shape, unit: float, stock: Stock) -> Floats:
    """A square mesh in which some holes are filled, to make a mirrored figure."""
    mesh, quarter = int(unit * rng.uniform(0.2, 0.4)), clouds(rng, (9, 9), 4, 4) > rng.uniform(-0.3, 0.4)
    figure = np.pad(quarter, (0, 9), "symmetric")
    ys, xs = np.indices(shape)
    thread = figure[ys // mesh % 18, xs // mesh % 18] | (ys % mesh < 2) | (xs % mesh < 2)
    return _over_wood(rng, unit, stock, thread)


def _mats(rng: Rng, shape: Shape, unit: float, stock: Stock, *, plaited: bool) -> Floats:
    """Oblong mats of cloth with a hem, or round ones of plaited straw."""
    table = pick(rng, (wood, wood, plain))(rng, shape, unit, stock)
    half = np.array([rng.uniform(5.5, 6.5)] * 2 if plaited else [rng.uniform(7.5, 9), rng.uniform(5.5, 6.5)])
    step = (2 * half + rng.uniform(1, 7, 2))[:, None, None]
    xs, ys = (np.indices(shape, np.float32)[::-1] / unit + rng.uniform(0, 20, (2, 1, 1))) % step - step / 2
    if plaited:
        inside = half[0] - np.hypot(xs, ys)
        coils = np.sin(inside * 14) * 0.12 + np.sin(np.arctan2(ys, xs) * 60 + inside // 0.45 * 2) * 0.08
        mat = (1 + coils)[..., None] * pick(rng, (_ivory(rng), colour(rng)))
    else:
        inside = np.minimum(half[0] - np.abs(xs), half[1] - np.abs(ys))
        mat = pick(rng, (checks, _tartan, _daisies, plain))(rng, shape, unit * rng.uniform(0.4, 1), stock)
        mat = mat * (1 + np.sin(ys * rng.uniform(12, 30)) * rng.uniform(0.03, 0.15))[..., None]
    mat = mixed(mat, colour(rng), inside < rng.uniform(0, 0.7))
    return mixed(table * np.where(inside > -0.08, 0.7, 1)[..., None], mat, inside > 0)


def _knots(rng: Rng, shape: Shape, unit: float, stock: Stock, *, cracked: bool) -> Floats:
    """Pale boards with many knots: ringed ones, or dark ones that have split."""
    boards = wood(rng, shape, unit, stock)
    boards = mixed(
        boards, colour(rng, (28, 45), (0.15, 0.5), (0.8, 0.97)), np.full(shape, rng.uniform(0, 0.7))
    )
    ys, xs = np.indices((3 * DETAIL,) * 2, np.float32) - 1.5 * DETAIL
    for _ in range(int(shape[0] * shape[1] / unit**2 / rng.uniform(10, 40)) + 1):
        spots = (xs / rng.uniform(1, 1.6) + 1j * ys) / (unit * rng.uniform(0.15, 0.55))
        reach = np.abs(spots)
        if cracked:
            dark = (reach < 1) * (0.6 + 0.4 * (np.cos(np.angle(spots) * 3 + rng.uniform(0, 7)) > 0.85))
        else:
            dark = np.exp(-(reach**4) / 3) * (0.65 + 0.35 * np.cos(reach * rng.uniform(4, 11)))
        top, left = (int(rng.integers(side)) for side in shape)
        part = boards[top : top + len(dark), left : left + len(dark)]
        part *= 1 - dark[: part.shape[0], : part.shape[1], None] * rng.uniform(0.5, 0.9) * (1, 0.95, 0.8)
    return boards


# For each family, the kinds that are trained on and those that are held out. `motifs` holds out by itself.
_KINDS: dict[str, tuple[tuple[_Kind, ...], tuple[_Kind, ...]]] = {
    "checks": ((checks, _tartan, _patchwork), (_argyle,)),
    "flowers": ((_daisies, _daisies, motifs), (_paisley, motifs)),
    "lace": ((_doilies,), (_filet,)),
    "mats": ((partial(_mats, plaited=False),), (partial(_mats, plaited=True),)),
    "knots": ((partial(_knots, cracked=False),), (partial(_knots, cracked=True),)),
}
FAMILIES = tuple(_KINDS)
_OFTEN = (*FAMILIES, "flowers", "flowers", "checks")  # these come in most variety, and fool most


def patterned_cloth(
    rng: Rng,
    size: tuple[int, int],
    tile_width: float,
    stock: Stock = Stock.PORTABLE,
    family: str | None = None,
) -> Image:
    """A table top of this width and height, from one of `FAMILIES` or from any."""
    kind = pick(rng, _KINDS[family or pick(rng, _OFTEN)][stock is Stock.HELD_OUT])

    def woven(shape: Shape) -> Floats:
        weave = clouds(rng, shape, shape[1] // 2, shape[0] // 2) * log_uniform(rng, 0.003, 0.04)
        return np.asarray(kind(rng, shape, DETAIL, stock) * (1 + weave)[..., None])

    return spread(rng, woven, size, tile_width)
