"""The camera worker's jobs: looks that the referee asks for, and watching the table in between."""

import logging
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, Protocol

from device.hardware.cameras.errors import CameraError
from device.hardware.cameras.interface import Camera, cue
from device.hardware.clock import Clock
from device.referee.events import Look, NotSeen, Post, Report, Rested, Seen
from device.referee.presenting.view import Phase, View
from device.runtime.eyes import Eyes, LookResult, TableBusy
from device.settings.calibration import PlayArea
from device.storage.pictures import Pictures, jpeg, open_to_view
from scoring.record.layout import Place
from scoring.words.message import Message, sentence
from vision.verdict.assessment import Assessment, Rest, TurnQuestion

WATCH_SECONDS = 0.25
PROBE_SECONDS = 2.0  # between checks that the camera is there, while nobody plays
LOG_SECONDS = 60.0  # between two reports of one kind of fault, which could come four times a second
LIVE_SECONDS = 0.2
LIVE_WIDTH = 1280

log = logging.getLogger(__name__)


class Sight(Protocol):
    """`Eyes`, or what stands in for them."""

    recogniser: Any
    play_area: PlayArea | None

    def watch(self, camera: Camera, question: TurnQuestion | None, /) -> Rest | None: ...

    def look(self, camera: Camera, question: TurnQuestion, since: float) -> LookResult: ...


class CameraWorker:
    """With `strict`, a fault of the program is raised. Otherwise it costs one look, and the game goes on."""

    def __init__(
        self,
        camera: Camera,
        eyes: Sight,
        pictures: Pictures,
        clock: Clock,
        post: Post,
        view: Callable[[], View],
        *,
        strict: bool,
    ) -> None:
        self.wanted = 0  # the id of the latest look
        self._camera = camera
        self._eyes = eyes
        self._pictures = pictures
        self._clock = clock
        self._post = post
        self._view = view
        self._strict = strict
        self._probe_at = 0.0
        self._failures = 0
        self._logged: dict[type[Exception], float] = {}
        self._live: tuple[float, bytes] | None = None

    def look(self, asked: Look) -> None:
        try:
            if asked.cause != "again":
                cue(self._camera, new_game=asked.cause == "start")
            if asked.id < self.wanted:
                return
            found, frame = (sighting := self._sight(asked)).assessment, sighting.picture
            shapes = open_to_view(frame, self._eyes.play_area, _places(found))
            self._post(Seen(asked.id, found, self._pictures.hold(frame, shapes), sighting.reaches))
        except CameraError as error:
            self._post(NotSeen(asked.id, sentence(error)))
        except TableBusy as error:
            self._post(NotSeen(asked.id, sentence(error), busy=True))
        except Exception as error:
            if self._strict:
                raise
            log.exception("a look at the table failed")
            self._post(NotSeen(asked.id, Message("doubt.unreadable", fault=type(error).__name__)))

    def watch(self) -> None:
        view, now = self._view(), self._clock.now()
        told = next((notice.message for notice in view.notices if notice.about == "camera"), None)
        try:
            if view.question:
                if rest := self._eyes.watch(self._camera, view.question):
                    self._post(Rested(rest))
            elif now >= self._probe_at or self._failures:
                self._probe_at = now + PROBE_SECONDS
                self._probe(view)
            else:
                return
        except CameraError as error:
            self._failures += 1
            # One failure is no news: reopening mends most stalls.
            if self._failures > 1 and told != sentence(error):
                self._post(Report("camera", sentence(error)))
        except Exception as error:
            if self._strict:
                raise
            if now >= self._logged.get(type(error), -LOG_SECONDS) + LOG_SECONDS:
                self._logged[type(error)] = now
                log.exception("watching the table failed")
        else:
            self._failures = 0
            if told:
                self._post(Report("camera", None))

    def live_frame(self) -> bytes:
        if self._live is None or self._clock.now() >= self._live[0]:
            content = jpeg(self._camera.capture(self._clock.now()), LIVE_WIDTH)
            self._live = (self._clock.now() + LIVE_SECONDS, content)
        return self._live[1]

    def _probe(self, view: View) -> None:
        """Any glance shows that the camera is there. In the lobby, it also looks out for a set to learn."""
        if view.phase is not Phase.LOBBY or not isinstance(self._eyes, Eyes):
            self._camera.glance()
            return
        unknown = self._eyes.sees_unknown_ink(self._camera)
        if unknown is not None and unknown != any(notice.about == "inks" for notice in view.notices):
            self._post(Report("inks", Message("doubt.unknown_ink") if unknown else None))

    def _sight(self, asked: Look) -> LookResult:
        try:
            return self._eyes.look(self._camera, asked.question, asked.since)
        except CameraError:  # a turn that passes unseen costs more than a second try
            return self._eyes.look(self._camera, asked.question, asked.since)


def _places(found: Assessment) -> Iterator[Place]:
    tiles = chain(*found.table, found.missing, found.lone)
    return chain((placed.place for placed in tiles), (doubt.place for doubt in found.doubts))
