"""Plays rough games through the real networks and referee, and marks every answer against the truth.

    python -m benchmarks.soak --presses 3000 --first-seed 9000 --stock held-out --processes 2
    python -m benchmarks.soak --presses 3000 --first-seed 10000 --photos LABELLED_FOLDER --processes 2
    python -m benchmarks.soak --seed 1007 --dump failures

A seed is one game in a room of its own, and the editions take turns. A time-out counts as a press. The exit
status is 1 after any false foul, accepted foul or inexact score, or too many unsure answers.
"""

import argparse
import json
import multiprocessing
import pickle
import sys
import time
import traceback
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from pprint import pformat
from typing import Any

import cv2

from device.simulator.evening import Evening
from device.simulator.habits import DEMO, ROUGH, Habits, Trouble
from device.simulator.scorecard import Answer, Call, Cause, Fault, Scorecard
from device.watching.eyes import Eyes, Sighting
from scoring import FoulKind, InputError, RummyrefError
from scoring.record.layout import faces
from scoring.rules.editions import EDITIONS, edition
from scoring.tiles import FACES, write_table, write_tiles
from vision.synthetic.chance import Rng
from vision.synthetic.cutouts import Cutouts, cut_out
from vision.synthetic.design import TileArt
from vision.synthetic.lettering import Stock
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import Assessment

MOST_UNSURE = 0.02
Counts = Counter[str]


@dataclass(frozen=True)
class Settings:
    stock: Stock
    photos: Path | None
    rules: str | None
    habits: Habits
    dump: Path | None
    most_failures: int | None
    verbose: bool


class Enough(Exception):
    """A game has failed so often that the rest of it would tell nothing new."""


class Witness(Eyes):
    """Eyes that keep their last two sightings, each with its question, for a dump."""

    looks: deque[tuple[object, Sighting]]

    def look(self, *arguments: Any, **named: Any) -> Sighting:
        sighting = super().look(*arguments, **named)
        self.looks.append((arguments[1], sighting))
        return sighting


@cache
def _recogniser() -> Recogniser:
    cv2.setNumThreads(1)
    return Recogniser(threads=1)


@cache
def _real_tiles(folder: Path) -> Callable[[Rng], TileArt]:
    sprites = cut_out(folder)
    if lacking := [tile for tile in FACES if tile not in sprites]:
        raise InputError(f"the photos in {folder} have no whole, outlined {write_tiles(lacking)}")
    return partial(Cutouts, sprites=sprites)


def _line(seed: int, call: Call) -> str:
    case, mark = call.case, call.fault or ("needlessly unsure" if call.needlessly_unsure else "")
    truth = "rack" if case.rack else "/".join(sorted(case.fouls)) or "legal"
    about = ", ".join(filter(None, (case.slip, *call.troubles, "hidden" * call.hidden)))
    asked = f"seed {seed} press {call.press} {call.cause}: {truth} ({about})"
    return f"{asked} -> {call.answer} {mark.upper()}: {call.said}"


def _dump(folder: Path, seed: int, call: Call, evening: Evening, witness: Witness) -> None:
    folder /= f"{seed}-{call.press}-{call.cause}-{(call.fault or call.answer).replace(' ', '-')}"
    folder.mkdir(parents=True, exist_ok=True)
    for age, (_, frame) in enumerate(reversed(evening.camera.frames)):
        cv2.imwrite(str(folder / f"frame-{age}-back.png"), frame)
    lines = [
        _line(seed, call),
        f"tile width {evening.room.viewpoint.tile_width}, {evening.camera.scene.light}",
    ]
    lines += [f"true before: {write_table(call.case.before)}", f"true after:  {write_table(call.case.lying)}"]
    for name, (_, sighting) in zip(("last-look", "look-before"), reversed(witness.looks), strict=False):
        cv2.imwrite(str(folder / f"{name}.png"), sighting.picture)
    if witness.looks:
        question, sighting = witness.looks[-1]
        found = sighting.assessment
        read = faces(found.table if isinstance(found, Assessment) else (found.rack,))
        lines += [f"read:        {write_table(read)}", pformat(found, width=160)]
        (folder / "look.pickle").write_bytes(pickle.dumps((question, found)))
    (folder / "report.txt").write_text("\n".join(lines) + "\n")


def _counts(card: Scorecard) -> Counts:
    counts = Counts({f"fault: {fault}": times for fault, times in card.faults.items()})
    counts.update({f"trouble: {trouble}": times for trouble, times in card.troubles.items()})
    counts.update(f"planted: {kind}" for case in card.planted for kind in case.fouls)
    counts.update(f"slip: {case.slip}" for case in card.planted)
    counts.update(f"then: {call.cause}" for call in card.calls if not call.pressed and not call.fault)
    counts.update(
        games=1, exact=card.exact, blocked=card.blocked, presses=card.presses, planted=len(card.planted)
    )
    called = {id(call.case) for call in card.calls if call.answer is Answer.FOUL}
    counts["called"] = sum(id(case) in called for case in card.planted)
    for call in card.calls:
        if call.pressed and call.answer is not Answer.UNSEEN:
            view = "hidden" if call.hidden else "clear"
            counts.update({view: 1, f"unsure {view}": call.answer is Answer.UNSURE})
    return counts


