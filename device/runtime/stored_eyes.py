"""Sightings out of a camera, and back into a referee: an evening can be refereed again with no picture.

save_sightings(sightings_of(Eyes(recogniser, clock), video, clock, rules, seconds), path)
eyes = StoredEyes(load_sightings(path), clock)
Appliance(rules, camera=eyes, eyes=eyes, clock=clock, inline=True)
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock
from device.runtime.camera_worker import WATCH_SECONDS
from device.runtime.eyes import PATIENCE_SECONDS, Eyes, LookResult, TableBusy
from device.settings.calibration import PlayArea
from scoring import Rules
from scoring.record.layout import by_id, faces
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message
from vision.picture.pyramid import Image
from vision.table.assignment import Observation
from vision.table.belief import Belief
from vision.table.places import Shift
from vision.tiles.observation import Reading
from vision.tracking.camera_shift import find_shift
from vision.tracking.sighting import Sighting
from vision.verdict.answers import answer, ready_for
from vision.verdict.assessment import Assessment, Reach, Rest, TurnQuestion


def sightings_of(eyes: Eyes, camera: Camera, clock: Clock, rules: Rules, until: float) -> list[Sighting]:
    """Watches until that time with no referee and no presses."""
    sightings: list[Sighting] = []
    eyes.on_sighting, question = sightings.append, TurnQuestion((), rules, True, 0)
    while clock.now() < until:
        if rest := eyes.watch(camera, question):
            question = accepting_legal(question, rest.assessment)
        clock.sleep(WATCH_SECONDS)
    return sightings


def accepting_legal(question: TurnQuestion, found: Assessment) -> TurnQuestion:
    """The next question of someone who accepts every table whose rows are all legal, even an empty one."""
    if not all(is_legal_row(row, question.rules) for row in faces(found.table)):
        return question
    next_id = max([question.next_id, *(number + 1 for number in by_id((*found.table, found.lone)))])
    return replace(question, table=found.table, next_id=next_id, turn=question.turn + 1)


class StoredEyes:
    """Stands in for the eyes and their camera. The clock must run as it did when the sightings were made."""

    def __init__(self, sightings: Iterable[Sighting], clock: Clock) -> None:
        self.recogniser: object = None
        self.play_area: PlayArea | None = None
        self._coming, self._clock = deque(sightings), clock
        self._observation = Observation(Reading((), (1, 1)))
        self._belief: Belief | None = None
        self._answered: tuple[TurnQuestion, Assessment] | None = None
        self._reaches: list[Reach] = []

    def watch(self, camera: object, question: TurnQuestion | None = None) -> Rest | None:
        """One sighting, if its time has come."""
        if question is None or not self._coming or self._coming[0].at > self._clock.now():
            return None
        at, found = self._coming[0].at, self._next(question)
        return Rest(at, found, self._take_reaches())

    def look(self, camera: object, question: TurnQuestion, since: float) -> LookResult:
        """The last sighting if the table has not moved since, or else the next, for which it waits."""
        now = self._clock.now()
        while self._coming and self._coming[0].at <= now:
            self._next(question)
        if self._coming and self._coming[0].stirred <= now:
            self._clock.sleep(min(self._coming[0].at - now, PATIENCE_SECONDS))
            if self._coming[0].at - now > PATIENCE_SECONDS:
                raise TableBusy(Message("doubt.busy"))
            self._next(question)
        return LookResult(self._answer(question), self.capture(since), self._take_reaches())

    def glance(self) -> Image:
        return np.zeros((1, 1), np.uint8)

    def capture(self, after: float) -> Image:
        return np.zeros((1, 1, 3), np.uint8)

    def close(self) -> None:
        """Nothing is open."""

    def _next(self, question: TurnQuestion) -> Assessment:
        sighting = self._coming.popleft()
        self._observation, self._answered = sighting.observation, None
        self._reaches += sighting.reaches
        return self._answer(question)

    def _answer(self, question: TurnQuestion) -> Assessment:
        if self._answered is None or self._answered[0] != question:
            belief = ready_for(self._belief, question)
            shift = find_shift(belief.landmarks, self._observation.reading) or Shift()
            self._belief, found = answer(belief, replace(self._observation, shift=shift), question)
            self._answered = (question, found)
        return self._answered[1]

    def _take_reaches(self) -> tuple[Reach, ...]:
        reaches, self._reaches = tuple(self._reaches), []
        return reaches
