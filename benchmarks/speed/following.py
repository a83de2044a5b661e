"""The share of a core, and the memory, that following a filmed evening takes.

    python -m benchmarks.speed.following RECORDING --players 3

The recording goes through the live path on one thread. Processor time is set against the film's length, and
leaves out the camera's part, which here is decoding. Memory is the process's peak, with all that `rummyref
run` imports. The decoder's share is measured apart, and the bound is on the rest. Linux only.
"""

import argparse
import multiprocessing
import sys
import time
from pathlib import Path

import cv2

import device.cli.assembly  # noqa: F401 (what it imports is part of the service's memory)
from benchmarks.figures import MEMORY_NOISE, TIMING_NOISE, Figure, check
from benchmarks.speed.measuring import Stopwatch, megabytes
from device.hardware.clock import FakeClock
from device.runtime.replay import recording as replaying
from device.runtime.replay.film import Film
from device.storage.recordings.folder import read_recording
from scoring import edition
from vision.tiles.recogniser import Recogniser


def decoder_megabytes(film: Path) -> float:
    before, clock = megabytes("VmHWM"), FakeClock()
    video = Film(film, clock)
    for _ in range(30):
        clock.sleep(0.25)
        video.glance()
    return megabytes("VmHWM") - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--players", type=int, default=3)
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    names, recogniser = {seat: f"Player {seat + 1}" for seat in range(asked.players)}, Recogniser(threads=1)
    recording, done, began = read_recording(asked.recording, asked.players), [0.0], time.thread_time()
    decoding = Stopwatch()
    decoding.time_calls(Film, "glance", "capture")
    eyes = replaying.real_eyes(recording, recogniser)
    games = replaying.replay_recording(recording, names, edition(), eyes, lambda now, _: done.append(now))
    share = (time.thread_time() - began - decoding.seconds) / done[-1]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        decoder = pool.apply(decoder_megabytes, (recording.video,))
    print(f"{len(games)} games in {done[-1]:.0f} s. The decoder takes {decoder:.0f} MB.")
    memory = megabytes("VmHWM") - decoder
    figures = (
        Figure(
            "Following a filmed evening, of one core", 100 * share, target=10, unit="%", noise=TIMING_NOISE
        ),
        Figure("Its memory", memory, target=300, unit=" MB", noise=MEMORY_NOISE),
    )
    return check(figures, "performance.md", "Measured")


if __name__ == "__main__":
    sys.exit(main())
