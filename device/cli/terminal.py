"""The game in a terminal: a live display of tiles, clock and lights, or plain lines for a pipe or a log."""

import math
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from device.cli.terminal_tiles import score_lines, tiles
from device.hardware.panel.signal import Status, Step
from device.referee.presenting.view import IN_PLAY, Phase, Seat, View
from device.referee.turn_clock import TICKING_SECONDS, WARNING_SECONDS
from device.runtime.appliance import Appliance
from scoring.record.layout import faces
from scoring.words.catalogs import ENGLISH
from scoring.words.message import Message, word

FRAME_SECONDS = 0.08  # under the shortest flash of a verdict
LIGHTS = {Status.AMBER: "yellow", Status.OFF: "bright_black"}


@contextmanager
def follow(
    appliance: Appliance, *, footer: str = "", plain: bool = False, console: Console | None = None
) -> Iterator[None]:
    """Shows the game for as long as the block lasts. Only `plain` ever prints from the referee's loop."""
    console = console or Console(highlight=False)
    with ExitStack() as stack:
        if console.is_terminal and not console.is_dumb_terminal and not plain:
            stack.enter_context(_live(appliance, console, footer))
        else:
            commentary = Commentary(console, lambda: appliance.language).tell
            stack.callback(
                appliance.subscribe(commentary if plain else stack.enter_context(_aside(commentary)))
            )
        yield


@contextmanager
def _aside(tell: Callable[[View], None]) -> Iterator[Callable[[View], None]]:
    """Printing blocks when nobody reads the pipe, and the loop must not."""
    views: queue.Queue[View | None] = queue.Queue(256)

    def put(view: View | None) -> None:
        with suppress(queue.Full):
            views.put_nowait(view)

    def work() -> None:
        with suppress(OSError):
            while view := views.get():
                tell(view)

    thread = threading.Thread(target=work, name="terminal", daemon=True)
    thread.start()
    try:
        yield put
    finally:
        put(None)
        thread.join(1.0)


@contextmanager
def _live(appliance: Appliance, console: Console, footer: str) -> Iterator[None]:
    done = threading.Event()

    def draw(live: Live) -> None:
        drawn = None
        while True:
            last = done.is_set()
            view, lamps, now = appliance.view, appliance.lamps, appliance.clock.now()
            if drawn != (shown := (view, lamps, _time(view, now), console.size)):
                drawn = shown
                live.update(display(view, lamps, now, footer, appliance.language), refresh=True)
            if last:
                return
            done.wait(FRAME_SECONDS)

    with Live(console=console, auto_refresh=False) as live:
        thread = threading.Thread(target=draw, args=(live,), name="terminal", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(1.0)


class Commentary:
    """A line for each thing that is new."""

    def __init__(self, console: Console, language: Callable[[], str] = lambda: ENGLISH) -> None:
        self._console = console
        self._language = language
        self._told: list[Text] = []

    def tell(self, view: View) -> None:
        if view.looking and view.entries > 1:
            return
        language = self._language()
        lines = [Text(word(view.headline, language)), *_notices(view, language), *_outcome(view, language)]
        for line in lines:
            if line not in self._told:
                self._console.print(line, soft_wrap=True)
        self._told = lines


def display(view: View, lamps: Step, now: float, footer: str = "", language: str = ENGLISH) -> RenderableType:
    seats = Table.grid(padding=(0, 2))
    for seat in view.seats:
        if seat.joined or view.phase is Phase.LOBBY:
            seats.add_row(*_seat(view, seat, lamps, language))
    light = LIGHTS.get(lamps.status, lamps.status.value)
    in_pool = Message("terminal.pool", tiles=view.pool or 0)
    pool = "" if view.pool is None else f", {word(in_pool, language)}"
    top = Text.assemble(
        ("○" if lamps.status is Status.OFF else "●", light),
        " ♪  " if lamps.tone else "    ",
        _time(view, now),
        (f"  {view.rules.name}{pool}", "dim"),
    )
    at_fault = {foul.row for foul in view.fouls}
    rows = faces(view.table if view.present is None else view.present)
    melds = [
        Text.assemble(("!" if at in at_fault else " ", "bold red"), tiles(row)) for at, row in enumerate(rows)
    ]
    parts: list[RenderableType] = [top, seats, Text(), Text(word(view.headline, language), "bold")]
    if view.put_back and view.phase is Phase.PUT_BACK:
        parts += [Text(f"  {word(step, language)}") for step in view.put_back.steps[1:]]
    if view.queried:
        parts.append(tiles(sorted(placed.tile for placed in view.queried)))
    parts += [
        *(Text(word(hint, language), "dim") for hint in view.hints),
        *_outcome(view, language),
        *_notices(view, language),
    ]
    if melds:
        parts += [Text(), Columns(melds, padding=(0, 2))]
    return Group(*parts, Text(), Text(footer, "dim")) if footer else Group(*parts)


def _seat(view: View, seat: Seat, lamps: Step, language: str) -> list[Text]:
    light = Text("●", "bold green") if seat.seat in lamps.seats else Text("○", "bright_black")
    name = Text(
        word(seat.name, language), "bold" if seat.seat == view.current else "" if seat.joined else "dim"
    )
    if seat.count is None:
        state = Message("terminal.joined") if seat.joined else ""
    else:
        state = Message("phrase.tiles" if seat.opened else "terminal.not_opened", count=seat.count)
    return [Text.assemble(light, f" {seat.seat + 1}"), name, Text(word(state, language))]


def _time(view: View, now: float) -> Text:
    if view.phase not in IN_PLAY:
        return Text("-:--", "dim")
    left = view.clock.left(now)
    seconds = int(view.clock.spent(now)) if left is None else math.ceil(left)
    hurry = "" if left is None or left > WARNING_SECONDS else "red" if left <= TICKING_SECONDS else "yellow"
    return Text(f"{seconds // 60}:{seconds % 60:02}", f"bold {hurry}")


def _notices(view: View, language: str) -> list[Text]:
    return [Text(f"! {word(notice.message, language)}", "yellow") for notice in view.notices]


def _outcome(view: View, language: str) -> list[Text]:
    lines = score_lines(view.sheet, language) if view.sheet and view.phase is Phase.SCORES else []
    games = len(view.match.games)
    if not view.in_game and games > (view.phase is Phase.SCORES):
        totals = [Message("end.score", name=name, points=total) for name, total in view.match.totals.items()]
        after = Message("terminal.totals", count=games, totals=totals)
        lines.append(Text(f"  {word(after, language)}"))
    return lines
