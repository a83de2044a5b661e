"""What the soak shows of a single game: each failure, the whole story, or the frames behind an answer."""

import pickle
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from pprint import pformat
from typing import Any

import cv2

from device.referee.presenting.view import View
from device.runtime.eyes import Eyes, LookResult
from device.simulator.evening import Evening
from device.simulator.marking.marks import Mark
from device.simulator.marking.scorecard import Call
from device.simulator.scene.oracle import Oracle
from scoring.record.layout import faces
from scoring.tiles import write_table, write_tiles
from vision.verdict.assessment import Reach, Rest


class Witness(Eyes):
    """Eyes that keep their last two sightings, each with its question, and every reach."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.looks: deque[tuple[object, LookResult]] = deque(maxlen=2)
        self.reaches: list[Reach] = []

    def watch(self, *arguments: Any, **named: Any) -> Rest | None:
        rest = super().watch(*arguments, **named)
        self.reaches += rest.reaches if rest else ()
        return rest

    def look(self, *arguments: Any, **named: Any) -> LookResult:
        sighting = super().look(*arguments, **named)
        self.looks.append((arguments[1], sighting))
        self.reaches += sighting.reaches
        return sighting


class Story:
    """What the players did, what the eyes saw of their arms and what the referee said, in order of time."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._said: list[tuple[float, str]] = []
        evening.appliance.subscribe(self._hear)

    def _hear(self, view: View) -> None:
        turns = len(view.game.turns) if view.game else 0
        said = f"referee ({turns} turns, seat {view.current}): {view.headline}"
        if not self._said or self._said[-1][1] != said:
            self._said.append((self._evening.appliance.clock.now(), said))

    def lines(self) -> Iterator[str]:
        evening = self._evening
        chairs = ", ".join(f"seat {n} at {chair.body:.0f}" for n, chair in enumerate(evening.seating.chairs))
        yield f"{chairs} (tile widths from the middle; +j is down); pool {evening.seating.pool}"
        assert isinstance(evening.eyes, Witness | Oracle)
        seen = [(reach.ended, _reach(reach)) for reach in evening.eyes.reaches]
        news = [*evening.card.story, *((at, " " * 24 + text) for at, text in (*seen, *self._said))]
        yield from (f"{at:8.2f} {text}" for at, text in sorted(news, key=lambda entry: entry[0]))
        yield from (mark_line(number, mark) for number, mark in enumerate(evening.card.marks))


def _reach(reach: Reach) -> str:
    heading = "none" if reach.heading is None else f"{reach.heading:.2f}"
    x, y = reach.entry
    errand = ", at the pool" * reach.at_pool + f", left {len(reach.left or ())} tiles" * bool(reach.left)
    return f"eyes: reach since {reach.began:.2f} from ({x:.2f}, {y:.2f}), heading {heading}{errand}"


def mark_line(number: int, mark: Mark) -> str:
    true = recorded = "-"
    if turn := mark.true:
        true = f"seat {turn.seat} {write_tiles(turn.tiles) or f'drew {turn.drawn}'}"
        true += f" > {turn.discard} {turn.penalty or ''}" * bool(turn.discard) + " unpressed" * (
            not turn.pressed
        )
    if kept := mark.recorded:
        tiles = write_tiles(placed.tile for placed in kept.played)
        recorded = f"seat {kept.seat} {tiles or f'drew {kept.drawn}'}{' timed out' * kept.timed_out}"
        if (made := kept.discarding) and made.discard:
            recorded += f" > {made.discard.tile}{' charged' * (made.wasteful or made.withdrew)}"
    return f"{number:4} {'' if mark.right else 'WRONG':5} true: {true:44} recorded: {recorded}"


def call_line(seed: int, call: Call) -> str:
    case, mark = call.case, call.fault or ("needlessly unsure" if call.needlessly_unsure else "")
    truth = "rack" if case.rack else "/".join(sorted(case.fouls)) or "legal"
    about = ", ".join(filter(None, (case.slip, *call.troubles, "hidden" * call.hidden)))
    asked = f"seed {seed} press {call.press} {call.cause}: {truth} ({about})"
    return f"{asked} -> {call.answer} {mark.upper()}: {call.said}"


def dump(folder: Path, seed: int, call: Call, evening: Evening) -> None:
    folder /= f"{seed}-{call.press}-{call.cause}-{(call.fault or call.answer).replace(' ', '-')}"
    folder.mkdir(parents=True, exist_ok=True)
    looks = evening.eyes.looks if isinstance(evening.eyes, Witness) else deque()
    lines = [
        call_line(seed, call),
        f"tile width {evening.room.viewpoint.tile_width}, {evening.camera.scene.light}",
    ]
    lines += [f"true before: {write_table(call.case.before)}", f"true after:  {write_table(call.case.lying)}"]
    for name, (_, sighting) in zip(("last-look", "look-before"), reversed(looks), strict=False):
        cv2.imwrite(str(folder / f"{name}.png"), sighting.picture)
    if looks:
        question, sighting = looks[-1]
        found = sighting.assessment
        read = faces(found.table)
        lines += [f"read:        {write_table(read)}", pformat(found, width=160)]
        (folder / "look.pickle").write_bytes(pickle.dumps((question, found)))
    (folder / "report.txt").write_text("\n".join(lines) + "\n")
