"""Opens the networks in onnxruntime."""

import os
from importlib.resources import files
from pathlib import Path

import onnxruntime

from scoring.errors import RummyrefError
from vision.arrays import Floats
from vision.picture.pyramid import Image

_MOST_THREADS = 3  # leaves one of a Pi's four cores to the camera and the buzzer


def default_threads() -> int:
    return min(os.cpu_count() or 1, _MOST_THREADS)


def network_bytes(name: str) -> bytes:
    return (files("models") / f"{name}.onnx").read_bytes()


class Network:
    def __init__(self, name: str, threads: int | None = None, folder: Path | None = None) -> None:
        """`folder` holds networks in training, to use in place of the product's own."""
        self.name = name
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or default_threads()
        options.log_severity_level = 3
        # Idle workers would otherwise spin on, taking the cores from the other network and from the camera.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # A plan is kept for every shape of input, and the number of tiles differs from turn to turn.
        options.enable_mem_pattern = False
        try:
            model = (folder / f"{name}.onnx").read_bytes() if folder else network_bytes(name)
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's own errors share no base class
            raise RummyrefError(f"cannot load the {name} network ({error}): reinstall rummyref") from error

    def __call__(self, pixels: Image) -> Floats:
        output: Floats = self._session.run(None, {"pixels": pixels})[0]
        return output
