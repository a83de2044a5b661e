"""What twenty clients on the heaviest routes cost a press, and the service's memory, with a club's games.

    python -m benchmarks.speed.load [--games 25000] [--clients 20] [--rounds 4]

The real appliance runs on its threads, with its journal and its page on loopback. The networks are loaded and
have read a frame, and a script then stands in for them. A press is timed by the clock on the wall, from the
button to its saved verdict, in quiet and loaded spells by turns. The clients are another process, and ask
for something new each time where they can. Memory is the sum of the peaks of the service's processes.
"""

import argparse
import asyncio
import multiprocessing
import os
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any, cast

from benchmarks.figures import MEMORY_NOISE, TIMING_NOISE, Figure, check

MOST_SLOWDOWN = 2.0
MOST_MEGABYTES = 400
SPELL_SECONDS = 12.0
PAUSE_SECONDS = 0.15  # between presses
LOOPBACK = "127.0.0.1"
ROUTES = (
    "/api/club/export",
    "/api/club/export?format=csv",
    "/api/standings?since={day}",
    "/api/games?limit=100&offset={number}",
    "/api/games/{own}/export?format=zip",
)


def stock(folder: Path, games: int) -> None:
    from benchmarks.speed.journal import club_games
    from device.storage.club.results import Club

    Club(folder).take_in(club_games(games))


def crowd(port: int, clients: int, own: int, seconds: float) -> int:
    """Gives the number of answers. It returns once the last has come, so that the service is quiet again."""
    end, numbers = time.monotonic() + seconds, count()

    async def client(route: str) -> int:
        answers = 0
        while time.monotonic() < end:
            number = next(numbers)
            path = route.format(day=date(2000, 1, 1) + timedelta(number), number=number, own=own)
            reader, writer = await asyncio.open_connection(LOOPBACK, port)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode())
            assert b" 200 " in await reader.readline(), path
            while await reader.read(2**20):
                pass
            writer.close()
            answers += 1
        return answers

    async def everyone() -> int:
        return sum(await asyncio.gather(*(client(ROUTES[at % len(ROUTES)]) for at in range(clients))))

    return asyncio.run(everyone())


def peak_megabytes(process: int) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0.0


def measure(folder: Path, clients: int, rounds: int) -> list[Figure]:
    # Imported here, since each spawned process imports this module again, and the service's would not.
    import numpy as np

    from benchmarks.scripted import Script, play_on
    from device.referee.presenting.view import Phase
    from device.runtime.appliance import Appliance
    from device.settings.config import WebConfig
    from device.storage.tile_sets import open_recogniser
    from device.web.server import serve
    from scoring import edition

    recogniser, script = open_recogniser(folder), cast(Any, Script())
    recogniser.read(np.random.default_rng(0).integers(0, 255, (1296, 2304, 3), np.uint8), 44.0)

    def presses(appliance: Appliance) -> list[float]:
        times, end = [], time.monotonic() + SPELL_SECONDS
        while time.monotonic() < end:
            is_press, began = appliance.view.phase is Phase.TURN, time.perf_counter()
            play_on(appliance)
            times += [1000 * (time.perf_counter() - began)] * is_press
            time.sleep(PAUSE_SECONDS)
        return times

    quiet, loaded, answers = list[float](), list[float](), 0
    with (
        Appliance(edition(), camera=script, eyes=script, data_dir=folder) as appliance,
        serve(appliance, WebConfig(host=LOOPBACK, port=0)) as page,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as others,
    ):
        outsider = others.submit(os.getpid).result()
        while (own := appliance.game_id) is None:
            play_on(appliance)
        for _ in range(rounds):
            quiet += presses(appliance)
            asking = others.submit(crowd, page.port, clients, own, SPELL_SECONDS)
            loaded += presses(appliance)
            answers += asking.result()
        children = [
            int(pid)
            for path in Path("/proc/self/task").glob("*/children")
            for pid in path.read_text().split()
        ]
        peaks = [peak_megabytes(pid) for pid in (os.getpid(), *children) if pid != outsider]
    for name, times in (("quiet", quiet), ("loaded", loaded)):
        usual, slow = median(times), quantiles(times, n=10)[-1]
        print(f"{len(times)} presses, {name}: median {usual:.1f} ms, and 9 in 10 within {slow:.1f} ms")
    print(
        f"{clients} clients had {answers} answers. Memory: {' + '.join(f'{peak:.0f}' for peak in peaks)} MB"
    )
    slowdown = median(loaded) / median(quiet)
    return [
        Figure(
            "A press under load against its usual time", slowdown, None, MOST_SLOWDOWN, noise=TIMING_NOISE
        ),
        Figure(
            "The service's memory under that load",
            sum(peaks),
            None,
            MOST_MEGABYTES,
            unit=" MB",
            noise=MEMORY_NOISE,
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, default in (("--games", 25_000), ("--clients", 20), ("--rounds", 4)):
        parser.add_argument(name, type=int, default=default)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            apart.submit(stock, Path(folder), asked.games).result()
        return check(measure(Path(folder), asked.clients, asked.rounds), "performance.md", "Measured")


if __name__ == "__main__":
    raise SystemExit(main())
