"""The service's peak memory while four phones each send a 48-megapixel photo of a rack.

    python -m benchmarks.speed.large_photos [--kinds JPEG]

The real appliance runs on its threads, with its journal and its page on loopback, in a fresh process for
each kind of file. The networks are loaded and have read a frame, and a script then plays a game to its end.
The phones are this process, and all send at once, twice over.
"""

import argparse
import io
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

import cv2
import httpx
import numpy as np
from PIL import Image as Pillow

from benchmarks.figures import MEMORY_NOISE, Figure, check
from benchmarks.scripted import SEATS, Script, play_on
from benchmarks.speed.measuring import megabytes
from device.referee.presenting.view import Phase
from device.runtime.appliance import Appliance
from device.settings.config import WebConfig
from device.storage.tile_sets import open_recogniser
from device.web.limits import UPLOAD_BYTES
from device.web.links import new_key, pairing_url
from device.web.server import serve
from scoring import edition, parse_tiles
from vision.synthetic.design import Design
from vision.synthetic.layouts import felt, lay_rows

MOST_MEGABYTES = 500
SIZE, DRAWN_SIZE, DRAWN_TILE_WIDTH = (8000, 6000), (1000, 750), 80
RACK = "R2 K7 B11 O4 R9 K1"
ROUNDS = 2
KINDS: dict[str, dict[str, Any]] = {
    "JPEG": {"format": "JPEG", "quality": 92},
    "progressive JPEG": {"format": "JPEG", "quality": 92, "progressive": True},
}


def photo(kind: str) -> bytes:
    """Padded to the largest file that the page takes, as a real photo's grain would make it."""
    art = Design(np.random.default_rng(1))
    drawn = lay_rows([(parse_tiles(RACK), -3, 0)], art, felt(DRAWN_SIZE), DRAWN_TILE_WIDTH).image
    large = cv2.resize(drawn[..., ::-1], SIZE, interpolation=cv2.INTER_NEAREST)
    Pillow.fromarray(large).save(file := io.BytesIO(), **KINDS[kind])
    return file.getvalue().ljust(UPLOAD_BYTES, b"\0")


def service(phones: Connection) -> tuple[float, float]:
    """Its memory before the photos, and at its peak. It sends its address, and serves until told to stop."""
    with tempfile.TemporaryDirectory() as name:
        folder, script = Path(name), cast(Any, Script(draws=0))
        recogniser = open_recogniser(folder)
        recogniser.read(np.random.default_rng(0).integers(0, 255, (1296, 2304, 3), np.uint8), 44.0)
        with (
            Appliance(edition(), camera=script, eyes=script, data_dir=folder) as appliance,
            serve(appliance, WebConfig(host="127.0.0.1", port=0)) as page,
        ):
            while appliance.view.phase is not Phase.RACKS:
                play_on(appliance)
            before = megabytes("VmRSS")
            phones.send((f"http://127.0.0.1:{page.port}", pairing_url("/", new_key(folder))))
            phones.recv()
            return before, megabytes("VmHWM")


def peak(kind: str) -> float:
    content, (here, there) = photo(kind), multiprocessing.Pipe()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        memory = apart.submit(service, there)
        while not here.poll(1):
            assert not memory.done(), memory.result()
        address, link = here.recv()
        try:
            _send(address, link, content)
        finally:
            here.send("stop")
        before, most = memory.result()
    print(f"{kind}: {before:.0f} MB before the photos, and {most:.0f} MB at the peak")
    return most


def _send(address: str, link: str, content: bytes) -> None:
    with httpx.Client(base_url=address, timeout=300, trust_env=False) as phone:
        phone.get(link)

        def send(seat: int) -> None:
            path = f"/api/seats/{seat}/rack-photo"
            answer = phone.post(path, content=content, headers={"Content-Type": "application/octet-stream"})
            assert sorted(answer.raise_for_status().json()["tiles"]) == sorted(RACK.split())

        with ThreadPoolExecutor(len(SEATS)) as together:
            list(together.map(send, [*SEATS] * ROUNDS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    figures = [
        Figure(f"As a {kind}", peak(kind), target=MOST_MEGABYTES, unit=" MB", noise=MEMORY_NOISE)
        for kind in parser.parse_args().kinds
    ]
    return check(figures, "performance.md", "The service's peak")


if __name__ == "__main__":
    sys.exit(main())
