"""uvicorn's HTTP, with an end to connections that are too many, say nothing or stop reading."""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from device.web import limits


class LimitedConnection(H11Protocol):
    _unsaid: asyncio.TimerHandle | None = None
    _unread: asyncio.TimerHandle | None = None
    _received = 0  # bytes of the request that have not yet earned it time

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        neighbours = sum(_address(other) == _address(self) for other in self.connections)
        if len(self.connections) > limits.CONNECTIONS or neighbours > limits.CONNECTIONS_PER_ADDRESS:
            self.connections.discard(self)
            self.transport.abort()
        else:
            self._time_the_request()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._received += len(data)
        self._time_the_request()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread = self.loop.call_later(limits.STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread:
            self._unread.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._unsaid, self._unread):
            if timer:
                timer.cancel()
        super().connection_lost(exc)

    def _time_the_request(self) -> None:
        """The time runs from the first byte. Dribbling does not extend it, but a steady upload does."""
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._unsaid = self._unsaid or self.loop.call_later(limits.REQUEST_SECONDS, self._time_is_up)
        elif self._unsaid:
            self._unsaid.cancel()
            self._unsaid, self._received = None, 0

    def _time_is_up(self) -> None:
        """Only a request that has not been refused yet can be an upload, and the guard bounds its size."""
        steady = self._received >= limits.SLOWEST_UPLOAD * limits.REQUEST_SECONDS
        if steady and self.conn.our_state is h11.SEND_RESPONSE:
            self._unsaid, self._received = self.loop.call_later(limits.REQUEST_SECONDS, self._time_is_up), 0
        else:
            self.transport.abort()


def _address(connection: object) -> str | None:
    client = getattr(connection, "client", None)
    return client[0] if client else None
