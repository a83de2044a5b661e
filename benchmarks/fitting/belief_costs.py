"""Fits the belief's costs to recorded games, by trying each a step up and down until none helps.

    python -m benchmarks.fitting.belief_costs FOLDER

FOLDER is what `benchmarks.fitting.observations` wrote. Copy the costs that are printed to
`vision/table/costs.py`.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from benchmarks.fitting.observations import Step, load
from device.simulator.marking.scorecard import Call, Fault
from device.simulator.players.truth import tally
from scoring.record.layout import faces
from vision.table.assignment import update
from vision.table.belief import Belief
from vision.table.costs import FITTED, Costs
from vision.verdict.answers import answer, ready_for
from vision.verdict.assessment import Assessment

UNSURE = "needlessly unsure"
# What each outcome is worth, in needless questions.
HARM = {Fault.FALSE_FOUL: 30, Fault.FOUL_ACCEPTED: 15, Fault.WRONG_TABLE: 8, UNSURE: 1}
STEP = 1.3  # times
RESTRAINT = 1.5  # the harm that a step must save, so that no cost is fitted to one press


@dataclass(frozen=True)
class Trial:
    """A step that answered a press, and the belief that went into it."""

    belief: Belief
    step: Step

    def marks(self, costs: Costs) -> list[str]:
        found = answer(self.belief, self.step.seen, self.step.question, costs)[1]
        return [fault for call in self.step.calls if (fault := mark(found, call))]


def mark(found: Assessment, call: Call) -> str | None:
    """What is wrong with an answer, if anything."""
    lying = tally(call.case.lying)
    if not found.sure:
        return None if call.hidden else UNSURE
    if found.verdict.fouls:
        return None if call.case.fouls else Fault.FALSE_FOUL
    if call.case.fouls:
        return Fault.FOUL_ACCEPTED
    return None if tally(faces(found.table)) == lying else Fault.WRONG_TABLE


def misled(step: Step) -> bool:
    """Whether the referee asked about another table than the true one, which is no fault of this look."""
    asked, case = step.question, step.calls[0].case
    return tally(faces(asked.table)) != tally(case.before)


def trials(game: Iterable[Step], costs: Costs) -> Iterator[Trial]:
    belief = None
    for step in game:
        belief = ready_for(belief, step.question)
        if step.calls and not step.calls[0].case.rack and not misled(step):
            yield Trial(belief, step)
        belief = answer(belief, step.seen, step.question, costs)[0]


def marked(some: Iterable[Trial], costs: Costs) -> Counter[str]:
    return Counter(fault for trial in some for fault in trial.marks(costs))


def harm(marks: Counter[str]) -> int:
    return sum(HARM[fault] * times for fault, times in marks.items())


def telling(trial: Trial) -> bool:
    """Whether costs near the present ones could answer it otherwise. Most presses leave no site open."""
    belief = update(trial.belief, trial.step.seen, replace(FITTED, plausible=FITTED.plausible * STEP))
    margin = FITTED.plausible * STEP if trial.step.calls[0].case.fouls else FITTED.clear * STEP**3
    return bool(trial.marks(FITTED)) or any(
        option.cost < margin for site in belief.sites for option in site.options[1:]
    )


def fit(some: Sequence[Trial], costs: Costs) -> Costs:
    least, improved = harm(marked(some, costs)), True
    while improved:
        improved = False
        for name in asdict(costs):
            for factor in (STEP, 1 / STEP):
                tried = replace(costs, **{name: round(getattr(costs, name) * factor, 2)})
                if (now := harm(marked(some, tried))) < least - RESTRAINT:
                    print(f"{name} {getattr(tried, name)}: harm {least} -> {now}", flush=True)
                    costs, least, improved = tried, now, True
                    break
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    games = [load(path) for path in sorted(parser.parse_args().folder.glob("*.pickle"))]
    every = [trial for game in games for trial in trials(game, FITTED)]
    print(f"{len(every)} looks in {len(games)} games: {dict(marked(every, FITTED))}", flush=True)
    some = [trial for trial in every if telling(trial)]
    print(f"{len(some)} of them are close", flush=True)
    costs = fit(some, FITTED)
    print(costs, dict(marked((trial for game in games for trial in trials(game, costs)), costs)), sep="\n")


if __name__ == "__main__":
    main()
