"""Adapts the reader to one set of tiles from one picture of it, without PyTorch.

The picture shows four runs of 1 to 13 and the jokers, so every tile's face follows from its place. What is
learned is a linear correction of the reader's logits from its features, fitted on many relit and shifted
copies of those tiles, and held near zero so that the reader keeps what it knew.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scoring import Colour
from scoring.tiles import FACES, HIGHEST
from vision.arrays import Floats, Indices, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic.chance import Rng
from vision.tiles.crops import CROP_HEIGHT, CROP_WIDTH, MARGIN, cut
from vision.tiles.network_formats import COLOUR, NO_TILE, READER_OUTPUTS, SHAPE, SHAPES
from vision.tiles.reader import Reader, softmax

SAMPLE_SIZE = (96, 128)  # px, width and height
SAMPLE_SPAN = 1.8  # a sample spans this many times the tile, so that it can be cut from again
_COPIES = 24  # of each sample; jokers are few, and get four times as many
_STEPS = 120
_RATE = 0.01
_RESTRAINT = 0.004


@dataclass(frozen=True)
class Samples:
    """Upright pictures of a set's tiles. They are stored, because they outlast any one reader."""

    pictures: Image
    faces: Indices  # indices into FACES


def sample(pyramid: Pyramid, poses: Poses, faces: list[int]) -> Samples:
    wide = poses * np.array([1, SAMPLE_SPAN / MARGIN, SAMPLE_SPAN / MARGIN], np.float32)[:, None]
    return Samples(cut(pyramid, wide, SAMPLE_SIZE), np.array(faces))


def adapt(samples: Samples, reader: Reader) -> Floats:
    """The matrix that `Recogniser` takes. `reader` must be the plain one."""
    rng = np.random.default_rng(0)
    crops, faces = _copies(rng, samples, _COPIES)
    shapes, colours = _shapes(faces), faces // HIGHEST
    crops[1::2], shapes[1::2] = crops[1::2, ::-1, ::-1], shapes[1::2] + SHAPES
    blanks = _misses(rng, samples)
    rows = reader.outputs(np.concatenate([crops, blanks]))
    logits, features = rows[:, : COLOUR.stop], rows[:, READER_OUTPUTS:]
    wanted = np.hstack([softmax(logits[:, SHAPE]), softmax(logits[:, COLOUR])])
    wanted[: len(crops), SHAPE] = np.eye(SHAPE.stop)[shapes]
    wanted[len(crops) :, SHAPE] = np.eye(SHAPE.stop)[NO_TILE]
    inked = np.flatnonzero(colours < len(Colour))
    wanted[inked, COLOUR] = np.eye(len(Colour))[colours[inked]]
    matrix, mean, spread = np.zeros((3, features.shape[1], COLOUR.stop), np.float32)
    for step in range(1, _STEPS + 1):  # Adam
        now = logits + features @ matrix
        error = np.hstack([softmax(now[:, SHAPE]), softmax(now[:, COLOUR])]) - wanted
        slope = features.T @ error / len(error) + _RESTRAINT * matrix
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        matrix -= _RATE * mean / (1 - 0.9**step) / (np.sqrt(spread / (1 - 0.99**step)) + 1e-4)
    return np.asarray(matrix)


def share_right(samples: Samples, reader: Reader) -> float:
    """Of copies in other light and at other angles than any that `adapt` saw."""
    crops, faces = _copies(np.random.default_rng(1), samples, 4)
    rows = reader.outputs(crops)
    shapes = rows[:, SHAPE].argmax(axis=1)
    colours = (rows[:, COLOUR].argmax(axis=1) == faces // HIGHEST) | (faces == len(FACES) - 1)
    return float(((shapes % SHAPES == _shapes(faces)) & (shapes != NO_TILE) & colours).mean())


def _shapes(faces: Indices) -> Indices:
    return np.where(faces == len(FACES) - 1, SHAPES - 1, faces % HIGHEST)


def _whole(count: int) -> Poses:
    width, height = SAMPLE_SIZE
    pose = [[width / 2, height / 2], [width / 2 / SAMPLE_SPAN, 0], [0, height / 2 / SAMPLE_SPAN]]
    return np.tile(np.array(pose, np.float32), (count, 1, 1))


def _copies(rng: Rng, samples: Samples, each: int) -> tuple[Image, Indices]:
    counts = np.where(samples.faces == len(FACES) - 1, 4 * each, each)
    crops = [
        cut(Pyramid(picture), geometry.moved(_whole(count), rng.normal(0, 0.05, (count, 3, 2))))
        for picture, count in zip(samples.pictures, counts, strict=True)
    ]
    return _relit(rng, np.concatenate(crops)), np.repeat(samples.faces, counts)


def _misses(rng: Rng, samples: Samples) -> Image:
    """Crops between two tiles and across one, so that "no tile" is not unlearned."""
    crops = []
    for picture in samples.pictures:
        poses = _whole(3)
        poses[0, 0] += poses[0, 1] * rng.choice((-1, 1))
        poses[1, 0] += poses[1, 2] * rng.choice((-1, 1))
        poses[2:] = geometry.quarter_turned(poses[2:])
        crops.append(cut(Pyramid(picture), poses))
    return _relit(rng, np.concatenate(crops))


def _relit(rng: Rng, crops: Image) -> Image:
    shape = (len(crops), 1, 1, 1)
    for crop, blur in zip(crops, rng.uniform(0.2, 1.1, len(crops)), strict=True):
        cv2.GaussianBlur(crop, (0, 0), blur, crop)
    light = (crops / np.float32(255)) ** np.exp(rng.normal(0.05, 0.2, shape)).astype(np.float32)
    light += (1 - light) * (rng.uniform(0, 0.35, shape) * (rng.random(shape) < 0.3))
    light += (light.mean(axis=3, keepdims=True) - light) * rng.uniform(-0.15, 0.6, shape)
    light *= np.exp(rng.normal(0, 0.1, (len(crops), 1, 1, 3))) * rng.uniform(0.3, 1.2, shape)
    noise = rng.standard_normal((CROP_HEIGHT, CROP_WIDTH, 3)) * rng.uniform(0, 4, shape)
    return np.asarray(np.clip(light * 255 + noise, 0, 255), np.uint8)
