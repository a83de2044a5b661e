"""The network that reads one crop, and what it is taught."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng
from vision.tiles.crops import CROP_HEIGHT, CROP_WIDTH
from vision.tiles.network_formats import COLOUR, COVERED, INK, NO_TILE, READER_OUTPUTS, SHAPE, SHAPES, STEPS
from vision.training.examples import ODD_INK, UNKNOWN
from vision.training.layers import convolution
from vision.training.shards import Shards

BATCH = 128
TURNED = slice(1, None, 2)  # the crops of a batch that are shown upside down
_FEATURES = 192
_GLARE_EVERY = 9  # crops


class Reader(nn.Module):
    """No global pooling: where the numeral sits on the tile is what tells a 6 from a 9."""

    example = (1, CROP_HEIGHT, CROP_WIDTH, 3)
    free_axes = ((0, "tiles"),)

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(convolution(3, 16, 2, 4), convolution(16, 32, 2))
        self.early_again = convolution(32, 32)
        self.middle = convolution(32, 64, 2)
        self.middle_again = convolution(64, 64)
        self.late = nn.Sequential(
            convolution(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * 4 * 3, _FEATURES, bias=False),
            nn.BatchNorm1d(_FEATURES),
            nn.ReLU(),
        )
        self.head = nn.Linear(_FEATURES, READER_OUTPUTS)

    def forward(self, crops: Tensor) -> Tensor:
        """The outputs that `network_formats.py` lists, followed by the features that they were made from."""
        pixels = crops.permute(0, 3, 1, 2).float()
        # The brightest patch of the middle is the tile's body. Dividing by it takes out the light's colour.
        middle = crops[:, 12:44:2, 8:32].permute(0, 3, 1, 2).float()
        body = functional.avg_pool2d(middle, (2, 4)).amax(dim=(2, 3), keepdim=True)
        early = self.early(pixels * (3 / (body + 4)) - 2.2)
        middle = self.middle(early + self.early_again(early))
        features = self.late(middle + self.middle_again(middle))
        return torch.cat([self.head(features), features], dim=1)


def _mean_where(values: Tensor, where: Tensor) -> Tensor:
    return (values * where).sum() / len(values)


def _glare(rng: Rng, crops: Tensor) -> Tensor:
    """A lamp or window mirrored in the tile. The body is white already, so only the ink shows its colour."""
    count = len(crops)
    lamp = np.exp(rng.uniform(-0.35, 0.75, (count, 1)) * (-1, -0.4, 0))
    veil = rng.uniform(0.06, 0.55, (count, 1)) * lamp / lamp.max(axis=1, keepdims=True)
    return (crops + (255 - crops) * torch.from_numpy(veil).float()[:, None, None]).to(torch.uint8)


def augmented(rng: Rng, pixels: Image, marks: Floats) -> tuple[Tensor, Tensor]:
    """Crops and their labels, with some turned upside down and some under glare."""
    crops, labels = torch.from_numpy(pixels), torch.from_numpy(marks)
    crops[TURNED] = crops[TURNED].flip(1, 2)
    labels[TURNED, 0] += SHAPES * (labels[TURNED, 0] != NO_TILE)
    labels[TURNED, 3:5] *= -1
    glaring = slice(0, None, _GLARE_EVERY)
    crops[glaring], labels[glaring, 9:] = _glare(rng, crops[glaring]), UNKNOWN
    return crops, labels


def label_loss(output: Tensor, labels: Tensor) -> Tensor:
    """A row of labels is the shape, the colour, whether it is covered, six steps and the ink's B, G and R."""
    shape, colour, tile = labels[:, 0].long(), labels[:, 1].long(), labels[:, 0] != NO_TILE
    loss = functional.cross_entropy(output[:, SHAPE], shape, label_smoothing=0.002)
    inks = torch.cat([torch.eye(4) * 0.998 + 0.0005, torch.full((1, 4), 0.25)])[colour.clamp(0, ODD_INK)]
    loss += _mean_where(functional.cross_entropy(output[:, COLOUR], inks, reduction="none"), colour >= 0)
    hidden = functional.binary_cross_entropy_with_logits(output[:, COVERED], labels[:, 2], reduction="none")
    loss += 0.3 * _mean_where(hidden, tile)
    for part, wanted, known, stress in (
        (STEPS, labels[:, 3:9], tile, 0.5),
        (INK, labels[:, 9:], labels[:, 9] >= 0, 0.3),
    ):
        error = functional.smooth_l1_loss(output[:, part], wanted, reduction="none", beta=0.05)
        loss += stress * _mean_where(error.sum(dim=1), known)
    return loss


class ReaderLessons:
    def __init__(self, shards: list[Path]) -> None:
        self._shards = Shards(shards, ("crops", "labels"))

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        crops, labels = augmented(rng, *self._shards.sample(rng, BATCH))
        return label_loss(network(crops).float(), labels)
