"""From pictures of a still table to assessments: it reads each, and keeps the belief up to date."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import compress

from scoring import InputError, Rules, Tile
from scoring.words.message import reason
from vision.arrays import Mask, Poses
from vision.picture.poses import to_places
from vision.picture.pyramid import Pyramid
from vision.table.aside import Area
from vision.table.assignment import Observation
from vision.table.belief import Belief
from vision.table.evidence import merged
from vision.table.places import NEARBY, Shift, near
from vision.tiles.observation import CONFIDENT, Reading
from vision.tiles.recogniser import Recogniser, bears_out
from vision.tiles.rereading import Rereader
from vision.tracking.camera_shift import find_shift
from vision.tracking.hands import Hands, with_hands
from vision.tracking.recall import with_memory
from vision.tracking.shadows import without_shadows
from vision.tracking.table_memory import TableMemory
from vision.tracking.thumbnail import Thumbnail
from vision.verdict.answers import answer, ready_for, worth_a_closer_look
from vision.verdict.assessment import Assessment, TurnQuestion

_MOST_PROBES = 40  # places that are read closely; bounds the work


@dataclass(frozen=True, slots=True)
class Assessed:
    reading: Reading  # as the networks gave it, before anything else was weighed in
    question: TurnQuestion
    answer: Assessment
    thumbnail: Thumbnail
    observation: Observation


class Tracker:
    """`recogniser` may be replaced between calls."""

    def __init__(self, recogniser: Recogniser, tile_width: float | None) -> None:
        self.belief: Belief | None = None
        self.recogniser = recogniser
        self.tile_width = tile_width
        self.last: Assessed | None = None
        self._memory = TableMemory()

    @property
    def recogniser(self) -> Recogniser:
        return self._recogniser

    @recogniser.setter
    def recogniser(self, recogniser: Recogniser) -> None:
        self._recogniser, self._rereader = recogniser, Rereader(recogniser.ignoring(self._printed))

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
        faces = {one.tile for one in reading.tiles if one.confidence > CONFIDENT}  # a print repeats one
        now = reading.tile_width
        if now and len(faces) > 1 and not (width and bears_out(reading, width)):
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

    def assess(
        self,
        pyramid: Pyramid,
        reading: Reading,
        question: TurnQuestion,
        area: Area | None,
        hands: Hands | None = None,
    ) -> Assessment:
        """Where the reading of the picture leaves a doubt, it is read again more closely."""
        last = self.last
        if last and last.reading is reading and (last.question, last.observation.area) == (question, area):
            return last.answer
        belief = ready_for(self.belief, question)
        now, watched = Thumbnail.of(pyramid), bool(hands and self._memory.last)
        reading = self._remember(pyramid, now, reading, belief, live=hands is not None)
        shift, earlier = self._shift(belief, reading), self._memory.last if watched else None

        def observation(read: Reading) -> Observation:
            known = [shift.of(site.place) for site in belief.sites if site.face]
            seen = with_hands(with_memory(read, self._memory, now), hands, area)
            return replace(seen, reading=without_shadows(seen.reading, now, earlier, known), shift=shift)

        self.belief, found = self.observe(belief, seen := observation(reading), question)
        probes = list(worth_a_closer_look(found, question, seen.reading))[:_MOST_PROBES]
        if probes and not reading.flaw and (width := reading.tile_width or self.tile_width):
            with suppress(InputError):  # it found too many tiles, so the first answer stands
                recogniser = self._recogniser.ignoring(self._printed).seeing(reading.view)
                close = recogniser.read_closely(pyramid, width, probes)
                self.belief, found = self.observe(
                    belief, seen := observation(merged(reading, close)), question
                )
        self.last = Assessed(reading, question, found, now, seen)
        return found

    def observe(self, belief: Belief, seen: Observation, question: TurnQuestion) -> tuple[Belief, Assessment]:
        """The pure step, apart so that a benchmark can record what goes into it."""
        return answer(belief, seen, question)

    def _remember(
        self, pyramid: Pyramid, now: Thumbnail, reading: Reading, belief: Belief, *, live: bool
    ) -> Reading:
        """Brings the memory up to this picture, which it reads again if motifs may have swayed the reading.

        They look like blurred tiles, and true tiles look odd among them. An unfit picture teaches nothing.
        """
        if self.last and self.belief and self.belief.given.turn != belief.given.turn and not self.belief.flaw:
            self._memory = self._memory.at_new_turn(self.last.thumbnail, self.belief)
        before, self._memory = self._memory, self._memory.shifted(self._shift(belief, reading), now)
        if live and not belief.given.tiles:
            self._memory = self._memory.before_play(now, reading, belief.given.rules)
        places = [one.place for one in (*reading.tiles, *reading.faint)]
        changed = live and self._memory.bare is not before.bare
        if changed and (reading.flaw or self._memory.printed(now, places).any()):
            self._rereader = Rereader(self._recogniser.ignoring(self._printed))
            reading = self.read(pyramid)
        self._memory = before if reading.flaw else self._memory
        return reading

    def _shift(self, belief: Belief, reading: Reading) -> Shift:
        resized = Shift(reading.size[0] / self.last.reading.size[0] if self.last else 1)
        return find_shift(belief.landmarks, reading) or resized

    def _printed(self, pyramid: Pyramid, poses: Poses) -> Mask:
        return self._memory.printed(Thumbnail.of(pyramid), to_places(poses))
