"""The small reader that has the first look at each tile, and how it learns from the large one."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic.chance import Rng
from vision.synthetic.light import shaken
from vision.tiles.crops import CROP_HEIGHT, CROP_WIDTH, MARGIN, SKIMMED_SIZE, cut
from vision.tiles.network_formats import COLOUR, INK, NO_TILE, READER_OUTPUTS, SHAPE, SMEAR
from vision.tiles.onnx_runtime import Network
from vision.tiles.reader import OTHER_WAY_UP, Reader
from vision.training.layers import convolution
from vision.training.reader import BATCH, TURNED, augmented, label_loss
from vision.training.shards import Shards

_FEATURES = 128
_SHAKEN, _MOST_SMEAR = 12, 0.5  # crops that are added to each batch, and tile widths
_TEMPERATURE = 2  # softens the large reader's chances, so that its second choices are learned too


class Skimmer(nn.Module):
    """A quarter of the reader's work, on a crop of half the size. It gives the smear, and no features."""

    example = (1, *SKIMMED_SIZE[::-1], 3)
    free_axes = ((0, "tiles"),)

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(convolution(3, 24, 2, 4), convolution(24, 40, 2))
        self.again = convolution(40, 40)
        self.late = nn.Sequential(
            convolution(40, 64, 2),
            nn.Flatten(),
            nn.Linear(64 * 4 * 3, _FEATURES, bias=False),
            nn.BatchNorm1d(_FEATURES),
            nn.ReLU(),
        )
        self.head = nn.Linear(_FEATURES, READER_OUTPUTS + 1)

    def forward(self, crops: Tensor) -> Tensor:
        pixels = crops.permute(0, 3, 1, 2).float()
        body = functional.avg_pool2d(pixels[:, :, 6:22, 4:16], 2).amax(dim=(2, 3), keepdim=True)
        early = self.early(pixels * (3 / (body + 4)) - 2.2)
        result: Tensor = self.head(self.late(early + self.again(early)))
        return result


def _cut_again(rng: Rng, crops: Image, labels: Floats) -> Image:
    """Small crops, each aimed a little apart from the large one. The labels' steps are moved to suit."""
    half = np.array([CROP_WIDTH, CROP_HEIGHT]) / 2
    large = np.tile(np.vstack([half, np.diag(half / MARGIN)]), (len(crops), 1, 1))
    large[:, 0, 1] += CROP_HEIGHT * np.arange(len(crops))
    small = geometry.moved(large, rng.normal(0, 0.02, large.shape) - [[0, 0], [0.02, 0], [0, 0.02]])
    true = geometry.moved(large, labels[:, 3:9].reshape(-1, 3, 2))
    labels[:, 3:9] = geometry.steps_between(small, true).reshape(-1, 6)
    return cut(Pyramid(crops.reshape(-1, CROP_WIDTH, 3)), small, SKIMMED_SIZE)


def _shaken(rng: Rng, crops: Image, labels: Floats) -> tuple[Tensor, Tensor]:
    """Small crops of some of these tiles, each shaken, and by how many tile widths."""
    some = rng.choice(np.flatnonzero(labels[:, 0] != NO_TILE), _SHAKEN)
    smears = rng.uniform(0.05, _MOST_SMEAR, _SHAKEN).astype(np.float32)
    lengths = smears * CROP_WIDTH / MARGIN
    large = np.stack([shaken(*one, rng.uniform(0, np.pi)) for one in zip(crops[some], lengths, strict=True)])
    return torch.from_numpy(_cut_again(rng, large, labels[some])), torch.from_numpy(smears)


class SkimmerLessons:
    def __init__(self, shards: list[Path], teacher: Path) -> None:
        """`teacher` is the folder of the large reader."""
        reader = Reader(Network("reader", 1, teacher))
        self._shards = Shards(shards, ("crops", "labels"))
        self._shards.derive(lambda crops: reader.outputs(crops)[:, :READER_OUTPUTS].copy())

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        large, marks, taught = self._shards.sample(rng, BATCH)
        marks[:, 9:] = np.where(marks[:, 1:2] >= 0, taught[:, INK].clip(0), marks[:, 9:])
        blurred, smears = _shaken(rng, large, marks)
        crops, labels = augmented(rng, _cut_again(rng, large, marks), marks)
        taught[TURNED, SHAPE] = taught[TURNED][:, OTHER_WAY_UP]
        gains = np.exp(rng.normal(-0.05, 0.12, (BATCH, 1, 1, 1)) + rng.normal(0, 0.03, (BATCH, 1, 1, 3)))
        relit = (crops * torch.from_numpy(gains).float()).clamp_(max=255)
        output, of_blurred = network(torch.cat([relit, blurred])).float().split(BATCH)
        loss = label_loss(output, labels)
        loss += functional.smooth_l1_loss(of_blurred[:, SMEAR], smears, beta=0.05) * 2
        loss += (output[:, SMEAR].abs() * (labels[:, 0] != NO_TILE)).mean()
        for part in (SHAPE, COLOUR):
            wanted = (torch.from_numpy(taught[:, part]) / _TEMPERATURE).softmax(dim=1)
            said = (output[:, part] / _TEMPERATURE).log_softmax(dim=1)
            loss += functional.kl_div(said, wanted, reduction="batchmean") * _TEMPERATURE
        return loss
