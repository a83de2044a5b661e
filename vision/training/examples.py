"""Turns drawn scenes and warped photos into shards of examples for the finder and the reader."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from scoring import Colour, Tile
from vision.arrays import Floats, Poses
from vision.evaluation.labels import load_labels, touches_frame
from vision.picture import poses
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic import scenes
from vision.synthetic.canvas import Drawn
from vision.synthetic.chance import Rng, colour, log_uniform, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.cutouts import Cutouts, cut_out, upright_pose
from vision.synthetic.design import Design, Sprite, green_ink
from vision.synthetic.lettering import Stock
from vision.synthetic.light import exposed, lit, random_light, with_hard_shadow
from vision.synthetic.oddities import OddDesign
from vision.synthetic.patterns import patterned_cloth
from vision.tiles.crops import BEYOND_FRAME, cut
from vision.tiles.network_formats import FINDER_TILE_WIDTH, NO_TILE, SHAPES
from vision.training.shards import Arrays

SCENES_IN_SHARD = 500
FINDER_SIDE = 128
MOST_TILES = 96  # in one of the finder's pictures
UNKNOWN, ODD_INK = -1, 4  # colour labels: none to learn; an ink that is none of the four
_READABLE, _UNREADABLE = 0.55, 0.2  # shares of the numeral in view
_ASIDE = 0.12  # the share of the reader's tiles that are aimed well to one side


@dataclass(frozen=True)
class Scene:
    image: Image
    tiles: list[Drawn]
    tile_width: float
    odd_ink: Colour | None = None


class Photos:
    """The real training photos, in memory."""

    def __init__(self, folder: Path) -> None:
        self.sprites = cut_out(folder)
        self.bare: list[Image] = []
        self.tables: list[tuple[Pyramid, list[Drawn]]] = []
        for photo in load_labels(folder):
            pyramid = Pyramid(load_photo(photo.path))
            if photo.outlines == ():
                self.bare.append(pyramid.image)
            elif photo.outlines and not photo.fragments:
                tiles = [self._drawn(pyramid, tile, outline) for tile, outline in photo.outlines]
                self.tables += [(pyramid, tiles)] * (1 + len(tiles) // 6)

    @staticmethod
    def _drawn(pyramid: Pyramid, tile: Tile, outline: Floats) -> Drawn:
        seen = 0.4 if touches_frame(outline, pyramid.image.shape) else 1.0
        return Drawn(Sprite(pyramid.image, tile), upright_pose(pyramid, outline), seen, seen)


def _warped_photo(rng: Rng, photos: Photos, tile_width: float, side: int) -> Scene:
    pyramid, tiles = pick(rng, photos.tables)
    old = np.array([tile.pose for tile in tiles])
    scale = tile_width / float(np.median(poses.widths(old)))
    first, second = (cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)[:, :2] for _ in range(2))
    turn = first @ np.diag([1.05, 1.05 * rng.uniform(0.7, 1)]) @ second
    shift = side * rng.uniform(0.3, 0.7, 2) - turn @ pick(rng, tiles).pose[0] * scale
    matrix = np.column_stack([turn, shift + turn @ (0.5, 0.5) - 0.5])
    image = cv2.warpAffine(pyramid.scaled(scale), matrix, (side, side), borderValue=BEYOND_FRAME)
    new = (old * scale @ turn.T).astype(np.float32)
    new[:, 0] += shift
    shares = poses.share_in_frame(new, image.shape)
    moved = [
        Drawn(tile.sprite, pose, tile.body_seen * share, tile.ink_seen * share**2)
        for tile, pose, share in zip(tiles, new, shares, strict=True)
    ]
    light = random_light(rng, tile_width)
    light = replace(light, level=light.level**0.5, warmth=light.warmth / 2, blur=light.blur * 0.7)
    return Scene(exposed(rng, lit(image, light), light), moved, tile_width)


def _drawn_scene(rng: Rng, photos: Photos, tile_width: float, side: int, odd: bool) -> Scene:
    odd_ink = None
    art: Design | Cutouts
    if odd:
        art = OddDesign(rng)
    elif rng.random() < 0.13:
        art = Cutouts(rng, photos.sprites)
    else:
        art = Design(rng, Stock.TRAINING)
        if rng.random() < 0.08:
            odd_ink = pick(rng, (Colour.ORANGE, Colour.BLUE))
            purple = colour(rng, (272, 300), (0.5, 1), (0.4, 0.75))
            art.inks[odd_ink] = green_ink(rng) if rng.random() < 0.75 else purple
    if photos.bare and rng.random() < 0.12:
        top = cv2.resize(np.rot90(pick(rng, photos.bare), int(rng.integers(4))).copy(), (side, side))
    else:
        top = pick(rng, (cloth, patterned_cloth))(rng, (side, side), tile_width, Stock.TRAINING)
    lay = pick(rng, [scenes.lay_table] * 8 + [scenes.lay_racks] * 3 + [scenes.lay_clutter] * 2)
    slant = rng.uniform(0.2, 1.05) if lay is scenes.lay_racks else rng.uniform(0, pick(rng, (0.3, 0.5, 0.92)))
    canvas = scenes.random_canvas(rng, top, art, tile_width, slant)
    lay(rng, canvas, Stock.TRAINING)
    light = random_light(rng, tile_width)
    if rng.random() < 0.2:
        light = with_hard_shadow(rng, light)
    return Scene(exposed(rng, lit(canvas.image, light), light), canvas.drawn(), tile_width, odd_ink)


def _jittered(rng: Rng, true: Poses, strength: float = 1.0) -> Poses:
    """Poses as far off as the finder's are: most a little, and a few a lot."""
    spread = rng.choice([0.5, 1, 2], (len(true), 1, 1), p=[0.35, 0.45, 0.2]) * strength
    steps = rng.normal(0, [[0.07, 0.07], [0.05, 0.035], [0.035, 0.05]], (len(true), 3, 2))
    spin = rng.normal(0, 0.045, len(true))
    steps[:, 1, 1] += spin / 1.4
    steps[:, 2, 0] -= spin * 1.4
    return poses.moved(true, steps * spread)


