"""A data folder's games, people, settings and tile sets as one ZIP, and back.

A restore has two steps. `stage` checks the file and unpacks it beside the data, which a running referee
allows. `put_in_place` swaps the two while none runs, and takes up where it was after a power cut.
"""

import errno
import json
import os
import re
import secrets
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, TypeAdapter

from device.files import locked, sync_folder, write_atomically, writing_atomically
from device.settings.box import BOX_FOLDER, SETTINGS_FILE
from device.settings.calibration import CALIBRATION_FILE
from device.settings.choices import CHOICES_FILE
from device.storage.errors import Unreadable
from device.storage.journal import codec, file
from device.storage.journal.entries import FROM_BACKUP, GAMES, IDENTITY, JOURNAL, PEOPLE, Entry
from device.storage.journal.listing import TAKEN_OUT, Listing
from device.storage.journal.store import JOURNAL_FILE, LOCK_FILE, SPARE_FILE, Store
from scoring import InputError
from scoring.record.people import Person
from scoring.words.message import Message, sentences

FORMAT = "rummyref backup"
VERSION = 1
LARGEST_PART = 200_000_000  # bytes of one file or one entry, which is held in memory
REPLACED = "replaced-{}"
BOX_SETTINGS = f"{BOX_FOLDER}/{SETTINGS_FILE}"
# Only what is named here is carried, so that no new file with a secret in it can be.
CARRIED = (
    CHOICES_FILE,
    CALIBRATION_FILE,
    BOX_SETTINGS,
    "following.jsonl",
    "tile-sets/*.npz",
    "tile-sets/*.json",
)

_CONTENTS, _ENTRIES = "backup.json", "journal.jsonl"
_STAGED, _CLEARED, _OLD = "restoring", "restoring.cleared", "old"
_JOURNALS = tuple(name + side for name in (SPARE_FILE, JOURNAL_FILE) for side in ("", "-wal", "-shm"))
_CARRIED_NAME = re.compile("|".join(re.escape(name).replace(r"\*", r"[\w-]+") for name in CARRIED))
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, LookupError, RuntimeError, Unreadable)
_ENTRY = TypeAdapter(Entry)


class _Contents(BaseModel):
    format: str
    version: int
    journal_version: int
    files: list[str]


@dataclass(slots=True)
class Counted:
    games: int = 0
    people: int = 0

    @property
    def summary(self) -> str:
        return sentences(
            Message("backup.games", count=self.games), Message("backup.people", count=self.people)
        )

    def add(self, entry: Entry) -> None:
        """Raises if a game or a person cannot be read."""
        if entry.topic == GAMES and int(entry.key) and entry.body != TAKEN_OUT:
            codec.read(Listing, entry.body)
            self.games += 1
        elif entry.topic == PEOPLE and isinstance(json.loads(entry.body), dict):
            codec.read(Person, entry.body)
            self.people += 1


def back_up(folder: Path, target: Path) -> Counted:
    """The journal as it is at one moment, whatever a referee is writing. The file is whole or absent."""
    counted = Counted()
    with writing_atomically(target) as stream, ZipFile(stream, "w") as archive:
        with (
            Store(folder).reading() as stored,
            archive.open(_member(_ENTRIES), "w", force_zip64=True) as lines,
        ):
            for topic in sorted({entry.topic for entry in stored.everything()}):
                for entry in stored.read(topic).values():
                    counted.add(entry)
                    lines.write(json.dumps(entry).encode() + b"\n")
        names = _carried(folder)
        for name in names:
            archive.writestr(_member(name), _content(folder, name))
        contents = _Contents(format=FORMAT, version=VERSION, journal_version=file.VERSION, files=names)
        archive.writestr(_member(_CONTENTS), contents.model_dump_json())
    return counted


def _carried(folder: Path) -> list[str]:
    found = (path.relative_to(folder).as_posix() for pattern in CARRIED for path in folder.glob(pattern))
    return sorted(filter(_CARRIED_NAME.fullmatch, found))


def _content(folder: Path, name: str) -> bytes:
    content = (folder / name).read_bytes()
    if name == BOX_SETTINGS:  # any part of a network camera's address may be its password
        return re.sub(rb'"\w+://(?:[^"\\\n]|\\.)*"?', b"null", content)
    return content[: content.rfind(b"\n") + 1] if name.endswith(".jsonl") else content  # less half a line


