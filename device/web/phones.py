"""Which phones may make changes. Each holds a random token, and only its hash is kept here."""

import json
import logging
import secrets
import threading
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import HTTPConnection

from device.files import sync_folder, write_atomically
from device.referee.presenting.view import Pairing
from device.web import limits
from device.web.links import digest

VERSION = 1
PHONES_FILE = "phones.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Ask:
    number: int  # the referee's
    digest: str
    address: str
    at: float


def new_token() -> str:
    return secrets.token_urlsafe(24)


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, and a demo should not unpair the real referee."""
    _, port = connection.scope.get("server") or (None, 0)
    return f"rummyref-{port}"


def token_of(connection: HTTPConnection) -> str:
    return connection.cookies.get(cookie_name(connection), "")


class Phones:
    """Changes take effect at once, and last once `save` has run."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / PHONES_FILE
        self._ours = True  # a later release's file is left as it is
        self._paired = self._saved = self._load()
        self._unanswered: list[_Ask] = []
        self._saving = threading.Lock()

    def knows(self, token: str) -> bool:
        return digest(token) in self._paired

    def admit(self, token: str) -> None:
        self._admit(digest(token))

    def admit_and_save(self, token: str) -> None:
        self.admit(token)
        self.save()

    def is_saved(self, token: str) -> bool:
        """Whether the phone will still be paired after a restart."""
        return digest(token) in self._saved

    def forget_all(self) -> None:
        """Deleting works on a full disk too. If it fails, raises OSError and every phone stays paired."""
        with self._saving:
            if self._ours and self._path.exists():
                self._path.unlink()
                sync_folder(self._path.parent)
            self._paired, self._saved, self._unanswered = (), (), []

    def may_ask(self, address: str, now: float) -> bool:
        """An ask takes over the referee button, so nobody may keep on asking."""
        self._unanswered = [ask for ask in self._unanswered if now - ask.at < limits.ASK_MINUTES * 60]
        return sum(ask.address == address for ask in self._unanswered) < limits.UNANSWERED_ASKS

    def asked(self, request: Pairing, token: str, address: str, now: float) -> None:
        self._unanswered.append(_Ask(request.number, digest(token), address, now))

    def is_waiting(self, token: str, request: Pairing | None) -> bool:
        ask = self._ask_for(request, "waiting")
        return ask is not None and ask.digest == digest(token)

    def hear(self, request: Pairing | None) -> bool:
        """Pairs the phone whose ask this is, if it has been granted, and says whether it did."""
        ask = self._ask_for(request, "granted")
        if ask:
            self._unanswered.remove(ask)
            self._admit(ask.digest)
        return ask is not None

    def save(self) -> None:
        with self._saving:
            paired = self._paired
            if not self._ours or paired == self._saved:
                return
            try:
                write_atomically(self._path, json.dumps({"version": VERSION, "phones": paired}).encode())
                self._saved = paired
            except OSError as error:
                log.warning("the list of paired phones could not be saved: %s", error.strerror)

    def _ask_for(self, request: Pairing | None, state: str) -> _Ask | None:
        if request is None or request.state != state:
            return None
        return next((ask for ask in self._unanswered if ask.number == request.number), None)

    def _admit(self, hashed: str) -> None:
        self._paired = (*self._paired, hashed)[-limits.PAIRED_PHONES :]

    def _load(self) -> tuple[str, ...]:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["version"] <= VERSION:
                return tuple(map(str, stored["phones"]))
            log.warning("%s is from a newer rummyref: pairing lasts until the next start", self._path)
            self._ours = False
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, LookupError, TypeError):
            log.warning("%s cannot be read: pair the phones again", self._path)
        return ()
