"""Counts, in filmed evenings, the chances that the search's costs stand for. Each is shown beside its own.

python -m benchmarks.accuracy.filming FOLDER     # once
python -m benchmarks.fitting.following FOLDER

The people are simulated, so what they do is only as true as the simulator. How their arms are seen is that
of the real eyes on drawn frames.
"""

import argparse
import cmath
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.accuracy import filming
from device.referee.following import costs, sides
from device.referee.following.sides import RIM
from device.simulator.marking.answer_key import Fate
from device.simulator.players.open_loop.script import Script, TrueReach
from device.simulator.scene.arms import Errand
from vision.verdict.assessment import Reach

HANDLING = (Errand.LAY, Errand.MOVE, Errand.PUT_BACK)
FAR = 1.0  # radians from a player's usual bearing, beyond which a reach is odd
# Each cost, with what is counted for it and out of what.
_SHARES = {
    "TURN": ("plays", "turns"),
    "TRY": ("tries", "draws"),
    "HELP": ("helps", "seconds"),
    "FOUL": ("mended fouls", "turns"),
    "UNNOTICED_FOUL": ("unnoticed fouls", "turns"),
    "MISSED_REACH": ("missed reaches", "reaches"),
    "DRAWS_AGAIN": ("draws seen twice", "draws seen"),
}


def _during(true: TrueReach, seen: Sequence[Reach]) -> list[Reach]:
    return [reach for reach in seen if reach.began < true.ended and reach.ended > true.began]


def counted(script: Script, seen: Sequence[Reach]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for game in script.games:
        began, ended = game.turns[0].began, game.turns[-1].ended
        reaches = [reach for reach in script.reaches if began <= reach.began <= ended]
        counts["seconds"] += round(ended - began)
        counts["helps"] += sum(reach.why in (Errand.HELP, Errand.TIDY) for reach in reaches)
        for turn in game.turns:
            own = (
                one.why for one in reaches if one.seat == turn.seat and turn.began <= one.began < turn.ended
            )
            counts.update(["turns", "plays" if turn.tiles else "draws"])
            counts["tries"] += not (turn.tiles or turn.foul) and any(why in HANDLING for why in own)
            if turn.foul:
                counts["mended fouls" if turn.foul.fate is Fate.MENDED else "unnoticed fouls"] += 1
        for reach in reaches:
            sights = _during(reach, seen)
            if reach.why in HANDLING:
                counts.update({"reaches": 1, "missed reaches": not sights})
            elif reach.why is Errand.DRAW and (at_pool := sum(sight.at_pool for sight in sights)):
                counts.update({"draws seen": 1, "draws seen twice": at_pool > 1})
    return counts


def bearing_errors(script: Script, seen: Sequence[Reach]) -> Iterator[float]:
    """Of each handling that no other reach overlapped: how far it was from its player's usual bearing."""
    bearings = defaultdict(list)
    for true in script.reaches:
        others = (one for one in script.reaches if one.seat != true.seat)
        alone = not any(one.began < true.ended and one.ended > true.began for one in others)
        if true.why in HANDLING and alone:
            sights = (sight for sight in _during(true, seen) if sight.heading is not None)
            if longest := max(sights, key=lambda sight: sight.ended - sight.began, default=None):
                bearings[true.seat].append(sides.bearing_of(longest))
    for own in bearings.values():
        usual = cmath.phase(sum(cmath.rect(1, bearing) for bearing in own))
        yield from (math.remainder(bearing - usual, math.tau) for bearing in own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    counts: Counter[str] = Counter()
    errors: list[float] = []
    for seed in filming.stored_seeds(folder):
        script, sightings = filming.load(folder, seed)
        seen = [reach for one in sightings for reach in one.reaches if reach.depth >= RIM or reach.at_pool]
        counts.update(counted(script, seen))
        errors += bearing_errors(script, seen)
    for name, (part, whole) in _SHARES.items():
        # One more of each kind, so that what was never counted is not impossible.
        one_in, used = (counts[whole] + 2) / (counts[part] + 1), math.exp(getattr(costs, name))
        print(
            f"{name:15} {counts[part]} {part} in {counts[whole]} {whole}: 1 in {one_in:.0f}; used {used:.0f}"
        )
    near = [error for error in errors if abs(error) < FAR]
    odd = (len(errors) - len(near) + 1) / (len(errors) + 2) / (1 - FAR / math.pi)
    print(
        f"{'USUAL_SPREAD':15} {statistics.pstdev(near):.2f} in {len(near)} reaches; used {sides.USUAL_SPREAD}"
    )
    print(f"{'ODD_REACHES':15} {odd:.3f} of {len(errors)} reaches; used {sides.ODD_REACHES}")


if __name__ == "__main__":
    main()
