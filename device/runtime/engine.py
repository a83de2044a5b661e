"""The loop and its two workers, run on threads or inline."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from device.hardware.clock import Clock
from device.hardware.system.watchdog import Watchdog
from device.referee.events import Event
from device.referee.intents import Intent, Refused
from device.referee.presenting.view import View
from device.runtime.loop import STOPPED, Loop
from device.runtime.worker import Worker
from scoring import RummyrefError
from scoring.words.message import Message

CAMERA_PATIENCE = 15.0  # seconds that the page waits for the camera worker
CLOSING_PATIENCE = 3.0  # for each of three threads, within the ten seconds that systemd allows
INLINE_STEP = 0.05

T = TypeVar("T")


class Engine:
    """Inline, whoever calls does the work, under a lock, and time passes only in `advance`."""

    def __init__(self, loop: Loop, clock: Clock, watchdog: Watchdog, *, inline: bool) -> None:
        self.loop = loop
        self.inline = inline
        self.camera = Worker("camera")
        self.storage = Worker("storage")
        self._clock = clock
        self._watchdog = watchdog
        self._lock = threading.RLock()
        self._settling = False
        self._due: float | None = None
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)
        self._stopped = threading.Event()
        self._failure: Exception | None = None

    def start(self) -> None:
        if self.inline:
            self.settle()
        else:
            self._thread.start()

    def send(self, event: Event, reply: Future[View] | None = None) -> None:
        self.loop.post(event, reply)
        if self._stopped.is_set():
            self.loop.refuse_the_rest()
        else:
            self.settle()

    def submit(self, intent: Intent) -> Future[View]:
        reply: Future[View] = Future()
        reply.set_running_or_notify_cancel()  # so that a phone which goes away cannot cancel it
        self.send(intent, reply)
        return reply

    def with_storage(self, job: Callable[[], object]) -> None:
        """Runs the job after the saves that are waiting."""
        self.storage.do(job)
        self.settle()

    def with_camera(self, job: Callable[[], T]) -> T:
        """Runs the job where the camera is owned, and waits for it."""
        if self._stopped.is_set():
            raise Refused(STOPPED)
        answer = self.camera.ask(job)
        self.settle()
        try:
            return answer.result(CAMERA_PATIENCE)
        except TimeoutError:
            answer.cancel()
            raise RummyrefError(Message("device.camera_slow")) from None

    def settle(self) -> None:
        """Inline: does everything that can be done without time passing."""
        if not self.inline:
            return
        with self._lock:
            if self._settling or self._stopped.is_set():
                return
            self._settling = True
            try:
                self._due = self.loop.turn()
                while self.storage.do_next() or self.camera.do_next() or self.loop.has_mail:
                    self._due = self.loop.turn()
            finally:
                self._settling = False

    def advance(self, seconds: float) -> None:
        if not self.inline:
            self._clock.sleep(seconds)
            return
        until = self._clock.now() + seconds
        self.settle()
        while self._clock.now() < until:
            with self._lock:
                due = until if self._due is None or self._stopped.is_set() else min(self._due, until)
                self._clock.sleep(due - self._clock.now())
                self.settle()

    def wait_for(self, wanted: Callable[[View], object], timeout: float) -> View:
        until = self._clock.now() + timeout
        changed = threading.Event()
        unsubscribe = self.loop.subscribe(lambda _: changed.set())
        try:
            while not wanted(view := self.loop.view):
                if self._clock.now() >= until or self._stopped.is_set():
                    raise TimeoutError(f"still waiting after {timeout:g} seconds: {view.headline}")
                if self.inline:
                    self.advance(INLINE_STEP)
                elif changed.wait(INLINE_STEP):
                    changed.clear()
            return view
        finally:
            unsubscribe()

    def stop(self, failure: Exception | None = None) -> None:
        self._failure = self._failure or failure
        self.loop.stop()
        if not self._thread.is_alive():
            self._stopped.set()

    def wait(self, timeout: float | None) -> bool:
        stopped = self._stopped.wait(timeout)
        if stopped and self._failure:
            raise self._failure
        return stopped

    def finish(self, close_storage: Callable[[], None], close_camera: Callable[[], None]) -> None:
        """Stops the loop. Each worker then does the jobs that are left, and last of all its closing."""
        self._watchdog.stopping()
        self.stop()
        with suppress(RuntimeError):  # it was never started
            self._thread.join(CLOSING_PATIENCE)
        with self._lock:
            self.storage.do(close_storage)
            self.camera.do(close_camera)
            self.storage.finish(CLOSING_PATIENCE)
            self.camera.finish(CLOSING_PATIENCE)

    def _run(self) -> None:
        try:
            self.loop.run(self._watchdog)
        except Exception as error:
            self._failure = error
        finally:
            self._stopped.set()
            self.loop.refuse_the_rest()