def _aimed_aside(rng: Rng, true: Poses) -> Poses:
    """Poses that slip along the row and shrink, as one does that has settled on the 2 of a 12."""
    steps = np.zeros((len(true), 3, 2))
    steps[:, 0, 0] = rng.choice((-1, 1), len(true)) * rng.uniform(0.15, 0.5, len(true))
    steps[:, 1, 0] = rng.uniform(-0.15, 0.05, len(true))
    return _jittered(rng, poses.moved(true, steps), 0.5)


def _decoys(rng: Rng, scene: Scene, faces: Floats) -> Poses:
    """Poses at which there is no face-up tile: backs, busy spots, and real tiles badly missed."""
    hidden = [tile.pose for tile in scene.tiles if tile.ink_seen == 0 and tile.body_seen > 0.5]
    backs = np.array(hidden, np.float32).reshape(-1, 3, 2)[rng.permutation(len(hidden))[:8]]
    small = cv2.resize(scene.image, (64, 64), interpolation=cv2.INTER_AREA).astype(np.float32)
    busy = np.abs(small - cv2.blur(small, (7, 7))).sum(axis=2).ravel().astype(np.float64) ** 2 + 1
    cells = rng.choice(len(busy), 6, p=busy / busy.sum())
    angles, sizes = rng.uniform(0, 7, 6), scene.tile_width / 2 * np.exp(rng.normal(0, 0.3, (6, 1)))
    across = np.stack([np.cos(angles), np.sin(angles)], axis=1) * sizes
    centres = (np.stack([cells % 64, cells // 64], axis=1) + 0.5) * len(scene.image) / 64
    decoys = np.stack([centres, across, across[:, ::-1] * (-1.4, 1.4)], axis=1)
    if len(faces):
        near = faces[rng.integers(len(faces), size=6)]
        near[:2, 0] += near[:2, 1] * rng.choice((-1, 1), (2, 1)) * rng.uniform(0.85, 1.15, (2, 1))
        near[2, 0] += near[2, 2] * pick(rng, (-1, 1))
        near[3, 1:] *= pick(rng, (0.42, 2.3))
        near[4, 0] += near[4, 1] * rng.uniform(-1, 1) + near[4, 2] * rng.uniform(-0.5, 0.5)
        near[4:] = poses.quarter_turned(near[4:])
        offsets = (decoys[:, None, 0] - faces[None, :, 0])[:, :, None] @ np.linalg.inv(faces[:, 1:])
        decoys = np.concatenate([decoys[np.abs(offsets).max(axis=(2, 3)).min(axis=1) > 0.8], near])
    return np.concatenate([_jittered(rng, backs), _jittered(rng, decoys, 0.4)])


def _colour_label(tile: Tile, odd_ink: Colour | None) -> int:
    if tile.colour is None:
        return UNKNOWN
    return ODD_INK if tile.colour is odd_ink else list(Colour).index(tile.colour)


def _reader_examples(rng: Rng, scene: Scene) -> Arrays:
    faces = [one for one in scene.tiles if one.ink_seen > _UNREADABLE and one.body_seen > 0.25]
    true = np.array([one.pose for one in faces], np.float32).reshape(-1, 3, 2)
    aside = (rng.random(len(true)) < _ASIDE)[:, None, None]
    found, decoys = np.where(aside, _aimed_aside(rng, true), _jittered(rng, true)), _decoys(rng, scene, true)
    labels = np.full((len(found) + len(decoys), 12), UNKNOWN, np.float32)
    labels[:, 0] = NO_TILE
    for label, one in zip(labels, faces, strict=False):
        tile = one.sprite.tile
        assert tile is not None
        label[0] = SHAPES - 1 if tile.is_joker else tile.number - 1
        label[1] = _colour_label(tile, scene.odd_ink)
        label[2] = one.body_seen < 0.88 or one.ink_seen < 0.95
        if one.sprite.ink is not None:
            label[9:] = one.sprite.ink
    labels[: len(found), 3:9] = poses.steps_between(found, true).reshape(-1, 6)
    return {"crops": cut(Pyramid(scene.image), np.concatenate([found, decoys])), "labels": labels}


def _finder_example(scene: Scene) -> Arrays:
    """A picture, and for each tile its pose and 1 if it must be found or 0 if it may be."""
    scale = FINDER_SIDE / len(scene.image)
    marks = np.full((MOST_TILES, 7), UNKNOWN, np.float32)
    faces = [one for one in scene.tiles if one.ink_seen > 0.05]
    for mark, one in zip(marks, faces, strict=False):
        mark[:6] = one.pose.ravel() * scale
        mark[6] = one.ink_seen > _READABLE and one.body_seen > 0.35
    picture = cv2.resize(Pyramid(scene.image).scaled(scale), (FINDER_SIDE, FINDER_SIDE))
    return {"pictures": picture[None], "marks": marks[None]}


def make_shard(folder: Path, seed: int, number: int, photos: Photos, *, odd: bool = False) -> None:
    """With `odd`, every drawn set is a hard one."""
    rng = np.random.default_rng([seed, number])
    parts = defaultdict(list)
    for _ in range(SCENES_IN_SHARD):
        tile_width = log_uniform(rng, 24, 62)
        side = round(FINDER_SIDE * tile_width / (FINDER_TILE_WIDTH * log_uniform(rng, 0.72, 1.45)))
        if rng.random() < 0.14:
            scene = _warped_photo(rng, photos, tile_width, side)
        else:
            scene = _drawn_scene(rng, photos, tile_width, side, odd)
        for name, array in (_reader_examples(rng, scene) | _finder_example(scene)).items():
            parts[name].append(array)
    save_shard(folder, {name: np.concatenate(arrays) for name, arrays in parts.items()})


def save_shard(folder: Path, arrays: Arrays) -> None:
    """The folder appears only when it is whole."""
    unfinished = folder.with_name(f"unfinished-{folder.name}")
    unfinished.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(unfinished / f"{name}.npy", array)
    unfinished.rename(folder)
