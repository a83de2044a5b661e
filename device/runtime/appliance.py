"""The whole referee, wired together: what `run`, `replay`, the demo and the page drive."""

import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Self

from device.hardware.cameras.interface import Camera
from device.hardware.clock import Clock, FakeClock, RealClock
from device.hardware.panel.gpio import Panel
from device.hardware.panel.outputs import Outputs
from device.hardware.panel.signal import Signal, Step
from device.hardware.panel.signal_player import SignalPlayer
from device.hardware.panel.voice import Voice
from device.hardware.system.watchdog import Watchdog
from device.referee.events import Edge, Effect, Look, Play, PowerOff, Report, Save, SaveSeats
from device.referee.intents import Intent, Sit
from device.referee.presenting.view import IN_PLAY, Topic, View
from device.referee.start_up import first_state
from device.referee.state import notify
from device.runtime.camera_worker import WATCH_SECONDS, CameraWorker, Sight
from device.runtime.engine import Engine
from device.runtime.evidence_file import EvidenceFile
from device.runtime.loop import Listener, Loop, Subscriber
from device.runtime.players import Players
from device.runtime.rack_photos import RackPhotos
from device.runtime.results import Results
from device.runtime.set_up import SetUp
from device.runtime.storage_worker import RETRY_SECONDS, StorageWorker, taken_up
from device.settings import config
from device.settings.choices import Choices
from device.settings.hardware import PanelConfig
from device.settings.preferences import Preferences
from device.storage.club.history import History
from device.storage.club.people import People
from device.storage.club.results import Club
from device.storage.journal.writer import Journal
from device.storage.pictures import Pictures
from scoring import Rules, RummyrefError
from scoring.record.people import Person, new_id
from scoring.words.catalogs import ENGLISH
from scoring.words.message import sentence


