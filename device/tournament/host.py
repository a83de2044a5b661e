"""What an organiser does: starting a tournament, typing sheets, seating rounds, and people coming and going.

Each change is saved whole or not at all. What looks like a slip raises `Doubtful`, unless it is `confirmed`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

from device.storage.club import paper
from device.storage.club.people import changing, persons_name
from device.storage.club.results import Scores, put_paper_game
from device.storage.errors import Doubtful
from device.storage.journal.games import next_number
from device.storage.journal.roster import put_person
from device.storage.journal.store import Change, Store
from device.tournament.overview import Overview, TableNow
from device.tournament.seating import seat_round
from device.tournament.stored import Round, Seating, Table, Tournament, put_tournament, read_tournament
from scoring import InputError, Rules
from scoring.record.people import Person, new_id
from scoring.record.roster import Roster, name_key
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.words.message import Message

MOST_PEOPLE = 60
MOST_ROUNDS = 20


class NotFound(InputError):
    """There is no tournament, or no such table or person in it."""


class NotNow(InputError):
    """The tournament has gone past that."""


class Host:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir

    def overview(self) -> Overview:
        with Store(self._data_dir).reading() as stored:
            return Overview(_found(read_tournament(stored)), stored)

    def start(
        self,
        names: Sequence[str],
        rules: Rules,
        rounds: int,
        table_size: int,
        seating: Seating,
        *,
        confirmed: bool = False,
    ) -> None:
        """New names become people. It takes the place of the last tournament, whose games stay."""
        names = [*map(persons_name, names)]
        _check_count(len(names))
        for at, name in enumerate(names):
            if name_key(name) in map(name_key, names[:at]):
                raise InputError(Message("club.twice", name=name))
        with changing(self._data_dir) as (change, roster):
            last = read_tournament(change.stored)
            played = last and any(table.game for each in last.rounds for table in each.tables)
            if last and played and not last.over and not confirmed:
                raise Doubtful(Message("tournament.running"))
            people = [_person(change, roster, name) for name in names]
            ids, first_game = tuple(person.id for person in people), next_number(change.stored)
            tournament = Tournament(rules, rounds, table_size, seating, ids, first_game)
            roster = replace(roster, living={**roster.living, **{person.id: person for person in people}})
            put_tournament(change, _with_next_round(Overview(tournament, change.stored, roster)))

    def dismiss(self) -> None:
        """Its games stay in the history."""
        with self._changing() as (change, _, _):
            put_tournament(change, None)

    def enter_sheet(
        self, round: int, table: int, scores: Scores, *, confirmed: bool = False
    ) -> tuple[int, Scores] | None:
        """Both places count from 1. If the table has a game already, this gives it and its lines, to mend."""
        names = [persons_name(name) for name, _ in scores]
        with self._changing() as (change, roster, now):
            if not (1 <= round <= len(now.rounds) and 1 <= table <= len(now.rounds[round - 1])):
                raise NotFound(Message("tournament.no_table", round=round, table=table))
            found, rules = now.rounds[round - 1][table - 1], now.tournament.rules
            lines = [*scores, *found.unnamed]
            points = [score for _, score in lines]
            paper.check_scores([name for name, _ in lines], points)
            doubts = _other_players(names, found, now, roster) + paper.odd_sheet(points, rules)
            if not confirmed:
                paper.query(doubts)
            if found.game is None:
                won = paper.best(points, rules.lowest_wins)
                game = put_paper_game(change, roster, names, points, won, date.today(), rules)
                put_tournament(change, now.tournament.with_game(round - 1, table - 1, game))
            return None if found.game is None else (found.game, lines)

    def close_round(self, round: int | None = None, *, last: bool = False, confirmed: bool = False) -> None:
        """Seats the next, or ends the tournament. Given the `round`, a second tap closes nothing more."""
        with self._changing() as (change, _, now):
            tournament = _running(now)
            if round not in (None, len(now.rounds)):
                raise NotNow(Message("tournament.round_closed", round=round or 0))
            waiting = [str(table.number + 1) for table in now.rounds[-1] if table.sheet is None]
            if waiting and not confirmed:
                raise Doubtful(Message("tournament.no_sheet", tables=tuple(waiting), count=len(waiting)))
            if last or len(now.rounds) == tournament.length:
                put_tournament(change, replace(tournament, over=True))
            else:
                put_tournament(change, _with_next_round(now))

    def seat_again(self) -> None:
        """For those who are here now, while the round has no sheet."""
        with self._changing() as (change, _, now):
            before = replace(_running(now), rounds=now.tournament.rounds[:-1])
            if any(table.sheet is not None for table in now.rounds[-1]):
                raise NotNow(Message("tournament.round_begun"))
            put_tournament(change, _with_next_round(Overview(before, change.stored)))

    def arrive(self, name: str) -> None:
        """Someone new, or someone who had gone, is seated from the next round."""
        with self._changing() as (change, roster, now):
            person = _person(change, roster, persons_name(name)).id
            people = tuple(dict.fromkeys((*now.people, person)))
            _check_count(len(people))
            away = tuple(other for other in now.away if other != person)
            put_tournament(change, replace(_running(now), people=people, away=away))

    def depart(self, person: str) -> None:
        """They keep their place in the standings, and are seated no more."""
        with self._changing() as (change, _, now):
            if person not in now.people:
                raise NotFound(Message("people.unknown"))
            put_tournament(change, replace(_running(now), people=now.people, away=(*now.away, person)))

    @contextmanager
    def _changing(self) -> Iterator[tuple[Change, Roster, Overview]]:
        with changing(self._data_dir) as (change, roster):
            yield change, roster, Overview(_found(read_tournament(change.stored)), change.stored, roster)


def _found(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise NotFound(Message("tournament.none"))
    return tournament


def _running(now: Overview) -> Tournament:
    if now.tournament.over:
        raise NotNow(Message("tournament.over"))
    return now.tournament


def _check_count(people: int) -> None:
    if not FEWEST_PLAYERS <= people <= MOST_PEOPLE:
        raise InputError(Message("tournament.people", fewest=FEWEST_PLAYERS, most=MOST_PEOPLE))


def _person(change: Change, roster: Roster, name: str) -> Person:
    return roster.named(name) or put_person(change, Person(new_id(), name))


def _with_next_round(now: Overview) -> Tournament:
    tournament, swiss = now.tournament, now.tournament.seating == "swiss"
    wins = {one.person: one.wins for one in now.standings}
    here = [person for person in (wins if swiss else now.people) if person not in now.away]
    if len(here) < FEWEST_PLAYERS:
        raise NotNow(Message("tournament.too_few"))
    earlier = [
        [*(table.people for table in tables if len(table.people) > 1), *([(bye,)] if bye else [])]
        for tables, bye in zip(now.rounds, now.byes, strict=True)
    ]
    seated = seat_round(here, earlier, tournament.table_size, wins if swiss else None)
    bye = seated.pop()[0] if len(seated[-1]) == 1 else None
    return replace(tournament, rounds=(*tournament.rounds, Round(tuple(map(Table, seated)), bye)))


def _other_players(names: Sequence[str], table: TableNow, now: Overview, roster: Roster) -> list[str]:
    """Someone may have gone, or have come late and sat down. Nobody plays at two tables of one round."""
    seated = {now.byes[table.round], *(person for each in now.rounds[table.round] for person in each.people)}
    elsewhere = seated - set(table.people)
    given = set()
    for name in names:
        person = roster.named(name)
        if person is None or person.id not in now.people or person.id in elsewhere:
            raise InputError(Message("tournament.not_at_table", name=name, table=table.number + 1))
        given.add(person.id)
    if given == set(table.people):
        return []
    return [Message("tournament.other_players", names=tuple(map(now.name, table.people)))]
