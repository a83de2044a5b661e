"""Another table's results and ours go in, and what must change here comes out.

Each result has a revision, and so has its removal. The highest wins, so the order and the number of
imports do not matter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

from device.storage.club.exchange import Parcel, SharedGame
from device.storage.club.identities import Identities
from device.storage.club.namesakes import Question
from device.storage.journal import codec
from device.storage.journal.entries import GAMES, REMOVED
from device.storage.journal.games import next_number, read_listings, read_removals
from device.storage.journal.listing import NOT_REMOVED, TAKEN_OUT, Listing, Revision
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change
from scoring import InputError
from scoring.record.roster import name_key
from scoring.words.message import Message, sentences

_NEVER = Revision(-1)


@dataclass(frozen=True, slots=True)
class Imported:
    added: int
    updated: int  # that had gone on, or been corrected, since an earlier import
    known: int
    people: int  # who are new
    removed: int = 0  # where they were made
    refereed_here: tuple[int, ...] = field(
        default=(), compare=False
    )  # the numbers of those of ours that changed

    @property
    def counts(self) -> dict[str, int]:
        return {kind: getattr(self, kind) for kind in ("added", "updated", "removed", "known", "people")}

    @property
    def summary(self) -> str:
        told = {kind: number for kind, number in self.counts.items() if number or kind == "added"}
        return sentences(*(Message(f"club.imported.{kind}", count=number) for kind, number in told.items()))


class Merger:
    """Making one changes nothing, so it can be asked for its questions first."""

    def __init__(self, parcel: Parcel, stored: Snapshot) -> None:
        self._parcel = parcel
        self._people = Identities(stored)
        self._ours = {listing.uid: (number, listing) for number, listing in read_listings(stored).items()}
        self._our_removals = read_removals(stored)
        latest = self._our_removals | {uid: listing.revision for uid, (_, listing) in self._ours.items()}
        self._removals: dict[str, Revision] = {}
        for removal in parcel.removed:
            if removal.rank > latest.get(removal.uid, _NEVER):
                latest[removal.uid] = self._removals[removal.uid] = removal.rank
        self._news: dict[str, SharedGame] = {}
        for game in self._not_yet_here(parcel.games) if parcel.typed else parcel.games:
            if game.rank > latest.get(game.uid, _NEVER):
                latest[game.uid], self._news[game.uid] = game.rank, game
                self._removals.pop(game.uid, None)
        self._games_of: defaultdict[str, list[str]] = defaultdict(list)  # the uids, by a player's id
        seated = {uid: listing.summary.players for uid, (_, listing) in self._ours.items()}
        for uid, players in (seated | {uid: game.players for uid, game in self._news.items()}).items():
            for player in () if uid in self._removals else players:
                self._games_of[player.person or getattr(player, "former", None) or ""].append(uid)
        self._strangers = self._people.learn(parcel.people, self._games_of)

    @property
    def new_days(self) -> set[date]:
        """Those that no game here has yet been given."""
        days = {uid: listing.local_day for uid, (_, listing) in self._ours.items()}
        changed = (game for uid, game in self._news.items() if game.local_day != days.get(uid))
        return {day for game in changed for day in (game.local_day, game.started.date())}

    def questions(self) -> list[Question]:
        return self._people.questions(self._strangers, self._parcel.people)

    def carry_out(self, change: Change, answers: Mapping[str, str | None]) -> Imported:
        told = {name_key(name): person for name, person in answers.items()}
        in_file = {name_key(one.name) for one in self._parcel.people if one.name}
        if absent := tuple(name for name in answers if name_key(name) not in in_file):
            raise InputError(Message("club.not_in_file", names=absent))
        for question in self.questions():
            if name_key(question.name) not in told:
                raise InputError(question.text)
        people = self._people.welcome(self._strangers, told, self._games_of)
        self._people.save(change)
        numbers = count(next_number(change.stored))
        for game in sorted(self._news.values(), key=lambda game: (game.local_day, game.started, game.uid)):
            listing = game.listing(self._people.roster)
            number, ours = self._ours.get(game.uid) or (next(numbers), None)
            change.put(GAMES, str(number), codec.write(_in_place_of(ours, listing) if ours else listing))
            if game.uid in self._our_removals:
                change.put(REMOVED, game.uid, NOT_REMOVED)
        for uid, revision in self._removals.items():
            change.put(REMOVED, uid, codec.write(revision))
            if uid in self._ours:
                change.put(GAMES, str(self._ours[uid][0]), TAKEN_OUT)
        updated, removed = (len(self._ours.keys() & each.keys()) for each in (self._news, self._removals))
        known = len(self._parcel.games) - len(self._news)
        changed = (self._ours[uid] for uid in (*self._news, *self._removals) if uid in self._ours)
        own = tuple(number for number, listing in changed if listing.source == "table")
        return Imported(len(self._news) - updated, updated, known, people, removed, own)

    def _not_yet_here(self, games: Iterable[SharedGame]) -> Iterable[SharedGame]:
        """A spreadsheet revises nothing, and may hold games that were also refereed or typed in here."""
        by_uid, roster = {game.uid: game for game in games}, self._people.roster
        ours = Counter(
            _content(
                listing.local_day, (each.name for each in roster.players(summary.players)), summary.scores
            )
            for uid, (_, listing) in self._ours.items()
            if uid not in by_uid and (summary := listing.summary).scores
        )
        for game in (game for uid, game in by_uid.items() if uid not in self._ours):
            names, scores = zip(*((each.name, each.score) for each in game.players), strict=True)
            ours[content := _content(game.local_day, names, scores)] -= 1
            if ours[content] < 0:
                yield game


def _content(day: date, names: Iterable[str], scores: Iterable[int]) -> object:
    return day, frozenset(zip(map(name_key, names), scores, strict=True))


def _in_place_of(ours: Listing, theirs: Listing) -> Listing:
    """Their result, with what only this journal knows of the game."""
    return replace(
        ours,
        **{
            key: getattr(theirs, key)
            for key in ("started", "day", "summary", "lowest_wins", "feats", "stamp")
        },
        revised=theirs.revision.number - ours.facts,
        mended=True,
    )
