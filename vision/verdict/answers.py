"""One step from a belief, an observation and a question to the next belief and the answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from scoring import Outcome
from scoring.record.layout import Place
from vision.table.assignment import Observation, update
from vision.table.belief import Belief, Given
from vision.table.costs import FITTED, Costs
from vision.table.evidence import PLAINLY_A_TILE, under
from vision.table.places import SAME_PLACE, near, overlaps, slots
from vision.table.rows import PARTING_GAP
from vision.tiles.observation import CONFIDENT, Cover, Reading
from vision.verdict.assessment import Assessment, TurnQuestion
from vision.verdict.weighing import weigh

_FIRM = 0.98  # chosen: a new tile that is read less surely gets the closer look, even on a legal table


def ready_for(belief: Belief | None, question: TurnQuestion) -> Belief:
    """The belief, told what the referee knows."""
    words = tuple((word.place, word.tile) for word in question.settled)
    tiles = tuple(placed for row in question.table for placed in row)
    given = Given(question.rules, tiles, question.next_id, question.turn, words, question.ignored)
    return belief.told(given) if belief else Belief.of(given)


def answer(
    belief: Belief, seen: Observation, question: TurnQuestion, costs: Costs = FITTED
) -> tuple[Belief, Assessment]:
    """The belief must be `ready_for` the question."""
    belief = update(belief, seen, costs)
    return belief, replace(weigh(belief, question, costs), size=seen.reading.size)


def worth_a_closer_look(found: Assessment, question: TurnQuestion, reading: Reading) -> Iterator[Place]:
    """Whatever a foul or a doubt rests on. A rack that is turned up is seldom legal, so all of it is."""
    yield from (doubt.place for doubt in found.doubts)
    yield from (placed.place for placed in found.missing)
    if reading.ground:  # a tile that was missed at the end of a row may show faintly, or on the ground
        ends = [end for row in found.table for end in slots([placed.place for placed in row])]
        free = ~overlaps(ends, [placed.place for row in found.table for placed in row]).any(axis=1)
        faint = near(ends, [one.place for one in reading.faint], SAME_PLACE)
        yield from compress(
            ends, free & (faint | (under(reading.ground, ends)[:, Cover.TILE] > PLAINLY_A_TILE))
        )
    for foul in found.verdict.fouls:
        if foul.row is not None:
            row = [placed.place for placed in found.table[foul.row]]
            yield from (*row, *slots(row), *slots(row, PARTING_GAP))
    yield from (top.place for top in found.lone if top.confidence < CONFIDENT)  # another may lie on it
    fouled, revised = found.verdict.outcome is Outcome.FOUL, {one.id for one in found.revisions}
    for one in (placed for row in (*found.table, found.lone) for placed in row):
        if one.id in revised or (one.id >= question.next_id and (fouled or one.confidence < _FIRM)):
            yield one.place
