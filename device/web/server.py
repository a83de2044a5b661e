"""Serves the page from a thread of its own."""

import asyncio
import errno
import gc
import os
import secrets
import socket
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Self

import uvicorn
from fastapi import FastAPI

from device.box.box import Box
from device.runtime.appliance import Appliance
from device.settings.config import WebConfig
from device.web import limits, links
from device.web.app import make_app
from device.web.connections import LimitedConnection
from scoring import InputError

CLOSE_SECONDS = 3.0
# A save lets go of the GIL dozens of times, and waits this long for it each time while the page is busy.
SWITCH_SECONDS = 0.0002
SEND_BUFFER_BYTES = 64 * 1024  # the kernel would otherwise hold megabytes for each stalled phone


class Page:
    """A running server. `url` is what to open, and `qr` the same in block characters."""

    def __init__(self, app: FastAPI, listener: socket.socket, url: str) -> None:
        self.url = url
        self.port: int = listener.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._server = uvicorn.Server(
            uvicorn.Config(
                app,
                http=LimitedConnection,
                ws="none",
                lifespan="on",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                h11_max_incomplete_event_size=limits.HEAD_BYTES,
                timeout_graceful_shutdown=1,
            )
        )
        self._thread = threading.Thread(target=self._run, args=(listener,), name="page", daemon=True)
        self._thread.start()

    @property
    def qr(self) -> str:
        return links.qr(self.url)

    def close(self) -> None:
        with suppress(RuntimeError):  # closed already
            self._loop.call_soon_threadsafe(self._hang_up)
        self._thread.join(CLOSE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([listener]))

    def _hang_up(self) -> None:
        self._server.should_exit = True
        for connection in list(self._server.server_state.connections):
            if isinstance(connection, LimitedConnection):
                connection.transport.abort()


def serve(
    appliance: Appliance, config: WebConfig, *, link_pairs: bool = False, box: Box | None = None
) -> Page:
    """Listens at once. With `link_pairs`, opening the page's `url` pairs a browser."""
    key = secrets.token_urlsafe(12) if link_pairs else None
    app = make_app(appliance, config, key, box)
    listener = _listen(config)
    url = _url(config, listener)
    _spare_the_collector()
    sys.setswitchinterval(SWITCH_SECONDS)
    return Page(app, listener, links.pairing_url(url, key) if key else url)


def _url(config: WebConfig, listener: socket.socket) -> str:
    return links.page_url(config.model_copy(update={"port": listener.getsockname()[1]}))


@cache
def _spare_the_collector() -> None:
    """A full collection stops every thread, and one that walks all of FastAPI makes the buzzer late."""
    gc.collect()
    gc.freeze()


def _listen(config: WebConfig) -> socket.socket:
    both = config.host == "::" and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server((config.host, config.port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {config.port} is in use: stop what holds it, or choose another") from None
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise InputError(f"the page cannot listen on {config.host}, port {config.port}: {why}") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
