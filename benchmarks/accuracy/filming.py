"""Draws simulated evenings, reads them with the real networks, and stores their sightings beside the truth.

    python -m benchmarks.accuracy.filming FOLDER --evenings 4 --stock training --scenery FOLDER

`benchmarks.accuracy.evenings --stored FOLDER` then referees them in seconds, with any presses. An evening is
SEED.xz and SEED.script, which is a pickle: load only your own. One that is there already is not filmed again.
"""

import argparse
import pickle
import time
from pathlib import Path

from benchmarks.accuracy.furnishing import Furnishing, recogniser
from device.hardware.clock import Clock, FakeClock
from device.runtime.eyes import Eyes
from device.runtime.stored_eyes import sightings_of
from device.simulator.players.open_loop.evenings import write_evening
from device.simulator.players.open_loop.script import Script
from device.simulator.scene.camera import TableCamera
from device.simulator.scene.film import Film
from device.simulator.scene.room import Room
from scoring import edition
from scoring.rules.editions import EDITIONS
from vision.tracking.sighting import Sighting
from vision.tracking.sighting_file import load_sightings, save_sightings


def add_evening_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--evenings", type=int, metavar="N")
    add("--first-seed", type=int, default=0)
    add("--rules", choices=list(EDITIONS), help="one edition for every evening")
    add("--games", type=int, metavar="N", help="in each evening; otherwise two or three")
    add("--players", type=int, metavar="N", help="otherwise two to four")
    Furnishing.add_flags(parser)


def written(seed: int, room: Room, asked: argparse.Namespace) -> tuple[Script, Film]:
    rules = edition(asked.rules) if asked.rules else None
    return write_evening(seed, room, rules, games=asked.games, players=asked.players)


def real_sight(room: Room, film: Film, clock: Clock, seed: int) -> tuple[TableCamera, Eyes]:
    camera = TableCamera(room, clock, seed)
    camera.load(film)
    return camera, Eyes(recogniser(), clock, room.viewpoint.tile_width)


def stored_seeds(folder: Path) -> list[int]:
    return sorted(int(path.stem) for path in folder.glob("*.script"))


def load(folder: Path, seed: int) -> tuple[Script, list[Sighting]]:
    fields = pickle.loads((folder / f"{seed}.script").read_bytes())
    return Script(**fields | {"rules": edition(fields["rules"])}), load_sightings(folder / f"{seed}.xz")


def _store(folder: Path, seed: int, asked: argparse.Namespace) -> None:
    began, clock = time.process_time(), FakeClock()
    room = Furnishing.of(asked).room(seed)
    script, film = written(seed, room, asked)
    camera, eyes = real_sight(room, film, clock, seed)
    sightings = sightings_of(eyes, camera, clock, script.rules, script.seconds)
    save_sightings(sightings, folder / f"{seed}.xz")
    (folder / f"{seed}.script").write_bytes(pickle.dumps(vars(script) | {"rules": script.rules.name}))
    filmed = f"{len(script.games)} games, {script.seconds:.0f} s, {len(sightings)} sightings"
    print(f"seed {seed}: {filmed}, in {time.process_time() - began:.0f} s of one core", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    add_evening_flags(parser)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(asked.first_seed, asked.first_seed + (asked.evenings or 1)):
        if seed not in stored_seeds(asked.folder):
            _store(asked.folder, seed, asked)


if __name__ == "__main__":
    main()
