"""Past games, under their players' present names. It never writes, so it is safe beside a running referee."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from device.storage.club.export import Export, Format, StoredGame, export
from device.storage.errors import NoSuchGame
from device.storage.journal import codec
from device.storage.journal.entries import GAMES, NAMES, PEOPLE, REMOVED
from device.storage.journal.games import (
    each_listing,
    has_own_result,
    read_game,
    read_listing,
    renamed,
    stored_listings,
    with_result,
    without_deleted,
)
from device.storage.journal.listing import Feats, Listing, Source
from device.storage.journal.roster import read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Store
from scoring import InputError
from scoring.record.game import Game
from scoring.record.roster import Roster
from scoring.record.summary import Summary
from scoring.scores.standings import Part, Result
from scoring.words.message import Message

_NO_FEATS = Feats()


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    started: datetime
    summary: Summary
    source: Source
    day: date
    mended: bool

    @property
    def scores_only(self) -> bool:
        """It was typed in or came from a spreadsheet, here or at another table."""
        return self.source != "table" and bool(self.summary.scores) and not self.summary.turns


class History:
    def __init__(self, data_dir: Path) -> None:
        self._store = Store(data_dir)
        self._data_dir = data_dir

    def fingerprint(self) -> object:
        """It differs whenever a result or a person does."""
        with self._store.reading() as stored:
            return stored.fingerprint(GAMES, PEOPLE, NAMES, REMOVED)

    def count(self) -> int:
        with self._store.reading() as stored:
            return sum(1 for _ in stored_listings(stored))

    def games(self, limit: int | None = 50, offset: int = 0) -> list[Entry]:
        """The last to be added first."""
        with self._store.reading() as stored:
            roster, wanted = (
                read_roster(stored),
                list(islice(stored_listings(stored, latest_first=True), offset, limit and offset + limit)),
            )
        return [_entry(number, codec.read(Listing, body), roster) for number, body in wanted]

    def entry(self, number: int) -> Entry:
        with self._store.reading() as stored:
            return _entry(number, _listing(stored, number), read_roster(stored))

    def game(self, number: int, live: Game | None = None) -> StoredGame:
        """`live` is this game as the referee holds it, which has the turns that a full disk did not take."""
        with self._store.reading() as stored:
            listing = _listing(stored, number)
            if listing.source != "table":
                raise InputError(Message("history.scores_only", number=number))
            roster = read_roster(stored)
            if live is None:
                game = read_game(stored, number, listing, roster)
            else:
                facts = without_deleted(live.facts, roster)
                game = live if facts == live.facts else renamed(facts, roster)
        if len(game.facts) == listing.facts and has_own_result(game, listing):
            game = with_result(game, roster.summary(listing.summary))
        return StoredGame(
            number, listing.started.replace(microsecond=0), game, listing.local_day, listing.summary.edition
        )

    def export(
        self, number: int, form: Format, *, censored: bool = True, shown: StoredGame | None = None
    ) -> Export:
        """Uncensored, a ZIP's pictures show all that the camera saw. `shown` replaces the stored game."""
        from device.storage.pictures import PICTURES_FOLDER, load_picture  # slow, and only exports need it

        folder = self._data_dir / PICTURES_FOLDER
        return export(shown or self.game(number), form, lambda name: load_picture(folder, name, censored))

    def results(
        self, since: date | None = None, until: date | None = None, edition: str | None = None
    ) -> list[Result]:
        """The finished games of these days, in an order that all journals share."""
        first, last = since or date.min, until or date.max
        with self._store.reading() as stored:
            roster = read_roster(stored)
            found = [
                (day, listing.started, listing.uid, number, result_of(number, listing, roster))
                for number, listing in each_listing(stored)
                if listing.summary.scores
                and edition in (None, listing.summary.edition)
                and first <= (day := listing.local_day) <= last
            ]
        return [result for *_, result in sorted(found)]


def result_of(number: int, listing: Listing, roster: Roster) -> Result:
    summary = listing.summary
    players = roster.players(summary.players)
    scores, feats = summary.scores or [0] * len(players), listing.feats or [_NO_FEATS] * len(players)
    parts = [
        Part(
            each.person,
            each.name,
            score,
            each.seat in summary.winners,
            did.turns,
            did.seconds,
            did.largest_play,
        )
        for each, score, did in zip(players, scores, feats, strict=True)
    ]
    return Result(number, listing.started, tuple(parts), listing.lowest_wins)


def _entry(number: int, listing: Listing, roster: Roster) -> Entry:
    return Entry(
        number,
        listing.started.replace(microsecond=0),
        roster.summary(listing.summary),
        listing.source,
        listing.local_day,
        listing.mended,
    )


def _listing(stored: Snapshot, number: int) -> Listing:
    if (listing := read_listing(stored, number)) is None:
        raise NoSuchGame(Message("storage.no_such_game", number=number))
    return listing