def play(seed: int, settings: Settings) -> Counts:
    """One game. Its failures are printed as they happen."""
    rules = edition(settings.rules or list(EDITIONS)[seed % len(EDITIONS)])
    tiles = _real_tiles(settings.photos) if settings.photos else None
    recogniser, began = _recogniser(), time.process_time()
    evening = Evening(
        seed, rules, recogniser, habits=settings.habits, stock=settings.stock, tiles=tiles, eyes=Witness
    )
    witness = evening.eyes
    assert isinstance(witness, Witness)
    witness.looks, failures = deque(maxlen=2), count(1)

    def hear(call: Call) -> None:
        failed = call.fault or call.needlessly_unsure
        if failed or settings.verbose:
            print(_line(seed, call), file=sys.stderr, flush=True)
        if failed and settings.dump:
            _dump(settings.dump, seed, call, evening, witness)
        if failed and next(failures) == settings.most_failures:
            raise Enough

    with evening.appliance:
        try:
            card = evening.play(hear)
        except Enough:
            card = evening.card
        except Exception:  # one crash must not cost the figures of all the other games
            print(f"seed {seed} CRASHED\n{traceback.format_exc()}", file=sys.stderr, flush=True)
            return _counts(evening.card) + Counts(crashed=1)
    verdict = "exact" if card.exact else f"INEXACT: {card.scores} for {card.true_scores}"
    print(f"seed {seed} {rules.name}: {card.presses} presses, {verdict}", file=sys.stderr, flush=True)
    return _counts(card) + Counts(cpu_ms=round(1000 * (time.process_time() - began)))


def _games(seeds: Iterator[int], settings: Settings, processes: int) -> Iterator[Counts]:
    """In the order of their seeds, so that the figures do not depend on the number of processes."""
    if processes == 1:
        yield from (play(seed, settings) for seed in seeds)
        return
    with multiprocessing.get_context("spawn").Pool(processes) as pool:
        yield from pool.imap(partial(play, settings=settings), seeds)


def _passed(total: Counts) -> bool:
    wrong = total[f"fault: {Fault.FALSE_FOUL}"] + total[f"fault: {Fault.FOUL_ACCEPTED}"]
    return (
        not wrong
        and total["exact"] == total["games"]
        and total["unsure clear"] <= MOST_UNSURE * total["clear"]
    )


def _report(total: Counts) -> str:
    def group(prefix: str, names: list[str]) -> str:
        return ", ".join(f"{name} {total[f'{prefix}: {name}']}" for name in names)

    def share(view: str) -> str:
        unsure = total[f"unsure {view}"]
        return f"{unsure} of {total[view]} ({unsure / max(total[view], 1):.2%})"

    slips = sorted(key.removeprefix("slip: ") for key in total if key.startswith("slip: "))
    rows = {
        "games": f"{total['games']} ({total['blocked']} blocked, {total['crashed']} crashed)",
        "presses": total["presses"],
        "planted fouls": f"{total['planted']} ({total['called']} called)",
        "  by kind": group("planted", list(FoulKind)),
        "  by slip": group("slip", slips),
        **{str(fault): total[f"fault: {fault}"] for fault in Fault},
        "exact final scores": f"{total['exact']} of {total['games']}",
        "unsure, nothing hidden": share("clear"),
        "unsure, tiles hidden": share("hidden"),
        "answers with no press": group("then", [Cause.RECHECK, Cause.SETTLED, Cause.OVERRULED, Cause.TYPED]),
        "troubles": group("trouble", list(Trouble)),
        "CPU a press": f"{total['cpu_ms'] / max(total['presses'], 1):.0f} ms",
    }
    return "\n".join(f"{name:24}{value}" for name, value in rows.items())


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--presses", type=int, default=200, help="play games until there have been this many")
    add("--fouls", type=int, default=0, help="and this many planted fouls")
    add("--first-seed", type=int, default=0)
    add("--seed", type=int, help="replay this one game, and print every answer")
    add("--stock", type=Stock, default=Stock.PORTABLE, metavar="portable|training|held-out")
    add("--photos", type=Path, metavar="FOLDER", help="cut real tiles from these labelled photos")
    add("--rules", choices=list(EDITIONS), help="one edition for every game")
    add("--calm", action="store_true", help="the demo's room, tiles and habits")
    add("--without", type=Trouble, action="append", default=[], metavar="TROUBLE", help="leave one out")
    add("--processes", type=int, choices=range(1, 65), default=1, metavar="N")
    add("--dump", type=Path, metavar="FOLDER", help="keep each failure's frames, truth and assessment")
    add("--most-failures", type=int, metavar="N", help="leave a game, as inexact, after so many")
    add("--json", action="store_true")
    asked = parser.parse_args()
    if asked.calm and (asked.photos or asked.stock is not Stock.PORTABLE):
        parser.error("--calm has tiles of its own, so it takes neither --photos nor --stock")
    return asked


def main() -> int:
    asked = _arguments()
    habits = DEMO if asked.calm else ROUGH
    habits = replace(habits, chances={**habits.chances, **dict.fromkeys(asked.without, 0.0)})
    replaying = asked.seed is not None
    settings = Settings(
        asked.stock, asked.photos, asked.rules, habits, asked.dump, asked.most_failures, replaying
    )
    seeds = (
        [asked.seed]
        if replaying
        else range(asked.first_seed, asked.first_seed + asked.presses + asked.fouls + 1)
    )
    total = Counts()
    for counts in _games(iter(seeds), settings, asked.processes):
        total += counts
        if total["presses"] >= asked.presses and total["planted"] >= asked.fouls:
            break
    print(json.dumps(dict(sorted(total.items()))) if asked.json else _report(total))
    return 0 if _passed(total) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except RummyrefError as error:
        print(f"soak: {error}", file=sys.stderr)
        sys.exit(2)
