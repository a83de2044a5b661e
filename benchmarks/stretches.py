"""Keeps what the eyes reported from each press to the next, beside the turns that were really taken.

    python -m benchmarks.stretches FOLDER --seeds 0 40 --scenery SCENERY

Each game of forgetful players is a file in FOLDER, for `benchmarks.fit_following`. They are pickles: load
only your own.
"""

import argparse
import pickle
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.soak import Settings, evening_of
from benchmarks.soak_story import call_line
from device.simulator.evening import Evening
from device.simulator.habits import FORGETFUL, Trouble
from device.simulator.scorecard import Answer, Call, Cause
from device.simulator.truth import TrueTurn
from scoring.record.game import Game
from vision.synthetic.lettering import Stock
from vision.verdict.assessment import Assessment, Rest

_OTHER_ENDS = {Trouble.UNDO, Trouble.WALKING_AWAY}  # of a stretch, than a press


@dataclass
class Stretch:
    """The last of its sights is the look that answered the press."""

    game: Game  # as the last press left it
    since: float
    sights: list[Rest] = field(default_factory=list)
    seat: int = 0
    pressed_at: float = 0.0
    unpressed: tuple[TrueTurn, ...] = ()
    fouled: bool = False


class Onlooker:
    """Listens in on an evening's eyes."""

    def __init__(self, evening: Evening) -> None:
        self.stretches: list[Stretch] = []
        self._evening, self._watch, self._look = evening, evening.eyes.watch, evening.eyes.look
        self._sights: list[tuple[Rest, bool]] = []  # each with whether it was asked for
        self._open: Stretch | None = None
        self._turns = 0  # that had been taken when it opened
        vars(evening.eyes).update(watch=self._watching, look=self._looking)

    def hear(self, call: Call) -> None:
        card, stretch, taken = self._evening.card, self._open, self._evening.turns_taken
        presses = [at for at, news in card.story if news == f"seat {call.case.seat} presses"]
        if stretch and call.cause is Cause.PRESS and not (call.case.rack or _OTHER_ENDS & {*call.troubles}):
            stretch.seat, stretch.pressed_at = call.case.seat, presses[-1]
            stretch.unpressed, stretch.fouled = taken[self._turns :], bool(call.case.fouls)
            stretch.sights = self._seen(stretch)
            self.stretches += [stretch] * bool(stretch.sights)
        game, self._open = self._evening.appliance.view.game, None
        if game and not game.ended and call.answer is Answer.ACCEPTED and not call.fault:
            last = game.turns[-1]
            if last.seat == call.case.seat and last.pressed and presses:
                self._open, self._turns = Stretch(game, presses[-1]), len(taken) + 1

    def _seen(self, stretch: Stretch) -> list[Rest]:
        sights = []
        for sight, asked in self._sights:
            if sight.at > stretch.since:
                sights.append(sight)
            if asked and sight.at > stretch.pressed_at:
                return sights if sight.assessment.sure else []
        return []

    def _watching(self, *arguments: Any, **named: Any) -> Rest | None:
        rest = self._watch(*arguments, **named)
        self._sights += [(rest, False)] if rest else []
        return rest

    def _looking(self, *arguments: Any, **named: Any) -> object:
        seen = self._look(*arguments, **named)
        if isinstance(seen.assessment, Assessment):
            self._sights.append(
                (Rest(self._evening.appliance.clock.now(), seen.assessment, seen.reaches), True)
            )
        return seen


def record(seed: int, settings: Settings) -> list[Stretch]:
    evening = evening_of(seed, settings)
    onlooker = Onlooker(evening)

    def hear(call: Call) -> None:
        onlooker.hear(call)
        if call.fault or call.needlessly_unsure:
            print(call_line(seed, call), file=sys.stderr)

    with evening.appliance:
        evening.play(hear)
    return onlooker.stretches


def load(path: Path) -> list[Stretch]:
    return [Stretch(**fields) for fields in pickle.loads(path.read_bytes())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 10), metavar=("FIRST", "END"))
    parser.add_argument("--scenery", type=Path, metavar="FOLDER", help="real hands, tables and things")
    parser.add_argument("--oracle", action="store_true", help="draw and read nothing")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    settings = Settings(FORGETFUL, Stock.TRAINING, scenery=asked.scenery, oracle=asked.oracle, most_players=4)
    for seed in range(*asked.seeds):
        stretches = record(seed, settings)
        (asked.folder / f"{seed}.pickle").write_bytes(pickle.dumps([vars(one) for one in stretches]))
        print(f"seed {seed}: {len(stretches)} stretches", file=sys.stderr)


if __name__ == "__main__":
    main()
