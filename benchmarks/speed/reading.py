"""A cold read, a read after a play and a settled verdict, beside the baseline's bare forward pass."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from copy import copy
from pathlib import Path

import cv2
import numpy as np
import onnx

import vision  # noqa: F401 (it turns onnxruntime's telemetry off, so it comes first)

# isort: split
import onnxruntime

from benchmarks.figures import Figure, check
from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from scoring import Outcome, Tile, edition
from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.cloths import DETAIL, spread, wood
from vision.synthetic.cutouts import Cutouts, cut_out
from vision.synthetic.design import Sprite
from vision.synthetic.layouts import RUNS, Laid, lay_rows
from vision.synthetic.lettering import Stock
from vision.synthetic.light import Light, exposed, lit
from vision.table.rows import find_rows
from vision.tiles.onnx_runtime import Network, default_threads, network_bytes
from vision.tiles.recogniser import Recogniser
from vision.tiles.rereading import Rereader
from vision.verdict.assessment import Assessment, TurnQuestion

FRAME, TILE_WIDTH = (2304, 1296), 58.0  # a Camera Module 3 about 75 cm above the table
ROUNDS, REPEATS = 15, 3
COLD, AFTER_A_PLAY, SETTLED = "A cold read", "A read after a play", "A settled verdict"
LEAST_RATIOS = {COLD: 8, AFTER_A_PLAY: 25, SETTLED: 20}
MOST_GFLOP = 2
NOISE = 1.2  # chosen: how far a ratio may differ between servers


class Still:
    """A camera on a table that does not move. Its tiles are photographed. Each frame has its own noise."""

    def __init__(self, rows: list[Laid], sprites: dict[Tile, list[Sprite]]) -> None:
        self.sprites = sprites
        rng, light = np.random.default_rng(1), Light(blur=0.8, noise=2.5)
        art = Cutouts(rng, sprites)
        top = spread(rng, lambda shape: wood(rng, shape, DETAIL, Stock.PORTABLE), FRAME, TILE_WIDTH)
        lay_rows(full_table(), art, top, TILE_WIDTH)  # draws the faces in one order, so that all stills agree
        scene = lit(lay_rows(rows, art, top, TILE_WIDTH).image, light)
        self.frames = [exposed(rng, scene, light) for _ in range(4)]
        self._glance = cv2.cvtColor(cv2.resize(scene, (640, 360)), cv2.COLOR_BGR2GRAY)

    def glance(self) -> Image:
        return self._glance

    def capture(self, after: float) -> Image:
        self.frames.append(self.frames.pop(0))
        return self.frames[0]

    def close(self) -> None:
        self.frames.clear()


def full_table() -> list[Laid]:
    """104 tiles in 24 melds."""
    parts = ((0, 4, 0.0), (4, 8, 5.5), (8, 13, 11.0))
    return [
        (run[start:end], x + (1.5 if at > 3 else -17), 3 * (at % 4) - 4.5)
        for at, run in enumerate(RUNS * 2)
        for start, end, x in parts
    ]


def flop(name: str, shape: tuple[int, ...]) -> int:
    """Two for each multiply-add of the convolutions and dense layers."""
    model = onnx.load_from_string(network_bytes(name))
    for axis, size in zip(model.graph.input[0].type.tensor_type.shape.dim, shape, strict=True):
        axis.dim_value = size
    graph = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    sizes = {
        one.name: [axis.dim_value for axis in one.type.tensor_type.shape.dim] for one in graph.value_info
    }
    sizes |= {one.name: [axis.dim_value for axis in one.type.tensor_type.shape.dim] for one in graph.output}
    weights = sizes | {one.name: list(one.dims) for one in graph.initializer}
    total = 0
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm", "MatMul"):
            places = np.prod(sizes[node.output[0]][2:]) if node.op_type == "Conv" else 1
            assert places, f"no shape was inferred for {node.name}"
            total += 2 * shape[0] * int(places * np.prod(weights[node.input[1]]))
    return total


def work_of_a_read(image: Image) -> float:
    """GFLOP, counted from what the networks are really given, second looks included."""
    counted = []

    class Counting(Network):
        def __call__(self, pixels: Image) -> Floats:
            counted.append(flop(self.name, pixels.shape))
            return super().__call__(pixels)

    recogniser = Recogniser()
    for user in (recogniser.finder, recogniser.reader, recogniser.mapper):
        user.network = Counting(user.network.name)
    recogniser.reader.skimmer = Counting("skimmer")
    recogniser.read(image, TILE_WIDTH)
    return sum(counted) / 1e9


def read_after_a_play(recogniser: Recogniser, camera: Still) -> Callable[[], None]:
    """Three tiles have been added to the full table, each to another meld."""
    melds = [(row[:-1] if at in (2, 11, 20) else row, x, y) for at, (row, x, y) in enumerate(full_table())]
    before = Rereader(recogniser)
    assert len(before.read(Still(melds, camera.sprites).capture(0), TILE_WIDTH).tiles) == 101

    def read() -> None:
        rows = find_rows(copy(before).read(camera.capture(0), TILE_WIDTH), edition())
        assert sum(map(len, rows)) == 104

    return read


def settled_press(recogniser: Recogniser, camera: Still) -> Callable[[], None]:
    """The last meld has just been laid, and the table has come to rest."""
    clock, rules = FakeClock(), edition()
    eyes = Eyes(recogniser, clock, TILE_WIDTH)
    before = eyes.look(
        Still(full_table()[:-1], camera.sprites), TurnQuestion((), rules, True, 0), 0
    ).assessment
    assert isinstance(before, Assessment)
    question = TurnQuestion(before.table, rules, True, 200)
    for _ in range(4):
        clock.sleep(0.25)
        eyes.watch(camera, question)

    def press() -> None:
        found = eyes.look(camera, question, clock.now()).assessment
        assert isinstance(found, Assessment)
        assert found.sure and found.verdict.outcome is Outcome.PLAYED and len(found.verdict.played) == 5

    return press


def medians(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Milliseconds. The jobs take turns, so that a busy moment costs them all alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            job()
            for _ in range(REPEATS):
                started = time.perf_counter()
                job()
                times[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(some) for name, some in times.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="what benchmarks/speed/baseline.py wrote")
    parser.add_argument("photos", type=Path, help="labelled photos to cut the tiles from, not trained on")
    parser.add_argument("--threads", type=int, default=default_threads())
    asked = parser.parse_args()
    cv2.setNumThreads(asked.threads)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = asked.threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    baseline = onnxruntime.InferenceSession(asked.baseline, options, ["CPUExecutionProvider"])
    blank = np.random.default_rng(0).random((1, 3, 736, 1280), np.float32)
    recogniser, camera = Recogniser(threads=asked.threads), Still(full_table(), cut_out(asked.photos))
    read = sorted(seen.tile for seen in recogniser.read(camera.capture(0), TILE_WIDTH).tiles)
    assert read == sorted(tile for run in RUNS * 2 for tile in run), "the table was misread"
    times = medians(
        {
            "baseline": lambda: baseline.run(None, {"x": blank}),
            COLD: lambda: find_rows(recogniser.read(camera.capture(0), TILE_WIDTH), edition()),
            AFTER_A_PLAY: read_after_a_play(recogniser, camera),
            SETTLED: settled_press(recogniser, camera),
        }
    )
    ratios, gflop = (
        {name: times["baseline"] / ms for name, ms in times.items()},
        work_of_a_read(camera.frames[0]),
    )
    for name, ms in times.items():
        print(f"{name:22}{ms:7.1f} ms {ratios[name]:6.1f}x")
    print(f"{COLD:22}{gflop:7.2f} GFLOP, on {asked.threads} threads")
    figures = [
        Figure(name, ratios[name], target=least, more_is_better=True, noise=NOISE)
        for name, least in LEAST_RATIOS.items()
    ]
    return check(figures, "performance.md", "Times as fast as the baseline") or int(gflop > MOST_GFLOP)


if __name__ == "__main__":
    sys.exit(main())
