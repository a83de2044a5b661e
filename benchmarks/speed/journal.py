"""Whether a press costs more late in a game than early, and how long the standings of a club take.

python -m benchmarks.speed.journal [--games 10000]

A press is timed from the button to its save, on scripted tables that stay the same size. All are CPU times.
"""

import argparse
import gc
import json
import random
import tempfile
import time
from contextlib import closing, redirect_stdout
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path
from statistics import median

from benchmarks.figures import TIMING_NOISE, Figure, check
from benchmarks.scripted import Script, play_on
from device.cli.main import main as rummyref
from device.referee.intents import CorrectCount
from device.runtime.appliance import Appliance
from device.storage.club import exchange
from device.storage.club.results import Club
from scoring import edition

EARLY, LATE = 60, 600  # turns
MOST_GROWTH = 1.5
MOST_SECONDS = 1.0
PRESSES = 40  # timed at each of the two
PEOPLE = 40


def game_at(turn: int, folder: Path) -> Appliance:
    """Once the melds are laid everyone draws, and corrected counts refill the pool."""
    script = Script(draws=20, melds=12)
    appliance = Appliance(edition(), camera=script, eyes=script, data_dir=folder, inline=True, picture_cap=0)
    appliance.start()
    while not appliance.view.game or len(appliance.view.game.turns) < turn:
        press(appliance)
    return appliance


def press(appliance: Appliance) -> float:
    if (game := appliance.view.game) and game.counts[game.to_play] > 15:
        appliance.submit(CorrectCount(game.to_play, 8)).result()
    began = time.process_time()
    play_on(appliance)
    return time.process_time() - began


def presses(root: Path) -> tuple[float, float]:
    """Turn about in two games, so that both meet the same load on the machine."""
    with closing(game_at(EARLY, root / "early")) as early, closing(game_at(LATE, root / "late")) as late:
        times = [(press(early), press(late)) for _ in range(PRESSES)]
    return median(first for first, _ in times), median(second for _, second in times)


def club_games(games: int) -> bytes:
    chance, first = random.Random(0), datetime(2020, 1, 1, tzinfo=UTC)

    def game(number: int) -> dict[str, object]:
        seated = chance.sample(range(PEOPLE), chance.randint(2, 4))
        losses = [-chance.randint(1, 90) for _ in seated[1:]]
        players = [
            {"seat": seat, "person": f"p{who}", "name": f"Member {who}", "score": score, "won": not seat}
            | {"turns": 15, "seconds": chance.randint(200, 900), "largest_play": chance.randint(3, 9)}
            for seat, (who, score) in enumerate(zip(seated, [-sum(losses), *losses], strict=True))
        ]
        when = (first + timedelta(hours=number)).isoformat()
        return {
            "uid": f"g{number}",
            "revision": 70,
            "started": when,
            "edition": "sabra",
            "state": "finished",
        } | {
            "turns": 60,
            "blocked": False,
            "lowest_wins": False,
            "players": players,
        }

    document = {"format": exchange.FORMAT, "version": exchange.VERSION, "games": [*map(game, range(games))]}
    return json.dumps(document, separators=(",", ":")).encode()


def standings_seconds(folder: Path, *flags: str) -> float:
    """The whole command, with its modules loaded: the median of three."""
    times = []
    for _ in range(3):
        began = time.process_time()
        with redirect_stdout(StringIO()):
            assert rummyref(["standings", "--data-dir", str(folder), *flags]) == 0
        times.append(time.process_time() - began)
    return median(times)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as root:
        early, late = presses(Path(root))
        print(f"A press at turn {EARLY}: {1000 * early:.1f} ms")
        print(f"A press at turn {LATE}: {1000 * late:.1f} ms, or {late / early:.2f} times that")
        content, club, began = club_games(games), Path(root, "club"), time.process_time()
        Club(club).take_in(content)
        print(f"Importing {games} games ({len(content) / 1e6:.1f} MB): {time.process_time() - began:.2f} s")
        gc.freeze()  # the command alone has none of the modules and games above for the collector to walk
        bare, full = standings_seconds(club, "--json"), standings_seconds(club)
        print(f"Their standings: {bare:.2f} s, or {full:.2f} s with head to head and the records")
    figures = (
        Figure(
            "A press at turn 600 against one at turn 60", late / early, None, MOST_GROWTH, noise=TIMING_NOISE
        ),
        Figure("The standings of 10,000 games", full, None, MOST_SECONDS, unit=" s", noise=TIMING_NOISE),
    )
    return check(figures, "performance.md", "Measured")


if __name__ == "__main__":
    raise SystemExit(main())
