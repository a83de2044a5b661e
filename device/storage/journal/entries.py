"""All that the journal holds is entries: JSON under a topic and a key, each with a checksum."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

GAMES = "games"  # by number, a `Listing`
BOOKMARKS = "bookmarks"  # by the game's number
PEOPLE = "people"  # by id
NAMES = "names"  # by a person's id, the revision of their name
REMOVED = "removed"  # by uid, the `Revision` at which a game was removed where it was made
JOURNAL = "journal"  # its identity, and the seating
IDENTITY = "identity"  # random, to tell the journal's own spare from another's; the origin of its games
FROM_BACKUP = "from backup"  # the identity of the journal that this one was restored from


def facts_of(game: int) -> str:
    """The topic of a game's facts, whose keys count from 0."""
    return f"facts of {game}"


def is_facts(topic: str) -> bool:
    return topic.startswith("facts of ")


class Entry(NamedTuple):
    topic: str
    key: str
    body: str
    revision: int = 0  # of two entries with one topic and key, the higher counts

    def row(self) -> tuple[str, str, str, int, int]:
        texts = (self.topic.encode(), self.key.encode(), self.body.encode())
        return (*self, _checksum(*texts, self.revision))


def checked(row: Sequence[Any]) -> Entry | None:
    """The entry in a row whose texts are bytes, unless it is damaged."""
    try:
        topic, key, body, revision, checksum = row
        if checksum == _checksum(topic, key, body, revision):
            return Entry(topic.decode(), key.decode(), body.decode(), revision)
    except (TypeError, ValueError, OverflowError):  # damage can change a column's type
        pass
    return None


def _checksum(topic: bytes, key: bytes, body: bytes, revision: int) -> int:
    return zlib.crc32(body, zlib.crc32(b"%b\n%b\n%d\n" % (topic, key, revision)))
