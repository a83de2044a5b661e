"""Watches the table, reads ahead when it settles, and answers the referee's questions about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock
from device.settings.calibration import PlayArea
from device.watching.backdrops import Memory
from device.watching.close_reading import Frame, assess_rack, assess_turn, read_frame
from device.watching.rest import REST_SECONDS, Motion
from scoring.errors import RummyrefError
from scoring.record.layout import Placed
from scoring.words.message import Message
from vision.picture.motion import same_tiles
from vision.picture.pyramid import Image, Pyramid
from vision.tiles.backdrop import Area
from vision.tiles.recogniser import Recogniser
from vision.verdict.assessment import Assessment, RackAssessment, RackQuestion, Reach, Rest, TurnQuestion

PATIENCE_SECONDS = 4.0
_CARE_SECONDS = 2.0  # the longest that a foul or a doubt is held back
_CARE_REST_SECONDS = 0.39
_GLANCE_SECONDS = 0.1
_USUAL_TILES_ACROSS = 40  # stands in for the tiles' size until one has been seen


class TableBusy(RummyrefError):
    """The table would not come to rest."""


@dataclass(frozen=True, slots=True)
class Sighting:
    assessment: Assessment | RackAssessment
    picture: Image
    reaches: tuple[Reach, ...] = ()  # those that no rest has reported


class Eyes:
    """Owned by the camera's thread. `recogniser` and `play_area` may be replaced between calls."""

    def __init__(
        self,
        recogniser: Recogniser,
        clock: Clock,
        tile_width: float | None = None,
        play_area: PlayArea | None = None,
    ) -> None:
        self.recogniser = recogniser
        self.play_area = play_area
        self._clock = clock
        self._tile_width = tile_width
        self._motion = Motion(clock)
        self._memory = Memory()
        self._ahead: tuple[Frame, Recogniser] | None = None
        self._stirred = True  # since the last frame was read
        self._sighted = 0.0  # when that was
        self._pending: list[Placed] = []  # seen, and not yet accepted
        self._next_id = 0

    def watch(self, camera: Camera, question: TurnQuestion | None = None) -> Rest | None:
        """Takes one glance, and reads the table if it has just come to rest."""
        self._stirred |= self._motion.glance(camera, self.play_area)
        reaches = self._motion.reaches
        if reaches.under_way or not (self._stirred or reaches.waiting):
            return None
        if not self._motion.at_rest(everywhere=True):
            return None
        self._stirred, now = False, self._clock.now()
        pyramid = Pyramid(camera.capture(now))
        frame = self._confirmed(pyramid) or self._read(pyramid, self._memory.latest[1])
        made = reaches.take(pyramid.image.shape[1])
        if question is None:
            frame.survey(*self._memory.latest).things()
            return None
        found = self._assess(frame, question, lambda: pyramid)
        assert isinstance(found, Assessment)
        return Rest(now, found, made)

    def look(self, camera: Camera, question: TurnQuestion | RackQuestion, since: float) -> Sighting:
        """Judges a frame taken after `since`, once the table is still. Raises TableBusy if it never is.

        A legal play is accepted as soon as it is still near the tiles. Anything else may be a move that is
        not finished, so it waits a little for stillness everywhere, and for a hand to be taken away.
        """
        began, sighting = self._clock.now(), None
        if self._ahead is not None and not self._stirred:
            pyramid = Pyramid(camera.capture(since))
            if frame := self._confirmed(pyramid):
                sighting = Sighting(self._assess(frame, question, lambda: pyramid), pyramid.image)
        while True:
            if sighting is None:
                self._wait_for_rest(camera, began + PATIENCE_SECONDS)
                sighting = self._sight(camera, question, since)
            if self._stands(camera, sighting.assessment, began + _CARE_SECONDS):
                return replace(sighting, reaches=self._motion.reaches.take(sighting.picture.shape[1]))
            sighting = None

    def look_at(self, image: Image, question: TurnQuestion | RackQuestion) -> Sighting:
        """The same for a photo, which may have been taken from anywhere."""
        pyramid = Pyramid(image)
        frame = read_frame(self.recogniser, pyramid, self._area(image), None)
        return Sighting(self._assess(frame, question, lambda: pyramid), image)

    def _wait_for_rest(self, camera: Camera, deadline: float) -> None:
        self._motion.glance(camera, self.play_area)
        while not self._motion.at_rest(everywhere=self.play_area is not None):
            if self._clock.now() >= deadline:
                raise TableBusy(Message("doubt.busy"))
            self._clock.sleep(_GLANCE_SECONDS)
            self._motion.glance(camera, self.play_area)

    def _sight(self, camera: Camera, question: TurnQuestion | RackQuestion, since: float) -> Sighting:
        pyramid = Pyramid(camera.capture(max(since, self._clock.now() - REST_SECONDS / 2)))
        self._stirred, self._sighted = not self._motion.at_rest(everywhere=True), self._clock.now()
        frame = self._confirmed(pyramid) or self._read(pyramid, _known(question))
        return Sighting(self._assess(frame, question, lambda: self._another(camera, frame)), pyramid.image)

    def _stands(self, camera: Camera, found: Assessment | RackAssessment, deadline: float) -> bool:
        """Whether to give this answer, or to look again."""
        if self._stirred and not self._motion.at_rest(everywhere=False):
            return False  # something moves near a tile that was not known before
        turn = found if isinstance(found, Assessment) else None
        if turn and turn.sure and not turn.verdict.fouls and (turn.verdict.played or not self._stirred):
            return True
        moved, awaited = self._stirred, bool(turn and turn.obstructed)
        while self._clock.now() < deadline:
            if self._motion.at_rest(everywhere=True, seconds=_CARE_REST_SECONDS) and (moved or not awaited):
                return not moved
            self._clock.sleep(_GLANCE_SECONDS)
            moved |= self._motion.glance(camera, self.play_area)
        # Someone who fidgets with a rack cannot put off the answer for ever: one more look is the last.
        self._stirred = moved
        return not moved or deadline < self._sighted

    def _area(self, image: Image) -> Area:
        height, width = image.shape[:2]
        left, top, right, bottom = self.play_area or (0, 0, 1, 1)
        return round(left * width), round(top * height), round(right * width), round(bottom * height)

    def _same(self, frame: Frame, pyramid: Pyramid) -> bool:
        width = frame.tile_width or pyramid.image.shape[1] / _USUAL_TILES_ACROSS
        return frame.area == self._area(pyramid.image) and same_tiles(
            frame.pyramid, pyramid, width, frame.area
        )

    def _confirmed(self, pyramid: Pyramid) -> Frame | None:
        """The frame that was read ahead, if this one shows the same."""
        if self._ahead is None or self._ahead[1] is not self.recogniser:
            return None
        return self._ahead[0] if self._same(self._ahead[0], pyramid) else None

    def _another(self, camera: Camera, frame: Frame) -> Pyramid:
        """A second frame, unless a hand has come into it."""
        pyramid = Pyramid(camera.capture(self._clock.now()))
        return pyramid if self._same(frame, pyramid) else frame.pyramid

    def _read(self, pyramid: Pyramid, known: Sequence[Placed]) -> Frame:
        area = self._area(pyramid.image)
        frame = read_frame(self.recogniser, pyramid, area, self._tile_width)
        if self._tile_width and len(frame.reading.tiles) * 2 < len(known):
            # The camera may have been raised or lowered.
            afresh = read_frame(self.recogniser, pyramid, area, None)
            frame = afresh if len(afresh.reading.tiles) > len(frame.reading.tiles) else frame
        self._ahead = (frame, self.recogniser)
        return frame

    def _assess(
        self, frame: Frame, question: TurnQuestion | RackQuestion, another: Callable[[], Pyramid]
    ) -> Assessment | RackAssessment:
        if isinstance(question, RackQuestion):
            survey = frame.survey(*self._memory.latest) if question.known else frame.survey(None, ())
            racked = assess_rack(self.recogniser, frame, question, survey, another)
            places = [placed.place for placed in racked.rack]
            self._motion.mind(places, frame.reading.size[0])
            if not question.known:  # a game begins
                self._memory.keep((), survey, places)
                self._pending, self._next_id = [], 0
            return racked
        backdrop = self._memory.recall(_known(question))
        found, survey = assess_turn(self.recogniser, frame, question, backdrop, another)
        found = self._named(found, question)
        tiles = [placed for row in found.table for placed in row]
        if tiles or found.sure:
            places = [placed.place for placed in (*tiles, *question.ignored)]
            self._memory.keep(tiles, survey, places, stands=found.sure and not found.verdict.fouls)
        if tiles and found.sure and not found.verdict.fouls:
            self._tile_width = median(placed.place.width for placed in tiles)
        self._motion.mind([placed.place for placed in tiles], frame.reading.size[0])
        return found

    def _named(self, found: Assessment, question: TurnQuestion) -> Assessment:
        """Tiles that are not yet accepted keep their ids."""
        fresh = [placed for row in found.table for placed in row if placed.id >= question.next_id]
        alike = [
            (abs(complex(new.place.x - old.place.x, new.place.y - old.place.y)), new.id, old.id)
            for new in fresh
            for old in self._pending
            if old.tile == new.tile and old.id >= question.next_id
        ]
        ids: dict[int, int] = {}
        for _, new_id, old_id in sorted(alike):
            if new_id not in ids and old_id not in ids.values():
                ids[new_id] = old_id
        for placed in fresh:
            if placed.id not in ids:
                ids[placed.id] = max(self._next_id, question.next_id)
                self._next_id = ids[placed.id] + 1
        self._pending = [replace(placed, id=ids[placed.id]) for placed in fresh]
        table = (tuple(replace(one, id=ids.get(one.id, one.id)) for one in row) for row in found.table)
        return replace(found, table=tuple(table))


def _known(question: TurnQuestion | RackQuestion) -> list[Placed]:
    return [] if isinstance(question, RackQuestion) else [placed for row in question.table for placed in row]
