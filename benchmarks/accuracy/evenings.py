"""Referees whole evenings at which nobody corrects or answers anything, and marks them against the truth.

python -m benchmarks.accuracy.evenings --evenings 40                  # an oracle sees: nothing is drawn
python -m benchmarks.accuracy.evenings --evenings 2 --drawn           # the real eyes, on drawn frames
python -m benchmarks.accuracy.evenings --stored FOLDER                # what `filming` stored
python -m benchmarks.accuracy.evenings --presses all --lag 0 3 --first 0.5
python -m benchmarks.accuracy.evenings --seed 7 --presses none        # one evening's story
"""

import argparse
import json
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.accuracy import filming
from benchmarks.accuracy.evening_story import Story
from device.runtime.alarm_clock import AlarmClock
from device.runtime.stored_eyes import StoredEyes
from device.simulator.marking.evenings import counted
from device.simulator.players.open_loop.script import Pressing
from device.simulator.scene.room import calm_room
from device.simulator.screening import Screening, with_oracle

FORGOTTEN = {"all": 0.0, "quarter": 0.25, "none": 1.0}  # by the presses that are made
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


def screenings(seed: int, asked: argparse.Namespace) -> Callable[[Pressing], Screening]:
    """The evening is written or loaded once, for all the ways of pressing."""
    if asked.stored:
        script, sightings = filming.load(asked.stored, seed)

        def stored(pressing: Pressing) -> Screening:
            eyes = StoredEyes(sightings, clock := AlarmClock())
            return Screening(script, pressing, clock, eyes, eyes)

        return stored
    room = (
        filming.Furnishing(asked.stock, asked.photos, asked.scenery).room(seed)
        if asked.drawn
        else calm_room()
    )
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
    add("--presses", nargs="+", choices=list(FORGOTTEN), default=list(FORGOTTEN), help="quarter: forgotten")
    add("--lag", type=float, nargs=2, metavar=("LEAST", "MOST"), help="seconds; otherwise the table's own")
    add("--first", type=float, metavar="SHARE", help="of presses that come before the move")
    add("--json", action="store_true")
    return parser.parse_args(flags)


def measure(asked: argparse.Namespace) -> dict[str, Counter[str]]:
    """The sums, by the presses that are made."""
    seeds = list(range(asked.first_seed, asked.first_seed + (asked.evenings or 5)))
    if asked.stored:
        seeds = [seed for seed in filming.stored_seeds(asked.stored) if seed >= asked.first_seed]
    totals: dict[str, Counter[str]] = {presses: Counter() for presses in asked.presses}
    for seed in seeds[: asked.evenings] if asked.seed is None else [asked.seed]:
        lag = np.random.default_rng([seed, 6]).uniform(*asked.lag) if asked.lag else None
        screening = screenings(seed, asked)
        for presses, total in totals.items():
            pressing = Pressing(FORGOTTEN[presses], lag, asked.first)
            total.update(mark(screening(pressing), presses, tell=asked.seed is not None))
    return totals


if __name__ == "__main__":
    given = arguments()
    print((json.dumps if given.json else report)(measure(given)))
