"""Real hands, table tops and things, cut from photos, to be put into drawn scenes.

A scenery folder holds `hands/` and `things/` as PNG with alpha, `tables/`, and a `manifest.json` that lists
them, with the edge at which each hand's `wrist` is cut and whether a table may `repeat` or must `mirror`.
"""

import json
from pathlib import Path

import cv2
import numpy as np

from scoring.errors import InputError
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, colour, log_uniform, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.clutter import UNIT, Thing
from vision.synthetic.lettering import Stock

_HELD_OUT_EVERY = 5  # files of each kind, in order of name
_QUARTER_TURNS = {"bottom": 0, "left": 1, "top": 2, "right": 3}  # that bring the wrist to the foot
_PALM = 2.9  # tile widths across the largest circle that fits in a hand
_FOREARM_WIDENS = 0.035  # as a share of the wrist, for each tile width along the arm
_DARKEST_SKIN = np.array([30, 42, 66], np.float32)  # B, G, R


class Scenery:
    """With `Stock.HELD_OUT`, the fifth of the folder that is never trained on; otherwise the rest."""

    def __init__(self, folder: Path, stock: Stock) -> None:
        try:
            manifest = json.loads((folder / "manifest.json").read_bytes())
        except OSError as error:
            raise InputError(f"cannot read {folder / 'manifest.json'}: {error.strerror}") from error

        def pictures(kind: str) -> list[tuple[Image, dict[str, str]]]:
            names = sorted(name for name in manifest if name.startswith(f"{kind}/"))
            return [
                (np.asarray(cv2.imread(str(folder / name), cv2.IMREAD_UNCHANGED)), manifest[name])
                for number, name in enumerate(names, 1)
                if (number % _HELD_OUT_EVERY == 0) == (stock is Stock.HELD_OUT)
            ]

        self._hands = [_upright_hand(image, about["wrist"]) for image, about in pictures("hands")]
        self._things = [image for image, _ in pictures("things")]
        self._tables = [(image[..., :3], about["tile"] == "repeat") for image, about in pictures("tables")]

    def table(self, rng: Rng, size: tuple[int, int], tile_width: float) -> Image:
        """A table top of this width and height in px, at any angle."""
        texture, repeats = pick(rng, self._tables)
        zoom = tile_width * log_uniform(rng, 7, 32) / texture.shape[1]
        while zoom < 0.5:
            texture, zoom = cv2.resize(texture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), zoom * 2
        turn = cv2.getRotationMatrix2D((0, 0), pick(rng, (0, 90, rng.uniform(0, 360))), zoom)
        turn[:, 2] = rng.uniform(0, size)
        border = cv2.BORDER_WRAP if repeats else cv2.BORDER_REFLECT
        return cv2.warpAffine(texture, turn, size, borderMode=border)

    def thing(self, rng: Rng) -> Thing:
        """A glass, can, bottle, note or wrapper, of about its true size."""
        image = pick(rng, self._things)
        scale = UNIT * rng.uniform(2.3, 4.4) / np.sqrt(image.shape[0] * image.shape[1])
        return Thing(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))

    def arm(
        self, rng: Rng, length: float = 18, darkness: float | None = None, sleeved: bool | None = None
    ) -> Thing:
        """A hand and forearm, `length` tile widths long, with the fingers at the top.

        `darkness` runs from 0, the skin as photographed, to 1, the darkest. What is not given is random.
        """
        hand = _toned(pick(rng, self._hands), rng.uniform(0, 1) if darkness is None else darkness)
        image = _with_forearm(hand[:, :: pick(rng, (1, -1))], round(length * UNIT))
        if rng.random() < 0.6 if sleeved is None else sleeved:
            _draw_sleeve(rng, image[round(len(hand) * rng.uniform(0.9, pick(rng, (1.1, 1.8)))) :])
        return Thing(image)


def _upright_hand(image: Image, wrist: str) -> Image:
    """At `UNIT` px to a tile's width, cut square across the wrist, which is in the middle of the foot."""
    image = np.ascontiguousarray(np.rot90(image, _QUARTER_TURNS[wrist]))
    solid = np.pad(image[..., 3] > 127, 1).astype(np.uint8)
    scale = _PALM * UNIT / 2 / cv2.distanceTransform(solid, cv2.DIST_L2, 3).max()
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    widths = (image[..., 3] > 127).sum(axis=1)
    image = image[: np.flatnonzero(widths >= min(1.5 * UNIT, widths.max()))[-1] - 1]
    middle = round(np.flatnonzero(image[-1, :, 3] > 127).mean())
    half = max(middle, image.shape[1] - middle, round(2.4 * UNIT))
    return np.pad(image, ((0, 0), (half - middle, half + middle - image.shape[1]), (0, 0)))


def _toned(hand: Image, darkness: float) -> Image:
    skin = np.median(hand[hand[..., 3] > 127][:, :3], axis=0)
    gain = np.append((_DARKEST_SKIN / skin.clip(1)) ** darkness, 1)
    return np.asarray(np.clip(hand * gain, 0, 255), np.uint8)


def _with_forearm(hand: Image, length: int) -> Image:
    """The wrist's last rows, drawn out and widened until the picture is `length` px long."""
    ys, xs = np.indices((length, hand.shape[1]), np.float32)
    beyond, middle = np.maximum(ys - (len(hand) - 1), 0), np.float32(hand.shape[1] / 2)
    xs = middle + (xs - middle) / np.minimum(1 + np.float32(_FOREARM_WIDENS / UNIT) * beyond, 1.5)
    return cv2.remap(np.ascontiguousarray(hand), xs, ys - beyond - np.sqrt(beyond) / 4, cv2.INTER_LINEAR)


def _draw_sleeve(rng: Rng, forearm: Image) -> None:
    """Plain or patterned, with folds, and a little wider than the arm."""
    if not len(forearm):
        return
    shape = forearm.shape[:2]
    fabric = np.zeros((*shape, 3), np.float32) + colour(rng, saturation=(0, pick(rng, (0.15, 1))))
    if rng.random() < 0.35:
        fabric[:] = cloth(rng, shape[::-1], UNIT * rng.uniform(0.3, 0.8))
    half = UNIT * (np.linspace(rng.uniform(1.2, 1.6), rng.uniform(1.6, 2.1), shape[0]))[:, None]
    half = half + clouds(rng, (shape[0], 1), 2, shape[0] // 24) * 2
    across = np.abs(np.arange(shape[1]) - shape[1] / 2) / half
    folds = clouds(rng, shape, 4, shape[0] // 14) * rng.uniform(0.01, 0.12)
    shade = 1 + folds - rng.uniform(0, 0.4) * across**3
    forearm[..., :3] = np.clip(fabric * shade[..., None], 0, 255)
    forearm[..., 3] = np.clip((1 - across) * half, 0, 1) * 255
