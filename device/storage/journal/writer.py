"""The referee's side of the journal: each game an append-only log, on disk before `save` returns."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from device.storage.errors import JournalError, Unreadable
from device.storage.journal import codec
from device.storage.journal.entries import BOOKMARKS, GAMES, JOURNAL, NAMES, PEOPLE, REMOVED, facts_of
from device.storage.journal.games import (
    has_own_result,
    next_number,
    read_game,
    read_listing,
    stored_listings,
    without_deleted,
)
from device.storage.journal.listing import TAKEN_OUT, Listing, listing_of, outcome, revised_by_facts
from device.storage.journal.roster import enrol, read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change, Store
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Player, Started
from scoring.record.game import Game
from scoring.record.people import Person, new_id, plain_name
from scoring.record.roster import Roster
from scoring.record.summary import Earlier, Summary, summarise

RESTORED = 0  # the key of the game that `last_game` gave; one before it has minus its number
JOINED = "joined"  # the seats that are in for the next game
WAITING = '"waiting":true'  # as it stands in the listing of a game that waits for a fact
REFEREED = '"source":"table"'  # likewise, of a game that was refereed here
CHECKED_GAMES = 10  # the latest, whose facts are compared between the journal's two files at each start


@dataclass(frozen=True, slots=True)
class LastGame:
    game: Game
    earlier: tuple[Earlier, ...]  # the match's games before it, and any that wait for a fact
    bookmark: Bookmark
    own_result: Summary | None = None  # where it is not what the game's facts give


@dataclass(slots=True)
class _Slot:
    """Where a game of this run goes in the journal."""

    started: datetime
    uid: str = field(default_factory=new_id)
    number: int | None = None
    facts: int = 0  # how many are known to be saved
    first_of_match: int | None = None
    outcome: object = None  # as those facts give it


class Journal:
    """For one thread at a time. A game is known by the key that the referee counts its games by."""

    def __init__(self, data_dir: Path, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._store = Store(data_dir)
        self._now = now
        self._slots: dict[int, _Slot] = {}
        self._owed: dict[int, tuple[Game, Bookmark]] = {}  # the oldest first

    @property
    def set_aside(self) -> Path | None:
        """Where a damaged file went."""
        return self._store.set_aside

    @property
    def owes_facts(self) -> bool:
        return any(len(game.facts) > self._slots[key].facts for key, (game, _) in self._owed.items())

    def last_game(self) -> LastGame | None:
        """It migrates and mends the journal if the disk allows, and reads the game even if not."""
        with suppress(JournalError), self._store.changing() as change:
            latest_games = [number for number, _ in stored_listings(change.stored)][-CHECKED_GAMES:]
            for topic in (JOURNAL, PEOPLE, NAMES, BOOKMARKS, REMOVED, *map(facts_of, latest_games)):
                change.stored.read(topic)
            change.stored.check_structure()
        with self._store.reading() as stored:
            own = _refereed(stored)
            if (latest := next(own, None)) is None:
                return None
            (number, last), roster = latest, read_roster(stored)
            first = last.first_of_match or number
            before = dict(takewhile(lambda item: item[0] >= first, own))
            # Looking for the word spares parsing years of games at every start.
            marked = (
                (at, codec.read(Listing, body)) for at, body in stored_listings(stored) if WAITING in body
            )
            before |= {at: listing for at, listing in marked if at < first and listing.source == "table"}
            earlier = [self._earlier(stored, at, before[at], roster, at >= first) for at in sorted(before)]
            game = read_game(stored, number, last, roster)
            bookmark = codec.read(Bookmark, stored.body(BOOKMARKS, str(number)) or "{}")
        self._slots[RESTORED] = _slot_of(number, last, game)
        own_result = roster.summary(last.summary) if has_own_result(game, last) else None
        return LastGame(game, tuple(earlier), bookmark, own_result)

    def joined(self) -> frozenset[int] | None:
        """The seats as `save_joined` last had them."""
        with self._store.reading() as stored:
            body = stored.body(JOURNAL, JOINED)
        return None if body is None else frozenset(json.loads(body))

    def save_joined(self, seats: frozenset[int]) -> None:
        with self._store.changing() as change:
            change.put(JOURNAL, JOINED, json.dumps(sorted(seats)))

    def close_match(self) -> None:
        """For a match whose latest game the referee has let go of, and so saves no bookmark with."""
        with self._store.changing() as change:
            if latest := next(_refereed(change.stored), None):
                change.put(BOOKMARKS, str(latest[0]), codec.write(Bookmark("closed")))

    def save(self, key: int, game: Game, bookmark: Bookmark) -> None:
        """Adds the facts that are not yet stored, and first those of any game whose save failed."""
        if key not in self._slots:
            self._slots[key] = _Slot(self._now())
        self._owed[key] = (game, bookmark)
        self.catch_up()

    def catch_up(self) -> None:
        for key, (game, bookmark) in list(self._owed.items()):
            set_aside = self.set_aside
            with self._store.changing() as change:
                self._write(change, key, game, bookmark, whole=False)
            if self.set_aside != set_aside:  # some of its facts may have gone with the damaged file
                with self._store.changing() as change:
                    self._write(change, key, game, bookmark, whole=True)
            self._slots[key].facts, self._slots[key].outcome = len(game.facts), outcome(summarise(game))
            del self._owed[key]

    def id_of(self, key: int) -> int | None:
        slot = self._slots.get(key)
        return slot.number if slot and slot.facts else None

    def key_of(self, number: int) -> int:
        """What the referee knows the stored game by, if it knows it at all."""
        return next((key for key, slot in list(self._slots.items()) if slot.number == number), -number)

    def close(self) -> None:
        self._store.close()

    def _earlier(
        self, stored: Snapshot, number: int, listing: Listing, roster: Roster, in_match: bool
    ) -> Earlier:
        game = None
        if listing.summary.waiting:
            with suppress(Unreadable):  # the last game is still taken up
                game = read_game(stored, number, listing, roster)
                self._slots[-number] = _slot_of(number, listing, game)
        return Earlier(-number, roster.summary(listing.summary), game, in_match)

    def _write(self, change: Change, key: int, game: Game, bookmark: Bookmark, *, whole: bool) -> None:
        slot, stored = self._slots[key], change.stored
        if slot.number is not None and stored.body(GAMES, str(slot.number)) == TAKEN_OUT:
            if game.ended or game.abandoned:
                return
            slot.uid = new_id()  # it was removed behind the referee's back, and is played on
        old = None if slot.number is None else read_listing(stored, slot.number)
        if slot.number is None or old is None or old.uid != slot.uid:
            slot.number, old = next_number(stored), None
            slot.first_of_match = self._first_of_match(change, key, game)
        topic = facts_of(slot.number)
        if any(stored.lacking.values()):  # one file missed a save, so its facts are compared too
            stored.read(topic)
        facts, players = game.facts, game.players
        if whole or old is None or old.summary.players != players:
            enrol(change, [Person(each.person, each.name) for each in players if each.person])
            roster = read_roster(stored)
            facts, players = (
                without_deleted(facts, roster),
                tuple(_unless_deleted(p, roster) for p in players),
            )
        known = old.facts if old and not whole else 0
        for at, fact in enumerate(facts[known:], known):
            change.add(topic, str(at), codec.write_fact(fact))
        if known < len(facts):
            new = listing_of(game, slot.uid, slot.started, slot.first_of_match)
            summary, day = replace(new.summary, players=players), slot.started.astimezone().date()
            new = replace(new, summary=summary, day=day, origin=change.origin)
            listing = revised_by_facts(old, new, slot.outcome) if old else new
            change.put(GAMES, str(slot.number), codec.write(listing))
        change.put(BOOKMARKS, str(slot.number), codec.write(bookmark))

    def _first_of_match(self, change: Change, key: int, game: Game) -> int | None:
        started, previous = game.facts[0], self._slots.get(key - 1)
        if not (isinstance(started, Started) and started.continues_match and previous and previous.number):
            return None
        # A journal that has been replaced meanwhile has none of the match's games.
        is_stored = change.stored.body(GAMES, str(previous.number)) is not None
        return (previous.first_of_match or previous.number) if is_stored else None


def _refereed(stored: Snapshot) -> Iterator[tuple[int, Listing]]:
    """The latest first."""
    return (
        (at, codec.read(Listing, body))
        for at, body in stored_listings(stored, latest_first=True)
        if REFEREED in body
    )


def _slot_of(number: int, listing: Listing, game: Game) -> _Slot:
    derived = outcome(summarise(game))
    return _Slot(listing.started, listing.uid, number, listing.facts, listing.first_of_match, derived)


def _unless_deleted(player: Player, roster: Roster) -> Player:
    deleted = player.person in roster.gone and roster.present(player.person) is None
    return replace(player, name=plain_name(player.seat)) if deleted else player
