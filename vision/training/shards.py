"""Draws batches from shards on disk, which the system keeps in memory as far as it can."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.synthetic.chance import Rng

Arrays = dict[str, NDArray[Any]]  # a shard's pictures and labels, by name

_SHARDS_IN_BATCH = 8


class Shards:
    def __init__(self, folders: list[Path], names: tuple[str, ...]) -> None:
        self._arrays = [[np.load(folder / f"{name}.npy", "r") for name in names] for folder in folders]

    def derive(self, make: Callable[[NDArray[Any]], NDArray[Any]]) -> None:
        """Gives each shard one more array, which is made from its first and kept in memory."""
        for arrays in self._arrays:
            arrays.append(make(arrays[0]))

    def sample(self, rng: Rng, count: int) -> list[NDArray[Any]]:
        """One array for each name, with `count` matching rows."""
        parts = []
        for shard in rng.integers(len(self._arrays), size=_SHARDS_IN_BATCH):
            rows = rng.integers(len(self._arrays[shard][0]), size=count // _SHARDS_IN_BATCH)
            parts.append([array[rows] for array in self._arrays[shard]])
        return [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]
