"""From pictures of a still table to assessments: it reads each, and keeps the belief up to date."""

from copy import copy
from dataclasses import dataclass, replace
from itertools import compress

from scoring import InputError, Rules, Tile
from scoring.words.message import reason
from vision.arrays import Floats
from vision.picture.pyramid import Pyramid
from vision.table.aside import Area
from vision.table.assignment import Observation
from vision.table.belief import Belief
from vision.table.evidence import merged
from vision.table.places import NEARBY, Shift, near
from vision.tiles.observation import CONFIDENT, Ground, Reading
from vision.tiles.recogniser import Recogniser, bears_out
from vision.tiles.rereading import Rereader
from vision.tracking.camera_shift import find_shift
from vision.tracking.hands import Hands, with_hands
from vision.tracking.table_memory import TableMemory, detail_of
from vision.verdict.answers import Answer, Question, answer, ready_for, worth_a_closer_look
from vision.verdict.assessment import RackQuestion

_MOST_PROBES = 40  # places that are read closely; bounds the work


@dataclass(frozen=True, slots=True)
class _Answered:
    reading: Reading
    question: Question
    area: Area | None
    answer: Answer
    detail: Floats | None
    observation: Observation


class Tracker:
    """`recogniser` may be replaced between calls."""

    def __init__(self, recogniser: Recogniser, tile_width: float | None) -> None:
        self.belief: Belief | None = None
        self._recogniser, self._rereader = recogniser, Rereader(recogniser)
        self.tile_width = tile_width
        self._last: _Answered | None = None
        self._memory = TableMemory()

    @property
    def recogniser(self) -> Recogniser:
        return self._recogniser

    @recogniser.setter
    def recogniser(self, recogniser: Recogniser) -> None:
        self._recogniser, self._rereader = recogniser, Rereader(recogniser)

    def expect(self, rules: Rules) -> None:
        if rules.discards != self._recogniser.lone_tiles:
            self.recogniser = self._recogniser.expecting(lone_tiles=rules.discards)

    def read(self, pyramid: Pyramid) -> Reading:
        """Of the fixed camera's next picture. It is the same object as the last if nothing has changed."""
        width = self.tile_width
        try:
            reading = self._rereader.read(pyramid, width) if width else self._recogniser.read(pyramid)
        except InputError as error:
            return Reading((), pyramid.size, flaw=reason(error))
        if (
            (now := reading.tile_width)
            and bears_out(reading, now)
            and not (width and bears_out(reading, width))
        ):
            self.tile_width = now  # the camera has been raised or lowered
        return reading

    def faces_in_play(self, pyramid: Pyramid) -> tuple[Tile, ...]:
        """Those that are clear on a table that is not at rest. Nothing is learned from the picture."""
        if self.belief is None or self.tile_width is None:
            return ()
        kept, self._rereader = self._rereader, copy(self._rereader)
        tiles, self._rereader = self.read(pyramid).tiles, kept
        clear = [seen for seen in tiles if seen.confidence > CONFIDENT and not seen.partial]
        aside = [*self.belief.aside, *(placed.place for placed in self.belief.leftovers)]
        apart = ~near([seen.place for seen in clear], aside, NEARBY)
        return tuple(seen.tile for seen in compress(clear, apart))

    @property
    def last_answer(self) -> Answer | None:
        return self._last.answer if self._last else None

    @property
    def last_observation(self) -> Observation | None:
        return self._last.observation if self._last else None

    @property
    def last_ground(self) -> Ground | None:
        """As the network mapped it, before anything else was weighed in."""
        return self._last.reading.ground if self._last else None

    def has_answered(self, reading: Reading) -> bool:
        return self._last is not None and self._last.reading is reading

    def assess(
        self,
        pyramid: Pyramid,
        reading: Reading,
        question: Question,
        area: Area | None,
        hands: Hands | None = None,
    ) -> Answer:
        """Where the reading of the picture leaves a doubt, it is read again more closely."""
        last = self._last
        if last and last.reading is reading and (last.question, last.area) == (question, area):
            return last.answer
        belief = ready_for(self.belief, question)
        resized = Shift(reading.size[0] / last.reading.size[0] if last else 1)
        shift, detail = find_shift(belief.landmarks, reading) or resized, None
        if self.belief and self.belief.given.turn != belief.given.turn and last and last.detail is not None:
            self._memory = self._memory.at_new_turn(last.detail, self.belief)
        if reading.ground and not reading.flaw:
            detail = detail_of(pyramid, reading.ground)
            self._memory = self._memory.shifted(shift, reading.ground, detail)
            if hands and not belief.given.tiles:
                self._memory = self._memory.before_play(detail, reading, question.rules)
        seen = replace(with_hands(self._memory.weigh(reading, detail), hands, area), shift=shift)
        asked = _where_now(question, reading) if isinstance(question, RackQuestion) else question
        self.belief, found = self.observe(belief, seen, asked)
        probes = list(worth_a_closer_look(found, asked, seen.reading))[:_MOST_PROBES]
        if probes and not reading.flaw and (width := reading.tile_width or self.tile_width):
            try:
                close = self._recogniser.seeing(reading.view).read_closely(pyramid, width, probes)
            except InputError:
                pass  # it found too many tiles, so the first answer stands
            else:
                seen = replace(
                    with_hands(self._memory.weigh(merged(reading, close), detail), hands, area), shift=shift
                )
                self.belief, found = self.observe(belief, seen, asked)
        self._last = _Answered(reading, question, area, found, detail, seen)
        return found

    def observe(self, belief: Belief, seen: Observation, question: Question) -> tuple[Belief, Answer]:
        """The pure step, apart so that a benchmark can record what goes into it."""
        return answer(belief, seen, question)


def _where_now(question: RackQuestion, reading: Reading) -> RackQuestion:
    shift = find_shift([(placed.place, placed.seen or placed.tile) for placed in question.known], reading)
    if shift is None:
        return question
    return replace(question, known=tuple(replace(one, place=shift.of(one.place)) for one in question.known))
