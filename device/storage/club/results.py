"""Changing the results that a table keeps: entering, mending and removing one, and exchanging them all."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal, get_args

from device.storage.club import exchange, paper
from device.storage.club.exchange import Parcel
from device.storage.club.export import Export
from device.storage.club.identities import Identities
from device.storage.club.merging import Imported, Merger
from device.storage.club.namesakes import Question
from device.storage.club.people import changing, persons_name
from device.storage.club.spreadsheet.games import read_spreadsheet
from device.storage.errors import NoSuchGame, Unfinished
from device.storage.journal import codec
from device.storage.journal.entries import GAMES, REMOVED
from device.storage.journal.games import (
    each_listing,
    next_number,
    origin_of,
    read_listing,
    read_removals,
    stored_listings,
)
from device.storage.journal.listing import TAKEN_OUT, Feats, Listing, new_stamp
from device.storage.journal.roster import put_person, read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change, Store
from scoring import InputError, Rules, edition
from scoring.record.facts import Player
from scoring.record.people import Person, checked_name, new_id, plain_name
from scoring.record.roster import Roster, is_nobody, name_key
from scoring.record.summary import Summary
from scoring.words.message import Message

ClubFormat = Literal["json", "csv"]
CLUB_FORMATS: tuple[ClubFormat, ...] = get_args(ClubFormat)
Scores = Sequence[tuple[str, int]]  # each player's name and score


class Club:
    """A change is made whole or not at all, and is safe beside a running referee.

    Unless it is `confirmed`, what looks like a slip raises `Doubtful`.
    """

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir

    def add_paper_game(
        self,
        scores: Scores,
        day: date | None,
        rules: Rules,
        winners: Collection[str] = (),
        *,
        confirmed: bool = False,
    ) -> int:
        """Gives the game's number. New names become people. Unless told, the best score wins."""
        names, points = [persons_name(name) for name, _ in scores], tuple(score for _, score in scores)
        paper.check_scores(names, points, winners)
        paper.check_day(day := day or date.today())
        if not confirmed:
            paper.query(paper.odd_sheet(points, rules) + paper.in_the_future([day]) + paper.long_ago([day]))
        told = [name_key(name) in map(name_key, winners) for name in names]
        won = told if winners else paper.best(points, rules.lowest_wins)
        with changing(self._data_dir) as (change, roster):
            return put_paper_game(change, roster, names, points, won, day, rules)

    def mend(
        self,
        number: int,
        scores: Scores,
        day: date | None,
        rules: Rules,
        winners: Collection[str] = (),
        *,
        confirmed: bool = False,
    ) -> bool:
        """Gives a finished game another result, and tells whether it differs. No day leaves its own."""
        names = [checked_name(name) for name, _ in scores]
        paper.check_scores(names, (score for _, score in scores), winners)
        with changing(self._data_dir) as (change, roster):
            old = _listing(change.stored, number)
            if not old.summary.scores:
                raise Unfinished(Message("club.not_finished", number=number))
            new = _with_scores(old, change, roster, names, [score for _, score in scores], rules)
            if winners:
                told = map(name_key, winners)
                seats = {name_key(each.name): each.seat for each in roster.players(new.summary.players)}
                new = replace(
                    new, summary=replace(new.summary, winners=tuple(sorted(seats[k] for k in told)))
                )
            doubts = []
            if (new.summary.scores, rules.name) != (old.summary.scores, old.summary.edition):
                doubts += paper.odd_sheet(new.summary.scores, rules)
            if day and day != old.local_day:
                paper.check_day(day)
                doubts += paper.in_the_future([day]) + paper.long_ago([day])
                new = replace(new, day=day, started=paper.moment(day, _games_on(day, change.stored)))
            if not confirmed:
                paper.query(doubts)
            if new != old:
                new = replace(new, day=new.local_day, revised=old.revised + 1, stamp=new_stamp(), mended=True)
                change.put(GAMES, str(number), codec.write(new))
        return new != old

    def remove(self, number: int) -> None:
        with changing(self._data_dir) as (change, _):
            take_out(change, number)

    def export(self, form: ClubFormat) -> Export:
        with Store(self._data_dir).reading() as stored:
            listings, roster = each_listing(stored), read_roster(stored)
            if form == "csv":
                return Export(
                    "rummyref-games.csv", "text/csv; charset=utf-8", exchange.as_csv(listings, roster)
                )
            own = origin_of(stored, "table")
            content = exchange.as_json(
                listings, roster, own, Identities(stored).shared, read_removals(stored)
            )
        return Export("rummyref-games.json", "application/json", content)

    def questions(self, content: bytes, rules: Rules | None = None) -> list[Question]:
        """What `take_in` must be told about this file."""
        parcel = _opened(content, rules)
        with Store(self._data_dir).reading() as stored:
            return Merger(parcel, stored).questions()

    def take_in(
        self,
        content: bytes,
        answers: Mapping[str, str | None] | None = None,
        rules: Rules | None = None,
        *,
        confirmed: bool = False,
    ) -> Imported:
        """An export, or a spreadsheet of games that were played by these rules.

        `answers` gives, for names in the file, the id of our person or `None` for someone new.
        """
        parcel = _opened(content, rules)
        with changing(self._data_dir) as (change, _):
            merger = Merger(parcel, change.stored)
            if not confirmed:  # a table with no clock has real games of 1970
                days = merger.new_days
                paper.query(paper.in_the_future(days) + paper.long_ago(days if parcel.typed else ()))
            return merger.carry_out(change, answers or {})


