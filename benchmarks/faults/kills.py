"""Kills a playing referee with SIGKILL at random moments, and checks that no signalled verdict is lost.

python -m benchmarks.faults.kills [--kills 100] [--folder DIR]
"""

import argparse
import os
import random
import signal
import sqlite3
import tempfile
import time
import traceback
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from benchmarks.scripted import Script, play_on
from device.hardware.panel.signal import Signal
from device.runtime.appliance import Appliance
from device.storage.club.history import History
from device.storage.journal.store import JOURNAL_FILE
from scoring import edition
from scoring.record.facts import Fouled, RackShown, TurnEnded

LONGEST_LIFE = 0.4  # seconds from the fork, so that some kills land in the start-up
LIVES_A_JOURNAL = 10
VERDICTS = ("accepted", "foul")


def live(folder: Path, pipe: int) -> NoReturn:
    """Takes up the journal's game and plays flat out on the real threads, writing a byte for each verdict."""

    def heard(sounded: Signal, now: float) -> None:
        os.write(pipe, b"." * sum(name in VERDICTS for name in sounded.name.split("+")))

    try:
        script = Script()
        with Appliance(edition(), camera=script, eyes=script, data_dir=folder, on_signal=heard) as appliance:
            while not appliance.view.notices or appliance.view.paused:
                play_on(appliance)
            print(appliance.view.notices, flush=True)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def kill_once(folder: Path, after: float) -> int:
    """How many verdicts the referee signalled before it died."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        live(folder, writing)
    os.close(writing)
    time.sleep(after)
    os.kill(child, signal.SIGKILL)
    if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
        raise SystemExit("the referee failed before it was killed")
    with os.fdopen(reading, "rb") as pipe:
        return len(pipe.read())


def stored(folder: Path) -> int:
    """How many verdicts the journal holds. It only reads, and so mends nothing for the next life."""
    history = History(folder)
    games = [history.game(entry.id).game for entry in history.games(history.count())]
    if games:
        with closing(sqlite3.connect(f"{(folder / JOURNAL_FILE).as_uri()}?mode=ro", uri=True)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise SystemExit("the journal is damaged")
    return sum(isinstance(fact, TurnEnded | Fouled | RackShown) for game in games for fact in game.facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, help="where to put the journals; the disk matters")
    asked = parser.parse_args()
    chance = random.Random(asked.seed)
    signalled = lost = unsignalled = 0
    with tempfile.TemporaryDirectory(dir=asked.folder) as root:
        for life in range(asked.kills):
            folder = Path(root, str(life // LIVES_A_JOURNAL)).absolute()
            before = stored(folder)
            # On a slow machine, lives grow longer until they get as far as a verdict.
            heard = kill_once(folder, chance.uniform(0, LONGEST_LIFE) * (1 if signalled else 1 + life))
            kept = stored(folder) - before
            signalled += heard
            lost += max(0, heard - kept)
            unsignalled += max(0, kept - heard)
    print(f"{asked.kills} kills: {signalled} verdicts signalled, {lost} lost, {unsignalled} only saved")
    raise SystemExit(1 if lost or not signalled else 0)


if __name__ == "__main__":
    main()
