"""Finding games among the journal's entries."""

from collections.abc import Iterable
from dataclasses import replace

from device.storage.errors import Unreadable
from device.storage.journal import codec
from device.storage.journal.entries import GAMES, facts_of
from device.storage.journal.listing import TAKEN_OUT, Listing
from device.storage.journal.snapshot import Snapshot
from scoring.record.facts import Fact, Seated, Started
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.record.roster import Roster
from scoring.words.message import Message


def stored_listings(stored: Snapshot) -> dict[int, str]:
    """By number, the oldest first, and not yet parsed."""
    bodies = stored.bodies(GAMES)
    return {int(key): bodies[key] for key in sorted(bodies, key=int) if bodies[key] != TAKEN_OUT}


def read_listings(stored: Snapshot) -> dict[int, Listing]:
    return {number: codec.read(Listing, body) for number, body in stored_listings(stored).items()}


def read_listing(stored: Snapshot, number: int) -> Listing | None:
    body = stored.body(GAMES, str(number))
    return None if body in (None, TAKEN_OUT) else codec.read(Listing, str(body))


def next_number(stored: Snapshot) -> int:
    number = max(map(int, stored.read(GAMES)), default=0) + 1
    while stored.read(facts_of(number), "0"):  # of a game whose listing is lost
        number += 1
    return number


def read_game(stored: Snapshot, number: int, listing: Listing, roster: Roster) -> Game:
    """Under its players' present names."""
    entries = stored.read(facts_of(number))
    try:
        facts = [codec.read_fact(entries[str(at)].body) for at in range(listing.facts)]
        game = fold(list(_renamed(facts, roster)))
        return game if len({player.name for player in game.players}) == len(game.players) else fold(facts)
    except (ValueError, LookupError) as error:
        raise Unreadable(Message("storage.entries_do_not_fit", number=number)) from error


def _renamed(facts: Iterable[Fact], roster: Roster) -> Iterable[Fact]:
    for fact in facts:
        match fact:
            case Started():
                yield replace(fact, players=roster.players(fact.players))
            case Seated():
                yield replace(fact, player=roster.player(fact.player))
            case _:
                yield fact
