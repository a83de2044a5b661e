"""Checks that the networks load, read a drawn table rightly, and do so quickly enough."""

import statistics
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from device.checkup.findings import Finding, failed, passed, warned
from device.checkup.machine import REINSTALL
from scoring.errors import InputError
from scoring.tiles import FACES, Tile

if TYPE_CHECKING:
    from vision.picture.pyramid import Image

FRAME = (2304, 1296)
TILE_WIDTH = 48.0
LEAST_RIGHT = 0.95  # no measure of accuracy: broken networks or arithmetic fall far below this
TIMED_READS = 3
# A press on a table that was read ahead waits for much less than a whole read.
SLOW_SECONDS = 1.5
TOO_SLOW_SECONDS = 4.0
SPEED_REMEDY = "use a Pi 4 or 5 with its official power supply and a heat sink, and stop other programs"


def sample_table() -> tuple["Image", list[Tile]]:
    """Both copies of every numbered tile, as a Camera Module 3 would see them."""
    import numpy as np

    from vision.synthetic.canvas import Canvas
    from vision.synthetic.design import Design
    from vision.synthetic.viewpoint import Viewpoint

    tiles = [face for face in FACES if not face.is_joker] * 2
    art = Design(np.random.default_rng(1))
    cloth = np.full((FRAME[1], FRAME[0], 3), (60, 90, 50), np.uint8)
    canvas = Canvas(Viewpoint(FRAME, TILE_WIDTH), cloth, art)
    canvas.lay(
        [
            (
                art.face(tile, 0),
                1.03 * (index % 13 - 6) + (-8 if index < 52 else 8),
                3 * (index // 13 % 4) - 4.5,
                0,
            )
            for index, tile in enumerate(tiles)
        ]
    )
    return canvas.image, tiles


def check_networks(folder: Path) -> list[Finding]:
    try:
        from vision.tiles.recogniser import Recogniser

        recogniser = Recogniser()
        picture, tiles = sample_table()
        seen = [one.tile for one in recogniser.read(picture, TILE_WIDTH).tiles]
    except Exception as error:  # onnxruntime's errors have no narrower base
        return [failed("networks", f"they do not run: {' '.join(str(error).split())}", REINSTALL)]
    right = (Counter(seen) & Counter(tiles)).total()
    detail = f"{right} of the {len(tiles)} tiles on a drawn table are read rightly"
    if right < LEAST_RIGHT * max(len(tiles), len(seen)):
        return [failed("networks", detail, REINSTALL)]
    seconds = []
    for _ in range(TIMED_READS):
        started = time.perf_counter()
        recogniser.read(picture, TILE_WIDTH)
        seconds.append(time.perf_counter() - started)
    return [passed("networks", detail), judge_speed(statistics.median(seconds)), _check_tile_set(folder)]


def judge_speed(seconds: float) -> Finding:
    detail = f"a full table is read in {seconds * 1000:.0f} ms"
    if seconds > SLOW_SECONDS:
        return (failed if seconds > TOO_SLOW_SECONDS else warned)("speed", detail, SPEED_REMEDY)
    return passed("speed", detail)


def _check_tile_set(folder: Path) -> Finding:
    from device.storage.tile_sets import open_recogniser, tile_set_in_use

    try:
        open_recogniser(folder)
        name = tile_set_in_use(folder)
    except (InputError, OSError) as error:
        return failed("tile set", str(error), "learn the set again with `rummyref learn`")
    return passed("tile set", f"the learned set {name}" if name else "none is learned, which suits most sets")
