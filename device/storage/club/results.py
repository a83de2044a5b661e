"""Games that were not refereed here: those scored on paper, and those of other tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from device.storage.club import exchange, namesakes
from device.storage.club.exchange import LARGEST_FILE, LARGEST_SCORE, SharedGame
from device.storage.club.export import Export
from device.storage.club.namesakes import Question
from device.storage.club.people import changing, persons_name
from device.storage.journal import codec
from device.storage.journal.entries import GAMES, REMOVED
from device.storage.journal.games import next_number, read_listing, read_listings
from device.storage.journal.listing import TAKEN_OUT, Listing
from device.storage.journal.roster import put_gone, put_person, read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change, Store
from scoring import InputError, Rules
from scoring.record.facts import Player
from scoring.record.people import Person, new_id
from scoring.record.roster import Roster, name_key
from scoring.record.summary import Summary
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.rules.settings import MOST_SEATS
from scoring.words.message import Message, sentences

__all__ = ["CLUB_FORMATS", "LARGEST_FILE", "Club", "Imported", "Question"]

ClubFormat = Literal["json", "csv"]
CLUB_FORMATS: tuple[ClubFormat, ...] = get_args(ClubFormat)
FIRST_YEAR = 1940  # of a game on paper; the game is no older
LAST_YEAR = 2200
CLOCK_SET_YEAR = 2000  # a Pi with no network may believe that it is 1970
MOST_PEOPLE = 1000  # in one file, since each is compared with each of ours


@dataclass(frozen=True, slots=True)
class Imported:
    added: int
    updated: int  # that had gone on, or been corrected, since an earlier import
    known: int
    people: int  # who are new

    @property
    def summary(self) -> str:
        others = (("updated", self.updated), ("known", self.known), ("people", self.people))
        parts = (Message(f"club.imported.{kind}", count=number) for kind, number in others if number)
        return sentences(Message("club.imported.added", count=self.added), *parts)


class Club:
    """A change is made whole or not at all, and is safe beside a running referee."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir

    def add_paper_game(
        self, scores: Sequence[tuple[str, int]], day: date | None, rules: Rules, winners: Collection[str] = ()
    ) -> int:
        """Gives the game's number. New names become people. Unless told, the best score wins."""
        names, points = [persons_name(name) for name, _ in scores], tuple(score for _, score in scores)
        _check_paper_game(names, points, winners)
        now = datetime.now()
        if day and day.year < FIRST_YEAR:
            raise InputError(Message("club.too_early", year=FIRST_YEAR))
        if day and day.year > (now.year + 1 if now.year > CLOCK_SET_YEAR else LAST_YEAR):
            raise InputError(Message("club.too_late"))
        started = datetime.combine(day or now.date(), now.time()).astimezone(UTC)
        best = min(points) if rules.lowest_wins else max(points)
        won = tuple(
            seat
            for seat, name in enumerate(names)
            if (name_key(name) in map(name_key, winners) if winners else points[seat] == best)
        )
        with changing(self._data_dir) as (change, roster):
            people = [roster.named(name) or put_person(change, Person(new_id(), name)) for name in names]
            players = tuple(Player(seat, person.name, person.id) for seat, person in enumerate(people))
            summary = Summary(players, rules.name, 0, "finished", points, won)
            number = next_number(change.stored)
            listing = Listing(new_id(), started, summary, "paper", lowest_wins=rules.lowest_wins)
            change.put(GAMES, str(number), codec.write(listing))
        return number

    def remove(self, number: int) -> None:
        """Takes out a game from paper or from another table. No later import brings it back."""
        with changing(self._data_dir) as (change, _):
            if (listing := read_listing(change.stored, number)) is None:
                raise InputError(Message("storage.no_such_game", number=number))
            if listing.source == "table":
                raise InputError(Message("club.refereed_here", number=number))
            change.put(GAMES, str(number), TAKEN_OUT)
            change.put(REMOVED, listing.uid, "true")

    def export(self, form: ClubFormat) -> Export:
        with Store(self._data_dir).reading() as stored:
            listings, roster = read_listings(stored), read_roster(stored)
        if form == "csv":
            return Export("rummyref-games.csv", "text/csv; charset=utf-8", exchange.as_csv(listings, roster))
        return Export("rummyref-games.json", "application/json", exchange.as_json(listings.values(), roster))

    def questions(self, content: bytes) -> list[Question]:
        """What `take_in` must be told about this file."""
        games = exchange.read_games(content)
        with Store(self._data_dir).reading() as stored:
            return _questions(games, _news(games, stored).values(), read_roster(stored))

    def take_in(self, content: bytes, answers: Mapping[str, str | None] | None = None) -> Imported:
        """`answers` gives, for names in the file, the id of our person or `None` for someone new."""
        games = exchange.read_games(content)
        told = {name_key(name): person for name, person in (answers or {}).items()}
        in_file = set(map(name_key, _people_of(games).values()))
        if strangers := tuple(name for name in answers or () if name_key(name) not in in_file):
            raise InputError(Message("club.not_in_file", names=strangers))
        with changing(self._data_dir) as (change, roster):
            news = _news(games, change.stored)
            for question in _questions(games, news.values(), roster):
                if name_key(question.name) not in told:
                    raise InputError(unclear(question))
            people = _match_people(change, roster, list(news.values()), told)
            for number, game in news.items():
                change.put(GAMES, str(number), codec.write(game.listing()))
            first_new = next_number(change.stored)
        added = sum(number >= first_new for number in news)
        return Imported(added, len(news) - added, len(games) - len(news), people)


