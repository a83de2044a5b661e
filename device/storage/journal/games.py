"""Finding games among the journal's entries."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from device.storage.errors import Unreadable
from device.storage.journal import codec
from device.storage.journal.entries import FROM_BACKUP, GAMES, IDENTITY, JOURNAL, REMOVED, facts_of
from device.storage.journal.erasing import without_names
from device.storage.journal.listing import NOT_REMOVED, TAKEN_OUT, Listing, Revision, Source
from device.storage.journal.snapshot import Snapshot
from scoring.record.facts import Fact, Seated, Started
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.roster import Roster
from scoring.record.summary import Summary, summarise
from scoring.scores.lines import ScoreLine, ScoreSheet
from scoring.words.message import Message

BATCH = 500  # listings that are read at once, since all of a club's take much memory


def stored_listings(stored: Snapshot, *, latest_first: bool = False) -> Iterator[tuple[int, str]]:
    """With their numbers, and not yet parsed."""
    keys = list(map(str, stored.numbers(GAMES)[:: -1 if latest_first else 1]))
    for start in range(0, len(keys), BATCH):
        found = stored.read(GAMES, *(batch := keys[start : start + BATCH]))
        yield from (
            (int(key), found[key].body) for key in batch if key in found and found[key].body != TAKEN_OUT
        )


def read_listings(stored: Snapshot) -> dict[int, Listing]:
    return dict(each_listing(stored))


def each_listing(stored: Snapshot) -> Iterator[tuple[int, Listing]]:
    return ((number, codec.read(Listing, body)) for number, body in stored_listings(stored))


def read_removals(stored: Snapshot) -> dict[str, Revision]:
    bodies = stored.bodies(REMOVED)
    return {uid: codec.read(Revision, body) for uid, body in bodies.items() if body != NOT_REMOVED}


def origin_of(stored: Snapshot, source: Source, identity: str = "") -> str:
    """Where a game was made whose listing does not say. `identity` is for a journal that has none yet."""
    first = stored.body(JOURNAL, FROM_BACKUP) or stored.body(JOURNAL, IDENTITY)
    return "" if source == "import" else json.loads(first) if first else identity


def read_listing(stored: Snapshot, number: int) -> Listing | None:
    body = stored.body(GAMES, str(number))
    return None if body in (None, TAKEN_OUT) else codec.read(Listing, str(body))


def next_number(stored: Snapshot) -> int:
    latest = (number for number in reversed(stored.numbers(GAMES)) if stored.read(GAMES, str(number)))
    number = next(latest, 0) + 1
    while stored.read(facts_of(number), "0"):  # of a game whose listing is lost
        number += 1
    return number


def read_game(stored: Snapshot, number: int, listing: Listing, roster: Roster) -> Game:
    """As its facts give it today, under its players' present names."""
    entries = stored.read(facts_of(number))
    try:
        return renamed([codec.read_fact(entries[str(at)].body) for at in range(listing.facts)], roster)
    except (ValueError, LookupError) as error:
        raise Unreadable(Message("storage.entries_do_not_fit", number=number)) from error


def renamed(facts: Sequence[Fact], roster: Roster) -> Game:
    game = fold(list(_renamed(facts, roster)))
    return game if len({player.name for player in game.players}) == len(game.players) else fold(facts)


def without_deleted(facts: Sequence[Fact], roster: Roster) -> tuple[Fact, ...]:
    """The referee's own copy of a game may still name someone who has been deleted since."""
    seated = [
        fact.players if isinstance(fact, Started) else [fact.player]
        for fact in facts
        if isinstance(fact, Started | Seated)
    ]
    ids = {each.person for players in seated for each in players if each.person in roster.gone}
    deleted = {person for person in ids if person and roster.present(person) is None}
    if not deleted:
        return tuple(facts)
    before = list(map(codec.fact_to_json, facts))
    changed = zip(facts, before, without_names(before, deleted), strict=True)
    return tuple(fact if new == old else codec.fact_from_json(new) for fact, old, new in changed)


def has_own_result(game: Game, listing: Listing) -> bool:
    """Whether the stored result stands apart from the facts: mended, or scored by an earlier release."""
    kept, derived = listing.summary, summarise(game)
    return listing.mended or bool(
        kept.scores and (kept.scores, kept.winners) != (derived.scores, derived.winners)
    )


def with_result(game: Game, result: Summary) -> Game:
    """The game with that result's players and sheet."""
    by_seat = {player.seat: player for player in result.players}
    if tuple(by_seat) != game.seats:
        return game
    lines = tuple(
        ScoreLine(player.name, (), ((score, Message("score.in_all")),))
        for player, score in zip(result.players, result.scores, strict=False)
    )
    sheet = ScoreSheet(lines, tuple(by_seat[seat].name for seat in result.winners), result.blocked)
    return replace(game, players=result.players, sheet=sheet if lines else None)


def _renamed(facts: Iterable[Fact], roster: Roster) -> Iterable[Fact]:
    for fact in facts:
        match fact:
            case Started():
                yield replace(fact, players=roster.players(fact.players))
            case Seated():
                yield replace(fact, player=roster.player(fact.player))
            case _:
                yield fact
