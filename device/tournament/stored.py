"""A tournament as the host's journal keeps it: who takes part, who sat where, and each table's game.

It holds people's ids and games' numbers, and no name or score. So a mended result, a respelt name or a
deleted person shows at once, and a table's sheet is saved together with its place in the tournament.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal, Self

from device.storage.journal import codec
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change
from scoring import Rules

TOPIC, KEY = "tournament", "latest"

Seating = Literal["mixed", "swiss"]


@dataclass(frozen=True, slots=True)
class Table:
    people: tuple[str, ...]
    game: int | None = None  # its number in the history


@dataclass(frozen=True, slots=True)
class Round:
    tables: tuple[Table, ...]
    bye: str | None = None


@dataclass(frozen=True, slots=True)
class Tournament:
    rules: Rules
    length: int  # in rounds
    table_size: int
    seating: Seating
    people: tuple[str, ...]  # in the order in which they came
    first_game: int  # the host's games before this one are no part of it
    away: tuple[str, ...] = ()  # those who have gone, and are seated no more
    rounds: tuple[Round, ...] = ()  # the last is the one being played
    considered: tuple[
        tuple[int, int], ...
    ] = ()  # the host's own games and revisions that have been looked at
    over: bool = False
    changed: datetime = field(default_factory=lambda: datetime.now(UTC))

    def with_game(self, round: int, table: int, game: int) -> Self:
        """Both places count from 0."""
        rounds, tables = [*self.rounds], [*self.rounds[round].tables]
        tables[table] = replace(tables[table], game=game)
        rounds[round] = replace(rounds[round], tables=tuple(tables))
        return replace(self, rounds=tuple(rounds))


def read_tournament(stored: Snapshot) -> Tournament | None:
    body = stored.body(TOPIC, KEY)
    return None if body in (None, "null") else codec.read(Tournament, str(body))


def put_tournament(change: Change, tournament: Tournament | None) -> None:
    change.put(
        TOPIC, KEY, codec.write(replace(tournament, changed=datetime.now(UTC))) if tournament else "null"
    )
