"""Plays rough games through the real networks and referee, and marks every answer against the truth.

    python -m benchmarks.accuracy.soak --presses 3000 --first-seed 9000 --stock held-out --processes 2
    python -m benchmarks.accuracy.soak --presses 3000 --first-seed 10000 --photos FOLDER --processes 2
    python -m benchmarks.accuracy.soak --turns 3000 --habits forgetful --scenery FOLDER --tally sums
    python -m benchmarks.accuracy.soak --turns 3000 --habits forgetful --oracle
    python -m benchmarks.accuracy.soak --seed 1007 --dump failures

A seed is one game in a room of its own, and the editions take turns. A time-out counts as a press. The exit
status is 1 if a figure misses its target or, with `--manual`, is worse than in docs/reading.md.
"""

import argparse
import json
import multiprocessing
import sys
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.accuracy.furnishing import Furnishing, recogniser
from benchmarks.accuracy.soak_figures import Counts, counted, figures, report
from benchmarks.accuracy.soak_story import Story, Witness, call_line, dump
from benchmarks.figures import check
from device.simulator.evening import Evening
from device.simulator.marking.scorecard import Call
from device.simulator.players.habits import CLUTTERED, DEMO, FORGETFUL, ROUGH, Habits, Trouble
from scoring import RummyrefError
from scoring.rules.editions import EDITIONS, edition

HABITS = {"calm": DEMO, "rough": ROUGH, "cluttered": CLUTTERED, "forgetful": FORGETFUL}
_IN_TURN = [name for name, rules in EDITIONS.items() if not rules.discards]


@dataclass(frozen=True)
class Settings:
    habits: Habits
    furnishing: Furnishing = field(default_factory=Furnishing)
    oracle: bool = False
    rules: str | None = None
    most_players: int | None = None
    dump: Path | None = None
    most_failures: int | None = None
    story: bool = False


class Enough(Exception):
    """A game has failed so often that the rest of it would tell nothing new."""


def evening_of(seed: int, settings: Settings) -> Evening:
    rules = edition(settings.rules or _IN_TURN[seed % len(_IN_TURN)])
    return Evening(
        seed,
        rules.override(max_players=min(rules.max_players, settings.most_players or rules.max_players)),
        None if settings.oracle else recogniser(),
        habits=settings.habits,
        room=settings.furnishing.room(seed) if settings.habits.rough_room and not settings.oracle else None,
        keeps_pictures=False,
        eyes=None if settings.oracle else Witness,
    )


def play(seed: int, settings: Settings) -> Counts:
    """One game. Its failures are printed as they happen."""
    evening, failures, crashed = evening_of(seed, settings), count(1), False
    began, rules = time.process_time(), evening.appliance.view.next_rules

    def hear(call: Call) -> None:
        if not (call.fault or call.needlessly_unsure):
            return
        print(call_line(seed, call), file=sys.stderr, flush=True)
        if settings.dump:
            dump(settings.dump, seed, call, evening)
        if next(failures) == settings.most_failures:
            raise Enough

    with evening.appliance:
        story = Story(evening) if settings.story or settings.dump else None
        try:
            evening.play(hear)
        except Enough:
            pass
        except Exception:  # one crash must not cost the figures of all the other games
            print(f"seed {seed} CRASHED\n{traceback.format_exc()}", file=sys.stderr, flush=True)
            crashed = True
    card, counts = evening.card, counted(evening.card, rules, evening.seating)
    if story and settings.dump:
        settings.dump.mkdir(parents=True, exist_ok=True)
        (settings.dump / f"{seed}-story.txt").write_text("\n".join(story.lines()) + "\n", encoding="utf-8")
    if story and settings.story:
        print(*story.lines(), sep="\n", file=sys.stderr)
    game = f"{rules.name}, {len(evening.seating.chairs)} players, pool {evening.seating.pool}"
    turns = f"{counts['all: right']} of {counts['all: turns']} turns right"
    scores = "exact" if card.exact else f"INEXACT: {card.scores} for {card.true_scores}"
    notes = ", PENALISED WRONGLY" * bool(counts["all: penalised"]) + ", one edge" * evening.seating.one_edge
    print(f"seed {seed} {game}: {turns}, {scores}{notes}", file=sys.stderr, flush=True)
    return counts + Counts(crashed=crashed, cpu_ms=round(1000 * (time.process_time() - began)))


def _games(seeds: Iterator[int], settings: Settings, processes: int) -> Iterator[Counts]:
    """In the order of their seeds, so that the figures do not depend on the number of processes."""
    if processes == 1:
        yield from (play(seed, settings) for seed in seeds)
        return
    with multiprocessing.get_context("spawn").Pool(processes) as pool:
        yield from pool.imap(partial(play, settings=settings), seeds)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--presses", type=int, default=200, help="play games until there have been this many")
    add("--turns", type=int, default=0, help="and this many turns")
    add("--fouls", type=int, default=0, help="and this many planted fouls")
    add("--first-seed", type=int, default=0)
    add("--seed", type=int, help="play this one game, and tell its story beside the truth")
    add("--habits", choices=list(HABITS), default="rough", help="calm is the demo's, in the demo's room")
    add("--oracle", action="store_true", help="draw and read nothing: the eyes know the table")
    Furnishing.add_flags(parser)
    add("--rules", choices=list(EDITIONS), help="one edition for every game")
    add("--most-players", type=int, metavar="N")
    add("--without", type=Trouble, action="append", default=[], metavar="TROUBLE", help="leave one out")
    add("--processes", type=int, choices=range(1, 65), default=1, metavar="N")
    add("--tally", type=Path, metavar="FILE", help="keep the sums here after each game, and go on from them")
    add("--dump", type=Path, metavar="FOLDER", help="keep each game's story, and each failure's frames")
    add("--most-failures", type=int, metavar="N", help="leave a game, as inexact, after so many")
    add("--manual", metavar="COLUMN", help="fail if a figure is worse than in this column of the manual")
    add("--json", action="store_true")
    asked = parser.parse_args()
    if (asked.habits == "calm" or asked.oracle) and (asked.photos or asked.scenery):
        parser.error("--photos and --scenery are for rough rooms that are drawn")
    return asked


def main() -> int:
    asked = _arguments()
    settings = Settings(
        HABITS[asked.habits].having(dict.fromkeys(asked.without, 0.0)),
        Furnishing.of(asked),
        asked.oracle,
        asked.rules,
        asked.most_players,
        asked.dump,
        asked.most_failures,
        story=asked.seed is not None,
    )
    total = Counts(json.loads(asked.tally.read_bytes()) if asked.tally and asked.tally.exists() else {})
    wanted = Counts({"presses": asked.presses, "all: turns": asked.turns, "planted": asked.fouls})
    first = asked.first_seed + total["games"]
    seeds = [asked.seed] if settings.story else range(first, first + (wanted - total).total())
    for counts in _games(iter(seeds), settings, asked.processes):
        total += counts
        if asked.tally:
            asked.tally.write_text(json.dumps(total))
        if total >= wanted:
            break
    print(json.dumps(dict(sorted(total.items()))) if asked.json else report(total))
    measured = figures(total, discards=edition(asked.rules or _IN_TURN[0]).discards)
    if asked.manual:
        return check(measured, "reading.md", asked.manual) or int(total["crashed"] > 0)
    return int(total["crashed"] > 0 or not all(figure.on_target for figure in measured))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except RummyrefError as error:
        print(f"soak: {error}", file=sys.stderr)
        sys.exit(2)
