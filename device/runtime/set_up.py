"""What can be set up while the referee runs: the rules, the play area and the tile sets."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from device.hardware.cameras.interface import Camera, Image
from device.hardware.clock import Clock
from device.referee.events import Report
from device.referee.intents import Refused, SetRules
from device.runtime.camera_worker import CameraWorker, Sight
from device.runtime.engine import Engine
from device.settings.calibration import PlayArea, check_play_area
from device.settings.choices import Choices
from device.settings.preferences import Preferences
from device.storage import tile_sets
from scoring import Rules, RummyrefError
from scoring.words.catalogs import read_language
from scoring.words.message import Message
from vision.tiles.recogniser import Recogniser

Done = TypeVar("Done")


class SetUp:
    """Every method is for any thread but the loop's, and may wait for the disk or the camera."""

    def __init__(
        self,
        data_dir: Path,
        preferences: Preferences,
        engine: Engine,
        camera: Camera,
        eyes: Sight,
        camera_worker: CameraWorker,
        clock: Clock,
    ) -> None:
        self._data_dir = data_dir
        self._preferences = preferences
        self._engine = engine
        self._camera = camera
        self._eyes = eyes
        self._camera_worker = camera_worker
        self._clock = clock
        self._choosing = threading.Lock()  # each choice is read, changed and stored whole

    @property
    def choices(self) -> Choices:
        return self._preferences.choices

    def amend_rules(
        self, edition: str | None, house_rules: Mapping[str, object], *, confirmed: bool
    ) -> Rules:
        """Unless `confirmed`, raises `Warned` for rules that would end the match."""
        with self._choosing:
            return self._adopt(self._preferences.with_amendment(edition, house_rules), confirmed=confirmed)

    def choose_language(self, typed: str) -> str:
        language = read_language(typed)
        with self._choosing:
            self._preferences.store(self.choices.model_copy(update={"language": language}))
        return language

    def _adopt(self, choices: Choices, *, confirmed: bool) -> Rules:
        """The referee is asked first, since it may warn. Rules that cannot then be stored are taken back."""
        earlier, rules = self._engine.loop.view.next_rules, self._preferences.rules_of(choices)
        self._engine.submit(SetRules(rules, confirmed)).result()
        try:
            self._preferences.store(choices)
        except (RummyrefError, OSError):
            self._engine.submit(SetRules(earlier)).result()
            raise
        self._engine.send(Report("settings", None))
        return rules

    def live_frame(self) -> bytes:
        """A JPEG of all that the camera sees."""
        self._between_games(Message("page_server.frame_between"))
        return self._engine.with_camera(self._camera_worker.live_frame)

    @property
    def play_area(self) -> PlayArea | None:
        return self._eyes.play_area

    def set_play_area(self, area: PlayArea | None) -> None:
        self._between_games(Message("page_server.area_between"))
        self.calibrate(play_area=area and check_play_area(area))

    def calibrate(self, **values: Any) -> None:
        """Stores these values of the calibration."""
        self._preferences.calibrate(**values)
        self._eyes.play_area = values.get("play_area", self._eyes.play_area)

    def with_camera(self, job: Callable[[], Done]) -> Done:
        """Runs the job on the thread that owns the camera, between its looks."""
        return self._engine.with_camera(job)

    def glance(self) -> Image:
        return self.with_camera(self._camera.glance)

    def frame(self) -> Image:
        """All that the camera sees now, racks included."""
        return self.with_camera(lambda: self._camera.capture(self._clock.now()))

    @property
    def recogniser(self) -> Recogniser:
        recogniser: Recogniser = self._eyes.recogniser
        return recogniser

    def tile_sets(self) -> tuple[list[str], str | None]:
        return tile_sets.tile_set_names(self._data_dir), tile_sets.tile_set_in_use(self._data_dir)

    def learn(self, name: str) -> str:
        self._between_games(Message("page_server.learn_between"))
        summary = tile_sets.learn_and_store(self.frame(), name, self._data_dir).summary
        self._eyes.recogniser = tile_sets.open_recogniser(self._data_dir)
        return summary

    def use_tile_set(self, name: str | None) -> None:
        tile_sets.use_tile_set(self._data_dir, name)
        self._eyes.recogniser = tile_sets.open_recogniser(self._data_dir)

    def delete_tile_set(self, name: str) -> None:
        tile_sets.delete_tile_set(self._data_dir, name)
        self._eyes.recogniser = tile_sets.open_recogniser(self._data_dir)

    def _between_games(self, refusal: str) -> None:
        if self._engine.loop.view.in_game:
            raise Refused(refusal)
