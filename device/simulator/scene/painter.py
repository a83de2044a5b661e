"""Draws scenes, and repaints only what has changed since the last."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import cv2
import numpy as np
from numpy.typing import ArrayLike

from device.hardware.cameras.small_stream import small_grey
from device.simulator.scene.arms import PALM_TO_TIPS, Arm
from device.simulator.scene.room import Room
from device.simulator.scene.scene import Clutter, Scene
from device.simulator.scene.spacing import Lying
from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.canvas import Canvas
from vision.synthetic.clutter import UNIT
from vision.synthetic.design import Sprite
from vision.synthetic.light import Light, lit
from vision.synthetic.viewpoint import Viewpoint, rectangle

_FOREARM = 5.0  # tile widths behind the palm, at which an arm is aimed in the picture
_ARM_HEIGHT = 1.0
_RACK_TIER = 11
_RACK_LEAN = 1.0
_HAND_SHADOW = 0.3


def viewpoint_of(room: Room, scene: Scene) -> Viewpoint:
    """Of the cloth and all that lies on it."""
    shift = (scene.camera.shift + scene.cloth) * room.viewpoint.tile_width
    roll = room.viewpoint.roll + scene.camera.turn
    return replace(room.viewpoint, shift=(shift.real, shift.imag), roll=roll)


def pixel_of(room: Room, scene: Scene, piece: Lying) -> complex:
    return pixels_of(room, scene, [piece.at])[0]


def pixels_of(room: Room, scene: Scene, points: ArrayLike) -> list[complex]:
    """Where points on the tiles' faces are in the picture."""
    spots = np.array(points, complex)
    spatial = np.stack([spots.real, spots.imag, np.full(len(spots), room.thickness)], axis=-1)
    return [complex(x, y) for x, y in viewpoint_of(room, scene).project(spatial).tolist()]


