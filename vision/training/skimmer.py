"""A small network that learns from the reader to read the easy crops, at a third of the work."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.picture import poses
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng
from vision.tiles import reader
from vision.tiles.crops import CROP_HEIGHT, CROP_WIDTH, MARGIN
from vision.tiles.network_formats import COLOUR, READER_OUTPUTS, SHAPE, SKIMMER_CROP
from vision.tiles.onnx_runtime import Network
from vision.training.layers import convolution
from vision.training.reader import BATCH, TURNED, augmented, label_loss
from vision.training.shards import Shards

_FEATURES = 128
_SOFTENING = 2.5  # divides both networks' logits, so that the reader's second choices count
_NUDGE = 0.04  # half tiles by which each crop is cut anew
_UNIT_POSE = np.array([[[0, 0], [1, 0], [0, 1]]], np.float32)


class Skimmer(nn.Module):
    example = (1, *SKIMMER_CROP[::-1], 3)
    free_axes = ((0, "tiles"),)

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(convolution(3, 16, 2, 4), convolution(16, 32, 2), convolution(32, 48, 2))
        self.again = convolution(48, 48)
        self.late = nn.Sequential(
            nn.Flatten(), nn.Linear(48 * 6 * 4, _FEATURES, bias=False), nn.BatchNorm1d(_FEATURES), nn.ReLU()
        )
        self.head = nn.Linear(_FEATURES, READER_OUTPUTS)

    def forward(self, crops: Tensor) -> Tensor:
        pixels = crops.permute(0, 3, 1, 2).float()
        # The brightest patch of the middle is the tile's body. Dividing by it takes out the light's colour.
        body = functional.avg_pool2d(pixels[:, :, 10:38:2, 6:26], (2, 4)).amax(dim=(2, 3), keepdim=True)
        early = self.early(pixels * (3 / (body + 4)) - 2.2)
        result: Tensor = self.head(self.late(early + self.again(early)))
        return result


def add_readers_answers(shard: Path, networks: Path) -> None:
    """Stores what the reader in the folder `networks` makes of each of the shard's crops."""
    if not (shard / "answers.npy").exists():
        outputs = reader.Reader(Network("reader", 1, networks)).outputs(np.load(shard / "crops.npy", "r"))
        np.save(shard / "answers.npy", outputs[:, : COLOUR.stop])


def _cut_anew(rng: Rng, crops: Image, labels: Floats) -> Image:
    """The reader's crops at the skimmer's size, each aimed a little otherwise. It mends the labels to fit."""
    aims = poses.moved(_UNIT_POSE, rng.normal(0, _NUDGE, (len(crops), 3, 2)))
    true = poses.moved(_UNIT_POSE, labels[:, 3:9].reshape(-1, 3, 2))
    labels[:, 3:9] = poses.steps_between(aims, true).reshape(-1, 6)
    old, new = np.array([CROP_WIDTH, CROP_HEIGHT]), np.array(SKIMMER_CROP)
    linear = aims[:, 1:].swapaxes(1, 2) * old[:, None] / new
    shift = (aims[:, 0] / MARGIN + 1) * old / 2 - 0.5 - linear @ (new / 2 - 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.stack(
        [
            cv2.warpAffine(crop, matrix, SKIMMER_CROP, flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for crop, matrix in zip(crops, np.dstack([linear, shift]), strict=True)
        ]
    )


class SkimmerLessons:
    def __init__(self, shards: list[Path]) -> None:
        self._shards = Shards(shards, ("crops", "labels", "answers"))

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        large, marks, answers = self._shards.sample(rng, BATCH)
        crops, labels = augmented(rng, _cut_anew(rng, large, marks), marks)
        answers[TURNED, SHAPE] = answers[TURNED][:, reader.OTHER_WAY_UP]
        output, taught = network(crops).float(), torch.from_numpy(answers) / _SOFTENING
        loss = label_loss(output, labels)
        for part, known in ((SHAPE, 1), (COLOUR, labels[:, 1] >= 0)):
            unlike = functional.cross_entropy(
                output[:, part] / _SOFTENING, taught[:, part].softmax(dim=1), reduction="none"
            )
            loss += _SOFTENING * (unlike * known).mean()
        return loss
