"""From frames of a still table to an assessment: a quick reading, and a closer one where in doubt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scoring import Outcome
from scoring.record.layout import Place, Placed
from vision.picture.pyramid import Pyramid
from vision.table.camera_shift import find_nudge
from vision.table.standing_racks import without_racks
from vision.tiles.backdrop import Area, Backdrop, Survey
from vision.tiles.observation import Reading
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import Assessment, RackAssessment, RackQuestion, TurnQuestion
from vision.verdict.blind_spots import slots
from vision.verdict.racks import weigh_rack
from vision.verdict.weighing import weigh

_FIRM = 0.98  # a new tile that is read less surely gets the closer look, even on a legal table
_MOST_PROBES = 40


@dataclass
class Frame:
    """A picture, and the work done on it so far."""

    pyramid: Pyramid
    area: Area
    reading: Reading
    tile_width: float | None
    surveys: dict[int, tuple[Backdrop | None, Survey]] = field(default_factory=dict)

    def survey(self, backdrop: Backdrop | None, old: Sequence[Placed]) -> Survey:
        if id(backdrop) not in self.surveys:
            places = [seen.place for seen in self.reading.tiles]
            nudge = find_nudge(old, self.reading.tiles)
            survey = Survey(self.pyramid, places, self.tile_width, self.area, backdrop, nudge)
            self.surveys[id(backdrop)] = (backdrop, survey)
        return self.surveys[id(backdrop)][1]


def read_frame(recogniser: Recogniser, pyramid: Pyramid, area: Area, tile_width: float | None) -> Frame:
    reading = _within(recogniser.read(pyramid, tile_width), area)
    return Frame(pyramid, area, reading, reading.tile_width or tile_width)


def _within(reading: Reading, area: Area) -> Reading:
    left, top, right, bottom = area
    if area == (0, 0, *reading.size):
        return reading
    tiles, faint = (
        tuple(one for one in some if left <= one.place.x < right and top <= one.place.y < bottom)
        for some in (reading.tiles, reading.faint)
    )
    return replace(reading, tiles=tiles, faint=faint)


def assess_turn(
    recogniser: Recogniser,
    frame: Frame,
    question: TurnQuestion,
    backdrop: Backdrop | None,
    another: Callable[[], Pyramid],
) -> tuple[Assessment, Survey]:
    """`another` gives a second frame of the same table, and is called only if the first leaves a doubt."""
    old = [placed for row in question.table for placed in row]
    survey, first = frame.survey(backdrop, old), without_racks(frame.reading, old)
    found = weigh([first], question, survey)
    # A tile that the finder missed at the end of a row would still show against the bare table.
    ends = [] if survey.undisturbed else survey.disturbed([at for row in found.table for at in slots(row)])
    probes = [*_probes(found, question), *ends][:_MOST_PROBES]
    if probes and frame.tile_width:
        closer = _within(recogniser.read_closely(another(), frame.tile_width, probes), frame.area)
        found = weigh([first, without_racks(closer, old)], question, survey)
    return found, survey


def _probes(found: Assessment, question: TurnQuestion) -> Iterator[Place]:
    yield from (doubt.place for doubt in found.doubts)
    yield from (placed.place for placed in found.missing)
    revised = {revision.id for revision in found.revisions}
    yield from (placed.place for row in question.table for placed in row if placed.id in revised)
    for foul in found.verdict.fouls:
        if foul.row is not None:
            yield from (*(placed.place for placed in found.table[foul.row]), *slots(found.table[foul.row]))
    least = 2 if found.verdict.outcome is Outcome.FOUL else _FIRM
    for row in found.table:
        yield from (one.place for one in row if one.id >= question.next_id and one.confidence < least)


def assess_rack(
    recogniser: Recogniser,
    frame: Frame,
    question: RackQuestion,
    survey: Survey,
    another: Callable[[], Pyramid],
) -> RackAssessment:
    """No rule can catch a misread rack, so every tile of it gets the closer look."""
    first = without_racks(frame.reading, question.known)
    found = weigh_rack([first], question, survey)
    probes = [*(doubt.place for doubt in found.doubts), *(placed.place for placed in found.rack)]
    if probes and frame.tile_width:
        closer = _within(
            recogniser.read_closely(another(), frame.tile_width, probes[:_MOST_PROBES]), frame.area
        )
        found = weigh_rack([first, without_racks(closer, question.known)], question, survey)
    return found
