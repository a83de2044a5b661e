"""Reads the tile at each pose."""

from copy import copy
from dataclasses import dataclass

import numpy as np

from vision.arrays import Chances, Floats, Indices, Mask, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.picture.views import View
from vision.tiles.crops import SKIMMED_SIZE, cut
from vision.tiles.network_formats import (
    COLOUR,
    COVERED,
    INK,
    NO_TILE,
    READER_OUTPUTS,
    SHAPE,
    SHAPES,
    SMEAR,
    STEPS,
)
from vision.tiles.onnx_runtime import Network

_BATCH = 128  # crops at a time, which bounds the memory
# The skimmer's word stands only for a whole, well aimed, unshaken tile of which it is this certain.
# Fitted on drawn tiles that the skimmer was not trained on.
_SKIMMED_CERTAINTY, _SKIMMED_MISS, _SKIMMED_COVERED, _SKIMMED_SMEAR = 0.99, 0.22, 0.2, 0.1
_UPSIDE_DOWN = np.array([[1], [-1], [-1]], np.float32)
OTHER_WAY_UP = np.array([*range(SHAPES, NO_TILE), *range(SHAPES), NO_TILE])
_GLANCES = np.array(  # small steps round a pose; every second one is read upside down
    [
        [[0, 0], [0, 0], [0, 0]],
        [[0, 0], [0, 0], [0, 0]],
        [[0.04, -0.03], [-0.05, 0], [0, -0.05]],
        [[-0.04, 0.03], [0.04, 0], [0, 0.04]],
    ],
    np.float32,
)


def softmax(logits: Floats) -> Chances:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@dataclass
class Findings:
    """Poses, and the reader's chances at each, laid out as `network_formats.py` describes."""

    poses: Poses
    shapes: Chances
    colours: Chances
    covered: Chances
    inks: Floats
    misses: Floats  # half tiles by which the reader had to move the pose
    scores: Chances  # the finder's; 0 where it saw nothing
    skimmed: Floats  # 1 where the skimmer's word stands, which it does only for an unshaken tile

    def only(self, which: Mask | Indices) -> "Findings":
        return Findings(*(column[which] for column in vars(self).values()))

    def joined(self, other: "Findings") -> "Findings":
        return Findings(*(np.concatenate([column, vars(other)[name]]) for name, column in vars(self).items()))

    def put(self, which: Mask | Indices, other: "Findings") -> None:
        for name, column in vars(self).items():
            column[which] = vars(other)[name]

    @property
    def presence(self) -> Chances:
        return np.asarray(1 - self.shapes[:, NO_TILE])

    @property
    def certainty(self) -> Chances:
        """The chance of the likeliest face."""
        shapes = self.shapes[:, :SHAPES] + self.shapes[:, SHAPES:NO_TILE]
        return np.asarray(np.maximum(shapes[:, :-1].max(axis=1) * self.colours.max(axis=1), shapes[:, -1]))


def _findings(poses: Poses, rows: Floats) -> Findings:
    steps = np.minimum(np.maximum(rows[:, STEPS], -0.4), 0.4)
    covered = 0.5 + 0.5 * np.tanh(rows[:, COVERED] / 2)
    moved = geometry.moved(poses, steps.reshape(-1, 3, 2))
    chances = softmax(rows[:, SHAPE]), softmax(rows[:, COLOUR]), covered
    return Findings(moved, *chances, rows[:, INK], abs(steps).max(axis=1), *np.zeros((2, len(poses))))


class Reader:
    def __init__(
        self, network: Network, adaptation: Floats | None = None, skimmer: Network | None = None
    ) -> None:
        """`adaptation` maps the network's features to changes of its logits, for a learned set."""
        self.network = network
        self.skimmer = skimmer
        self.learned = adaptation is not None
        self._adaptation = adaptation
        self._view: View | None = None

    def seeing(self, view: View | None) -> "Reader":
        """One that takes and gives poses in this view, and still cuts its crops from the picture itself."""
        twin = copy(self)
        twin._view = view
        return twin

    def outputs(self, crops: Image) -> Floats:
        """The network's rows of numbers, each followed by its features."""
        batches = [crops[start : start + _BATCH] for start in range(0, max(len(crops), 1), _BATCH)]
        rows = np.concatenate([self.network(batch) for batch in batches])
        if self._adaptation is not None:
            rows[:, : COLOUR.stop] += rows[:, READER_OUTPUTS:] @ self._adaptation
        return rows

    def glance(self, pyramid: Pyramid, poses: Poses) -> Findings:
        """One look at each pose."""
        if not len(poses):
            return _findings(poses, np.zeros((0, READER_OUTPUTS), np.float32))
        return _findings(poses, self.outputs(cut(pyramid, self._in_picture(poses))))

    def skim(self, pyramid: Pyramid, poses: Poses) -> Findings:
        """As `glance`, but the skimmer takes the plain tiles, and aims the reader at the others.

        It knows nothing of a learned set.
        """
        if self.learned or not self.skimmer or not len(poses):
            return self.glance(pyramid, poses)
        rows = self.skimmer(cut(pyramid, self._in_picture(poses), SKIMMED_SIZE))
        found = _findings(poses, rows)
        plain = (found.certainty > _SKIMMED_CERTAINTY) & (found.misses < _SKIMMED_MISS)
        plain &= (found.covered < _SKIMMED_COVERED) & (rows[:, SMEAR] < _SKIMMED_SMEAR)
        found.skimmed[plain] = 1
        if not plain.all():
            aimed = np.where((found.presence > 0.5)[:, None, None], found.poses, poses)
            found.put(~plain, self.glance(pyramid, aimed[~plain]))
        return found

    def smears(self, pyramid: Pyramid, poses: Poses) -> Floats:
        """How far each tile was shaken, in tile widths."""
        if not self.skimmer:
            return np.zeros(len(poses))
        return self.skimmer(cut(pyramid, self._in_picture(poses), SKIMMED_SIZE))[:, SMEAR]

    def _in_picture(self, poses: Poses) -> Poses:
        return self._view.back(poses) if self._view else poses

    def look_closely(self, pyramid: Pyramid, poses: Poses) -> Findings:
        """The mean of several looks round each pose."""
        looks = np.stack([geometry.moved(poses, step) for step in _GLANCES])
        looks[1::2] *= _UPSIDE_DOWN
        found = self.glance(pyramid, looks.reshape(-1, 3, 2))
        each = Findings(
            *(column.reshape(*looks.shape[:2], *column.shape[1:]) for column in vars(found).values())
        )
        each.poses[1::2] *= _UPSIDE_DOWN
        each.shapes[1::2] = each.shapes[1::2][..., OTHER_WAY_UP]
        return Findings(*(column.mean(axis=0) for column in vars(each).values()))