class Painter:
    """The pictures that it gives are its own: copy one before changing it."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._scene: Scene | None = None
        self._viewpoint = room.viewpoint
        self._cloth = self._tiles = self._lit = room.cloth
        self._small: Image | None = None
        self._boxes: dict[Lying, Floats] = {}

    def full(self, scene: Scene, arms: Iterable[Arm], now: float) -> Image:
        self._catch_up(scene)
        return self._with_arms(self._lit, scene, arms, now)

    def small(self, scene: Scene, arms: Iterable[Arm], now: float) -> Image:
        self._catch_up(scene)
        if self._small is None:
            self._small = small_grey(self._lit)
        return self._with_arms(self._small, scene, arms, now)

    def _catch_up(self, scene: Scene) -> None:
        old = self._scene
        if scene is old or scene == old:
            return
        if old is None or (scene.camera, scene.cloth, scene.stands) != (old.camera, old.cloth, old.stands):
            self._viewpoint, self._boxes = viewpoint_of(self._room, scene), {}
            self._cloth = self._with_things(self._bare(scene), scene.stands)
            self._tiles = self._painted(scene, scene.pieces, with_rack=True)
        else:
            self._repaint(old, scene)
        self._scene, self._small = scene, None
        self._lit = lit(self._with_things(self._tiles, scene.clutter), scene.light)

    def _bare(self, scene: Scene) -> Image:
        size = self._viewpoint.size
        move = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), -np.degrees(scene.camera.turn), 1)
        move[:, 2] += np.array(self._viewpoint.shift)
        return cv2.warpAffine(self._room.cloth, move, size, borderMode=cv2.BORDER_REFLECT)

    def _repaint(self, old: Scene, scene: Scene) -> None:
        pieces = scene.pieces
        dirty = [self._box(piece) for piece in set(old.pieces).symmetric_difference(pieces)]
        rack = self._rack_box(scene)
        if scene.rack != old.rack:
            dirty.append(rack)
        if not dirty:
            return
        self._boxes = {piece: self._box(piece) for piece in pieces}
        boxes, windows = np.array([*map(self._box, pieces), rack])[:, None], np.array(dirty)[None]
        meet = (boxes[..., :2] < windows[..., 2:]) & (windows[..., :2] < boxes[..., 2:])
        *touched, with_rack = np.asarray(meet.all(axis=2)).any(axis=1).reshape(-1).tolist()
        fresh = self._painted(scene, (p for p, hit in zip(pieces, touched, strict=True) if hit), with_rack)
        for left, top, right, bottom in dirty:
            self._tiles[top:bottom, left:right] = fresh[top:bottom, left:right]

    def _bounds(self, corners: Floats) -> Floats:
        quad = self._viewpoint.project(corners)
        return np.concatenate([quad.min(axis=0), quad.max(axis=0) + 1]).astype(int).clip(0)

    def _box(self, piece: Lying) -> Floats:
        """The pixels that a tile, its sides and its shadow can reach."""
        if (box := self._boxes.get(piece)) is None:
            room = self._room
            spare = 0.3 + 2 * max(abs(room.shadow[0]), abs(room.shadow[1]))
            shape = (piece.at.real, piece.at.imag, piece.angle, 1 + spare, room.art.aspect + spare)
            floors = [rectangle(*shape, (piece.layer + top) * room.thickness) for top in (0, 1)]
            box = self._bounds(np.vstack(floors))
        return box

    def _rack_at(self, scene: Scene) -> tuple[float, float, float]:
        x, y, angle = self._room.rack_at
        return x - scene.cloth.real, y - scene.cloth.imag, angle

    def _rack_box(self, scene: Scene) -> Floats:
        shape = (*self._rack_at(scene), _RACK_TIER + 2, 4.4)
        return self._bounds(np.vstack([rectangle(*shape, height) for height in (0, 2.5)]))

    def _canvas(self, image: Image) -> Canvas:
        return Canvas(self._viewpoint, image, self._room.art, self._room.thickness, self._room.shadow)

    def _sprite(self, piece: Lying) -> Sprite:
        return self._room.art.back() if piece.tile is None else self._room.art.face(piece.tile, piece.copy)

    def _painted(self, scene: Scene, pieces: Iterable[Lying], with_rack: bool) -> Image:
        canvas = self._canvas(self._cloth)
        ordered = sorted(pieces, key=lambda piece: (piece.layer, piece.at.imag, piece.at.real))
        for layer, some in groupby(ordered, lambda piece: piece.layer):
            canvas.lay([(self._sprite(one), one.at.real, one.at.imag, one.angle) for one in some], layer)
        if with_rack and scene.rack:
            faces: list[Sprite | None] = [self._room.art.face(tile) for tile in scene.rack[: 2 * _RACK_TIER]]
            tiers = [faces[len(faces) // 2 :], faces[: len(faces) // 2]]
            canvas.stand(tiers, self._rack_at(scene), _RACK_LEAN, self._room.rack_paint)
        return canvas.image

    def _with_things(self, image: Image, things: tuple[Clutter, ...]) -> Image:
        if not things:
            return image
        canvas = self._canvas(image)
        for one in things:
            canvas.put(one.thing.image, one.thing.corners(one.at.real, one.at.imag, one.angle, 0.3))
        return canvas.image

    def _with_arms(self, image: Image, scene: Scene, arms: Iterable[Arm], now: float) -> Image:
        """Arms move between any two frames, so they go over the finished picture, tinted to suit."""
        out = [arm for arm in arms if arm.is_out(now)]
        image = image.copy() if out else image
        for arm in out:
            way, scale = arm.way(now), image.shape[1] / self._viewpoint.size[0]
            palm, near = arm.palm(now), arm.palm(now) - way * _FOREARM
            points = np.array([[palm.real, palm.imag, _ARM_HEIGHT], [near.real, near.imag, _ARM_HEIGHT]])
            ends = [complex(*pixel) * scale for pixel in self._viewpoint.project(points)]
            paint = _arm_paint(self._room, arm.seat, scene.light, grey=image.ndim == 2)
            _paste_arm(image, paint, ends[0], (ends[0] - ends[1]) / _FOREARM)
        return image


@lru_cache(maxsize=12)
def _arm_paint(room: Room, seat: int, light: Light, *, grey: bool) -> tuple[Image, Image]:
    """Its colours under this light, and its alpha."""
    arm = room.arms[seat % len(room.arms)].image
    tint = np.diag(light.level * np.exp(light.warmth * np.array([-1.3, 0, 0.5])))
    paint = cv2.transform(arm[..., :3], tint)
    return cv2.cvtColor(paint, cv2.COLOR_BGR2GRAY) if grey else paint, arm[..., 3].copy()


def _paste_arm(image: Image, sprite: tuple[Image, Image], palm: complex, way: complex) -> None:
    """`palm` is in pixels, and `way` is one tile's width towards the fingers."""
    height, width = sprite[1].shape
    turn = way * 1j / UNIT
    origin = palm - turn * complex(width / 2, PALM_TO_TIPS * UNIT)
    corners = origin + turn * np.array([0, width, height * 1j, width + height * 1j])
    fall = max(1, image.shape[1] // 100)
    left, top = max(int(corners.real.min()), 0), max(int(corners.imag.min()), 0)
    part = image[
        top : max(int(corners.imag.max()) + 2 * fall, 0), left : max(int(corners.real.max()) + 2 * fall, 0)
    ]
    if min(part.shape[:2]) <= fall:
        return
    matrix = np.array(
        [[turn.real, -turn.imag, origin.real - left], [turn.imag, turn.real, origin.imag - top]]
    )
    paint, alpha = (cv2.warpAffine(layer, matrix, part.shape[1::-1]) for layer in sprite)
    shade = np.zeros_like(alpha)
    shade[fall:, fall:] = cv2.blur(alpha, (fall, fall))[:-fall, :-fall]
    kept = cv2.multiply(
        cv2.convertScaleAbs(shade, None, -_HAND_SHADOW, 255), cv2.bitwise_not(alpha), scale=1 / 255
    )
    if image.ndim == 3:
        kept, alpha = (cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR) for mask in (kept, alpha))
    part[:] = cv2.add(cv2.multiply(part, kept, scale=1 / 255), cv2.multiply(paint, alpha, scale=1 / 255))
