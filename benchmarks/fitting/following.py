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
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.accuracy import filming
from device.referee.following import costs, sides
from device.referee.following.sharing import NEAR_OWNER
from device.simulator.marking.answer_key import Fate
from device.simulator.players.open_loop.script import Script, TrueReach
from device.simulator.scene.arms import Errand
from vision.table.places import centre, overlaps
from vision.tracking.sighting import Sighting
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


def _bearings(script: Script, seen: Sequence[Reach]) -> dict[int, list[float]]:
    """By seat, of each handling that no other reach overlapped."""
    bearings = defaultdict(list)
    for true in script.reaches:
        others = (one for one in script.reaches if one.seat != true.seat)
        alone = not any(one.began < true.ended and one.ended > true.began for one in others)
        if true.why in HANDLING and alone:
            sights = (sight for sight in _during(true, seen) if sight.heading is not None)
            if longest := max(sights, key=lambda sight: sight.ended - sight.began, default=None):
                bearings[true.seat].append(sides.bearing_of(longest))
    return bearings


def _middle(bearings: Sequence[float]) -> float:
    return cmath.phase(sum(cmath.rect(1, bearing) for bearing in bearings))


def bearing_errors(script: Script, seen: Sequence[Reach]) -> Iterator[float]:
    """How far each handling was from its player's usual bearing."""
    for own in _bearings(script, seen).values():
        usual = _middle(own)
        yield from (math.remainder(bearing - usual, math.tau) for bearing in own)


def trusted(script: Script, seen: Sequence[Reach]) -> Iterator[tuple[float, bool]]:
    """Of each reach while one player was at work: its trust, and whether it was that player's."""
    at_work = [true for true in script.reaches if true.why not in (Errand.REST, Errand.FIDGET)]
    usual = {seat: _middle(own) for seat, own in _bearings(script, seen).items()}
    for reach in seen:
        seats = {true.seat for true in at_work if _during(true, [reach])}
        if len(seats) == 1 and (seat := seats.pop()) in usual:
            off = math.remainder(sides.bearing_of(reach) - usual[seat], math.tau)
            yield sides.trust_in(reach), abs(off) < FAR / 2


def rack_distances(script: Script, sightings: Sequence[Sighting]) -> Iterator[list[float]]:
    """From each rack that was turned up to every shoulder, its owner's first, in picture heights."""
    seen = [reach for one in sightings for reach in one.reaches]
    shoulders = {seat: sides.Side(_middle(own)).shoulder for seat, own in _bearings(script, seen).items()}
    for game in (game for game in script.games if game.shown):
        before, after = (
            [one for one in sightings if one.at <= at][-1].observation.reading
            for at in (game.turns[-1].ended + 1.5, min(max(game.shown.values()) + 3, game.swept))
        )
        old = overlaps([one.place for one in after.tiles], [one.place for one in before.tiles]).any(axis=1)
        for seat in game.shown.keys() & shoulders.keys():
            faces = set(game.racks[seat]).difference(*(game.racks[it] for it in game.shown if it != seat))
            if own := [
                centre(one.place) for one in compress(after.tiles, np.asarray(~old)) if one.tile in faces
            ]:
                middle = (sum(own) / len(own) - complex(*after.size) / 2) / after.size[1]
                yield [abs(middle - shoulders[it]) for it in sorted(shoulders, key=lambda it: it != seat)]


def _cost_of_owners(distances: Sequence[list[float]], weight: float) -> float:
    return sum(weight * one[0] + math.log(sum(math.exp(-weight * far) for far in one)) for one in distances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    counts: Counter[str] = Counter()
    errors: list[float] = []
    distances: list[list[float]] = []
    own: dict[float, list[bool]] = defaultdict(list)
    for seed in filming.stored_seeds(folder):
        script, sightings = filming.load(folder, seed)
        every = [reach for one in sightings for reach in one.reaches]
        seen = [reach for reach in every if reach.depth >= sides.RIM or reach.at_pool]
        counts.update(counted(script, seen))
        errors += bearing_errors(script, seen)
        distances += rack_distances(script, sightings)
        for trust, right in trusted(script, every):
            own[trust].append(right)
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
    for trust, rights in sorted(own.items()):
        print(f"{'trust_in':15} {statistics.mean(rights):.2f} of {len(rights)} reaches; used {trust:.2f}")
    weight = min(range(1, 20), key=lambda weight: _cost_of_owners(distances, weight))
    print(f"{'NEAR_OWNER':15} {weight} for {len(distances)} racks; used {NEAR_OWNER}")


if __name__ == "__main__":
    main()
