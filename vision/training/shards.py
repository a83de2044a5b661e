"""Draws batches from shards on disk, which the system keeps in memory as far as it can."""

from pathlib import Path

import numpy as np

from vision.picture.poses import Floats
from vision.synthetic.chance import Rng

_SHARDS_IN_BATCH = 8


class Shards:
    def __init__(self, folders: list[Path], names: tuple[str, ...]) -> None:
        self._arrays = [[np.load(folder / f"{name}.npy", "r") for name in names] for folder in folders]

    def sample(self, rng: Rng, count: int) -> list[Floats]:
        """One array for each name, with `count` matching rows."""
        parts = []
        for shard in rng.integers(len(self._arrays), size=_SHARDS_IN_BATCH):
            rows = rng.integers(len(self._arrays[shard][0]), size=count // _SHARDS_IN_BATCH)
            parts.append([array[rows] for array in self._arrays[shard]])
        return [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]
