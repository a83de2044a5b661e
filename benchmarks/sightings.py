"""Stores the sightings of a film, which `device.runtime.stored_eyes.StoredEyes` plays back in seconds.

python -m benchmarks.sightings VIDEO FILE [--rules EDITION]
"""

import argparse
import time
from pathlib import Path

from device.hardware.cameras.files import Video, VideoFile
from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from device.runtime.stored_eyes import sightings_of
from scoring import edition
from vision.tiles.recogniser import Recogniser
from vision.tracking.sighting_file import save_sightings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", type=edition, default=edition())
    asked, clock = parser.parse_args(), FakeClock()
    video, eyes = Video(asked.video, clock.now), Eyes(Recogniser(threads=1), clock)
    (film := VideoFile(asked.video)).close()
    sightings = sightings_of(eyes, video, clock, asked.rules, film.count / film.fps)
    save_sightings(sightings, asked.file)
    print(f"{len(sightings)} sightings in {clock.now():.0f} s, for {time.process_time():.0f} s of one core")


if __name__ == "__main__":
    main()