class Appliance:
    """Every method is for any thread. With no `data_dir`, all is kept in a folder that goes on closing."""

    def __init__(
        self,
        rules: Rules,
        *,
        camera: Camera,
        eyes: Sight,
        panel: PanelConfig | None = None,
        pins: Any = None,
        data_dir: Path | None = None,
        clock: Clock | None = None,
        inline: bool = False,
        has_camera: bool = True,
        language: str = ENGLISH,
        language_fixed: bool = False,
        names: Mapping[int, str] | None = None,
        picture_cap: int = 500_000_000,
        resolve_rules: Callable[[Choices], Rules] | None = None,
        voice: Voice | None = None,
        watchdog: Watchdog | None = None,
        power_off: Callable[[], None] | None = None,
        on_signal: Callable[[Signal, float], object] | None = None,
    ) -> None:
        self._closing = ExitStack()
        self.clock = clock or (FakeClock() if inline else RealClock())
        self.panel_config = panel or PanelConfig()
        self.data_dir = data_dir or Path(
            self._closing.enter_context(tempfile.TemporaryDirectory("-rummyref"))
        )
        self.history = History(self.data_dir)
        self.language = language  # of speech and the terminal
        self.language_fixed = language_fixed  # by a flag, which wins over the page
        self._power_off = power_off
        self._hearers = [on_signal] if on_signal else []
        self._watchdog = watchdog or Watchdog({})
        self._journal = Journal(self.data_dir)
        self._pictures = Pictures(self.data_dir, picture_cap)
        self.rack_photos = RackPhotos(self.data_dir, self._pictures)
        self.outputs = Outputs()
        resolve_rules = resolve_rules or partial(config.resolve_rules, config.Config())
        self._preferences = Preferences(self.data_dir, resolve_rules)

        store = People(self.data_dir)
        seating = store.seating(self._preferences.choices.names)
        for seat, name in (names or {}).items():
            seating[seat] = store.roster().named(name) or Person(new_id(), name)
        state = first_state(
            rules,
            self.panel_config.seats,
            seating,
            shared_button=self.panel_config.shared_button,
            can_power_off=power_off is not None,
            has_camera=has_camera,
            now=self.clock.now(),
        )
        evidence = EvidenceFile(self.data_dir)
        state = notify(taken_up(state, self._journal, evidence), "settings", self._preferences.problem)
        self._loop = Loop(state, self.clock, SignalPlayer(self.outputs, voice), self._carry_out)
        self._engine = Engine(self._loop, self.clock, self._watchdog, inline=inline)
        post = self._loop.post
        self._storage_worker = StorageWorker(self._journal, evidence, self._pictures, post)
        self._camera_worker = CameraWorker(
            camera, eyes, self._pictures, self.clock, post, lambda: self.view, strict=inline
        )
        self.steps = self._loop.steps  # from which a verdict is reported
        self.people = Players(store, self._engine, self._preferences)
        self.results = Results(
            Club(self.data_dir), self.history, self._journal, self._engine, self._game_in_play
        )
        self.set_up = SetUp(
            self.data_dir, self._preferences, self._engine, camera, eyes, self._camera_worker, self.clock
        )
        if voice:
            self._closing.callback(voice.close)
        if pins is not None:
            self._connect(pins)
        self._closing.callback(self._engine.finish, self._storage_worker.close, camera.close)

    # Its life.

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        if not self._engine.inline:
            self._engine.camera.start(self._camera_worker.watch, WATCH_SECONDS)
            self._engine.storage.start(self._storage_worker.retry, RETRY_SECONDS)
        self._engine.start()

    def stop(self) -> None:
        self._engine.stop()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether it has stopped. Raises the failure that stopped it, if one did."""
        return self._engine.wait(timeout)

    def close(self) -> None:
        self._closing.close()

    @property
    def unsaved(self) -> str | None:
        """Once closed: why turns were lost, if any were."""
        return self._storage_worker.unsaved

    # Driving it.

    def edge(self, button: int | None, down: bool) -> None:
        self._engine.send(Edge(button, down))

    def submit(self, intent: Intent) -> Future[View]:
        """The future gives the view once the change is saved, or raises `Refused`."""
        return self.people.seat(intent) if isinstance(intent, Sit) else self._engine.submit(intent)

    def report(self, about: Topic, message: str | None) -> None:
        self._engine.send(Report(about, message))

    def advance(self, seconds: float) -> None:
        self._engine.advance(seconds)

    def watch(self) -> None:
        """Inline, one glance at the table. On threads the camera worker takes them by itself."""
        if self._engine.inline:
            self._engine.with_camera(self._camera_worker.watch)

    def wait_for(self, wanted: Callable[[View], object], timeout: float = 30.0) -> View:
        return self._engine.wait_for(wanted, timeout)

    # Watching it.

    @property
    def view(self) -> View:
        return self._loop.view

    @property
    def lamps(self) -> Step:
        return self.outputs.lamps

    @property
    def signalling(self) -> bool:
        return self._loop.signalling

    @property
    def game_id(self) -> int | None:
        return self._journal.id_of(self._loop.game_key) if self.view.game else None

    @property
    def game_key(self) -> int:
        """Tells the game in `view` from earlier and later ones, stored or not."""
        return self._loop.game_key

    @property
    def game_began(self) -> float:
        """The instant from which that game's `Turn.at` counts."""
        return self._loop.state.game_began

    def id_of(self, key: int) -> int | None:
        """The number of the game that the referee knows by this key, once it is stored."""
        return self._journal.id_of(key)

    def key_of(self, game_id: int) -> int:
        return self._journal.key_of(game_id)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """It is called at once, and then on the loop at each change, so it must not wait."""
        return self._loop.subscribe(subscriber)

    def subscribe_signals(self, hear: Callable[[Signal, float], object]) -> None:
        """It is called on the loop as each signal begins, so it must not wait."""
        self._hearers.append(hear)

    def listen(self, listener: Listener) -> None:
        """It is called on the loop with each button's edge and each intent that is granted, and its time."""
        self._loop.listeners.append(listener)

    def picture(self, name: str) -> bytes | None:
        """A JPEG that shows nobody's rack."""
        return self._pictures.censored(name)

    # The wiring.

    def _game_in_play(self) -> int | None:
        return self.game_id if self.view.phase in IN_PLAY else None

    def _connect(self, pins: Any) -> None:
        try:
            self.outputs.panel = Panel(self.panel_config, pins, self.edge)
        except RummyrefError as error:
            self._loop.post(Report("panel", sentence(error)))
        else:
            self._closing.callback(self.outputs.panel.close)

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Look():
                self._camera_worker.wanted = effect.id
                self._engine.camera.do(partial(self._camera_worker.look, effect))
            case Save():
                self._engine.storage.do(partial(self._storage_worker.save, effect))
            case SaveSeats():
                self._engine.storage.do(partial(self._storage_worker.save_seats, effect))
            case PowerOff() if self._power_off:
                self._in_background("power", self._power_off)
            case Play(signal):
                for hear in self._hearers:
                    hear(signal, self.clock.now())

    def _in_background(self, about: Topic, job: Callable[[], None]) -> None:
        def work() -> None:
            try:
                job()
            except (RummyrefError, OSError) as error:
                self._loop.post(Report(about, sentence(error)))

        self._engine.storage.do(work)
