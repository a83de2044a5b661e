"""Keeps what the networks saw in simulated games, beside the truth, to run the belief on it again.

    python -m benchmarks.fitting.observations FOLDER --seeds 0 40 --stock training --scenery SCENERY

Each game is a file in FOLDER, for `benchmarks.fitting.belief_costs`. They are pickles: load only your own.
"""

import argparse
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.accuracy.furnishing import Furnishing
from benchmarks.accuracy.soak import HABITS, Enough, Settings, evening_of
from benchmarks.accuracy.soak_story import Witness
from device.simulator.marking.scorecard import Answer as Said
from device.simulator.marking.scorecard import Call
from vision.table.assignment import Observation
from vision.table.belief import Belief
from vision.tracking.tracker import Tracker
from vision.verdict.assessment import Assessment, TurnQuestion


@dataclass
class Step:
    """A rest or a look, and the presses that it answered."""

    question: TurnQuestion
    seen: Observation
    calls: list[Call] = field(default_factory=list)


class Recording(Tracker):
    steps: list[Step]
    _before: Belief | None = None

    def observe(self, belief: Belief, seen: Observation, question: TurnQuestion) -> tuple[Belief, Assessment]:
        if belief is self._before:  # a closer look takes the place of the quick one
            self.steps.pop()
        self._before = belief
        self.steps.append(Step(question, seen))
        return super().observe(belief, seen, question)


def record(seed: int, settings: Settings, presses: int, kind: type[Recording] = Recording) -> list[Step]:
    evening = evening_of(seed, settings)
    eyes = evening.eyes
    assert isinstance(eyes, Witness)
    eyes.tracker = tracker = kind(eyes.recogniser, evening.room.viewpoint.tile_width)
    tracker.steps = []

    def hear(call: Call) -> None:
        found = eyes.looks[-1][1].assessment if eyes.looks else None
        busy = call.hidden and call.answer is Said.UNSURE and found and found.sure  # so it is an earlier look
        if call.pressed and found and tracker.last and found is tracker.last.answer and not busy:
            tracker.steps[-1].calls.append(call)
        eyes.looks.clear()
        if call.press >= presses:
            raise Enough

    with evening.appliance, suppress(Enough):
        evening.play(hear)
    return tracker.steps


def load(path: Path) -> list[Step]:
    return [Step(*step) for step in pickle.loads(path.read_bytes())]


def save(steps: list[Step], path: Path) -> None:
    path.write_bytes(pickle.dumps([(step.question, step.seen, step.calls) for step in steps]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 10), metavar=("FIRST", "END"))
    parser.add_argument("--habits", choices=list(HABITS), default="cluttered")
    Furnishing.add_flags(parser)
    parser.add_argument("--presses", type=int, default=200, help="leave a game after so many")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    settings = Settings(HABITS[asked.habits], Furnishing.of(asked))
    for seed in range(*asked.seeds):
        save(steps := record(seed, settings, asked.presses), asked.folder / f"{seed}.pickle")
        print(f"seed {seed}: {sum(len(step.calls) for step in steps)} presses", file=sys.stderr)


if __name__ == "__main__":
    main()
