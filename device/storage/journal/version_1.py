"""A journal of format 1 as the entries of today's. The old file is only read."""

import hashlib
import json
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from device.storage.errors import Unreadable
from device.storage.journal import codec
from device.storage.journal.entries import BOOKMARKS, GAMES, PEOPLE, Entry, facts_of
from device.storage.journal.file import FAILURES, read_only
from device.storage.journal.listing import Listing, listing_of
from device.storage.journal.version_1_game import carried_over
from scoring import InputError
from scoring.record.bookmark import Bookmark
from scoring.record.people import Person, checked_name
from scoring.record.roster import is_nobody, name_key
from scoring.record.summary import Summary

_TABLES = """
CREATE TABLE games (id INTEGER PRIMARY KEY, started, first_of_match, summary, bookmark);
CREATE TABLE facts (game, number, saved, fact, PRIMARY KEY (game, number));
"""
_DAMAGE = (Unreadable, ValueError, LookupError, TypeError, AttributeError)
_NO_DATE = datetime.fromtimestamp(0, UTC)

Rows = tuple[dict[int, list[Any]], dict[int, dict[int, list[Any]]]]  # games by id; facts by game and number


def migrated(path: Path) -> Mapping[str, Mapping[str, Entry]]:
    """By topic and key. Nothing, if the file holds no game of format 1."""
    files = [file.stat() for file in (path, Path(f"{path}-wal")) if file.exists()]
    return _migrated(path, tuple((file.st_ino, file.st_size, file.st_mtime_ns) for file in files))


@lru_cache(maxsize=1)
def _migrated(path: Path, unchanged_while: object) -> Mapping[str, Mapping[str, Entry]]:
    topics: dict[str, dict[str, Entry]] = {}
    for entry in _entries(*_read(path)):
        topics.setdefault(entry.topic, {})[entry.key] = entry
    return topics


def forget() -> None:
    """Frees the memory, once the migration is on disk."""
    _migrated.cache_clear()


def _read(path: Path) -> Rows:
    rows: Rows = ({}, {})
    if not _read_into(rows, path):
        with suppress(OSError, *FAILURES), tempfile.TemporaryDirectory() as folder:
            _read_into(rows, _with_new_first_page(path, Path(folder)))
    return rows


def _read_into(rows: Rows, path: Path) -> bool:
    """Whether all went well. A table is read from both ends, so that damage costs only its own page."""
    games, facts = rows
    whole = 0
    with suppress(*FAILURES), closing(read_only(path)) as database:
        for order in ("ASC", "DESC"):
            with suppress(*FAILURES):
                query = (
                    f"SELECT id, started, first_of_match, summary, bookmark FROM games ORDER BY rowid {order}"
                )
                games.update((number, rest) for number, *rest in database.execute(query))
                whole += 1
            with suppress(*FAILURES):
                query = f"SELECT game, number, saved, fact FROM facts ORDER BY rowid {order}"
                for game, number, *rest in database.execute(query):
                    if isinstance(game, int) and isinstance(number, int):
                        facts.setdefault(game, {}).setdefault(number, rest)
                whole += 1
    return whole == 4


def _with_new_first_page(path: Path, folder: Path) -> Path:
    """A copy whose header and schema are as in every journal of format 1, whatever has damaged its own."""
    with closing(sqlite3.connect(":memory:")) as pattern:
        pattern.executescript(_TABLES)
        page = bytearray(pattern.serialize()[: pattern.execute("PRAGMA page_size").fetchone()[0]])
    page[28:32] = bytes(4)  # the number of pages, which SQLite then takes from the file's size
    copy = folder / path.name
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    with copy.open("r+b") as file:
        file.write(page)
    return copy


def _entries(games: dict[int, list[Any]], facts: dict[int, dict[int, list[Any]]]) -> Iterator[Entry]:
    people: dict[str, Person] = {}  # by name
    started = _NO_DATE
    for number in sorted(at for at in {*games, *facts} if at > 0):
        date, first, summary, bookmark = games.get(number, [None] * 4)
        rows = [row for _, row in sorted(facts.get(number, {}).items())]
        started = _date(date, *(saved for saved, _ in rows)) or started
        first = first if isinstance(first, int) and first < number else None
        # Derived and not random, so that every reading of the old file, and of each copy of it, agrees.
        uid = _digest(number, started, *rows[:1])
        with suppress(*_DAMAGE):  # where a name has been erased from that fact
            uid = json.loads(rows[0][1])["uid"]

        def person(name: str, uid: str = uid) -> str | None:
            with suppress(InputError):
                if not is_nobody(name := checked_name(name)):
                    return people.setdefault(name_key(name), Person(_digest(uid, name), name)).id
            return None

        try:
            if sorted(facts[number]) != list(range(len(rows))):
                raise Unreadable
            game = carried_over([json.loads(fact) for _, fact in rows], person)
            entries = [
                Entry(facts_of(number), str(at), codec.write_fact(fact)) for at, fact in enumerate(game.facts)
            ]
            listing = _as_scored(listing_of(game, uid, started, first), summary)
        except _DAMAGE:
            try:  # its turns are lost, but it still counts in its match
                old = codec.read(Summary, summary)
            except Unreadable:
                continue
            if len(old.scores) not in (0, len(old.players)):
                continue
            players = tuple(replace(each, person=person(each.name)) for each in old.players)
            entries, listing = [], Listing(uid, started, replace(old, players=players), first_of_match=first)
        yield from entries
        yield Entry(GAMES, str(number), codec.write(listing))
        with suppress(Unreadable):
            yield Entry(BOOKMARKS, str(number), codec.write(codec.read(Bookmark, bookmark)))
    for each in people.values():
        yield Entry(PEOPLE, each.id, codec.write(each))


def _as_scored(listing: Listing, stored: Any) -> Listing:
    """A finished game keeps the result that it had, whatever today's rules make of its facts."""
    with suppress(Unreadable):
        old, new = codec.read(Summary, stored), listing.summary
        seats = [player.seat for player in new.players]
        if len(old.scores) == len(seats) and set(old.winners) <= set(seats):
            kept = Summary(
                new.players, new.edition, new.turns, "finished", old.scores, old.winners, old.blocked
            )
            return (
                listing
                if (new.scores, new.winners) == (old.scores, old.winners)
                else replace(listing, summary=kept)
            )
    return listing


def _date(*stored: Any) -> datetime | None:
    for text in stored:
        with suppress(*_DAMAGE):
            if (date := datetime.fromisoformat(text.decode())).tzinfo is UTC and 1900 < date.year < 9000:
                return date
    return None


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
