"""The network that says what covers each place of the table, and what it is taught."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.synthetic.chance import Rng
from vision.tiles.ground_mapper import ground_input
from vision.tiles.observation import Cover
from vision.training.ground_changes import changed
from vision.training.layers import convolution
from vision.training.shards import Shards

_BATCH = 8
_WEIGHTS = (1.0, 1.5, 2.5, 1.5)  # of each `Cover` in the loss: most of a table is bare


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class GroundMapper(nn.Module):
    """A small U-Net. Its coarsest level also sees the mean of the whole picture, which is mostly table."""

    example = (1, 64, 64, 4)
    free_axes = ((0, "pictures"), (1, "height"), (2, "width"))

    def __init__(self) -> None:
        super().__init__()
        self.down_4 = nn.Sequential(convolution(4, 16, 2, 4), convolution(16, 16, 2))
        self.down_8 = nn.Sequential(convolution(16, 24, 2), convolution(24, 24))
        self.down_16 = nn.Sequential(convolution(24, 32, 2), convolution(32, 32))
        self.down_32 = convolution(32, 48, 2)
        self.whole = nn.Conv2d(48, 48, 1)
        self.context = nn.ModuleList(convolution(48, 48) for _ in range(2))
        self.narrow = nn.ModuleList(nn.Conv2d(wide, slim, 1) for wide, slim in ((48, 32), (32, 24), (24, 16)))
        self.up = nn.ModuleList([convolution(32, 32), convolution(24, 24), convolution(16, 16)])
        self.head = nn.Conv2d(16, len(Cover), 1)

    def forward(self, pictures: Tensor) -> Tensor:
        at_4 = self.down_4(pictures.permute(0, 3, 1, 2).float().mul_(1 / 32).sub_(4))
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
        examples = [changed(rng, *example) for example in zip(*self._shards.sample(rng, _BATCH), strict=True)]
        pictures = torch.from_numpy(np.stack([ground_input(picture) for picture, _ in examples]))
        covers = torch.from_numpy(np.stack([cover for _, cover in examples]))
        output = network(pictures).float()
        wanted = covers * torch.tensor(_WEIGHTS) / 255
        loss: Tensor = (
            -(wanted.permute(0, 3, 1, 2) * output.contiguous().log_softmax(dim=1)).sum(dim=1).mean()
        )
        return loss
