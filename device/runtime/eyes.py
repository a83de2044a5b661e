"""Watches the table, reports each time that it comes to rest, and answers the referee's questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock
from device.settings.calibration import PlayArea
from scoring import Outcome
from scoring.errors import RummyrefError
from scoring.record.layout import by_id
from scoring.words.message import Message
from vision.picture.pyramid import Image, Pyramid
from vision.table.aside import Area
from vision.table.occluders import new_occluders
from vision.tiles.inks import unknown_ink
from vision.tiles.observation import Ground, Reading
from vision.tiles.recogniser import Recogniser
from vision.tracking.hands import have_moved, over_backs
from vision.tracking.rest import REST_SECONDS, Motion
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker
from vision.verdict.assessment import Assessment, Reach, Rest, TurnQuestion

# Chosen, as how long people will wait.
PATIENCE_SECONDS = 4.0  # for the table to come to rest
_CARE_SECONDS = 2.0  # the longest that a foul, a doubt or a rest is held back by movement at the edges
_FIDGET_SECONDS = 4.0  # between readings while only fidgets move, which may yet turn up a rack
_GLANCE_SECONDS = 0.1
_PEEK_SECONDS = 1.0  # between readings of a table with an arm over it; bounds the work


class TableBusy(RummyrefError):
    """The table would not come to rest."""


@dataclass(frozen=True, slots=True)
class LookResult:
    assessment: Assessment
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
        self.play_area = play_area
        self.tracker = Tracker(recogniser, tile_width)
        self.on_sighting: Callable[[Sighting], object] = lambda _: None
        self._clock = clock
        self._motion = Motion()
        self._stirred: float | None = clock.now()  # when something first moved after the last frame was read
        self._sighted = 0.0  # when that frame was taken
        self._held_until: float | None = None  # the last sighting, if a frame has been read since
        self._ground_before: Ground | None = None  # at the last sighting
        self._peeked = -_PEEK_SECONDS
        self._inks_seen = False

    @property
    def recogniser(self) -> Recogniser:
        return self.tracker.recogniser

    @recogniser.setter
    def recogniser(self, recogniser: Recogniser) -> None:
        self.tracker.recogniser = recogniser

    def watch(self, camera: Camera, question: TurnQuestion | None = None) -> Rest | None:
        """Takes one glance, and answers the question if the table has just come to rest."""
        self._glance(camera)
        now, motion = self._clock.now(), self._motion
        if motion.reaches.waiting and self._stirred is None:
            self._stirred = now
        if question is None or not self._is_due(now):
            return None
        self.tracker.expect(question.rules)
        stirred, before = self._stirred, self.tracker.last
        pyramid, reading = self._read(camera, now)
        found = self._assess(pyramid, reading, question)
        changed = not before or _lying(before.answer) != _lying(found)
        if stirred is None and not changed:
            return None
        # A hand that is still at the rim has made the change, if no other has come and gone.
        return Rest(now, found, self._report(under_way_too=changed and not motion.reaches.waiting))

    def look(self, camera: Camera, question: TurnQuestion, since: float) -> LookResult:
        """Judges a frame taken after `since`, once the table is still. Raises TableBusy if it never is.

        A legal play is accepted as soon as it is still near the tiles. Anything else may be a move that is
        not finished, so it waits a little for stillness everywhere, and for a hand to be taken away.
        """
        self.tracker.expect(question.rules)
        began, found = self._clock.now(), None
        if self._stirred is None:
            pyramid = Pyramid(camera.capture(since))
            if self.tracker.last and self.tracker.read(pyramid) is self.tracker.last.reading:
                found = self._assess(pyramid, self.tracker.last.reading, question)
        care = began + _CARE_SECONDS
        while found is None or not self._stands(camera, found, care) or self._hand_moves(camera, found, care):
            self._wait_for_rest(camera, began + PATIENCE_SECONDS)
            pyramid, reading = self._read(camera, max(since, self._clock.now() - REST_SECONDS / 2))
            found = self._assess(pyramid, reading, question)
        return LookResult(found, pyramid.image, self._report(under_way_too=True))

    def look_at(self, image: Image, question: TurnQuestion) -> LookResult:
        """The same for a photo, which may have been taken from anywhere."""
        self.tracker.expect(question.rules)
        pyramid = Pyramid(image)
        reading = self.recogniser.read(pyramid)
        return LookResult(self.tracker.assess(pyramid, reading, question, self._area(reading)), image)

    def sees_unknown_ink(self, camera: Camera) -> bool | None:
        """For glances seconds apart, before a game. None unless the table has changed and is now still."""
        moved = self._motion.glance(camera.glance(), self._clock.now(), self.play_area)
        due, self._inks_seen = not (moved or self._inks_seen), not moved
        if self.recogniser.reader.learned:
            return False
        return unknown_ink(self.tracker.read(Pyramid(camera.capture(self._clock.now())))) if due else None

    def _is_due(self, now: float) -> bool:
        """Whether to read the table. Someone who is busy at the rim does not stop play."""
        motion = self._motion
        if self._stirred is None:
            return bool(motion.fidgeted and self.tracker.tile_width) and now - self._sighted > _FIDGET_SECONDS
        overdue = motion.reaches.waiting or now - self._stirred > _CARE_SECONDS
        return motion.at_rest(everywhere=True) or (overdue and motion.at_rest(False, 2 * REST_SECONDS))

    def _report(self, *, under_way_too: bool = False) -> tuple[Reach, ...]:
        """Makes a sighting of the last observation, and gives its reaches."""
        assert self.tracker.last is not None
        now, seen = self._clock.now(), self.tracker.last.observation
        taken = self._motion.reaches.take(seen.reading.size[0], under_way_too=under_way_too)
        # A hand may have taken the last tile that lay there, or may still cover the pool.
        grounds = [ground for ground in (self._ground_before, seen.reading.ground) if ground]
        reaches = tuple(
            replace(one, at_pool=any(over_backs(one.places, at) for at in grounds)) for one in taken
        )
        self.on_sighting(Sighting(now, now if self._held_until is None else self._held_until, seen, reaches))
        self._held_until, self._ground_before = None, seen.reading.ground
        return reaches

    def _glance(self, camera: Camera) -> None:
        if self._motion.glance(camera.glance(), self._clock.now(), self.play_area) and self._stirred is None:
            self._stirred = self._clock.now()
        if self._motion.reaches.overtaken and (now := self._clock.now()) > self._peeked + _PEEK_SECONDS:
            self._peeked = now
            self._motion.reaches.note_faces(self.tracker.faces_in_play(Pyramid(camera.capture(now))))

    def _wait_for_rest(self, camera: Camera, deadline: float) -> None:
        self._glance(camera)
        while not self._motion.at_rest(everywhere=self.play_area is not None):
            if self._clock.now() >= deadline:
                raise TableBusy(Message("doubt.busy"))
            self._clock.sleep(_GLANCE_SECONDS)
            self._glance(camera)

    def _read(self, camera: Camera, after: float) -> tuple[Pyramid, Reading]:
        pyramid, self._sighted = Pyramid(camera.capture(after)), self._clock.now()
        self._held_until = self._stirred if self._held_until is None else self._held_until
        self._stirred = None if self._motion.at_rest(everywhere=True) else self._sighted
        return pyramid, self.tracker.read(pyramid)

    def _stands(self, camera: Camera, found: Assessment, deadline: float) -> bool:
        """Whether to give this answer, or to look again."""
        if self._stirred is not None and not self._motion.at_rest(everywhere=False):
            return False  # something moves near a tile that was not known before
        if found.sure and not found.verdict.fouls and (found.verdict.played or self._stirred is None):
            return True
        while self._clock.now() < deadline:
            if self._motion.at_rest(True, 2 * REST_SECONDS) and (
                self._stirred is not None or not found.obstructed
            ):
                return self._stirred is None
            self._clock.sleep(_GLANCE_SECONDS)
            self._glance(camera)
        # Someone who fidgets with a rack cannot put off the answer for ever: one more look is the last.
        return self._stirred is None or deadline < self._sighted

    def _hand_moves(self, camera: Camera, found: Assessment, deadline: float) -> bool:
        """Skin can be as grey as the table, so a hand is also watched in colour. A play need not wait."""
        belief, last = self.tracker.belief, self.tracker.last
        if found.verdict.outcome is Outcome.PLAYED or self._clock.now() >= deadline:
            return False
        if not (belief and belief.ground and last and (earlier := last.reading.ground)):
            return False
        if not any(one.at_edge for one in new_occluders(belief.static, belief.ground)):
            return False
        self._clock.sleep(2 * REST_SECONDS)
        later = self.tracker.read(Pyramid(camera.capture(self._clock.now()))).ground
        return later is not None and have_moved(earlier, later, self._motion.reaches.idle)

    def _area(self, reading: Reading) -> Area | None:
        """The play area in pixels."""
        if self.play_area is None:
            return None
        (width, height), (left, top, right, bottom) = reading.size, self.play_area
        return (left * width, top * height, right * width, bottom * height)

    def _assess(self, pyramid: Pyramid, reading: Reading, question: TurnQuestion) -> Assessment:
        hands = self._motion.take_hands(self._clock.now())
        found = self.tracker.assess(pyramid, reading, question, self._area(reading), hands)
        rows = (*found.table, found.lone)
        self._motion.mind([placed.place for row in rows for placed in row], reading, self.tracker.tile_width)
        return found


def _lying(found: Assessment) -> set[int]:
    return set(by_id((*found.table, found.lone)))
