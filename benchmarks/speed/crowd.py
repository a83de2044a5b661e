"""How late the buzzer is while a crowd watches the page.

    python -m benchmarks.speed.crowd [--clients 50] [--stalled 15] [--seconds 40]

The real appliance runs on its threads, with mock pins, a journal and the page on loopback. Its table holds
48 tiles, read by a script in place of the networks. Turns last five seconds and run out, so the clock ticks
each second and sounds at zero. Each sound is timed at the buzzer's pin against the instant that it was due.
A rename five times a second keeps states flowing. The clients are another process: some never read, and
the rest read every state, fetch each new picture, and one of them keeps loading the game turn by turn.
The same is done with no clients first, to show what the machine itself costs.
"""

import argparse
import asyncio
import multiprocessing
import re
import socket
import sys
import time
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import Any, cast

from benchmarks.figures import Figure, check
from benchmarks.scripted import SEATS, Script, play_on
from device.hardware.panel.pins import MockPins
from device.hardware.panel.signal import Signal
from device.referee.intents import Overrule, Resume, SetSeats, Start
from device.referee.presenting.view import Phase
from device.runtime.appliance import Appliance
from device.settings.config import WebConfig
from device.settings.hardware import PanelConfig
from device.web.server import serve
from scoring import edition

LIMIT_MS = 50.0
WORST_NOISE = 5.0  # chosen: the one worst moment of a run depends on the scheduler
LOOPBACK = "127.0.0.1"
TURN_SECONDS = 5
MELDS = 16
RENAME_SECONDS = 0.2
SMALL_WINDOW = 2048  # bytes, so that a stalled client's buffers soon fill
PICTURE = re.compile(rb'"picture":\{"name":"([^"]+)"')


def _request(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()


async def _fetch(port: int, path: str) -> None:
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    writer.write(_request(path))
    await reader.read()
    writer.close()


async def _watch(port: int, heard: list[int], who: int) -> None:
    reader, writer = await asyncio.open_connection(LOOPBACK, port, limit=2**20)
    writer.write(_request("/api/events"))
    shown = None
    while True:
        event = await reader.readuntil(b"\n\n")
        heard[who] += b"event: state" in event
        if (picture := PICTURE.search(event)) and picture[1] != shown:
            shown = picture[1]
            await _fetch(port, f"/api/pictures/{shown.decode()}")


async def _browse(port: int) -> None:
    while True:
        await _fetch(port, "/api/games/1")
        await asyncio.sleep(1)


def _stall(port: int) -> socket.socket:
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_WINDOW)
    line.connect((LOOPBACK, port))
    line.sendall(_request("/api/events"))
    return line


def crowd(port: int, reading: int, stalled: int, seconds: float) -> list[int]:
    """How many states each reading client got."""
    heard = [0] * reading

    async def gather() -> None:
        clients = asyncio.gather(_browse(port), *(_watch(port, heard, who) for who in range(reading)))
        if (await asyncio.wait([clients], timeout=seconds))[0]:
            clients.result()  # only a failure ends a client
        clients.cancel()
        await asyncio.gather(clients, return_exceptions=True)

    lines = [_stall(port) for _ in range(stalled)]
    asyncio.run(gather())
    for line in lines:
        line.close()
    return heard


class Table:
    """A game under way, which notes when the clock's sounds were due and when the buzzer's pin rose."""

    def __init__(self) -> None:
        self._due: list[float] = []
        self._rose: list[float] = []
        pins, script = MockPins(PanelConfig()), cast(Any, Script())
        buzzer = pins.factory.pin(pins.config.buzzer)
        change = buzzer._change_state

        def noting(level: float) -> object:
            if level:
                self._rose.append(time.monotonic())
            return change(level)

        buzzer._change_state = noting
        rules = edition("sabra").override(turn_seconds=TURN_SECONDS)
        self.appliance = Appliance(
            rules, camera=script, eyes=script, pins=pins.factory, on_signal=self._heard
        )

    def fill(self) -> None:
        self.appliance.submit(SetSeats(SEATS)).result()
        self.appliance.submit(Start(0)).result()
        while len(self.appliance.view.table) < MELDS:
            play_on(self.appliance)

    def lateness(self, seconds: float) -> list[float]:
        """In milliseconds, for each tick and time-up of the next so many seconds."""
        first, end, renames = len(self._due), time.monotonic() + seconds, 0
        while time.monotonic() < end:
            renames += 1
            view = self.appliance.people.seat_by_name(0, f"Ann {renames}")
            if view.paused:
                self.appliance.submit(Resume())
            elif view.phase is Phase.PUT_BACK:
                self.appliance.submit(Overrule())
            time.sleep(RENAME_SECONDS)
        due = self._due[first:]
        time.sleep(0.5)
        return [1000 * (self._rose[bisect_left(self._rose, at)] - at) for at in due]

    def _heard(self, signal: Signal, now: float) -> None:
        clock = self.appliance.view.clock
        if signal.name in ("tick", "time_up") and clock.since is not None:
            began = clock.since - clock.used
            self._due.append(began + (now - began) // 1)


def _report(what: str, late: list[float]) -> None:
    print(
        f"{what}: {len(late)} sounds, {median(late):.1f} ms late at the median and {max(late):.1f} at worst"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--stalled", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=40)
    asked = parser.parse_args()

    table, elsewhere = Table(), ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with elsewhere, table.appliance, serve(table.appliance, WebConfig(host=LOOPBACK, port=0)) as page:
        table.fill()
        elsewhere.submit(time.sleep, 0).result()  # its imports are no part of the load
        _report("No clients", table.lateness(asked.seconds / 4))
        clients = elsewhere.submit(
            crowd, page.port, asked.clients - asked.stalled, asked.stalled, asked.seconds
        )
        late = table.lateness(asked.seconds)
        heard = clients.result()
    _report(f"{asked.clients} clients, {asked.stalled} of them stalled", late)
    print(f"Each reading client got at least {min(heard, default=0)} states")
    figure = Figure(
        "The buzzer's lateness with 50 clients, at its worst",
        max(late),
        None,
        LIMIT_MS,
        unit=" ms",
        noise=WORST_NOISE,
    )
    return check([figure], "performance.md", "Measured") or int(0 in heard)


if __name__ == "__main__":
    sys.exit(main())
