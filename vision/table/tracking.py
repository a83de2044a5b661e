"""Sets what is seen against what is known: the last table, people's word, and the set's limit on copies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring import Rules, Tile
from scoring.record.layout import Layout, Place, Placed
from scoring.tiles import FACES
from vision.picture.poses import Floats
from vision.table.camera_shift import STILL, centres, find_nudge, pair_off
from vision.table.leftovers import left_over
from vision.table.scenery import Scenery
from vision.tiles.observation import CONFIDENT, NOTHING, SeenTile
from vision.verdict.assessment import Settled, TurnQuestion

PLAUSIBLE = 0.02  # a face this likely, against the likeliest, is a reading that has to be weighed
_STAYS = 25.0  # odds that the tile at an old tile's place is that tile, against any one other face
_STAYS_IN_STEADY_LIGHT = 1.0
_STAYS_IF_PARTIAL = 2000.0  # half a 13 looks like a 1
_MOVES = 6.0  # odds that a tile at a new place is one that left its own, against any one other face
_CORRECTED_MOVES = 0.9  # the chance that a moved tile, misread as a corrected one was, is that one
_WAS_THERE = 500.0  # odds against a tile where the picture has not changed: a knot in the wood
_LOOKS_BARE = 15.0  # the same, where it has hardly changed; and odds on one, where it has plainly
_HARDLY, _NOVEL = 0.15, 0.6  # shares of a place that differ from the bare table
_VAGUE, _NO_DOUBT = 0.8, 0.0005  # a face's chance, and the chance of no tile
_ALONE, _NEAR = 12.0, 2.2  # odds against a tile with no clear one within so many tile widths
_ONE_TOO_MANY = 0.003  # odds on a copy more than the set has
_ALL_IN_VIEW = 0.1  # odds on a face whose copies all lie elsewhere
_SURE = 0.995
_SETTLED_REACH = 0.6  # tile widths


@dataclass(slots=True, eq=False)
class Candidate:
    """A place where a tile may lie. `chances` has taken in all that is known, and `seen` only the picture."""

    place: Place
    chances: Floats
    seen: SeenTile | None = None
    old: Placed | None = None  # the tile of the last table that lay here
    settled: bool = False

    @classmethod
    def certain(cls, place: Place, tile: Tile | None) -> "Candidate":
        chances = np.zeros(NOTHING + 1)
        chances[tile.index if tile else NOTHING] = 1
        return cls(place, chances)

    def weigh(self, faces: int | list[int], odds: float) -> None:
        self.chances[faces] *= odds
        self.chances /= self.chances.sum()

    def choices(self, least: float = PLAUSIBLE) -> tuple[Tile | None, ...]:
        """What may lie here, likeliest first."""
        order = np.argsort(-self.chances)[:4].tolist()
        return tuple(face(at) for at in order if self.chances[at] >= least * self.chances[order[0]])


@dataclass(frozen=True, slots=True)
class Tracked:
    candidates: list[Candidate]
    old: list[Placed]  # the last table's tiles, at the places that they would have now
    ruled_out: list[Place]  # where a person has said that no tile lies
    table: Layout

    def row_of(self, placed: Placed) -> tuple[Placed, ...]:
        return next(row for row in self.table if any(other.id == placed.id for other in row))


def face(index: int) -> Tile | None:
    return None if index == NOTHING else FACES[index]


def track(seen: Sequence[SeenTile], question: TurnQuestion, scenery: Scenery) -> Tracked:
    old = [placed for row in question.table for placed in row]
    nudge = find_nudge(old, seen)
    if nudge is not STILL:
        old = [replace(placed, place=nudge.of(placed.place)) for placed in old]
    chances = np.array([one.chances for one in seen], np.float64).reshape(-1, NOTHING + 1) + 1e-9
    candidates = [Candidate(one.place, row, one) for one, row in zip(seen, chances, strict=True)]
    places = [one.place for one in seen]
    pairs = pair_off(places, [placed.place for placed in old])
    for at, was in pairs.items():
        _stays(candidates[at], old[was], scenery)
    ignored = left_over(seen, question.ignored)
    candidates = [one for at, one in enumerate(candidates) if at in pairs or at not in ignored]
    _weigh_new(candidates, old, scenery)
    candidates = settle(candidates, question.settled, old)
    limit_copies(candidates, question.rules)
    ruled_out = [word.place for word in question.settled if word.tile is None]
    return Tracked(candidates, old, ruled_out, question.table)


def _stays(candidate: Candidate, was: Placed, scenery: Scenery) -> None:
    candidate.old, seen = was, candidate.seen
    if was.seen is not None and was.seen != was.tile:
        _reassign(candidate, was.seen, was.tile, 1.0)
    if seen is None or (seen.tile == was.tile and seen.confidence >= _SURE):
        return
    # Hiding part of a tile can change its numeral, but hardly the ink of a numeral that is clearly read.
    other_ink = seen.confidence > _SURE and seen.tile.number == was.tile.number
    odds = _STAYS_IF_PARTIAL if seen.partial and not other_ink else _STAYS
    other = candidate.chances[was.tile.index] < 2 * PLAUSIBLE and was.confidence > CONFIDENT
    if other and not seen.partial and scenery.same_light(candidate.place):
        odds = _STAYS_IN_STEADY_LIGHT  # in the same light, the same tile would read the same
    candidate.weigh(was.tile.index, odds)
    if (
        seen.confidence < _VAGUE
        and _looks_bare(candidate, scenery)
        and not scenery.unchanged(candidate.place)
    ):
        candidate.weigh(NOTHING, odds * _LOOKS_BARE)  # the tile has gone, and this is the cloth's pattern


def _reassign(candidate: Candidate, seen: Tile, true: Tile, share: float) -> None:
    moved = candidate.chances[seen.index] * share
    candidate.chances[true.index] += moved
    candidate.chances[seen.index] -= moved


def _weigh_new(candidates: list[Candidate], old: list[Placed], scenery: Scenery) -> None:
    kept = {one.old.id for one in candidates if one.old and one.chances[one.old.tile.index] > 0.5}
    strays = [placed for placed in old if placed.id not in kept]
    faces = sorted({placed.tile.index for placed in strays})
    fresh = [one for one in candidates if not (one.old and one.old.id in kept)]
    for placed in strays:
        if placed.seen is not None and placed.seen != placed.tile:
            alike = [one for one in fresh if one.seen and one.seen.tile == placed.seen]
            for one in alike:
                _reassign(one, placed.seen, placed.tile, _CORRECTED_MOVES / len(alike))
    for one in fresh:
        one.weigh(faces, _MOVES)
        if one.old is None and one.chances[NOTHING] > _NO_DOUBT:
            clear = (other for other in candidates if other.chances[:NOTHING].max() > CONFIDENT)
            others = centres([other.place for other in clear if other is not one])
            if not (np.abs(others - centres([one.place])) < _NEAR * one.place.width).any():
                one.weigh(NOTHING, _ALONE)
            elif one.chances[:NOTHING].max() > 0.3 and (scenery.novelty(one.place) or 0) > _NOVEL:
                one.weigh(NOTHING, 1 / _LOOKS_BARE)
            discount_table(one, scenery)


def discount_table(candidate: Candidate, scenery: Scenery) -> None:
    """What was there before anyone laid it is the table's own pattern."""
    if scenery.unchanged(candidate.place):
        candidate.weigh(NOTHING, _WAS_THERE)
    elif candidate.chances[:NOTHING].max() < CONFIDENT and _looks_bare(candidate, scenery):
        candidate.weigh(NOTHING, _LOOKS_BARE)


