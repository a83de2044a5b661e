"""The journal's entries, kept twice over so that damage to one file loses nothing.

Any thread or process may have a store of its own on the same folder: changes take turns by a lock file.
"""

import errno
import json
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from device.files import locked, why
from device.storage.errors import JournalError, Unreadable
from device.storage.journal import version_1
from device.storage.journal.entries import IDENTITY, JOURNAL, Entry
from device.storage.journal.file import FAILURES, Condition, JournalFile
from device.storage.journal.old_journals import KEPT_AS
from device.storage.journal.snapshot import Snapshot, cannot_read
from scoring.words.message import Message

JOURNAL_FILE = "journal.sqlite3"
SPARE_FILE = "journal.spare.sqlite3"
LOCK_FILE = "journal.lock"
_SET_ASIDE_AS = {Condition.BLANK: None, Condition.OLD: KEPT_AS}
_DAMAGED = "journal.damaged-{}.sqlite3"


class Change:
    """Entries that are saved together or not at all. `stored` does not show them yet."""

    def __init__(self, stored: Snapshot) -> None:
        self.stored = stored
        self.entries: dict[tuple[str, str], Entry] = {}
        self.scrub = False  # whether what is replaced must leave no trace in the files
        identity = stored.body(JOURNAL, IDENTITY)
        self.origin: str = json.loads(identity) if identity else secrets.token_hex(8)
        if identity is None:
            self.add(JOURNAL, IDENTITY, json.dumps(self.origin))

    def add(self, topic: str, key: str, body: str) -> None:
        """For an entry that is never revised."""
        self.entries[topic, key] = Entry(topic, key, body)

    def put(self, topic: str, key: str, body: str) -> None:
        old = self.stored.read(topic, key).get(key)
        if old and old.body == body:
            self.entries.pop((topic, key), None)
        else:
            self.entries[topic, key] = Entry(topic, key, body, old.revision + 1 if old else 0)


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / JOURNAL_FILE
        self.set_aside: Path | None = None  # where the last damaged file went
        self._main = JournalFile(self.path, "FULL")
        self._spare = JournalFile(data_dir / SPARE_FILE, "NORMAL")  # nobody waits for it to reach the disk

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """Raises `Unreadable` if there is a journal and neither of its files can be read."""
        try:
            snapshot = Snapshot(self._main, self._spare)
        except (OSError, Unreadable) as error:
            raise cannot_read(self.path, error) from error
        with closing(snapshot):
            conditions = set(snapshot.conditions.values())
            fit = conditions & {Condition.SOUND, Condition.OLD} or conditions == {Condition.BLANK}
            if not fit and next(snapshot.everything(), None) is None:
                raise cannot_read(
                    self.path, snapshot.failures.get(self._main, Message("storage.not_a_journal"))
                )
            yield snapshot

    @contextmanager
    def changing(self) -> Iterator[Change]:
        """The change is on disk when the block ends, and all that its reading found wrong is mended."""
        try:
            with locked(self.path.with_name(LOCK_FILE)):
                with closing(Snapshot(self._main, self._spare)) as stored:
                    yield (change := Change(stored))
                    self._save(stored, list(change.entries.values()))
                for file in (self._main, self._spare) if change.scrub else ():
                    file.scrub()
        except (*FAILURES, OSError, Unreadable) as error:
            raise JournalError(Message("storage.at", path=str(self.path), why=why(error))) from error

    def close(self) -> None:
        self._main.close()
        self._spare.close()

    def _save(self, stored: Snapshot, entries: list[Entry]) -> None:
        if self._main in stored.failures:
            raise stored.failures[self._main]
        if stored.conditions[self._main] is Condition.OLD:
            # The spare first: if the power fails while the old file is being moved, the spare has everything.
            self._rebuild((self._spare, self._main), stored, entries)
            version_1.forget()
            return
        self._write(self._main, stored, entries)
        if self._spare not in stored.failures:
            with suppress(*FAILURES, OSError):  # the change is saved, and the spare catches up later
                self._write(self._spare, stored, entries)

    def _write(self, file: JournalFile, stored: Snapshot, entries: list[Entry]) -> None:
        if stored.conditions[file] is Condition.SOUND:
            try:
                if due := [*stored.lacking[file], *entries]:
                    file.write(due)
                return
            except FAILURES as error:
                if not file.is_damage(error):
                    raise
        self._rebuild((file,), stored, entries)

    def _rebuild(self, files: Sequence[JournalFile], stored: Snapshot, entries: list[Entry]) -> None:
        size = max(
            (path.stat().st_size for path in (self.path, self._spare.path) if path.exists()), default=0
        )
        if shutil.disk_usage(self.path.parent).free < size * len(
            files
        ):  # or each save would fill it to find out
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        drafts = [file.draft(chain(entries, stored.everything())) for file in files]
        for file, draft in zip(files, drafts, strict=True):
            keep_as = _SET_ASIDE_AS.get(stored.conditions[file], _DAMAGED)
            if stored.conditions[file] is Condition.SOUND and len(files) > 1:
                keep_as = None  # the spare of an old journal that was put back: all of it is in the draft
            kept = file.replace(draft, keep_as)
            self.set_aside = kept if keep_as == _DAMAGED else self.set_aside
