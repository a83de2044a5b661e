"""Which of the tiles in view are a rack that has just been laid out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scoring import Rules
from scoring.record.layout import Placed
from scoring.tiles import FACES
from scoring.turn.melds import SHORTEST
from scoring.words.phrases import say_row
from vision.table.camera_shift import find_nudge, pair_off
from vision.table.chains import find_chains
from vision.table.frames import merged
from vision.table.leftovers import left_over
from vision.table.rows import best_groupings, spans
from vision.table.scenery import Scenery
from vision.table.tracking import Candidate, discount_table, limit_copies, settle
from vision.tiles.observation import CONFIDENT, NOTHING, Reading
from vision.verdict.assessment import Doubt, RackAssessment, RackQuestion
from vision.verdict.weighing import ask_about

_STILL_IT = 0.01  # the least chance of its old face at which a tile that has not moved is the same tile
_SWEPT = 0.3  # the share of the known tiles that is left in place when the table counts as swept
_JOSTLED = 1.3  # tile widths
_CLEAR = 0.85  # the least chance of the likeliest value; a colour in doubt changes no score


def weigh_rack(
    readings: Sequence[Reading], question: RackQuestion, scenery: Scenery | None = None
) -> RackAssessment:
    seen = merged(readings)
    nudge = find_nudge(question.known, seen)
    known = [replace(placed, place=nudge.of(placed.place)) for placed in question.known]
    candidates = [Candidate(one.place, one.chances.astype(float) + 1e-9, one) for one in seen]
    pairs = pair_off([one.place for one in seen], [placed.place for placed in known])
    for at, was in pairs.items():
        if seen[at].chances[_looks(known[was])] > _STILL_IT:
            candidates[at].old = known[was]
    taken = {one.old.id for one in candidates if one.old}
    swept = len(taken) < _SWEPT * len(known)
    if not swept:  # a tile at an old place is then the old tile, half hidden or misread
        hidden = {at: known[was] for at, was in pairs.items() if seen[at].partial}
        for at, placed in (left_over(seen, known) | hidden).items():
            if candidates[at].old is None and placed.id not in taken:
                candidates[at].old = placed
                taken.add(placed.id)
    _find_pushed_aside(candidates, known, swept)
    remaining = tuple(replace(one.old, place=one.place) for one in candidates if one.old)
    fresh = [one for one in candidates if one.old is None]
    for one in fresh:
        if scenery is not None and one.chances[:NOTHING].max() < CONFIDENT:
            discount_table(one, scenery)
    fresh = settle(fresh, question.settled)
    ignored = {placed.id for placed in question.ignored}
    limit_copies(fresh, question.rules, [placed.tile for placed in known if placed.id not in ignored])
    lying = [(one, best) for one in fresh if (best := int(one.chances.argmax())) != NOTHING]
    rack = tuple(
        Placed(number, FACES[best], one.place, FACES[best], round(float(one.chances[best]), 4))
        for number, (one, best) in enumerate(lying, question.next_id)
    )
    doubts = tuple(ask_about(one) for one in fresh if _chance_of_value(one, question.rules) < _CLEAR)
    return RackAssessment(rack, remaining, doubts + (() if swept else _scattered(rack, remaining, known)))


def _scattered(rack: Sequence[Placed], remaining: Sequence[Placed], known: list[Placed]) -> tuple[Doubt, ...]:
    """A meld that has gone from the table, and whose tiles are all in the rack, may only have been pushed."""
    there, faces = {placed.id for placed in remaining}, Counter(placed.tile for placed in rack)
    for meld in _melds([placed for placed in known if placed.id not in there]):
        if Counter(placed.tile for placed in meld) <= faces:
            first = next(placed for placed in rack if placed.tile == meld[0].tile)
            message = f"is {say_row([placed.tile for placed in meld])} from the rack, or from the table?"
            return (Doubt(first.place, (first.tile, None), message),)
    return ()


def _looks(placed: Placed) -> int:
    return (placed.seen or placed.tile).index


def _chance_of_value(candidate: Candidate, rules: Rules) -> float:
    best = int(candidate.chances.argmax())
    if best == NOTHING:
        return float(candidate.chances[NOTHING])
    value = rules.value([FACES[best]])
    return float(sum(candidate.chances[face.index] for face in FACES if rules.value([face]) == value))


def _find_pushed_aside(candidates: list[Candidate], known: list[Placed], swept: bool) -> None:
    """People make room for their rack: a meld that turns up whole somewhere else is still that meld."""
    found = {one.old.id for one in candidates if one.old}
    loose = [one for one in candidates if one.old is None and one.chances[NOTHING] < 0.5]
    lines = [[loose[at] for at in chain.tiles] for chain in find_chains([one.place for one in loose])]
    melds, turned_up = _melds([placed for placed in known if placed.id not in found]), []
    for meld in melds:
        for part, way in (
            (line[start : start + len(meld)], way)
            for line in lines
            for start in range(len(line) - len(meld) + 1)
            for way in (meld, meld[::-1])
        ):
            pairs = list(zip(part, way, strict=True))
            if all(one.old is None and one.chances[_looks(was)] > _STILL_IT for one, was in pairs):
                for one, was in pairs:
                    one.old = was
                    found.add(was.id)
                turned_up.append(part)
                break
    if swept and len(turned_up) == 1 < len(melds):  # a rack may well hold the twin of one swept meld
        for one in turned_up[0]:
            one.old = None
    gone = [placed for placed in known if placed.id not in found]
    if len(gone) < len(known) / 2:  # otherwise a like tile nearby is chance
        for placed in gone:
            alike = [one for one in loose if one.old is None and one.chances.argmax() == _looks(placed)]
            for at in pair_off([placed.place], [one.place for one in alike], _JOSTLED).values():
                alike[at].old = placed


def _melds(tiles: list[Placed]) -> list[list[Placed]]:
    rows = []
    for chain in find_chains([placed.place for placed in tiles]):
        line = [tiles[at] for at in chain.tiles]
        cuts = best_groupings(tuple(placed.tile for placed in line), chain.gaps)[0]
        rows += [line[start:end] for start, end in spans(cuts) if end - start >= SHORTEST]
    return sorted(rows, key=len, reverse=True)
