"""The journal's tables, and telling a journal from any other file."""

import sqlite3

from device.storage.errors import Unreadable
from scoring.words.message import Message

JOURNAL_FILE = "journal.sqlite3"
VERSION = 1
APPLICATION_ID = int.from_bytes(b"RREF")

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,       -- ISO 8601, UTC
    first_of_match INTEGER,      -- the game that began the match; NULL in that game itself
    summary TEXT NOT NULL,       -- derived from the facts, so that a list of games folds none
    bookmark TEXT NOT NULL       -- the clock, and whether the players have gone back to the lobby
);
CREATE TABLE facts (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,     -- from 0
    saved TEXT NOT NULL,
    fact TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TRIGGER facts_never_change BEFORE UPDATE ON facts
    BEGIN SELECT RAISE(ABORT, 'facts are only ever added'); END;
CREATE TRIGGER facts_never_go BEFORE DELETE ON facts
    BEGIN SELECT RAISE(ABORT, 'facts are only ever added'); END;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class NotAJournal(Unreadable):
    """The file is some other database."""


def is_blank(database: sqlite3.Connection) -> bool:
    """Whether the tables are still to be made. Raises `Unreadable` for all but a journal of this release."""
    owner, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (owner or version or tables):
        return True
    if owner != APPLICATION_ID:
        raise NotAJournal(Message("storage.not_a_journal"))
    if version > VERSION:
        raise Unreadable(Message("storage.journal_newer", version=version))
    return False