def _member(name: str) -> ZipInfo:
    """With no date, since a ZIP cannot say the 1970 of a Pi with no network."""
    member = ZipInfo(name)
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    return member


def check(source: Path) -> Counted:
    """Reads all of it, and raises `InputError` unless it is a whole backup."""
    counted = Counted()
    with _opened(source) as (archive, names):
        for entry in _entries(archive):
            counted.add(entry)
        for name in names:
            _read(archive, name)
    return counted


def stage(folder: Path, source: Path) -> None:
    """For a file that has passed `check`. Its journal gets a new identity, and so is a new origin."""
    folder.mkdir(parents=True, exist_ok=True)
    with _opened(source) as (archive, names), tempfile.TemporaryDirectory(".part", ".", folder) as scratch:
        if shutil.disk_usage(folder).free < 3 * sum(member.file_size for member in archive.infolist()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        (draft := Path(scratch, _STAGED)).mkdir()
        draft.chmod(folder.stat().st_mode)
        identity = Entry(JOURNAL, IDENTITY, json.dumps(secrets.token_hex(8)))
        for name in (JOURNAL_FILE, SPARE_FILE):
            journal = file.JournalFile(draft / name, "FULL")
            journal.replace(journal.draft(chain([identity], map(_inherited, _entries(archive)))), None)
        for name in names:
            write_atomically(draft / name, _read(archive, name))
        shutil.rmtree(folder / _STAGED, ignore_errors=True)
        draft.rename(folder / _STAGED)
    sync_folder(folder)


def check_and_stage(folder: Path, source: Path) -> Counted:
    counted = check(source)
    stage(folder, source)
    return counted


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        if (source / name).exists():
            for folder in (target, (target / name).parent):
                if not folder.exists():  # shared with the service, and closed to others: `box/` has secrets
                    folder.mkdir()
                    folder.chmod(source.stat().st_mode & ~0o007)
            (source / name).replace(target / name)


def _inherited(entry: Entry) -> Entry:
    """The first journal's identity outranks those of its later restores."""
    if entry[:2] == (JOURNAL, IDENTITY):
        return Entry(JOURNAL, FROM_BACKUP, entry.body)
    return entry._replace(revision=1) if entry[:2] == (JOURNAL, FROM_BACKUP) else entry


def is_staged(folder: Path) -> bool:
    return any(os.path.isdir(folder / name) for name in (_STAGED, _CLEARED))  # noqa: PTH112 (it never raises)


def put_in_place(folder: Path) -> Path | None:
    """Gives the folder that keeps what was replaced, if anything was. Pictures and pairings stay."""
    staged, cleared, kept = folder / _STAGED, folder / _CLEARED, None
    with locked(folder / LOCK_FILE):
        if staged.is_dir() and not cleared.is_dir():
            _move((*_JOURNALS, *_carried(folder)), folder, staged / _OLD)
            staged.rename(cleared)
            sync_folder(folder)
        if (cleared / _OLD).is_dir():
            kept = next(path for n in count(1) if not (path := folder / REPLACED.format(n)).exists())
            (cleared / _OLD).rename(kept)
        _move((*_JOURNALS, *_carried(cleared)), cleared, folder)
        sync_folder(folder)
        shutil.rmtree(cleared)
    return kept


@contextmanager
def _opened(source: Path) -> Iterator[tuple[ZipFile, list[str]]]:
    """The ZIP's own checksums find damage as each part is read."""
    with source.open("rb") as stream:
        try:
            with ZipFile(stream) as archive:
                contents = _Contents.model_validate_json(_read(archive, _CONTENTS))
                if contents.format == FORMAT and (
                    contents.version > VERSION or contents.journal_version > file.VERSION
                ):
                    raise InputError(Message("backup.newer"))
                if contents.format != FORMAT or not all(map(_CARRIED_NAME.fullmatch, contents.files)):
                    raise BadZipFile
                yield archive, contents.files
        except InputError:
            raise
        except (*_DAMAGE, OSError) as error:
            if getattr(error, "errno", None) not in (None, errno.EINVAL):  # which a damaged offset gives
                raise
            raise InputError(Message("backup.damaged")) from None


def _read(archive: ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > LARGEST_PART:
        raise BadZipFile
    return archive.read(name)


def _entries(archive: ZipFile) -> Iterator[Entry]:
    with archive.open(_ENTRIES) as lines:
        while line := lines.readline(LARGEST_PART):
            yield _ENTRY.validate_json(line)
