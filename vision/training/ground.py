"""The network that says what covers each place of the table, and what it is taught."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.synthetic.chance import Rng
from vision.tiles.observation import Cover
from vision.training.layers import convolution
from vision.training.shards import Shards

_BATCH = 8
_WEIGHTS = (1.0, 1.5, 2.0, 2.0)  # of each `Cover` in the loss: most of a table is bare


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class GroundMapper(nn.Module):
    """A small U-Net. Its coarsest level also sees the mean of the whole picture, which is mostly table."""

    example = (1, 64, 64, 3)
    free_axes = ((0, "pictures"), (1, "height"), (2, "width"))

    def __init__(self) -> None:
        super().__init__()
        self.down_4 = nn.Sequential(convolution(3, 16, 2, 4), convolution(16, 16, 2))
        self.down_8 = nn.Sequential(convolution(16, 24, 2), convolution(24, 24))
        self.down_16 = nn.Sequential(convolution(24, 32, 2), convolution(32, 32))
        self.down_32 = convolution(32, 48, 2)
        self.whole = nn.Conv2d(48, 48, 1)
        self.context = nn.ModuleList(convolution(48, 48) for _ in range(2))
        self.narrow = nn.ModuleList(nn.Conv2d(wide, slim, 1) for wide, slim in ((48, 32), (32, 24), (24, 16)))
        self.up = nn.ModuleList([convolution(32, 32), convolution(24, 24), convolution(16, 16)])
        self.head = nn.Conv2d(16, len(Cover), 1)

    def forward(self, pictures: Tensor) -> Tensor:
        # In logarithms an edge is as strong in shadow as in light.
        pixels = torch.log(pictures.permute(0, 3, 1, 2).float() + 16)
        at_4 = self.down_4((pixels - pixels.mean(dim=(2, 3), keepdim=True) * 0.8 - 1) * 3)
        at_8 = self.down_8(at_4)
        at_16 = self.down_16(at_8)
        features = self.down_32(at_16)
        features = features + self.whole(features.mean(dim=(2, 3), keepdim=True))
        for layer in self.context:
            features = features + layer(features)
        for narrow, up, finer in zip(self.narrow, self.up, (at_16, at_8, at_4), strict=True):
            features = up(finer + _doubled(narrow(features)))
        result: Tensor = self.head(features)
        return result


class GroundLessons:
    def __init__(self, shards: list[Path]) -> None:
        self._shards = Shards(shards, ("tables", "covers"))

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        pictures, covers = map(torch.from_numpy, self._shards.sample(rng, _BATCH))
        flips = [axis for axis in (1, 2) if rng.random() < 0.5]
        pictures, covers = pictures.flip(flips), covers.flip(flips)
        if rng.random() < 0.5:
            pictures, covers = pictures.transpose(1, 2).contiguous(), covers.transpose(1, 2)
        gains = np.exp(rng.normal(-0.05, 0.15, (_BATCH, 1, 1, 1)) + rng.normal(0, 0.05, (_BATCH, 1, 1, 3)))
        output = network((pictures * torch.from_numpy(gains).float()).clamp_(max=255)).float()
        wanted = covers * torch.tensor(_WEIGHTS) / 255
        return -(wanted * output.permute(0, 2, 3, 1).log_softmax(dim=3)).sum(dim=3).mean()
