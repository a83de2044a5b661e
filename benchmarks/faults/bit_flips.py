"""Flips one bit of a data folder at a time, and checks that no game is hidden and the referee saves on.

python -m benchmarks.faults.bit_flips [--faults 1500] [--seed 0]

The folder has a match with a game in progress, a game from paper, and every other kind of stored file. Half
the faults are in a copy taken after a clean stop, and half in one as a power cut leaves it.
"""

import argparse
import logging
import random
import shutil
import tempfile
import traceback
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.scripted import SEATS, Script, play_on
from device.referee.intents import CorrectCount
from device.runtime.appliance import Appliance
from device.settings.calibration import Calibration, load_calibration, save_calibration
from device.settings.choices import Choices, HouseRules, load_choices, save_choices
from device.settings.config import Config, resolve_rules
from device.storage import tile_sets
from device.storage.club.history import History
from device.storage.club.people import People
from device.storage.club.results import Club
from device.web.phones import Phones
from scoring import InputError, edition
from scoring.record.game import Game
from vision.tile_sets.adaptation import Samples

JOURNAL_WEIGHT = 4  # how many times as often one of the journal's files is hit as any other file


class Fault(NamedTuple):
    file: Path  # in the data folder
    byte: int
    bit: int


def referee(folder: Path) -> Appliance:
    script = Script(draws=1)
    appliance = Appliance(edition(), camera=script, eyes=script, data_dir=folder, inline=True)
    appliance.start()
    return appliance


def stock(root: Path, turns: int = 8) -> tuple[Path, Path]:
    """The folder after a clean stop, and after a power cut."""
    folder, cut = root / "stopped", root / "cut"
    own = {"sabra": HouseRules(settings={"opening_points": 25})}
    save_choices(folder, Choices(edition="sabra", by_edition=own, names={0: "Ann"}))
    save_calibration(folder, Calibration(tile_width=44.0, play_area=(0.1, 0.1, 0.9, 0.9)))
    noise = np.random.default_rng(0)
    samples = Samples(noise.integers(0, 255, (2, 8, 8, 3), np.uint8), np.arange(2))
    tile_sets.store_tile_set(folder, "ours", samples, noise.random((9, 9), np.float32))
    phones = Phones(folder)
    phones.admit("a phone")
    phones.save()
    Club(folder).add_paper_game([("Ann", 9), ("Cy", -9)], None, edition())
    with closing(referee(folder)) as appliance:
        appliance.people.seat_by_name(1, "Bob")
        for ends in (True, False):
            while not appliance.view.in_game or appliance.view.game is None or appliance.view.game.ended:
                play_on(appliance)
            for _ in range(turns):
                play_on(appliance)
            appliance.submit(CorrectCount(max(SEATS), 0 if ends else 9)).result()
        shutil.copytree(folder, cut)
    for copy in (folder, cut):
        for picture in sorted((copy / "pictures").iterdir())[:-1]:
            picture.unlink()
    return folder, cut


def choose(folder: Path, chance: random.Random) -> Fault:
    """Half of the faults avoid bytes that are 0, since most of those are empty space."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.stat().st_size)
    (file,) = chance.choices(files, [JOURNAL_WEIGHT if "journal" in path.name else 1 for path in files])
    content = np.frombuffer(file.read_bytes(), np.uint8)
    places = np.flatnonzero(content) if chance.random() < 0.5 else np.arange(len(content))
    return Fault(file.relative_to(folder), int(places[chance.randrange(len(places))]), chance.randrange(8))


def contents(folder: Path) -> tuple[object, ...]:
    history = History(folder)
    entries = history.games()
    games = [history.game(entry.id) for entry in entries if entry.source == "table"]
    return entries, games, history.results(), People(folder).all()


@cache
def truth(folder: Path) -> tuple[tuple[object, ...], Game | None, dict[str, int]]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "data"))
        with closing(referee(copy)) as appliance:
            return contents(copy), appliance.view.game, appliance.view.match.totals


def read_the_rest(folder: Path) -> None:
    """A damaged file may be refused in one line, which the referee shows as a notice."""
    Phones(folder)
    tile_sets.tile_set_names(folder)
    for load in (load_calibration, tile_sets.adaptation_in_use):
        with suppress(InputError):
            load(folder)
    with suppress(InputError):
        resolve_rules(Config(), load_choices(folder))


def harm_done(folder: Path, fault: Fault, scratch: Path) -> str | None:
    stored, game, totals = truth(folder)
    copy = shutil.copytree(folder, scratch / "data")
    content = bytearray((copy / fault.file).read_bytes())
    content[fault.byte] ^= 1 << fault.bit
    (copy / fault.file).write_bytes(content)
    read_the_rest(copy)
    if contents(copy) != stored:
        return "the history differs"
    with closing(referee(copy)) as appliance:
        if (appliance.view.game, appliance.view.match.totals) != (game, totals) or contents(copy) != stored:
            return "the game or the match was not taken up"
        for picture in (copy / "pictures").iterdir():
            appliance.picture(picture.name)
        for _ in range(3):
            view = play_on(appliance)
        number = appliance.game_id
    if number is None or History(copy).game(number).game != view.game or view.game == game:
        return "the next turns were not saved"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--faults", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    logging.disable()  # each damaged file is reported, as it should be
    chance, hit, harmful = random.Random(asked.seed), Counter[str](), 0
    with tempfile.TemporaryDirectory() as root:
        folders = stock(Path(root))
        for number in range(asked.faults):
            fault = choose(folder := folders[number % 2], chance)
            hit[fault.file.name if len(fault.file.parts) == 1 else fault.file.parts[0]] += 1
            try:
                with tempfile.TemporaryDirectory() as scratch:
                    harm = harm_done(folder, fault, Path(scratch))
            except Exception:
                harm = traceback.format_exc()
            if harm:
                harmful += 1
                print(f"{folder.name}, {fault}: {harm}", flush=True)
    print(", ".join(f"{count} in {name}" for name, count in hit.most_common()))
    print(f"{asked.faults} faults: {harmful} did harm")
    return int(harmful > 0)


if __name__ == "__main__":
    raise SystemExit(main())
