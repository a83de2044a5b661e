"""The journal as it is at one moment, read from both of its files. Reading never changes them."""

import operator
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from device.files import why
from device.storage.errors import Unreadable
from device.storage.journal import version_1
from device.storage.journal.entries import IDENTITY, JOURNAL, Entry, checked
from device.storage.journal.file import (
    FAILURES,
    VERSION,
    Condition,
    JournalFile,
    condition,
    every_entry,
    nearly,
    read_only,
)
from device.storage.journal.old_journals import played_since
from scoring.words.message import Message

LARGEST_CHECKED_FILE = 30_000_000  # bytes; more would keep the players waiting for an SD card at the start


class Snapshot:
    """An entry counts if either file has it whole. What a file lacks is noted, for a writer to mend."""

    def __init__(self, main: JournalFile, spare: JournalFile) -> None:
        self.conditions: dict[JournalFile, Condition] = {}
        self.lacking: dict[JournalFile, list[Entry]] = {main: [], spare: []}
        self.failures: dict[JournalFile, BaseException] = {}
        self._databases: dict[JournalFile, sqlite3.Connection] = {}
        self._migrated: Mapping[str, Mapping[str, Entry]] = {}
        try:
            self._identify(main, spare)
        except BaseException:
            self.close()
            raise

    def read(self, topic: str, *keys: str) -> dict[str, Entry]:
        """A topic's entries by key; or only those asked for."""
        rows = {file: self._select(file, topic, *keys) for file in self._databases}
        if len(rows) == 2 and operator.eq(*rows.values()):  # as is usual, and then checking one is enough
            main, spare = rows
            if len(best := self._checked(main, rows[main], topic, keys)) != len(rows[spare]):
                self.conditions[spare] = Condition.DAMAGED
            return best
        found = {file: self._checked(file, rows[file], topic, keys) for file in rows}
        best = {
            name: entry for name, entry in self._migrated.get(topic, {}).items() if not keys or name in keys
        }
        for entries in found.values():
            for name, entry in entries.items():
                if name not in best or entry.revision > best[name].revision:
                    best[name] = entry
        for file, entries in found.items():
            self.lacking[file] += [entry for name, entry in best.items() if entries.get(name) != entry]
        return best

    def numbers(self, topic: str) -> list[int]:
        """The keys of a topic that is keyed by number, in order. They are not checked: `read` does that."""
        keys: set[object] = {*map(str.encode, self._migrated.get(topic, ()))}
        for file, database in self._databases.items():
            try:
                keys.update(
                    key for (key,) in database.execute("SELECT key FROM entries WHERE topic = ?", (topic,))
                )
            except FAILURES as error:
                self._failed(file, error)
        return sorted({int(key) for key in keys if isinstance(key, bytes) and key.isdigit()})

    def bodies(self, topic: str) -> dict[str, str]:
        return {key: entry.body for key, entry in self.read(topic).items()}

    def body(self, topic: str, key: str) -> str | None:
        entry = self.read(topic, key).get(key)
        return entry.body if entry else None

    def mentioning(self, texts: Collection[str]) -> list[Entry]:
        """The entries with any of these in their bodies. It reads the whole journal."""
        places = {(e.topic, e.key) for e in self.everything() if any(text in e.body for text in texts)}
        return [entry for topic, key in sorted(places) for entry in self.read(topic, key).values()]

    def fingerprint(self, *topics: str) -> object:
        """It differs whenever these topics do, and is much quicker than reading them."""
        query = f"SELECT count(*), sum(checksum) FROM entries WHERE topic IN ({_marks(topics)})"
        found: list[object] = [hash(tuple(self._migrated.get(topic, {}).values())) for topic in topics]
        for database in self._databases.values():
            with suppress(*FAILURES):
                found.append(database.execute(query, topics).fetchone())
        return found

    def check_structure(self) -> None:
        """Finds damage that no reading has met yet."""
        for file, database in self._databases.items():
            try:
                small = file.path.stat().st_size <= LARGEST_CHECKED_FILE
                if small and database.execute("PRAGMA quick_check(1)").fetchall() != [(b"ok",)]:
                    self.conditions[file] = Condition.DAMAGED
            except FAILURES as error:
                self._failed(file, error)

    def everything(self) -> Iterator[Entry]:
        """In no order, and with repeats."""
        for entries in self._migrated.values():
            yield from entries.values()
        for database in self._databases.values():
            yield from every_entry(database)

    def close(self) -> None:
        while self._databases:
            self._databases.popitem()[1].close()

    def _identify(self, main: JournalFile, spare: JournalFile) -> None:
        version = self._open(main)
        self._open(spare)
        has_spare = self.conditions[spare] is Condition.SOUND
        if self.conditions[main] is Condition.NEWER:
            # A newer release would have raised both files.
            if not (has_spare and nearly(version, VERSION)):
                raise Unreadable(Message("storage.journal_newer", version=version))
            self.conditions[main] = Condition.DAMAGED
        elif self.conditions[main] is Condition.BLANK and self.conditions[spare] is Condition.NEWER:
            raise Unreadable(Message("storage.journal_newer", version=VERSION + 1))
        is_old = self.conditions[main] is Condition.OLD
        if is_old or (self.conditions[main] is Condition.DAMAGED and not has_spare):
            self._migrated = version_1.migrated(main.path)
        if is_old and has_spare:  # it was put back, to go back to the old release
            self._databases.pop(main).close()
            old, self._migrated = self._migrated, {}
            self._migrated = played_since(old, self.read)
            return
        # Another journal may have been put beside this spare.
        rows = (row for file in self._databases for row in self._select(file, JOURNAL, IDENTITY))
        identities = {entry for entry in map(checked, rows) if entry and entry.key == IDENTITY}
        if is_old or self._migrated or len(identities) > 1:
            self._pass_over(spare)
        if is_old or self._migrated:
            self._pass_over(main)
            self.conditions[main] = Condition.OLD

    def _pass_over(self, file: JournalFile) -> None:
        if file in self._databases:
            self._databases.pop(file).close()
            self.conditions[file] = Condition.DAMAGED

    def _open(self, file: JournalFile) -> int:
        """Gives the file's format."""
        self.conditions[file], version = Condition.BLANK, 0
        try:
            if file.path.exists():
                self._databases[file] = read_only(file.path)
                self.conditions[file], version = condition(self._databases[file])
        except FAILURES as error:
            self._failed(file, error)
        if self.conditions[file] is Condition.BLANK and file in self._databases:
            self._databases.pop(file).close()
        return version

    def _select(self, file: JournalFile, topic: str, *keys: str) -> list[Any]:
        """The rows, as far as they can be read."""
        query = "SELECT * FROM entries WHERE topic = ?" + (f" AND key IN ({_marks(keys)})" if keys else "")
        rows: list[Any] = []
        try:
            rows += self._databases[file].execute(query, (topic, *keys))
        except FAILURES as error:
            if self.conditions[file] is not Condition.OLD:
                self._failed(file, error)
        return rows

    def _checked(
        self, file: JournalFile, rows: list[Any], topic: str, keys: Collection[str]
    ) -> dict[str, Entry]:
        entries, wanted = filter(None, map(checked, rows)), set(keys)
        found = {
            entry.key: entry
            for entry in entries
            if entry.topic == topic and (not keys or entry.key in wanted)
        }
        if len(found) != len(rows):
            self.conditions[file] = Condition.DAMAGED
        return found

    def _failed(self, file: JournalFile, error: BaseException) -> None:
        self.conditions[file] = Condition.DAMAGED
        if not file.is_damage(error):
            self.failures[file] = error


def _marks(values: Collection[str]) -> str:
    return ", ".join("?" * len(values))


def cannot_read(path: Path, error: BaseException | str) -> Unreadable:
    cause = error if isinstance(error, str) else why(error)
    return Unreadable(Message("storage.journal_unreadable", path=str(path), why=cause))
