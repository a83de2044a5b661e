"""The network that finds face-up tiles, and what it is taught."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng
from vision.tiles.crops import BEYOND_FRAME
from vision.tiles.network_formats import FINDER_STRIDE
from vision.training.examples import FINDER_SIDE
from vision.training.layers import convolution
from vision.training.shards import Shards

_CELLS = FINDER_SIDE // FINDER_STRIDE
_PEAK_SPREAD = 0.36  # of a half tile
_BATCH = 16


class Finder(nn.Module):
    """Does most of its work at stride 8, where it is cheap, and answers at stride 4."""

    example = (1, 64, 64, 3)
    free_axes = ((0, "pictures"), (1, "height"), (2, "width"))

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(3, 16, 2, 4), convolution(16, 32, 2))
        self.coarse = convolution(32, 48, 2)
        self.context = nn.ModuleList(convolution(48, 48) for _ in range(3))
        self.up = nn.Conv2d(48, 32, 1)
        self.mix = convolution(32, 32, 1, 1)
        self.head = nn.Conv2d(32, 9, 1)
        nn.init.constant_(self.get_parameter("head.bias")[:1], -3)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() * (1 / 64) - 2)
        coarse = self.coarse(fine)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        spread = functional.interpolate(self.up(coarse), scale_factor=2.0, mode="bilinear")
        result: Tensor = self.head(self.mix(functional.relu(fine + spread)))
        return result


def _targets(marks: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """For one picture: the heat wanted, where heat is free, the pose wanted, and the pose's weight."""
    marks = marks[marks[:, 6] >= 0]
    heat, free, weight = np.zeros((3, _CELLS, _CELLS), np.float32)
    pose = np.zeros((8, _CELLS, _CELLS), np.float32)
    if not len(marks):
        return heat, free, pose, weight
    poses = marks[:, :6].reshape(-1, 3, 2) / FINDER_STRIDE
    cells = np.stack(np.meshgrid(*[np.arange(_CELLS, dtype=np.float32) + 0.5] * 2), axis=-1).reshape(-1, 2)
    offsets = poses[:, :1] - cells
    own = offsets @ np.linalg.inv(poses[:, 1:])
    reach = own[..., 0] ** 2 + own[..., 1] ** 2
    nearest, least = reach.argmin(axis=0), reach.min(axis=0)
    needed = (marks[:, 6] > 0) & ((poses[:, 0] >= 0) & (poses[:, 0] < _CELLS)).all(axis=1)
    beyond_best = least - reach.min(axis=1)[nearest]
    heat.flat[:] = np.exp(-beyond_best / (2 * _PEAK_SPREAD**2)) * needed[nearest]
    free.flat[:] = ~needed[nearest] & (least < 0.8)
    weight.flat[:] = np.exp(-least / 0.4) * (least < 0.7)
    axes = poses[:, 1:, 0] + 1j * poses[:, 1:, 1]
    doubled = (axes / np.abs(axes)) ** 2
    shapes = np.stack([np.log(np.abs(axes)), doubled.real, doubled.imag], axis=2).reshape(-1, 6)
    pose.flat[:] = np.hstack([offsets[nearest, np.arange(len(cells))], shapes[nearest]]).T.ravel()
    return heat, free, pose, weight


def _turned(picture: Image, marks: Floats, quarters: int) -> tuple[Image, Floats]:
    marks = marks.copy()
    for _ in range(quarters):
        marks[:, 0:6:2], marks[:, 1:6:2] = marks[:, 1:6:2].copy(), -marks[:, 0:6:2]
        marks[:, 1] += FINDER_SIDE
    return np.rot90(picture, quarters), marks


def _sheared(rng: Rng, picture: Image, marks: Floats) -> tuple[Image, Floats]:
    """As tiles look at the side of a photo that was taken from close by."""
    if rng.random() > 0.3:
        return picture, marks
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]
    shear = turn.T @ np.array([[1, rng.uniform(0.15, 0.45)], [0, 1]]) @ turn
    shift = (np.eye(2) - shear) @ np.full(2, FINDER_SIDE / 2)
    matrix = np.column_stack([shear, shift + shear @ (0.5, 0.5) - 0.5])
    marks = marks.copy()
    marks[:, :6] = (marks[:, :6].reshape(-1, 3, 2) @ shear.T).reshape(-1, 6)
    marks[:, :2] += shift
    return cv2.warpAffine(picture, matrix, (FINDER_SIDE, FINDER_SIDE), borderValue=BEYOND_FRAME), marks


class FinderLessons:
    def __init__(self, shards: list[Path]) -> None:
        self._shards = Shards(shards, ("pictures", "marks"))

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        drawn = zip(*self._shards.sample(rng, _BATCH), rng.integers(4, size=_BATCH), strict=True)
        changed = [_turned(*_sheared(rng, picture, mark), quarters) for picture, mark, quarters in drawn]
        pictures, marks = zip(*changed, strict=True)
        wanted = zip(*map(_targets, marks), strict=True)
        heat, free, pose, weight = (torch.from_numpy(np.stack(part)) for part in wanted)
        gains = np.exp(rng.normal(0, 0.12, (_BATCH, 1, 1, 1)) + rng.normal(0, 0.04, (_BATCH, 1, 1, 3)))
        relit = (torch.from_numpy(np.stack(pictures)) * torch.from_numpy(gains).float()).clamp_(max=255)
        output = network(relit).float()
        logits = output[:, 0]
        miss = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        found = (miss * (logits.sigmoid() - heat) ** 2 * (1 - free)).sum() / (_BATCH * 30)
        error = functional.smooth_l1_loss(output[:, 1:], pose, reduction="none", beta=0.05)
        stress = torch.tensor([1, 1, 2, 1, 1, 2, 1, 1.0])[:, None, None]
        loss: Tensor = found * 2 + ((error * stress).sum(dim=1) * weight).sum() / (_BATCH * 50) * 0.6
        return loss