def unclear(question: Question) -> Message:
    return Message("club.unclear", name=question.name, ours=tuple(each.name for each in question.candidates))


def _check_paper_game(names: Sequence[str], scores: Iterable[int], winners: Iterable[str]) -> None:
    keys = list(map(name_key, names))
    if not FEWEST_PLAYERS <= len(names) <= MOST_SEATS:
        raise InputError(Message("club.players", fewest=FEWEST_PLAYERS, most=MOST_SEATS))
    for name in names:
        if keys.count(name_key(name)) > 1:
            raise InputError(Message("club.twice", name=name))
    for name in winners:
        if name_key(name) not in keys:
            raise InputError(Message("club.winner_did_not_play", name=name))
    if any(abs(score) > LARGEST_SCORE for score in scores):
        raise InputError(Message("club.score_too_large", most=LARGEST_SCORE))


def _news(games: Iterable[SharedGame], stored: Snapshot) -> dict[int, SharedGame]:
    """The games that are new, or later than an imported one, by the numbers that they will have."""
    ours = {listing.uid: (number, listing) for number, listing in read_listings(stored).items()}
    removed, numbers, news = stored.read(REMOVED), count(next_number(stored)), {}
    latest = {game.uid: game for game in sorted(games, key=lambda game: game.revision)}
    for game in sorted(latest.values(), key=lambda game: (game.started, game.uid)):
        if game.uid in ours:
            number, listing = ours[game.uid]
            if listing.source == "import" and game.revision > listing.facts:
                news[number] = game
        elif game.uid not in removed:
            news[next(numbers)] = game
    return news


def _people_of(games: Iterable[SharedGame]) -> dict[str, str]:
    people = {person: each.name for game in games for each in game.players if (person := each.somebody)}
    if len(people) > MOST_PEOPLE:
        raise InputError(Message("club.too_many_people", most=MOST_PEOPLE))
    return people


def _questions(games: Iterable[SharedGame], news: Iterable[SharedGame], roster: Roster) -> list[Question]:
    needed = set(_people_of(news).values())
    return [
        question for question in namesakes.questions(_people_of(games), roster) if question.name in needed
    ]


def _match_people(
    change: Change, roster: Roster, games: Sequence[SharedGame], told: Mapping[str, str | None]
) -> int:
    """Their ids are remembered as ours, so that nobody is asked twice. Gives how many people are new."""
    by_name = {name_key(person.name): person for person in roster.people}
    becomes: dict[str, Person | None] = {}
    for person, name in _people_of(games).items():
        key = name_key(name)
        if roster.knows(person):
            becomes[person] = roster.present(person)
        elif ours := roster.present(told[key]) if key in told else by_name.get(key):
            becomes[person] = ours
            put_gone(change, person, ours.id)
        elif told.get(key) is not None:
            raise InputError(Message("people.unknown"))
        else:
            new = becomes[person] = put_person(change, Person(person, namesakes.unused_name(name, by_name)))
            by_name[name_key(new.name)] = new
    for game in games:
        seen: dict[Person | None, str] = {}
        for each in game.players:
            if (ours := becomes.get(each.person or "")) in seen and {
                name_key(each.name),
                name_key(seen[ours]),
            } & told.keys():
                raise InputError(Message("people.have_met", name=seen[ours], other=each.name))
            if ours:
                seen[ours] = each.name
    return len(by_name) - len(roster.living)
