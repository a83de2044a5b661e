"""The view, encoded once for each language. A slow watcher skips to the latest and holds nobody up."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from fastapi.sse import format_sse_event

from device.hardware.panel.signal import Signal
from device.referee.presenting.view import View
from device.runtime.appliance import Appliance
from device.web import limits
from device.web.documents import view_json
from device.web.language import worded

TICK_SECONDS = 5.0
RETRY_MS = 1000


class Feed:
    """Belongs to the server's event loop."""

    def __init__(self, appliance: Appliance) -> None:
        self._appliance = appliance
        self._encoded: dict[str, str] = {}  # by language
        self._view: View | None = None
        self._watchers: set[asyncio.Event] = set()
        self._waking: asyncio.TimerHandle | None = None
        self._woken_at = 0.0
        self._revision = 0  # counts changes to what the view does not hold, such as the play area
        self._signals = 0
        self._latest_signal: dict[str, object] = {}

    @property
    def full(self) -> bool:
        return len(self._watchers) >= limits.STREAMS

    def state(self, language: str) -> str:
        """The view as JSON, with the instant that its clock is to be read against."""
        view = self._appliance.view
        if view is not self._view:
            self._view, self._encoded = view, {}
        if language not in self._encoded:
            document = worded(view_json(view, self._appliance.game_id, self._appliance.id_of), language)
            self._encoded[language] = json.dumps(document, separators=(",", ":"))
        fresh = f'"now":{self._appliance.clock.now():.3f},"revision":{self._revision}'
        return f"{{{fresh},{self._encoded[language][1:]}"

    def revise(self) -> None:
        self._revision += 1
        self.changed()

    def sound(self, signal: Signal) -> None:
        """For the phones that play the referee's sounds, or speak its words."""
        steps = [{"seconds": step.seconds, "tone": step.tone} for step in signal.steps]
        self._signals += 1
        self._latest_signal = {"name": signal.name, "steps": steps, "speech": signal.speech}
        self.changed()

    def changed(self) -> None:
        if self._waking is None:
            due = self._woken_at + 1 / limits.UPDATES_PER_SECOND
            self._waking = asyncio.get_running_loop().call_at(due, self._wake)

    @contextmanager
    def watching(self, language: str, signals: bool) -> Iterator[AsyncIterator[bytes]]:
        """A `state` at once and at each change. Between them a `tick` shows that the line is alive."""
        news = asyncio.Event()
        news.set()
        self._watchers.add(news)
        try:
            yield self._events(news, language, signals)
        finally:
            self._watchers.discard(news)

    async def _events(self, news: asyncio.Event, language: str, signals: bool) -> AsyncIterator[bytes]:
        heard = self._signals
        while True:
            try:
                async with asyncio.timeout(TICK_SECONDS):
                    await news.wait()
            except TimeoutError:
                yield format_sse_event(event="tick", data_str=f'{{"now":{self._appliance.clock.now():.3f}}}')
            else:
                news.clear()
                yield format_sse_event(event="state", data_str=self.state(language), retry=RETRY_MS)
                if signals and heard != self._signals:
                    heard = self._signals
                    signal = json.dumps(worded(self._latest_signal, language))
                    yield format_sse_event(event="signal", data_str=signal)

    def _wake(self) -> None:
        self._waking, self._woken_at = None, asyncio.get_running_loop().time()
        for news in self._watchers:
            news.set()
