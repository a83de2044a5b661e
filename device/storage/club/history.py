"""Past games, under their players' present names. It never writes, so it is safe beside a running referee."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from device.storage.club.export import Export, Format, StoredGame, export
from device.storage.journal import codec
from device.storage.journal.games import read_game, read_listing, stored_listings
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
    source: Source = "table"


class History:
    def __init__(self, data_dir: Path) -> None:
        self._store = Store(data_dir)
        self._data_dir = data_dir

    def count(self) -> int:
        with self._store.reading() as stored:
            return len(stored_listings(stored))

    def games(self, limit: int | None = 50, offset: int = 0) -> list[Entry]:
        """The last to be added first."""
        with self._store.reading() as stored:
            roster, wanted = read_roster(stored), list(stored_listings(stored).items())[::-1][offset:][:limit]
        return [_entry(number, codec.read(Listing, body), roster) for number, body in wanted]

    def entry(self, number: int) -> Entry:
        with self._store.reading() as stored:
            return _entry(number, _listing(stored, number), read_roster(stored))

    def game(self, number: int) -> StoredGame:
        with self._store.reading() as stored:
            listing = _listing(stored, number)
            if listing.source != "table":
                raise InputError(Message("history.scores_only", number=number))
            game = read_game(stored, number, listing, read_roster(stored))
        return StoredGame(number, listing.started.replace(microsecond=0), game)

    def export(self, number: int, form: Format, *, censored: bool = True, live: Game | None = None) -> Export:
        """Uncensored, a ZIP's pictures show all that the camera saw.

        `live` is this game as the referee holds it, which has the turns that a full disk did not take.
        """
        from device.storage.pictures import PICTURES_FOLDER, load_picture  # slow, and only exports need it

        folder = self._data_dir / PICTURES_FOLDER
        stored = StoredGame(number, self.entry(number).started, live) if live else self.game(number)
        return export(stored, form, lambda name: load_picture(folder, name, censored))

    def results(
        self, since: date | None = None, until: date | None = None, edition: str | None = None
    ) -> list[Result]:
        """The finished games begun in these local days, in an order that all journals share."""
        with self._store.reading() as stored:
            roster, bodies = read_roster(stored), stored_listings(stored)
        first, last = since or date.min, until or date.max
        found = []
        for number, body in bodies.items():
            listing = codec.read(Listing, body)
            within = not (since or until) or first <= listing.started.astimezone().date() <= last
            if within and listing.summary.scores and edition in (None, listing.summary.edition):
                found.append((listing.started, listing.uid, number, result_of(number, listing, roster)))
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
        number, listing.started.replace(microsecond=0), roster.summary(listing.summary), listing.source
    )


def _listing(stored: Snapshot, number: int) -> Listing:
    if (listing := read_listing(stored, number)) is None:
        raise InputError(Message("storage.no_such_game", number=number))
    return listing