def put_paper_game(
    change: Change,
    roster: Roster,
    names: Sequence[str],
    points: Sequence[int],
    won: Sequence[bool],
    day: date,
    rules: Rules,
) -> int:
    """Adds a result that has been checked, and gives its number."""
    players = tuple(_player(change, roster, seat, name) for seat, name in enumerate(names))
    seats = tuple(seat for seat, has_won in enumerate(won) if has_won)
    listing = Listing(
        new_id(),
        paper.moment(day, _games_on(day, change.stored)),
        Summary(players, rules.name, 0, "finished", tuple(points), seats),
        "paper",
        lowest_wins=rules.lowest_wins,
        day=day,
        origin=change.origin,
    )
    number = next_number(change.stored)
    change.put(GAMES, str(number), codec.write(listing))
    return number


def take_out(change: Change, number: int) -> None:
    """The removal of a game that was made here travels. Any other game is only forgotten."""
    listing = _listing(change.stored, number)
    change.put(GAMES, str(number), TAKEN_OUT)
    if (listing.origin or origin_of(change.stored, listing.source, change.origin)) == change.origin:
        change.put(REMOVED, listing.uid, codec.write(listing.revision.next()))


def _opened(content: bytes, rules: Rules | None) -> Parcel:
    return exchange.read_export(content) or read_spreadsheet(content, rules or edition())


def _listing(stored: Snapshot, number: int) -> Listing:
    if (listing := read_listing(stored, number)) is None:
        raise NoSuchGame(Message("storage.no_such_game", number=number))
    return listing


def _games_on(day: date, stored: Snapshot) -> int:
    """Looking for the text spares parsing years of games."""
    return sum(f'"day":"{day}"' in body for _, body in stored_listings(stored))


def _player(change: Change, roster: Roster, seat: int, name: str) -> Player:
    if is_nobody(name):
        return Player(seat, plain_name(seat))
    person = roster.named(name) or put_person(change, Person(new_id(), name))
    return Player(seat, person.name, person.id)


def _with_scores(
    old: Listing, change: Change, roster: Roster, names: Sequence[str], scores: Sequence[int], rules: Rules
) -> Listing:
    before = old.summary
    stored = {
        (shown.seat, name_key(shown.name)): player
        for shown, player in zip(roster.players(before.players), before.players, strict=True)
    }
    lines = sorted(zip(paper.seats_for(names, before.players, roster), names, scores, strict=True))
    players = tuple(
        stored.get((seat, name_key(name))) or _player(change, roster, seat, name) for seat, name, _ in lines
    )
    points, seats = tuple(score for *_, score in lines), [each.seat for each in players]
    if (before.turns or old.source == "table") and seats != [each.seat for each in before.players]:
        raise InputError(Message("club.other_seats", players=len(before.players)))
    lowest_wins = old.lowest_wins if rules.name == before.edition else rules.lowest_wins
    winners = tuple(seat for seat, won in zip(seats, paper.best(points, lowest_wins), strict=True) if won)
    if (points, seats, lowest_wins) == (
        before.scores,
        [each.seat for each in before.players],
        old.lowest_wins,
    ):
        winners = before.winners  # who went out need not have the best score
    feats = {each.seat: did for each, did in zip(before.players, old.feats, strict=False)}
    return replace(
        old,
        summary=replace(before, players=players, edition=rules.name, scores=points, winners=winners),
        lowest_wins=lowest_wins,
        feats=tuple(feats.get(seat, Feats()) for seat in seats) if feats else (),
    )
