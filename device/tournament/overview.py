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
from scoring.rules.editions import points_add_up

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
    unnamed: tuple[tuple[str, int], ...] = ()  # the lines of those who have been deleted, by their chairs


class Overview:
    def __init__(self, tournament: Tournament, stored: Snapshot, roster: Roster | None = None) -> None:
        self.tournament, self._edition = tournament, tournament.rules.name
        self._roster = roster or read_roster(stored)
        self.people = self._present(tournament.people)
        staying = self._present(person for person in tournament.people if person not in tournament.away)
        self.away = tuple(person for person in self.people if person not in staying)  # two may be one by now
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
        """Its game may have been removed since, taken up again, or given another edition."""
        summary = self._roster.summary(listing.summary) if listing else None
        if not (listing and summary and summary.scores and points_add_up(summary.edition, self._edition)):
            return TableNow(round, number, self._present(table.people), None, None, False)
        lines = [*zip(summary.players, summary.scores, strict=True)]
        sheet = tuple(
            Line(one.person, score, one.seat in summary.winners) for one, score in lines if one.person
        )
        unnamed = tuple((one.name, score) for one, score in lines if not one.person)
        people = tuple(line.person for line in sheet)
        return TableNow(round, number, people, sheet, table.game, listing.source == "paper", unnamed)

    def _table_json(self, table: TableNow) -> dict[str, Any]:
        lines = [
            {"name": self.name(one.person), "score": one.score, "won": one.won} for one in table.sheet or ()
        ]
        return {
            "names": [*map(self.name, table.people)],
            "scores": None if table.sheet is None else lines,
            "game": table.game,
        }
