"""Referees whole evenings at which nobody corrects or answers anything, and marks them against the truth.

python -m benchmarks.accuracy.evenings --evenings 40                  # an oracle sees: nothing is drawn
python -m benchmarks.accuracy.evenings --evenings 2 --drawn           # the real eyes, on drawn frames
python -m benchmarks.accuracy.evenings --stored FOLDER                # what `filming` stored
python -m benchmarks.accuracy.evenings --presses late --rules okey-101
python -m benchmarks.accuracy.evenings --seed 7 --presses none        # one evening's story
"""

import argparse
import json
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.accuracy import filming
from benchmarks.accuracy.evening_story import Story
from benchmarks.accuracy.furnishing import Furnishing
from benchmarks.figures import Figure, check
from device.runtime.alarm_clock import AlarmClock
from device.runtime.stored_eyes import StoredEyes
from device.simulator.marking.evenings import counted
from device.simulator.players.open_loop.customs import MOST_LAG
from device.simulator.players.open_loop.script import Pressing
from device.simulator.scene.room import calm_room
from device.simulator.screening import Screening, with_oracle


@dataclass(frozen=True, slots=True)
class Mode:
    """A way of pressing, with the shares that are aimed at."""

    column: str  # of the manual's table
    forgotten: float
    right: float  # of turns
    exact: float | None  # of sheets
    questions: float  # of turns
    late: bool = False  # every table's picture lags by up to `MOST_LAG`, and half the presses come first

    def pressing(self, seed: int) -> Pressing:
        if not self.late:
            return Pressing(self.forgotten)
        return Pressing(self.forgotten, np.random.default_rng([seed, 6]).uniform(0, MOST_LAG), first=0.5)


MODES = {
    "all": Mode("Every press", 0.0, 0.999, 0.99, 0.01),
    "quarter": Mode("A quarter forgotten", 0.25, 0.995, 0.98, 0.02),
    "none": Mode("No press", 1.0, 0.97, 0.95, 0.03),
    "late": Mode("Late pictures", 0.0, 0.99, None, 0.02, late=True),
}
# Each line of the report: its title, what it counts, and of what that is a share.
_LINES = (
    ("games", "games", None),
    ("turns", "turns", None),
    ("turns right", "right", "turns"),
    ("turns never taken", "invented", None),
    ("turns with a question", "questions", "turns"),
    ("sheets exact", "exact", "sheets"),
    ("  waiting for a fact", "waiting", "sheets"),
    ("  wrong", "wrong", "sheets"),
    ("  lost with their game", "lost", "sheets"),
    ("a rack never shown", "unshown", None),
    ("  waiting for it", "unshown, waiting", "unshown"),
    ("penalised wrongly", "penalised", None),
    ("timed out", "timed out", None),
    ("false fouls", "false fouls", None),
    ("pressed fouls accepted", "accepted fouls", "pressed fouls"),
    ("unpressed fouls pointed out", "pointed out", "unpressed fouls"),
    ("  pointed out wrongly", "pointed out wrongly", None),
    ("games stored, never played", "never played", None),
    ("evenings that crashed", "crashed", None),
)
_TROUBLES = (
    "invented",
    "questions",
    "penalised",
    "timed out",
    "false fouls",
    "accepted fouls",
    "never played",
)


_PRESSES = "quarter: so many are forgotten; late: pictures lag, and players press before they lay"


def screenings(seed: int, asked: argparse.Namespace) -> Callable[[Pressing], Screening]:
    """The evening is written or loaded once, for all the ways of pressing."""
    if asked.stored:
        script, sightings = filming.load(asked.stored, seed)

        def stored(pressing: Pressing) -> Screening:
            eyes = StoredEyes(sightings, clock := AlarmClock())
            return Screening(script, pressing, clock, eyes, eyes)

        return stored
    room = Furnishing.of(asked).room(seed) if asked.drawn else calm_room()
    script, film = filming.written(seed, room, asked)

    def drawn(pressing: Pressing) -> Screening:
        clock = AlarmClock()
        return Screening(script, pressing, clock, *filming.real_sight(room, film, clock, seed))

    return drawn if asked.drawn else partial(with_oracle, script, film, room)


