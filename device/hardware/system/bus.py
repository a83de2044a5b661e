"""Calls to the system's daemons over D-Bus. They do the privileged work, and polkit says what is allowed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from scoring.errors import RummyrefError
from scoring.words.message import Message

ANSWER_SECONDS = 25.0  # D-Bus's usual limit
PROPERTIES = "org.freedesktop.DBus.Properties"


class BusError(RummyrefError):
    """The daemon is not there, or has refused."""


@dataclass(frozen=True)
class Daemon:
    """One service on a bus. Each call has a connection of its own, so any thread may make one."""

    bus: str  # "SYSTEM", or an address
    name: str

    def call(self, path: str, interface: str, method: str, signature: str = "", *arguments: object) -> Any:
        """The answer's values, as a tuple."""
        import jeepney

        address = jeepney.DBusAddress(path, self.name, interface)
        with self._connection() as line:
            return _ask(line, jeepney.new_method_call(address, method, signature or None, arguments))

    def properties(self, path: str, interface: str) -> dict[str, Any]:
        return plain(self.call(path, PROPERTIES, "GetAll", "s", interface)[0])

    @contextmanager
    def signals(self, path: str, interface: str, member: str, patience: float) -> Iterator[Iterator[Any]]:
        """The values of each such signal from now on. They end when none has come for `patience` seconds."""
        import jeepney

        def heard() -> Iterator[Any]:
            while True:
                try:
                    yield line.recv_until_filtered(queue, timeout=patience).body
                except TimeoutError:
                    return

        rule = jeepney.MatchRule(type="signal", path=path, interface=interface, member=member)
        with self._connection() as line, line.filter(rule, bufsize=64) as queue:
            _ask(line, jeepney.message_bus.AddMatch(rule))
            yield heard()

    @contextmanager
    def _connection(self) -> Iterator[Any]:
        from jeepney import DBusErrorResponse
        from jeepney.io.blocking import open_dbus_connection

        try:
            with open_dbus_connection(self.bus, auth_timeout=ANSWER_SECONDS) as line:
                yield line
        except DBusErrorResponse as error:
            detail = str(error.data[0] if error.data else error.name)
            raise BusError(Message("box.daemon_refused", detail=detail)) from None
        except OSError as error:
            raise BusError(Message("box.daemon_silent", name=self.name)) from error


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    """A dictionary's values without their D-Bus types."""
    return {key: value for key, (_, value) in variants.items()}


def _ask(line: Any, message: Any) -> Any:
    from jeepney.wrappers import unwrap_msg

    return unwrap_msg(line.send_and_get_reply(message, timeout=ANSWER_SECONDS))
