"""False fouls and needless doubts on patterned cloths and under hard shadows, with no referee.

    python -m benchmarks.accuracy.cloths --patterned --stock held-out --presses 3000
    python -m benchmarks.accuracy.cloths --hard-shadows --stock held-out --presses 3000

The eyes see each simulated game only at its start and at its presses, with no arm or cup in view, so every
doubt is needless. Lamps change and the camera is nudged. A hard shadow falls anew at every press.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

import numpy as np

from benchmarks.accuracy.furnishing import Furnishing, recogniser
from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from device.runtime.stored_eyes import accepting_legal
from device.simulator.players.open_loop.evenings import write_evening
from device.simulator.scene.camera import TableCamera
from scoring import edition
from scoring.record.layout import faces
from scoring.tiles import Table
from scoring.turn.judge import judge_in_play
from vision.synthetic.light import with_hard_shadow
from vision.verdict.assessment import Assessment, TurnQuestion

_UNWATCHED_SECONDS = 10.0


def presses(seed: int, furnishing: Furnishing) -> Iterator[tuple[str, Assessment, TableCamera]]:
    """What became of each press of one game."""
    room, clock, rng = furnishing.room(seed), FakeClock(), np.random.default_rng([seed, 9])
    script, film = write_evening(seed, room, edition(), games=1, rack_in_view=False)
    camera, eyes = TableCamera(room, clock, seed), Eyes(recogniser(), clock, room.viewpoint.tile_width)
    question = TurnQuestion((), script.rules, True, 0)
    for at in (1.0, *(press.at for press in script.presses)):
        scene = next(scene for when, scene in reversed(film.cues) if when <= at)
        light = with_hard_shadow(rng, scene.light) if furnishing.hard_shadows else scene.light
        camera.show(replace(scene, light=light, clutter=()))
        clock.sleep(_UNWATCHED_SECONDS)
        found = eyes.look(camera, question, clock.now()).assessment
        lying = tuple(line.row for line in scene.rows)
        yield _mark(found, question, lying), found, camera
        if not found.verdict.fouls and _same(faces(found.table), lying):
            question = accepting_legal(question, found)


def _mark(found: Assessment, question: TurnQuestion, lying: Table) -> str:
    legal = not judge_in_play(faces(question.table), lying, question.rules, opened=True).fouls
    if not found.sure:
        return "doubt"
    if found.verdict.fouls:
        return "false foul" if legal else "right"
    return "foul accepted" if not legal else "right" if _same(faces(found.table), lying) else "wrong table"


def _same(one: Table, other: Table) -> bool:
    return Counter(chain(*one)) == Counter(chain(*other))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--presses", type=int, default=500, help="play games until there have been this many")
    parser.add_argument("--first-seed", type=int, default=0)
    Furnishing.add_flags(parser)
    asked, total, doubts = parser.parse_args(), Counter[str](), Counter[str]()
    for seed in count(asked.first_seed):
        game = [(mark, found.doubts) for mark, found, _ in presses(seed, Furnishing.of(asked))]
        total += (marks := Counter(mark for mark, _ in game))
        doubts.update(getattr(some[0].message, "code", "") for _, some in game if some)
        print(f"seed {seed}: {dict(marks)}", flush=True)
        if total.total() >= asked.presses:
            break
    print(f"{total.total()} presses: {dict(total)}, in {time.process_time():.0f} s of one core")
    print(f"doubts, by the first that was said: {dict(doubts.most_common())}")


if __name__ == "__main__":
    main()
