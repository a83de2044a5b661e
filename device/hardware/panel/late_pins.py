"""Connects the panel once its pins can be had. At boot, the GPIO chip may be ready after the service."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, closing

from device.hardware.panel.gpio import OnEdge, Panel, PanelError
from device.hardware.panel.outputs import Outputs
from device.hardware.panel.pins import open_pins
from device.settings.hardware import PanelConfig
from scoring.words.message import sentence

RETRY_SECONDS = 3.0


class LatePins:
    """Tries at once, and then from a thread. `report` hears each new trouble, and None when it is over."""

    def __init__(
        self, config: PanelConfig, outputs: Outputs, on_edge: OnEdge, report: Callable[[str | None], None]
    ) -> None:
        self._config = config
        self._outputs = outputs
        self._on_edge = on_edge
        self._report = report
        self._trouble: str | None = None
        self._held = ExitStack()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._retry, name="pins", daemon=True)
        self._connect()
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1.0)
        self._outputs.attach(None)
        self._held.close()

    def _retry(self) -> None:
        while self._trouble and not self._closed.wait(RETRY_SECONDS):
            self._connect()

    def _connect(self) -> None:
        trouble = None
        try:
            with ExitStack() as held:
                factory = held.enter_context(closing(open_pins()))
                self._outputs.attach(held.enter_context(closing(Panel(self._config, factory, self._on_edge))))
                self._held = held.pop_all()
        except PanelError as error:
            trouble = sentence(error)
        if trouble != self._trouble:
            self._trouble = trouble
            self._report(trouble)
