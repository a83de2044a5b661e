"""Real tiles, cut from labelled photos when they are needed, to be laid out like drawn ones."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from scoring import Tile
from scoring.errors import InputError
from vision.arrays import Floats, Poses
from vision.evaluation.labels import load_labels, touches_frame
from vision.picture.photos import load_photo
from vision.picture.poses import from_corners, quarter_turned
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic.chance import Rng, pick
from vision.synthetic.design import SPRITE_WIDTH, Sprite
from vision.tiles.crops import MARGIN, cut

_ASPECT = 1.42


def _outline_pose(outline: Floats) -> Poses:
    """The parallelogram that best fits an outline, taller than it is wide."""
    hull = cv2.convexHull(outline)[:, 0]
    box = cv2.boxPoints(cv2.minAreaRect(hull))
    pose = from_corners(box[None].astype(np.float32))
    own = (hull - pose[0, 0]) @ np.linalg.inv(pose[0, 1:])
    quad = hull[np.argmax(own @ np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]]), axis=0)]
    pose = from_corners(quad[None].astype(np.float32))
    pose[0, 1:] *= np.sqrt(cv2.contourArea(hull) / max(cv2.contourArea(quad), 1))
    if np.linalg.det(pose[0, 1:]) < 0:
        pose[0, 1] *= -1
    return quarter_turned(pose) if np.linalg.norm(pose[0, 1]) > np.linalg.norm(pose[0, 2]) else pose


def _face(pyramid: Pyramid, pose: Floats) -> Image:
    inner = pose * np.array([1, 0.97 / MARGIN, 0.97 / MARGIN])[:, None]
    return np.asarray(cut(pyramid, inner, (SPRITE_WIDTH, round(SPRITE_WIDTH * _ASPECT)))[0])


def _ink_points(face: Image) -> Floats:
    """The most strongly inked spots, with the tile spanning 0 to 1 both ways."""
    inner = face[10:-10, 12:-12].astype(np.float32)
    darkness = (1 - inner / np.median(inner, axis=(0, 1)).clip(1)).max(axis=2)
    ys, xs = np.nonzero(darkness >= 0.6 * darkness.max())
    some = np.linspace(0, len(xs) - 1, 32).astype(int)
    return np.stack([(xs[some] + 12) / face.shape[1], (ys[some] + 10) / face.shape[0]], axis=1)


def upright_pose(pyramid: Pyramid, outline: Floats) -> Floats:
    """A labelled tile's pose. Labels do not say which way is up, so the numeral is taken to sit high."""
    pose = _outline_pose(outline)
    ways = [pose, quarter_turned(pose)] if np.divide(*np.linalg.norm(pose[0, 1:], axis=1)) > 0.85 else [pose]
    offsets = [_ink_points(_face(pyramid, way))[:, 1].mean() - 0.5 for way in ways]
    best = int(np.argmax(np.abs(offsets)))
    return np.asarray(ways[best][0] * np.array([[1], [-1], [-1]] if offsets[best] > 0 else 1), np.float32)


def cut_out(folder: Path) -> dict[Tile, list[Sprite]]:
    """Every whole, outlined tile of the folder's photos."""
    sprites = defaultdict(list)
    for photo in load_labels(folder):
        if photo.outlines:
            pyramid = Pyramid(load_photo(photo.path))
            for tile, outline in photo.outlines:
                if not touches_frame(outline, pyramid.image.shape):
                    face = _face(pyramid, upright_pose(pyramid, outline)[None])
                    sprites[tile].append(Sprite(face, tile, _ink_points(face)))
    return dict(sprites)


class Cutouts:
    """A set made of real tiles, each balanced to one body colour as if lit by the same lamp."""

    aspect = _ASPECT
    rounding = 0.05

    def __init__(self, rng: Rng, sprites: dict[Tile, list[Sprite]]) -> None:
        self._rng = np.random.default_rng(rng.integers(2**63))
        self._sprites = sprites
        self._body = np.array([rng.uniform(185, 225), rng.uniform(222, 230), 234])
        self._chosen: dict[tuple[Tile, int], Sprite] = {}

    def face(self, tile: Tile, copy: int = 0) -> Sprite:
        if (tile, copy) not in self._chosen:
            if tile not in self._sprites:
                raise InputError(f"the labelled photos have no whole {tile.words}")
            sprite = pick(self._rng, self._sprites[tile])
            gain = self._body / np.median(sprite.image, axis=(0, 1)).clip(1)
            image = np.clip(sprite.image * gain, 0, 255).astype(np.uint8)
            self._chosen[tile, copy] = Sprite(image, tile, sprite.ink_points)
        return self._chosen[tile, copy]

    def back(self) -> Sprite:
        """Labelled photos have no backs, so this is the unprinted foot of a face, mirrored."""
        face = self.face(next(iter(self._sprites))).image
        foot = face[len(face) * 2 // 3 :]
        return Sprite(cv2.resize(np.vstack([foot[::-1], foot]), (face.shape[1], face.shape[0])))
