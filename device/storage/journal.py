"""Writing the journal: each game an append-only log, on disk before `save` returns."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from device.files import sync_folder, why
from device.storage import codec
from device.storage.errors import JournalError, Unreadable
from device.storage.history import read_game
from device.storage.schema import JOURNAL_FILE, SCHEMA, NotAJournal, is_blank
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Started
from scoring.record.game import Game
from scoring.record.summary import Summary, summarise
from scoring.words.message import Message

RESTORED = 0  # the key of the game that `last_game` gave
BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_IN_WORDS = ("no such table", "no such column", "unsupported file format")  # these have no code

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class LastGame:
    game: Game
    earlier: tuple[Summary, ...]  # the match's games before it
    bookmark: Bookmark


class Journal:
    """For one thread at a time. It opens when first used, and afresh after each failure."""

    def __init__(self, data_dir: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.path = data_dir / JOURNAL_FILE
        self.set_aside: Path | None = None  # where a damaged journal went
        self._now = now
        self._database: sqlite3.Connection | None = None
        self._ids: dict[int, int] = {}
        self._owed: dict[int, tuple[Game, Bookmark]] = {}  # by key, the oldest first

    def last_game(self) -> LastGame | None:
        return self._use(self._read_last)

    def save(self, key: int, game: Game, bookmark: Bookmark) -> None:
        """Adds the facts that are not yet stored, and first those of any game whose save failed."""
        self._owed[key] = (game, bookmark)
        self.catch_up()

    def catch_up(self) -> None:
        while self._owed:
            self._use(self._write_oldest)

    def id_of(self, key: int) -> int | None:
        return self._ids.get(key)

    def close(self) -> None:
        database, self._database = self._database, None
        if database is not None:
            database.close()

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return action(self._open())
            except (sqlite3.DatabaseError, NotAJournal) as error:
                if not _is_damage(error):
                    raise
                self._set_aside()
                return action(self._open())
        except (sqlite3.Error, OSError, Unreadable) as error:
            self.close()
            raise JournalError(Message("storage.at", path=str(self.path), why=why(error))) from error

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():  # SQLite would go on writing to a file that has been deleted
            self.close()
            self._ids.clear()
        if self._database is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()  # SQLite would ignore the umask, by which the service shares its folder
            self._database = sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            blank = is_blank(self._database)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = FULL")
            if blank:
                self._database.executescript(SCHEMA)
                sync_folder(self.path.parent)
        return self._database

    def _set_aside(self) -> None:
        """The files move before they are closed, so that SQLite does not write its log into the wreck."""
        names = (self.path.with_name(f"journal.damaged-{number}.sqlite3") for number in count(1))
        target = next(name for name in names if not any(name.parent.glob(f"{name.name}*")))
        for side in ("-wal", "-shm", ""):
            if (file := Path(f"{self.path}{side}")).exists():
                file.rename(f"{target}{side}")
        self.set_aside = target

    def _read_last(self, database: sqlite3.Connection) -> LastGame | None:
        query = "SELECT id, first_of_match, bookmark FROM games ORDER BY id DESC LIMIT 1"
        if (row := database.execute(query).fetchone()) is None:
            return None
        number, first, bookmark = row
        query = "SELECT summary FROM games WHERE id >= ? AND id < ? ORDER BY id"
        earlier = [
            codec.read(Summary, text) for (text,) in database.execute(query, (first or number, number))
        ]
        last = LastGame(read_game(database, number), tuple(earlier), codec.read(Bookmark, bookmark))
        self._ids[RESTORED] = number
        return last

    def _write_oldest(self, database: sqlite3.Connection) -> None:
        key, (game, bookmark) = next(iter(self._owed.items()))
        now = self._now().isoformat(timespec="seconds")
        with database:
            database.execute("BEGIN IMMEDIATE")
            number = self._ids.get(key) or self._add_game(database, key, game, now)
            (stored,) = database.execute("SELECT count(*) FROM facts WHERE game = ?", (number,)).fetchone()
            new = enumerate(game.facts[stored:], stored)
            database.executemany(
                "INSERT INTO facts VALUES (?, ?, ?, ?)",
                [(number, at, now, codec.write_fact(fact)) for at, fact in new],
            )
            database.execute(
                "UPDATE games SET summary = ?, bookmark = ? WHERE id = ?",
                (codec.write(summarise(game)), codec.write(bookmark), number),
            )
        self._ids[key] = number
        del self._owed[key]

    def _add_game(self, database: sqlite3.Connection, key: int, game: Game, now: str) -> int:
        started = game.facts[0]
        previous = (
            self._ids.get(key - 1) if isinstance(started, Started) and started.continues_match else None
        )
        added = database.execute(
            "INSERT INTO games (started, first_of_match, summary, bookmark) "
            "VALUES (?, (SELECT coalesce(first_of_match, id) FROM games WHERE id = ?), '', '')",
            (now, previous),
        )
        assert added.lastrowid is not None
        return added.lastrowid


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, NotAJournal) or code in _DAMAGE or str(error).startswith(_DAMAGE_IN_WORDS)
