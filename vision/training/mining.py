"""Shards of the networks' own mistakes: what they take for tiles, at any scale, where there are none."""

from pathlib import Path

import cv2
import numpy as np

from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic import scenes
from vision.synthetic.chance import Rng, log_uniform, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.design import Design
from vision.synthetic.lettering import Stock
from vision.synthetic.light import exposed, lit, random_light
from vision.synthetic.patterns import patterned_cloth
from vision.tiles.crops import BEYOND_FRAME, cut
from vision.tiles.finder import Finder
from vision.tiles.network_formats import FINDER_TILE_WIDTH, NO_TILE
from vision.tiles.onnx_runtime import Network
from vision.tiles.reader import Reader
from vision.training.examples import FINDER_SIDE, MOST_TILES, UNKNOWN, save_shard

_SCENES = 450
_SIZE = (512, 512)
_SCALES = (0.4, 0.65, 1.0, 1.6, 2.6)  # times the tiles' true width, which a lone photo does not tell
_MOST = 24  # candidates at each scale
_FOOLED = 0.03


def _scene(rng: Rng, tile_width: float) -> Image:
    top = pick(rng, (cloth, patterned_cloth))(rng, _SIZE, tile_width, Stock.TRAINING)
    canvas = scenes.random_canvas(rng, top, Design(rng, Stock.TRAINING), tile_width, rng.uniform(0, 0.6))
    scenes.lay_clutter(rng, canvas, Stock.TRAINING)
    light = random_light(rng, tile_width)
    return exposed(rng, lit(canvas.image, light), light)


def mine_shard(folder: Path, seed: int, number: int, networks: Path) -> None:
    """`networks` is the folder of the ONNX files to be caught out."""
    rng = np.random.default_rng([seed, number, 1])
    finder, reader = Finder(Network("finder", 1, networks)), Reader(Network("reader", 1, networks))
    crops, pictures = [], []
    for _ in range(_SCENES):
        tile_width = log_uniform(rng, 28, 60)
        pyramid = Pyramid(_scene(rng, tile_width))
        for width in tile_width * np.array(_SCALES) * np.exp(rng.normal(0, 0.1, len(_SCALES))):
            poses, scores = (part[:_MOST] for part in finder.find(pyramid, max(width, 14)))
            if not len(poses):
                continue
            poses = np.concatenate([poses, geometry.quarter_turned(poses[:6])])
            found = reader.glance(pyramid, poses)
            fooled = found.presence > _FOOLED
            crops.append(cut(pyramid, np.concatenate([poses[fooled], found.poses[fooled]])))
            if scores[0] > 0.3:
                scale = FINDER_TILE_WIDTH / max(width, 14)
                shift = FINDER_SIDE * rng.uniform(0.25, 0.75, 2) - poses[0, 0] * scale
                matrix, side = np.column_stack([np.eye(2), shift.round()]), (FINDER_SIDE, FINDER_SIDE)
                pictures.append(cv2.warpAffine(pyramid.scaled(scale), matrix, side, borderValue=BEYOND_FRAME))
    labels = np.full((sum(map(len, crops)), 12), UNKNOWN, np.float32)
    labels[:, 0] = NO_TILE
    marks = np.full((len(pictures), MOST_TILES, 7), UNKNOWN, np.float32)
    arrays = {
        "crops": np.concatenate(crops),
        "labels": labels,
        "pictures": np.stack(pictures),
        "marks": marks,
    }
    save_shard(folder, arrays)
