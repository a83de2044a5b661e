"""One of the journal's two SQLite files: its table, its condition, and reading and writing its entries."""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path

from device.files import create, sync_folder
from device.storage.journal.entries import Entry, checked

VERSION = 3
SAME_TABLE_SINCE = 2  # format 3 only added to what entries hold, so such a file is raised as it is written
APPLICATION_ID = int.from_bytes(b"RREF")
BUSY_SECONDS = 2.0
SCRUB_SECONDS = 60  # to wait for a reader, such as a long export

SCHEMA = (
    """CREATE TABLE entries (
    topic TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    revision INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (topic, key)
)""",
    *(
        f"CREATE TRIGGER facts_refuse_{change} BEFORE {change} ON entries WHEN old.topic GLOB 'facts *' "
        "BEGIN SELECT RAISE(ABORT, 'facts are only ever added'); END"
        for change in ("update", "delete")
    ),
)
_PUT = (
    "INSERT OR REPLACE INTO entries SELECT ?1, ?2, ?3, ?4, ?5 "
    "WHERE NOT EXISTS (SELECT 1 FROM entries WHERE topic = ?1 AND key = ?2 AND revision >= ?4)"
)

# When SQLite quotes a damaged name in its complaint, Python cannot decode the complaint.
FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_OF_THE_MACHINE = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_PERM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
)


class Condition(Enum):
    SOUND = auto()
    BLANK = auto()  # or missing
    OLD = auto()  # of format 1
    NEWER = auto()
    DAMAGED = auto()  # or another program's


def read_only(path: Path) -> sqlite3.Connection:
    """Needs no room on the disk and no right to write. Texts come as bytes, since they may be damaged."""

    def connect(options: str, locking: str) -> sqlite3.Connection:
        database = sqlite3.connect(f"{path.absolute().as_uri()}?{options}", timeout=BUSY_SECONDS, uri=True)
        database.text_factory = bytes
        try:
            database.executescript(f"PRAGMA locking_mode = {locking}; BEGIN; PRAGMA schema_version")
        except BaseException:
            database.close()
            raise
        return database

    # With no log beside it nobody is writing, and `immutable` keeps SQLite from making side files.
    if not Path(f"{path}-wal").exists():
        return connect("immutable=1", "NORMAL")
    try:
        return connect("mode=ro", "NORMAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        # The log's index cannot be made, so nobody is writing. This way SQLite keeps it in memory.
        return connect("mode=ro&vfs=unix-none", "EXCLUSIVE")


def condition(database: sqlite3.Connection) -> tuple[Condition, int]:
    """Also gives the format that the file claims to be of."""
    owner, version = database.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    schema = dict(database.execute("SELECT name, sql FROM sqlite_master WHERE type != 'index'"))
    if not (owner or version or schema):
        return Condition.BLANK, version
    if {b"games", b"facts"} <= schema.keys() and nearly(owner, APPLICATION_ID) and nearly(version, 1):
        return Condition.OLD, 1
    if owner == APPLICATION_ID and version > VERSION:
        return Condition.NEWER, version
    ours = (owner, [*schema.values()]) == (APPLICATION_ID, [*map(str.encode, SCHEMA)])
    sound = ours and version >= SAME_TABLE_SINCE
    return Condition.SOUND if sound else Condition.DAMAGED, version


def nearly(found: int, expected: int) -> bool:
    """Whether two numbers of SQLite's header differ in one bit at most."""
    return ((found ^ expected) & 0xFFFFFFFF).bit_count() <= 1


def every_entry(database: sqlite3.Connection) -> Iterator[Entry]:
    """As many as can be read. Where damage stops the reading, it begins again from the other end."""
    for order in ("ASC", "DESC"):
        with suppress(*FAILURES):
            yield from filter(
                None, map(checked, database.execute(f"SELECT * FROM entries ORDER BY rowid {order}"))
            )
            return


class JournalFile:
    def __init__(self, path: Path, synchronous: str) -> None:
        self.path = path
        self._synchronous = synchronous
        self._database: sqlite3.Connection | None = None
        self._inode = 0

    def is_damage(self, error: BaseException) -> bool:
        """Whether the failure is the file's own, so that a new file would not have it."""
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_READONLY:  # which a damaged header can also claim
            return all(os.access(path, os.W_OK) for path in (self.path.parent, *self._parts()))
        return code not in _OF_THE_MACHINE

    def write(self, entries: Iterable[Entry]) -> None:
        """All or none. An entry is passed over if the file has it already, or a later revision."""
        try:
            with self._open() as database:
                database.executemany(_PUT, map(Entry.row, entries))
                if database.execute("PRAGMA user_version").fetchone() != (VERSION,):
                    database.execute(f"PRAGMA user_version = {VERSION}")
        except BaseException:
            self.close()
            raise

    def scrub(self) -> None:
        """Leaves no trace of replaced entries, in free pages or in the log."""
        database = self._open()
        try:
            database.executescript(f"PRAGMA busy_timeout = {SCRUB_SECONDS * 1000}; VACUUM")
            if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise TimeoutError(errno.EBUSY, os.strerror(errno.EBUSY))
        finally:
            self.close()

    def draft(self, entries: Iterable[Entry]) -> Path:
        """A whole new file beside this one, on disk, for `replace`."""
        draft = self.path.with_name(f".{self.path.name}.part")
        draft.unlink(missing_ok=True)
        try:
            create(draft)
            with closing(sqlite3.connect(draft)) as database:
                marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {VERSION}")
                database.executescript(";".join(("PRAGMA journal_mode = OFF", "BEGIN", *SCHEMA, *marks)))
                database.executemany(_PUT, map(Entry.row, entries))
                database.executescript("PRAGMA journal_mode = WAL")
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        return draft

    def replace(self, draft: Path, keep_as: str | None) -> Path | None:
        """The old file is kept under a name such as `journal.damaged-1.sqlite3`, which is returned."""
        kept = None
        if keep_as is not None and self.path.exists():
            names = (self.path.with_name(keep_as.format(number)) for number in count(1))
            kept = next(name for name in names if not any(name.parent.glob(f"{name.name}*")))
        # The files move before they are closed, so that SQLite does not write its log into them.
        for part in self._parts():
            if kept:
                part.rename(f"{kept}{part.name.removeprefix(self.path.name)}")
            else:
                part.unlink()
        self.close()
        draft.replace(self.path)
        sync_folder(self.path.parent)
        return kept

    def close(self) -> None:
        database, self._database = self._database, None
        if database is not None:
            database.close()

    def _parts(self) -> list[Path]:
        return [part for side in ("", "-wal", "-shm") if (part := Path(f"{self.path}{side}")).exists()]

    def _open(self) -> sqlite3.Connection:
        inode = self.path.stat().st_ino
        if self._database is None or inode != self._inode:  # SQLite would write on to a replaced file
            self.close()
            self._database = sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False
            )
            for setting in ("journal_mode = WAL", f"synchronous = {self._synchronous}", "secure_delete = ON"):
                self._database.execute(f"PRAGMA {setting}")
            self._inode = inode
        return self._database
