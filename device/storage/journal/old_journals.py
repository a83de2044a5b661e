"""Journals of format 1 beside today's: one that was put back and played on, and those that are kept."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from device.storage.journal import codec
from device.storage.journal.entries import BOOKMARKS, GAMES, PEOPLE, REMOVED, Entry, facts_of
from device.storage.journal.listing import TAKEN_OUT, Listing, new_stamp
from device.storage.journal.version_1 import migrated
from scoring.record.people import Person, plain_name
from scoring.record.roster import name_key

KEPT_AS = "journal.old-{}.sqlite3"
Topics = Mapping[str, Mapping[str, Entry]]
Reader = Callable[[str], Mapping[str, Entry]]  # a topic's entries by key


def played_since(old: Topics, ours: Reader) -> Topics:
    """What an old journal adds to today's: the games begun in it, or played on, since it was put back."""
    topics: dict[str, dict[str, Entry]] = {}
    for topic, key, body in (*_games(old, ours), *_people(old, ours)):
        topics.setdefault(topic, {})[key] = Entry(topic, key, body)
    for topic, entries in topics.items():
        for key, before in ours(topic).items():
            if key in entries:
                entries[key] = entries[key]._replace(revision=before.revision + 1)
    return topics


def _games(old: Topics, ours: Reader) -> Iterator[tuple[str, str, str]]:
    bodies, removed = {int(key): entry.body for key, entry in ours(GAMES).items()}, ours(REMOVED)
    listings = {number: codec.read(Listing, body) for number, body in bodies.items() if body != TAKEN_OUT}
    by_uid = {listing.uid: number for number, listing in listings.items()}
    free, numbers = count(max(bodies, default=0) + 1), dict[int, int]()
    for key, entry in old.get(GAMES, {}).items():
        listing = codec.read(Listing, entry.body)
        if listing.uid in by_uid:
            number = numbers[int(key)] = by_uid[listing.uid]
            known = listings[number]
            finished = listing.summary.scores and not known.summary.scores
            if known.mended or not (finished or listing.facts > known.facts):
                continue
            revised = max(0, known.revision.number + 1 - listing.facts)
            listing = replace(listing, origin=known.origin, revised=revised, stamp=new_stamp())
        elif listing.uid in removed:
            continue
        else:
            number = numbers[int(key)] = next(free)
        listing = replace(listing, first_of_match=numbers.get(listing.first_of_match or 0))
        yield GAMES, str(number), codec.write(listing)
        for at, fact in old.get(facts_of(int(key)), {}).items():
            yield facts_of(number), at, fact.body
        if bookmark := old.get(BOOKMARKS, {}).get(key):
            yield BOOKMARKS, str(number), bookmark.body


def _people(old: Topics, ours: Reader) -> Iterator[tuple[str, str, str]]:
    """Someone new to the old journal may have been added here meanwhile, under the same name."""
    known = ours(PEOPLE)
    living = (codec.read(Person, entry.body) for entry in known.values() if entry.body.startswith("{"))
    by_name = {name_key(person.name): person.id for person in living}
    for key, entry in old.get(PEOPLE, {}).items():
        if key not in known:
            namesake = by_name.get(name_key(codec.read(Person, entry.body).name))
            yield PEOPLE, key, json.dumps(namesake) if namesake else entry.body


def erase_from_kept(folder: Path, ids: Collection[str], names: Collection[str]) -> None:
    """Calls these people after their seats in the kept journals, which the old release can still read."""
    for path in folder.glob(KEPT_AS.format("*")):
        old = migrated(path)
        own = [
            codec.read(Person, entry.body).name for key, entry in old.get(PEOPLE, {}).items() if key in ids
        ]
        if own:
            uids = {int(key): codec.read(Listing, entry.body).uid for key, entry in old[GAMES].items()}
            _erase(path, {name_key(name) for name in (*own, *names)}, uids)


def _erase(path: Path, keys: Collection[str], uids: Mapping[int, str]) -> None:
    def renamed(value: dict[str, object]) -> dict[str, object]:
        name, seat = value.get("name"), value.get("seat")
        hit = isinstance(name, str) and isinstance(seat, int) and name_key(name) in keys
        return value | {"name": plain_name(int(str(seat)))} if hit else value

    def erased(text: str, game: int | None) -> str:
        """A game's uid derives from its first fact as it was, so that fact now carries it."""
        try:
            value = json.loads(text, object_hook=renamed)
            return json.dumps(
                value | ({"uid": uids[game]} if game and game in uids else {}), separators=(",", ":")
            )
        except (ValueError, TypeError):
            return text

    with closing(sqlite3.connect(path)) as database:
        database.create_function("erased", 2, erased)
        triggers = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        statements = (
            *(f'DROP TRIGGER "{name}"' for name, _ in triggers),
            "UPDATE games SET summary = erased(summary, NULL)",
            "UPDATE facts SET fact = erased(fact, iif(number, NULL, game)) WHERE instr(fact, 'name')",
            *(sql for _, sql in triggers),
        )
        database.executescript(";".join(("BEGIN", *statements, "COMMIT", "VACUUM")))