def mark(screening: Screening, presses: str, *, tell: bool) -> Counter[str]:
    script, story = screening.script, Story(screening) if tell else None
    try:
        with screening.appliance:
            games = screening.run()
    except Exception:  # one crash must not cost the figures of all the other evenings
        at = screening.clock.now()
        print(f"seed {script.seed} CRASHED at {at:.1f} s\n{traceback.format_exc()}", file=sys.stderr)
        games = None
    if story:
        print(*story.lines(games or ()), sep="\n")
    counts = sum((counted(game, script.rules) for game in games or ()), Counter(crashed=games is None))
    table = f"{script.rules.name}, {len(script.seating.chairs)} players, pool {script.seating.pool}"
    table += ", one edge" * script.seating.one_edge + f", lag {script.lag(screening.pressing):.1f}"
    sheets = [game.sheet + " (unshown)" * bool(game.true.withheld) for game in games or () if game.true]
    news = [*sheets, *(f"{counts[name]} {name}" for name in _TROUBLES if counts[name])]
    right = f"{counts['right']} of {counts['turns']} right"
    print(f"seed {script.seed} {presses} ({table}): {right}; {', '.join(news)}", file=sys.stderr, flush=True)
    return counts


def report(totals: dict[str, Counter[str]]) -> str:
    def cell(total: Counter[str], name: str, whole: str | None) -> str:
        share = f" of {total[whole]} ({total[name] / total[whole]:.1%})" if whole and total[whole] else ""
        return f"{total[name]}{share}"

    lines = [f"{'presses':30}" + "".join(f"{presses:>26}" for presses in totals)]
    for title, name, whole in _LINES:
        lines.append(f"{title:30}" + "".join(f"{cell(total, name, whole):>26}" for total in totals.values()))
    return "\n".join(lines)


def arguments(flags: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    filming.add_evening_flags(parser)
    add, sight = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    sight("--drawn", action="store_true", help="draw the frames, and read them with the real eyes")
    sight("--stored", type=Path, metavar="FOLDER", help="play back the sightings in this folder")
    add("--seed", type=int, help="tell this one evening's story")
    add("--presses", nargs="+", choices=list(MODES), default=["all", "quarter", "none"], help=_PRESSES)
    add("--lag", type=float, nargs=2, metavar=("LEAST", "MOST"), help="seconds; otherwise the table's own")
    add("--first", type=float, metavar="SHARE", help="of presses that come before the move")
    add("--manual", action="store_true", help="fail if a figure is worse than in docs/simulator.md")
    add("--table", action="store_true", help="print the figures as the manual has them")
    add("--json", action="store_true")
    return parser.parse_args(flags)


def measure(asked: argparse.Namespace) -> dict[str, Counter[str]]:
    """The sums, by the presses that are made."""
    seeds = list(range(asked.first_seed, asked.first_seed + (asked.evenings or 5)))
    if asked.stored:
        seeds = [seed for seed in filming.stored_seeds(asked.stored) if seed >= asked.first_seed]
    totals: dict[str, Counter[str]] = {presses: Counter() for presses in asked.presses}
    for seed in seeds[: asked.evenings] if asked.seed is None else [asked.seed]:
        screening = screenings(seed, asked)
        for presses, total in totals.items():
            pressing = MODES[presses].pressing(seed)
            if asked.lag:
                pressing = replace(pressing, lag=np.random.default_rng([seed, 6]).uniform(*asked.lag))
            if asked.first is not None:
                pressing = replace(pressing, first=asked.first)
            total.update(mark(screening(pressing), presses, tell=asked.seed is not None))
    return totals


def figures(total: Counter[str], mode: Mode) -> list[Figure]:
    """By the titles of their rows in the manual."""
    wrong = total["wrong"] + total["lost"] + total["unshown"] - total["unshown, waiting"]
    return [
        Figure("Turns right", total["right"], total["turns"], mode.right, more_is_better=True),
        Figure("Turns that raise a question", total["questions"], total["turns"], mode.questions),
        Figure("Sheets exact", total["exact"], total["sheets"], mode.exact, more_is_better=True),
        Figure("Games with a wrong or guessed sheet, or lost", wrong, total["games"], 0),
        Figure("Wrong penalties", total["penalised"], target=0),
        Figure("False fouls", total["false fouls"], target=0),
        Figure("Unpressed fouls pointed out", total["pointed out"], total["unpressed fouls"], 0.95, True),
        Figure("Games stored that nobody played", total["never played"], target=0),
    ]


def manual_table(totals: dict[str, Counter[str]]) -> str:
    columns = [figures(total, MODES[presses]) for presses, total in totals.items()]
    lines = [["", *(MODES[presses].column for presses in totals)], ["---"] * (len(totals) + 1)]
    lines += [[row[0].title, *map(str, row)] for row in zip(*columns, strict=True)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def main() -> int:
    asked = arguments()
    totals = measure(asked)
    print((json.dumps if asked.json else manual_table if asked.table else report)(totals))
    worse = [
        check(figures(total, MODES[presses]), "simulator.md", MODES[presses].column)
        for presses, total in totals.items()
        if asked.manual
    ]
    return int(any(worse) or any(total["crashed"] for total in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
