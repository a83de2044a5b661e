"""An exported network can be trained further."""

from pathlib import Path

import numpy as np
import pytest

from vision.tiles.onnx_runtime import Network

torch = pytest.importorskip("torch", reason="needs the `train` extra")

from vision.training.finder import Finder  # noqa: E402
from vision.training.ground import GroundMapper  # noqa: E402
from vision.training.reader import Reader  # noqa: E402
from vision.training.restoring import restore  # noqa: E402

MODELS = Path(__file__).parents[3] / "models"


@pytest.mark.parametrize("kind", [Finder, Reader, GroundMapper])
def test_a_restored_network_answers_as_its_file_does(kind):
    name, network = kind.__name__.lower().removesuffix("mapper"), kind()
    first, other = np.random.default_rng(0).integers(256, size=(2, 8, *kind.example[1:]), dtype=np.uint8)
    restore(network, MODELS / f"{name}.onnx", lambda: network(torch.from_numpy(first)))
    with torch.no_grad():
        answers = network.eval()(torch.from_numpy(other)).numpy()
    assert np.allclose(answers, Network(name)(other), atol=0.01)
