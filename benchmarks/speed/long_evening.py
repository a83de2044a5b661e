"""Whether the last hour of an evening costs more than the first, in processor time and in memory.

    python -m benchmarks.speed.long_evening [--hours 3] [--oracle]

Simulated people play the same game over and over, and nobody presses, so each hour is the same work. The time
of drawing the frames is left out. Linux only.
"""

import argparse
import math
import sys
import time
from functools import partial
from itertools import pairwise

from benchmarks.accuracy.furnishing import recogniser
from benchmarks.figures import Figure, check
from benchmarks.speed.measuring import Stopwatch, megabytes
from device.runtime.alarm_clock import AlarmClock
from device.runtime.eyes import Eyes
from device.simulator.players.open_loop.evenings import write_evening
from device.simulator.players.open_loop.script import Pressing
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.oracle import Oracle
from device.simulator.scene.room import calm_room
from device.simulator.scene.seating import Pool
from device.simulator.screening import Screening
from scoring import edition

HOUR = 3600
_NOISE = 1.15  # chosen: the same hour's time differs so much on a machine that does other work


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hours", type=int, default=3)
    parser.add_argument("--oracle", action="store_true", help="draw and read nothing: time the referee alone")
    parser.add_argument("--seed", type=int, default=3)
    asked, room, clock = parser.parse_args(), calm_room(), AlarmClock()
    write = partial(
        write_evening, asked.seed, room, edition(), players=3, alike=True, pool=Pool.IN_VIEW, tea=0, hasty=0
    )
    first, second = write(games=2)[0].games
    each_hour = math.ceil(HOUR / (second.swept - first.swept))
    script, film = write(games=1 + each_hour * asked.hours)
    camera, drawing = TableCamera(room, clock, asked.seed, blank=asked.oracle), Stopwatch()
    camera.load(film)
    drawing.time_calls(camera, "glance", "capture")
    eyes = Oracle(camera, clock, 0) if asked.oracle else Eyes(recogniser(), clock, room.viewpoint.tile_width)
    readings: list[tuple[float, float, float]] = []  # the clock, processor time and memory

    def read() -> None:
        readings.append((clock.now(), time.thread_time() - drawing.seconds, megabytes("VmRSS")))

    for game in script.games[::each_hour]:  # the first game, which is started by hand, warms up
        clock.call_at(game.swept, read)
    screening = Screening(script, Pressing(forgotten=1), clock, camera, eyes)
    with screening.appliance:
        lost = sum(game.stored is None for game in screening.run())
    shares = []
    for hour, (before, after) in enumerate(pairwise(readings), 1):
        shares.append((after[1] - before[1]) / (after[0] - before[0]))
        print(
            f"hour {hour}: {each_hour} games, {shares[-1]:.2%} of one core, {after[2]:.0f} MB with the film"
        )
    print(f"{lost} games were not followed")
    growth = Figure(
        "An evening's last hour against its first", shares[-1] / shares[0], target=1, noise=_NOISE
    )
    return check([growth], "performance.md", "Measured") or int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
