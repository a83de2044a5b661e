"""Whole tables with hands, things, shadows and glare on them, and the true cover of every place."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture import poses
from vision.picture.pyramid import Image, halve
from vision.synthetic import clutter, scenes
from vision.synthetic.canvas import Canvas
from vision.synthetic.chance import Rng, colour, log_uniform, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.cutouts import Cutouts
from vision.synthetic.design import Design, TileArt
from vision.synthetic.lettering import Stock
from vision.synthetic.light import Light, exposed, glare_veil, lit, random_light, with_hard_shadow
from vision.synthetic.patterns import patterned_cloth
from vision.synthetic.scenery import Scenery
from vision.tiles.network_formats import GROUND_STRIDE, GROUND_TILE_WIDTH
from vision.tiles.observation import Cover
from vision.training.examples import SCENES_IN_SHARD, Photos, save_shard
from vision.training.shards import Arrays

GROUND_SIDE = 192
_SIDE = 2 * GROUND_SIDE  # scenes are drawn at twice the size, for smooth edges
_UNLABELLED = len(Cover)
_SCENES_OF_ONE_TABLE, _TABLES_OF_ONE_SET = 3, 6  # drawing and laying tiles is most of the cost
_PATTERNED, _SHADOWED = 0.3, 0.3  # shares of the tables
_VEIL_SHOWS, _VEIL_HIDES = 0.8, 0.93  # between these, glare has no label
_RACK_BLACK = 45  # the photos do not outline their black racks, so what is darker than this has no label


def _photo_as_table(rng: Rng, photos: Photos, tile_width: float) -> tuple[Image, Image]:
    """A real photo, repeated until it fills the scene, and its covers."""
    pyramid, tiles = pick(rng, photos.tables)
    laid = np.array([tile.pose for tile in tiles])
    scale = tile_width / float(np.median(poses.widths(laid)))
    image = pyramid.scaled(scale)
    cover = np.where(cv2.blur(image, (5, 5)).max(axis=2) < _RACK_BLACK, _UNLABELLED, Cover.BARE)
    cover = cover.astype(np.uint8)
    for quad in poses.corners(laid * scale):
        cv2.fillConvexPoly(cover, (quad - 0.5).round().astype(np.int32), (int(Cover.TILE),))
    turn, size = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), (_SIDE, _SIDE)
    return (
        cv2.warpAffine(image, turn, size, borderMode=cv2.BORDER_REFLECT),
        cv2.warpAffine(cover, turn, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT),
    )


def _table_top(rng: Rng, scenery: Scenery, tile_width: float, stock: Stock) -> Image:
    if rng.random() < 0.4:
        return cloth(rng, (_SIDE, _SIDE), tile_width, stock)
    top, paleness = scenery.table(rng, (_SIDE, _SIDE), tile_width), pick(rng, (0, 0, 0, 0.4, 0.75))
    gains = np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.06, 3)) * (1 - paleness)
    mixing = np.diag(gains)[:, rng.permutation(3) if rng.random() < 0.2 else slice(None)]
    return cv2.transform(top, np.column_stack([mixing, np.full(3, 245 * paleness)]))


def _any_thing(rng: Rng, scenery: Scenery, canvas: Canvas, stock: Stock) -> clutter.Thing:
    like_the_table = np.array(cv2.mean(canvas.image)[:3], np.float32) * rng.uniform(0.92, 1.15)
    paint = pick(rng, (None, None, like_the_table, colour(rng)))
    kind = pick(rng, ("real",) * 4 + ("paper",) * 4 + ("drawn",) * 3 + ("phone",))
    if kind == "real":
        return _recoloured(rng, scenery.thing(rng))
    if kind == "paper":
        return clutter.paper(rng, paint)
    return clutter.thing(rng, stock) if kind == "drawn" else clutter.phone(rng)


def _recoloured(rng: Rng, thing: clutter.Thing) -> clutter.Thing:
    return clutter.Thing(thing.image[..., [*rng.permutation(3), 3]]) if rng.random() < 0.4 else thing


def _arm_from_an_edge(rng: Rng, scenery: Scenery, reach: float) -> tuple[Image, Floats]:
    arm = scenery.arm(rng, 24) if rng.random() < 0.8 else clutter.arm(rng)
    length, way = len(arm.image) / clutter.UNIT, rng.uniform(0, 2 * np.pi)
    outwards = np.exp(1j * way)
    tip = outwards * reach * rng.uniform(-0.3, 0.95) + 1j * outwards * reach * rng.uniform(-0.7, 0.7)
    middle = tip + outwards * length / 2
    return arm.image, arm.corners(middle.real, middle.imag, way - np.pi / 2, rng.uniform(0.2, 2))


def _disturb(rng: Rng, canvas: Canvas, scenery: Scenery, stock: Stock) -> None:
    reach = _SIDE / canvas.viewpoint.tile_width / 2
    for _ in range(pick(rng, (0, 1, 2, 3, 4))):
        thing = _any_thing(rng, scenery, canvas, stock)
        x, y = rng.uniform(-reach, reach, 2)
        corners = thing.corners(x, y, rng.uniform(0, 7), z=0.3)
        canvas.put(thing.image, corners, pick(rng, (0, 0.1, 0.2, 0.35)))
    for _ in range(pick(rng, (0, 0, 1, 1, 2))):
        canvas.put(*_arm_from_an_edge(rng, scenery, reach), rng.uniform(0, 0.5))
    if rng.random() < 0.35:
        tint = rng.uniform(0.4, 0.85) * np.exp(rng.normal(0, 0.14) * np.array([1, 0, -1]))
        canvas.cast_shadow(*_arm_from_an_edge(rng, scenery, reach), tint, log_uniform(rng, 0.25, 2))


def _light(rng: Rng, tile_width: float) -> Light:
    light = random_light(rng, tile_width)
    glare = rng.uniform(0.2, 1.5) if rng.random() < 0.3 else 0
    size = log_uniform(rng, 0.06, 0.35)
    cast = rng.normal(0, 0.35)
    return replace(light, glare=glare, glare_size=size, shadow_cast=cast, noise=light.noise / 2, jpeg=None)


def laid_table(
    rng: Rng,
    photos: Photos,
    scenery: Scenery,
    art: TileArt,
    stock: Stock = Stock.TRAINING,
    *,
    patterned: bool = False,
) -> Canvas:
    """A table before anything disturbs it: empty, drawn or photographed."""
    tile_width, kind = 2 * GROUND_TILE_WIDTH * log_uniform(rng, 0.75, 1.35), rng.random()
    if kind < 0.12 and not patterned:
        top, cover = _photo_as_table(rng, photos, tile_width)
        canvas = scenes.random_canvas(rng, top, art, tile_width, 0)
        canvas.cover = cover
        return canvas
    slant = rng.uniform(0, pick(rng, (0.2, 0.4, 0.9)))
    if patterned:
        top = patterned_cloth(rng, (_SIDE, _SIDE), tile_width, stock)
    else:
        top = _table_top(rng, scenery, tile_width, stock)
    canvas = scenes.random_canvas(rng, top, art, tile_width, slant)
    if kind < 0.45:
        pick(rng, [scenes.lay_table] * 8 + [scenes.lay_racks, scenes.lay_clutter])(rng, canvas, stock)
    elif kind < 0.85:
        scenes.lay_few(rng, canvas, stock)
    return canvas


def disturbed(
    rng: Rng, table: Canvas, scenery: Scenery, stock: Stock = Stock.TRAINING, *, hard_shadow: bool = False
) -> tuple[Image, Image]:
    """A picture of the table with things, arms, shadows and glare, and the `Cover` of each pixel."""
    canvas = table.copy()
    _disturb(rng, canvas, scenery, stock)
    light = _light(rng, canvas.viewpoint.tile_width)
    if hard_shadow:
        light = with_hard_shadow(rng, light)
    veil = np.asarray(cv2.resize(glare_veil(light), (_SIDE, _SIDE)), np.float32)
    canvas.cover[veil > _VEIL_SHOWS] = _UNLABELLED
    canvas.cover[veil > _VEIL_HIDES] = Cover.HIDDEN
    return exposed(rng, lit(canvas.image, light), light), canvas.cover


def ground_example(image: Image, cover: Image) -> Arrays:
    """A picture, and the share of each cell that each cover has, from 0 to 255."""
    cells = (GROUND_SIDE // GROUND_STRIDE,) * 2
    each = np.dstack([(cover == kind) * np.uint8(255) for kind in Cover])
    shares = cv2.resize(each, cells, interpolation=cv2.INTER_AREA)
    return {"tables": halve(image)[None], "covers": shares[None]}


def make_ground_shard(folder: Path, seed: int, number: int, photos: Photos, scenery: Scenery) -> None:
    rng = np.random.default_rng([seed, number, 2])
    parts = defaultdict(list)
    for table_number in range(SCENES_IN_SHARD // _SCENES_OF_ONE_TABLE):
        if table_number % _TABLES_OF_ONE_SET == 0:
            art = Cutouts(rng, photos.sprites) if rng.random() < 0.3 else Design(rng, Stock.TRAINING)
        table = laid_table(rng, photos, scenery, art, patterned=rng.random() < _PATTERNED)
        for _ in range(_SCENES_OF_ONE_TABLE):
            scene = disturbed(rng, table, scenery, hard_shadow=rng.random() < _SHADOWED)
            for name, array in ground_example(*scene).items():
                parts[name].append(array)
    save_shard(folder, {name: np.concatenate(arrays) for name, arrays in parts.items()})
