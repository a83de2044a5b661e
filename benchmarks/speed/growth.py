"""The service's CPU share on a still table, its memory, and whether either grows with use.

    python -m benchmarks.speed.growth [--games 10] [--stored 1000] [--watch 20]

One simulated game is drawn once, a photo a press. A process wired as `rummyref run` wires it (threads, page,
networks, journal and pictures) then plays those photos again and again, so that each game is the same work.
A second process does so on a journal that holds a thousand copies of the game. Times are CPU times and leave
out the wait for a still table. A camera's own driver is in neither. Linux only.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import cv2

import device.cli.commands.run  # noqa: F401 (what it imports is part of the service's memory)
from benchmarks.figures import MEMORY_NOISE, TIMING_NOISE, Figure, check
from benchmarks.speed.measuring import megabytes
from device.hardware.cameras.files import PhotoFolder
from device.hardware.clock import RealClock
from device.hardware.panel.pins import MockPins
from device.referee.intents import Intent, Overrule, Press, SetSeats, Start, ToLobby, TypeRack
from device.referee.presenting.view import IN_PLAY, Phase, View
from device.runtime.appliance import Appliance
from device.runtime.eyes import Eyes
from device.settings.config import WebConfig
from device.settings.hardware import PanelConfig
from device.storage.club.history import History
from device.storage.journal.store import JOURNAL_FILE
from device.storage.journal.writer import Journal
from device.web.server import serve
from scoring import edition
from scoring.record.bookmark import Bookmark
from vision.tiles.recogniser import Recogniser

PLAYERS = 4
RACK_POINTS = 20
SETTLE_SECONDS = 3.0  # for the last picture to be written, and the last verdict to be sounded

T = TypeVar("T")


@dataclass(frozen=True)
class Played:
    presses: int
    finished: bool
    press_ms: float  # median
    megabytes: float  # resident at its end


@dataclass(frozen=True)
class Session:
    start_ms: float
    games: list[Played]
    watching: float  # of one core
    peak_megabytes: float


class Hurried(RealClock):
    """Skips the eyes' waits."""

    skipped = 0.0

    def now(self) -> float:
        return super().now() + self.skipped

    def sleep(self, seconds: float) -> None:
        self.skipped += max(0.0, seconds)


def draw_game(photos: Path, seed: int) -> tuple[int, float]:
    """Writes a photo for each press. Gives the seat that began, and the tiles' width."""
    from device.simulator.evening import Evening
    from device.simulator.players.habits import Habits

    evening = Evening(seed, edition(), Recogniser(), habits=Habits({}), players=PLAYERS)

    def keep(call: Any) -> None:
        if call.pressed:
            cv2.imwrite(str(photos / f"{call.press:03}.jpg"), evening.camera.last_frame)

    photos.mkdir()
    with evening.appliance as appliance:
        evening.play(keep)
        assert appliance.view.game is not None
        return appliance.view.game.order[0], evening.room.viewpoint.tile_width


def do(appliance: Appliance, intent: Intent) -> View:
    appliance.submit(intent).result()
    return appliance.wait_for(lambda view: not view.looking)


def play(appliance: Appliance, first: int, presses: int) -> Played:
    do(appliance, ToLobby(abandon=True))
    do(appliance, SetSeats(frozenset(range(PLAYERS))))
    view, times = do(appliance, Start(first)), list[float]()
    while len(times) < presses and view.phase in IN_PLAY and (seat := view.current) is not None:
        began = time.process_time()
        view = do(appliance, Press(seat))
        if view.current == seat:  # the photos hold no foul, and must keep in step with the turns
            view = do(appliance, Overrule())
        times.append(time.process_time() - began)
    while (
        view.phase is Phase.RACKS and view.current is not None
    ):  # nobody pressed for them, so no photo has them
        view = do(appliance, TypeRack(view.current, total=RACK_POINTS))
    return Played(len(times), view.phase is Phase.SCORES, 1000 * median(times), megabytes("VmRSS"))


def session(photos: Path, data: Path, first: int, tile_width: float, games: int, watch: float) -> Session:
    camera, presses = PhotoFolder.of(photos), len(list(photos.iterdir()))
    eyes, pins = Eyes(Recogniser(), Hurried(), tile_width), MockPins(PanelConfig())
    began = time.process_time()
    appliance = Appliance(edition(), camera=camera, eyes=eyes, pins=pins.factory, data_dir=data)
    start_ms, watching = 1000 * (time.process_time() - began), 0.0
    with appliance, serve(appliance, WebConfig(host="127.0.0.1", port=0)):
        played = [play(appliance, first, presses) for _ in range(games)]
        if watch:
            play(appliance, first, presses * 3 // 4)
            time.sleep(SETTLE_SECONDS)
            began = time.process_time()
            time.sleep(watch)
            watching = (time.process_time() - began) / watch
    return Session(start_ms, played, watching, megabytes("VmHWM"))


def fill(data: Path, games: int) -> None:
    """Adds copies of the first game, each a match of its own."""
    game = History(data).game(1).game
    with closing(Journal(data)) as journal:
        for key in range(games - History(data).count()):
            journal.save(key + 1, game, Bookmark("closed"))


def apart(job: Callable[..., T], *given: object) -> T:
    """In a process of its own, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(job, *given).result()


def report(title: str, measured: Session) -> None:
    print(f"{title}: opened in {measured.start_ms:.0f} ms, at most {measured.peak_megabytes:.0f} MB")
    for number, game in enumerate(measured.games, 1):
        presses = f"{game.presses} presses{'' if game.finished else ', unfinished'}"
        print(f"  game {number:2}: {game.press_ms:6.1f} ms a press, {game.megabytes:4.0f} MB, {presses}")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=10, help="to play on end")
    parser.add_argument("--stored", type=int, default=1000, help="games in the full journal")
    parser.add_argument("--watch", type=float, default=20.0, help="seconds of watching a still table")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        photos, data = Path(root, "photos"), Path(root, "data")
        game = (photos, data, *apart(draw_game, photos, asked.seed))
        fresh = apart(session, *game, asked.games, asked.watch)
        report("An empty journal", fresh)
        print(f"Watching a still table: {fresh.watching:.1%} of one core")
        fill(data, asked.stored)
        size = (data / JOURNAL_FILE).stat().st_size / 1e6
        full = apart(session, *game, min(2, asked.games), 0.0)
        report(f"A journal of {asked.stored} games ({size:.0f} MB)", full)
    timed, peak = partial(Figure, noise=TIMING_NOISE), max(fresh.peak_megabytes, full.peak_megabytes)
    figures = (
        timed("Watching a still table, of one core", 100 * fresh.watching, target=5, unit="%"),
        timed("A press, with reading ahead and storing its picture", fresh.games[0].press_ms, unit=" ms"),
        timed("The same in the tenth game", fresh.games[-1].press_ms, unit=" ms"),
        timed("The same with 1,000 games in the journal", full.games[-1].press_ms, unit=" ms"),
        Figure("The service's memory at its peak", peak, target=300, unit=" MB", noise=MEMORY_NOISE),
    )
    return check(figures, "performance.md", "Measured")


if __name__ == "__main__":
    sys.exit(main())
