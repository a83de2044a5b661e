"""The one loop that owns the referee's state. It waits for nothing but its own queue."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from device.hardware.clock import Clock
from device.hardware.panel.signal_player import SignalPlayer
from device.hardware.system.watchdog import Watchdog
from device.referee.events import Edge, Effect, Event, Play, Tick
from device.referee.intents import Intent, Refused
from device.referee.machine import deadline, step
from device.referee.presenter import lights, view_of
from device.referee.presenting.view import View
from device.referee.state import State
from device.runtime.reports.log import StepLog
from scoring.words.message import Message

STOPPED = Message("device.stopped")
log = logging.getLogger(__name__)

Subscriber = Callable[[View], object]
Listener = Callable[[Edge | Intent, float], object]


@dataclass(frozen=True, slots=True)
class _Letter:
    event: Event
    at: float
    reply: Future[View] | None


class Loop:
    def __init__(
        self, state: State, clock: Clock, player: SignalPlayer, carry_out: Callable[[Effect], None]
    ) -> None:
        self.state = state
        self.view = view_of(state)
        self.game_key = state.game_key  # of the game in `view`
        self.steps = StepLog(state)
        self.listeners: list[Listener] = []
        self._clock = clock
        self._player = player
        self._carry_out = carry_out
        self._inbox: queue.SimpleQueue[_Letter | None] = queue.SimpleQueue()
        self._replies: list[Future[View]] = []
        self._shown: State | None = None
        self._subscribers: tuple[Subscriber, ...] = ()
        self._publishing = threading.RLock()
        self._stopping = False

    @property
    def signalling(self) -> bool:
        return self._player.playing or self.state.sound.unsaid is not None

    @property
    def has_mail(self) -> bool:
        return not self._inbox.empty()

    def post(self, event: Event, reply: Future[View] | None = None) -> None:
        """From any thread. The event counts from now, however late the loop gets to it."""
        self._inbox.put(_Letter(event, self._clock.now(), reply))

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        def unsubscribe() -> None:
            with self._publishing:
                self._subscribers = tuple(other for other in self._subscribers if other is not subscriber)

        with self._publishing:
            self._subscribers = (*self._subscribers, subscriber)
            subscriber(self.view)
        return unsubscribe

    def turn(self) -> float | None:
        """Does all that is due, and gives the instant at which something next will be."""
        now = self._clock.now()  # read first: a press from before this instant is in the queue by now
        while not self._inbox.empty():
            self._open(self._inbox.get())
        self._tick(now)
        self._show()
        instants = (deadline(self.state), self._player.advance(self._clock.now()))
        return min((at for at in instants if at is not None), default=None)

    def run(self, watchdog: Watchdog) -> None:
        """Turns until `stop`. Only this loop pings, so a loop that hangs gets the service restarted."""
        watchdog.ready()
        ping_at = self._clock.now()
        while not self._stopping:
            instants = [self.turn()]
            if watchdog.interval:
                if self._clock.now() >= ping_at:
                    watchdog.ping()
                    ping_at = self._clock.now() + watchdog.interval
                instants.append(ping_at)
            due = min((at for at in instants if at is not None), default=None)
            if self._stopping:
                break
            try:
                letter = self._inbox.get(timeout=None if due is None else max(0.0, due - self._clock.now()))
            except queue.Empty:
                continue
            self._open(letter)

    def stop(self) -> None:
        self._stopping = True
        self._inbox.put(None)

    def refuse_the_rest(self) -> None:
        """Once stopped: nobody is left waiting for a reply."""
        replies, self._replies = self._replies, []
        while True:
            try:
                letter = self._inbox.get_nowait()
            except queue.Empty:
                break
            if letter and letter.reply:
                replies.append(letter.reply)
        for reply in replies:
            reply.set_exception(Refused(STOPPED))

    def _open(self, letter: _Letter | None) -> None:
        if letter is None:
            return
        self._tick(letter.at)
        try:
            self._step(letter.event, letter.at)
        except Exception as error:
            if letter.reply is None:
                raise
            # A step is pure, so one that fails has changed nothing: no request can bring the referee down.
            if not isinstance(error, Refused):
                log.exception("the referee failed at %r", letter.event)
            letter.reply.set_exception(error)
        else:
            if isinstance(letter.event, Edge | Intent):
                for listener in self.listeners:
                    listener(letter.event, letter.at)
            if letter.reply:
                self._replies.append(letter.reply)
        self._show()

    def _tick(self, now: float) -> None:
        while (due := deadline(self.state)) is not None and due <= now:
            self._step(Tick(), now)

    def _step(self, event: Event, now: float) -> None:
        self.state, effects = step(self.state, event, now)
        for effect in effects:
            if isinstance(effect, Play):
                self._player.play(effect.signal, self._clock.now())
            self._carry_out(effect)
        self.steps.note(event, now, self.state)

    def _show(self) -> None:
        """Lights and views tell of a turn no sooner than the buzzer does: once it is saved."""
        state = self.state
        if state.saving.unsaved is not None:
            return
        if state is not self._shown:
            self._shown = state
            self._player.rest(lights(state))
            if (view := view_of(state)) != self.view:
                self._publish(view, state.game_key)
        replies, self._replies = self._replies, []
        for reply in replies:
            reply.set_result(self.view)

    def _publish(self, view: View, game_key: int) -> None:
        with self._publishing:
            self.view, self.game_key = view, game_key
            for subscriber in self._subscribers:
                try:
                    subscriber(view)
                except Exception:
                    log.exception("a display failed")
