"""Reading the journal. It never writes, so it is safe beside a running referee."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from device.storage import codec
from device.storage.errors import Unreadable
from device.storage.export import Export, Format, StoredGame, export
from device.storage.pictures import PICTURES_FOLDER, load_picture
from device.storage.schema import JOURNAL_FILE, is_blank
from scoring import InputError
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.summary import Summary, summarise
from scoring.words.message import Message, reason

LARGEST_INTEGER = 2**63 - 1  # SQLite's


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    started: datetime
    summary: Summary


class History:
    def __init__(self, data_dir: Path) -> None:
        self._path = (data_dir / JOURNAL_FILE).absolute()
        self._pictures = data_dir / PICTURES_FOLDER

    def count(self) -> int:
        with self._reading() as database:
            return int(database.execute("SELECT count(*) FROM games").fetchone()[0]) if database else 0

    def games(self, limit: int = 50, offset: int = 0) -> list[Entry]:
        """The newest first."""
        bounds = [min(max(bound, 0), LARGEST_INTEGER) for bound in (limit, offset)]
        query = "SELECT id, started, summary FROM games ORDER BY id DESC LIMIT ? OFFSET ?"
        with self._reading() as database:
            if database is None:
                return []
            return [
                Entry(number, datetime.fromisoformat(started), _summary(database, number, summary))
                for number, started, summary in database.execute(query, bounds)
            ]

    def game(self, number: int) -> StoredGame:
        with self._reading() as database:
            if database and 0 < number <= LARGEST_INTEGER:
                for (started,) in database.execute("SELECT started FROM games WHERE id = ?", (number,)):
                    return StoredGame(number, datetime.fromisoformat(started), read_game(database, number))
        raise InputError(Message("storage.no_such_game", number=number))

    def export(self, number: int, form: Format, *, censored: bool = True) -> Export:
        """Uncensored, a ZIP's pictures show all that the camera saw."""
        return export(self.game(number), form, lambda name: load_picture(self._pictures, name, censored))

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        if not self._path.exists():
            yield None
            return
        # With no log beside it nobody is writing, and `immutable` keeps SQLite from making side files.
        mode = "mode=ro" if Path(f"{self._path}-wal").exists() else "immutable=1"
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?{mode}", uri=True)) as database:
                yield None if is_blank(database) else database
        except InputError:
            raise
        except (sqlite3.Error, Unreadable, ValueError) as error:
            raise Unreadable(
                Message("storage.journal_unreadable", path=str(self._path), why=reason(error))
            ) from error


def _summary(database: sqlite3.Connection, number: int, stored: str) -> Summary:
    try:
        return codec.read(Summary, stored)
    except Unreadable:
        return summarise(read_game(database, number))


def read_game(database: sqlite3.Connection, number: int) -> Game:
    rows = database.execute("SELECT fact FROM facts WHERE game = ? ORDER BY number", (number,))
    facts = [codec.read_fact(text) for (text,) in rows]
    try:
        return fold(facts)
    except (ValueError, LookupError) as error:
        raise Unreadable(Message("storage.entries_do_not_fit", number=number)) from error
