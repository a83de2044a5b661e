"""The share of a core, and the memory, that following a filmed game takes.

    python -m benchmarks.speed.following RECORDING --players 3

The recording goes through the live path on one thread. Processor time is set against the film's length, and
leaves out the camera's part, which here is decoding. Memory is the process's peak, with all that `rummyref
run` imports. The decoder's share is measured apart, and the bound is on the rest. Linux only.
"""

import argparse
import multiprocessing
import sys
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import cv2

import device.cli.assembly  # noqa: F401 (what it imports is part of the service's memory)
from device.hardware.clock import FakeClock
from device.runtime.replay import recording as replaying
from device.runtime.replay.film import Film
from device.storage.recordings.folder import read_recording
from scoring import edition
from vision.picture.pyramid import Image
from vision.tiles.recogniser import Recogniser

MOST_SHARE, MOST_MEGABYTES = 0.1, 300


class TimedVideo(Film):
    spent = 0.0

    def glance(self) -> Image:
        return self._timed(super().glance)

    def capture(self, after: float) -> Image:
        capture = super().capture
        return self._timed(lambda: capture(after))

    @classmethod
    def _timed(cls, take: Callable[[], Image]) -> Image:
        began, image = time.thread_time(), take()
        cls.spent += time.thread_time() - began
        return image


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def decoder_megabytes(film: Path) -> float:
    before, clock = peak_megabytes(), FakeClock()
    video = Film(film, clock)
    for _ in range(30):
        clock.sleep(0.25)
        video.glance()
    return peak_megabytes() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--players", type=int, default=3)
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    names, recogniser = {seat: f"Player {seat + 1}" for seat in range(asked.players)}, Recogniser(threads=1)
    recording, done, began = read_recording(asked.recording, asked.players), [0.0], time.thread_time()
    with patch.object(replaying, "Film", TimedVideo):
        game, *_ = replaying.replay_recording(
            recording,
            names,
            edition(),
            replaying.real_eyes(recording, recogniser),
            lambda now, _: done.append(now),
        )
    share = (time.thread_time() - began - TimedVideo.spent) / done[-1]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        decoder = pool.apply(decoder_megabytes, (recording.video,))
    megabytes = peak_megabytes() - decoder
    print(f"{len(game.calls)} verdicts in {done[-1]:.0f} s: {share:.1%} of one core")
    print(f"{megabytes:.0f} MB, and {decoder:.0f} MB for the decoder")
    return 0 if share < MOST_SHARE and megabytes < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
