"""A tournament as it stands: the journal goes in, and its tables, sheets and standings come out."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from device.storage.club.export import Export, as_text
from device.storage.journal.games import read_listing
from device.storage.journal.listing import Listing
from device.storage.journal.roster import read_roster
from device.storage.journal.snapshot import Snapshot
from device.tournament.ranking import Line, Standing, rank
from device.tournament.stored import Table, Tournament
from scoring.record.roster import Roster

EVENING = timedelta(hours=12)  # for which /screen goes on showing a tournament in which nothing happens


@dataclass(frozen=True, slots=True)
class TableNow:
    """People go by their present ids, and whoever has been deleted is left out."""

    round: int  # from 0
    number: int  # from 0
    people: tuple[str, ...]  # those on the sheet, once there is one
    sheet: tuple[Line, ...] | None
    game: int | None  # None with no sheet
    typed: bool


class Overview:
    def __init__(self, tournament: Tournament, stored: Snapshot, roster: Roster | None = None) -> None:
        self.tournament = tournament
        self._roster = roster or read_roster(stored)
        self.people, self.away = self._present(tournament.people), self._present(tournament.away)
        self.byes = [next(iter(self._present([each.bye])), None) for each in tournament.rounds]
        self.rounds = [
            [
                self._table(at, number, table, read_listing(stored, table.game) if table.game else None)
                for number, table in enumerate(each.tables)
            ]
            for at, each in enumerate(tournament.rounds)
        ]

    @property
    def tables(self) -> Iterator[TableNow]:
        return (table for tables in self.rounds for table in tables)

    @property
    def standings(self) -> list[Standing]:
        sheets = (table.sheet for table in self.tables if table.sheet)
        return rank(self.people, sheets, filter(None, self.byes), self.tournament.rules.lowest_wins)

    def name(self, person: str) -> str:
        return self._roster.living[person].name

    def to_json(self) -> dict[str, Any]:
        tournament = self.tournament
        rounds = [
            {"tables": [*map(self._table_json, tables)], "bye": bye and self.name(bye)}
            for tables, bye in zip(self.rounds, self.byes, strict=True)
        ]
        standings = [
            {**one._asdict(), "name": self.name(one.person), "away": one.person in self.away}
            for one in self.standings
        ]
        return {
            "round": len(rounds),
            "rounds": tournament.length,
            "over": tournament.over,
            "recent": abs(datetime.now(UTC) - tournament.changed) < EVENING,
            "edition": tournament.rules.name,
            "table_size": tournament.table_size,
            "seating": tournament.seating,
            **rounds[-1],
            "earlier": rounds[:-1],
            "standings": standings,
        }

    def to_csv(self) -> Export:
        """A row for each person, the leader first, with their score in each round."""
        scores = {
            (table.round, line.person): line.score for table in self.tables for line in table.sheet or ()
        }
        text, rounds = io.StringIO(), range(len(self.rounds))
        writer = csv.writer(text)
        writer.writerow(("place", "name", "wins", "points", *(f"round {at + 1}" for at in rounds)))
        for place, person, wins, points in self.standings:
            own = ("bye" if self.byes[at] == person else scores.get((at, person), "") for at in rounds)
            writer.writerow((place, as_text(self.name(person)), wins, points, *own))
        return Export(
            "rummyref-tournament.csv", "text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig")
        )

    def _present(self, ids: Iterable[str | None]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(person.id for person in map(self._roster.present, ids) if person))

    def _table(self, round: int, number: int, table: Table, listing: Listing | None) -> TableNow:
        if listing is None or not listing.summary.scores:  # none yet, or it was removed or taken up again
            return TableNow(round, number, self._present(table.people), None, None, False)
        summary = listing.summary
        sheet = tuple(
            Line(person.id, score, player.seat in summary.winners)
            for player, score in zip(summary.players, summary.scores, strict=True)
            if (person := self._roster.present(player.person))
        )
        people = tuple(line.person for line in sheet)
        return TableNow(round, number, people, sheet, table.game, listing.source == "paper")

    def _table_json(self, table: TableNow) -> dict[str, Any]:
        lines = [
            {"name": self.name(one.person), "score": one.score, "won": one.won} for one in table.sheet or ()
        ]
        return {
            "names": [*map(self.name, table.people)],
            "scores": None if table.sheet is None else lines,
            "game": table.game,
        }