def _looks_bare(candidate: Candidate, scenery: Scenery) -> bool:
    return (novelty := scenery.novelty(candidate.place)) is not None and novelty < _HARDLY


def settle(
    candidates: list[Candidate], words: Sequence[Settled], old: Sequence[Placed] = ()
) -> list[Candidate]:
    """A person's word outweighs the picture, also where the picture shows nothing."""
    if not words:
        return candidates
    places = [word.place for word in words]
    lying = pair_off(places, [one.place for one in candidates], _SETTLED_REACH)
    lay = pair_off(places, [placed.place for placed in old], _SETTLED_REACH)
    candidates = list(candidates)
    for at, word in enumerate(words):
        said = Candidate.certain(word.place, word.tile)
        said.settled, said.old = True, old[lay[at]] if at in lay else None
        if at in lying:
            was = candidates[lying[at]]
            said.place, said.seen, said.old = was.place, was.seen, was.old
            candidates[lying[at]] = said
        else:
            candidates.append(said)
    return candidates


def limit_copies(candidates: list[Candidate], rules: Rules, elsewhere: Sequence[Tile] = ()) -> None:
    """Where there are more of a face than the set has, the least certain is probably something else."""
    likeliest = [int(one.chances.argmax()) for one in candidates]
    counts = Counter(likeliest) + Counter(tile.index for tile in elsewhere)
    full = [at for at, count in counts.items() if at != NOTHING and count >= rules.copies_of(FACES[at])]
    for one, best in zip(candidates, likeliest, strict=True):
        if one.old is None and one.chances[best] < _SURE:
            one.weigh([at for at in full if at != best], _ALL_IN_VIEW)
    for index, count in counts.items():
        if index != NOTHING and (spare := count - rules.copies_of(FACES[index])) > 0:
            holders = [one for one, at in zip(candidates, likeliest, strict=True) if at == index]
            holders.sort(key=lambda one: (one.settled, one.old is not None, one.chances[index]))
            for one in holders[:spare]:
                one.weigh(index, _ONE_TOO_MANY)
