"""Refereed games go in, from other tables or the host's own, and each becomes the sheet of at most one table.

A game belongs to the earliest table of exactly its players that has no sheet. Sent again, it only revises
its result. If its very scores were typed while its referee was out of reach, it takes that sheet's place.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from device.storage.club.exchange import Parcel, read_export
from device.storage.club.merging import Merger
from device.storage.club.people import changing
from device.storage.club.results import take_out
from device.storage.journal.entries import GAMES
from device.storage.journal.games import next_number, read_listing
from device.storage.journal.listing import Listing
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change, Store
from device.tournament.overview import Overview, TableNow
from device.tournament.stored import Tournament, put_tournament, read_tournament
from scoring import InputError
from scoring.record.roster import name_key
from scoring.words.message import Message


def take_report(data_dir: Path, content: bytes) -> bool:
    """Takes an export of one game or removal, and tells whether it is a table's. If not, it keeps nothing."""
    parcel = read_export(content)
    if parcel is None or len(parcel.games) + len(parcel.removed) != 1:
        raise InputError(Message("club.not_an_export"))
    with changing(data_dir) as (change, _):
        if (tournament := read_tournament(change.stored)) is None:
            return False
        uid = (*parcel.games, *parcel.removed)[0].uid
        placed = (read_listing(change.stored, number) for number in _placed(tournament))
        if any(listing and listing.uid == uid for listing in placed):
            _merge(change, parcel)
            return True
        if not parcel.games or (game := parcel.games[0]).state != "finished":
            return False
        now = Overview(tournament, change.stored)
        table = _table_for({each.name: each.score for each in game.players}, game.edition, now)
        if table is None:
            return False
        known = (int(key) for key, body in change.stored.bodies(GAMES).items() if f'"uid":"{uid}"' in body)
        number, fresh = next(known, None), next_number(change.stored)
        if not _merge(change, parcel) and number is None:
            return False  # a later revision has removed it
        put_tournament(change, _place(change, tournament, table, number or fresh))
        return True


def collect_own(data_dir: Path) -> bool:
    """Places the games that the host has refereed itself. Tells whether there was anything new."""
    with Store(data_dir).reading() as stored:
        if not (tournament := read_tournament(stored)) or not _unconsidered(tournament, stored):
            return False
    with changing(data_dir) as (change, roster):
        if not (tournament := read_tournament(change.stored)):
            return False
        for number, listing in _unconsidered(tournament, change.stored):
            summary = roster.summary(listing.summary)
            scores = {each.name: score for each, score in zip(summary.players, summary.scores, strict=True)}
            table = _table_for(scores, summary.edition, Overview(tournament, change.stored, roster))
            if table and number not in _placed(tournament):
                tournament = _place(change, tournament, table, number)
            tournament = replace(
                tournament, considered=(*tournament.considered, (number, listing.revision.number))
            )
        put_tournament(change, tournament)
    return True


def games_from(first: int, stored: Snapshot) -> Iterator[tuple[int, Listing | None]]:
    """One at a time, so that a long history is not read. A game that was removed has no listing."""
    for number in count(first):
        if stored.body(GAMES, str(number)) is None:
            return
        yield number, read_listing(stored, number)


def same_names(these: Iterable[str], those: Iterable[str]) -> bool:
    return set(map(name_key, these)) == set(map(name_key, those))


def _unconsidered(tournament: Tournament, stored: Snapshot) -> list[tuple[int, Listing]]:
    """A game that fits no table is passed over for good, lest a warm-up count in a later round."""
    return [
        (number, listing)
        for number, listing in (() if tournament.over else games_from(tournament.first_game, stored))
        if listing and listing.source == "table" and listing.summary.scores
        if (number, listing.revision.number) not in tournament.considered
    ]


def _placed(tournament: Tournament) -> Collection[int]:
    return [table.game for each in tournament.rounds for table in each.tables if table.game]


def _table_for(scores: Mapping[str, int], edition: str, now: Overview) -> TableNow | None:
    if edition != now.tournament.rules.name:
        return None
    given = {name_key(name): score for name, score in scores.items()}
    theirs = [table for table in now.tables if same_names(scores, map(now.name, table.people))]
    for table in theirs:
        if table.typed and given == {name_key(now.name(one.person)): one.score for one in table.sheet or ()}:
            return table
    return next((table for table in theirs if table.sheet is None), None)


def _place(change: Change, tournament: Tournament, table: TableNow, game: int) -> Tournament:
    if table.game is not None:
        take_out(change, table.game)
    return tournament.with_game(table.round, table.number, game)


def _merge(change: Change, parcel: Parcel) -> bool:
    """Tells whether the game is new here. A name that merely resembles one of ours is someone else."""
    merger = Merger(parcel, change.stored)
    return merger.carry_out(change, {question.name: None for question in merger.questions()}).added > 0
