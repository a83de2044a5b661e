"""The host's list of referees that may send it results. A one-time code goes in, and a token comes out.

A token lets a table send results and nothing else. Only its hash is kept, in a file that no backup carries.
"""

import hashlib
import secrets
import threading
import time
from pathlib import Path

from pydantic import BaseModel, Field

from device.tournament.small_files import load, save

FILE = "tournament-tables.json"
MOST_TABLES = 64  # beyond that, the oldest is unpaired
CODE_MINUTES = 15
CODE_LENGTH = 8
_CODE_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # none that looks like another


class _Stored(BaseModel):
    version: int = Field(default=1, le=1)
    host: str = Field(default_factory=lambda: secrets.token_hex(8))  # by which a table knows this host again
    tables: list[str] = []


class PairedTables:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE
        self._stored = load(self._path, _Stored) or _Stored()
        self._codes: dict[str, float] = {}  # and when each lapses
        self._lock = threading.Lock()

    @property
    def host(self) -> str:
        return self._stored.host

    @property
    def count(self) -> int:
        return len(self._stored.tables)

    def new_code(self) -> str:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
        with self._lock:
            self._codes = dict([*self._codes.items()][-MOST_TABLES:])
            self._codes[code] = time.monotonic() + 60 * CODE_MINUTES
        return f"{code[:4]}-{code[4:]}"

    def admit(self, typed: str) -> str | None:
        """The new table's token, or None if the code is wrong, used or old."""
        code, token = "".join(filter(str.isalnum, typed.upper())), secrets.token_urlsafe(24)
        with self._lock:
            if self._codes.get(code, 0) < time.monotonic():
                return None
            self._keep([*self._stored.tables, _digest(token)][-MOST_TABLES:])
            del self._codes[code]
        return token

    def knows(self, token: str) -> bool:
        return _digest(token) in self._stored.tables

    def forget_all(self) -> None:
        with self._lock:
            self._keep([])
            self._codes.clear()

    def _keep(self, tables: list[str]) -> None:
        save(self._path, stored := self._stored.model_copy(update={"tables": tables}))
        self._stored = stored


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
