"""The people who play, and who sat where last. They are kept in the journal, beside their games."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from device.files import why
from device.storage.backup import REPLACED
from device.storage.club.identities import Identities
from device.storage.errors import JournalError, Unreadable
from device.storage.journal.entries import JOURNAL
from device.storage.journal.erasing import erase_names
from device.storage.journal.file import FAILURES
from device.storage.journal.games import each_listing
from device.storage.journal.old_journals import erase_from_kept
from device.storage.journal.roster import enrol, put_gone, put_person, read_roster
from device.storage.journal.store import Change, Store
from scoring import InputError
from scoring.record.people import NO_LIMIT, Person, checked_name, new_id
from scoring.record.roster import Roster, is_nobody, name_key
from scoring.rules.settings import read_setting
from scoring.words.message import Message

SEATING = "seating"


class People:
    """Each change is on disk when it returns, or raises `JournalError`. A referee may be running."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir

    def roster(self) -> Roster:
        """Empty if the journal cannot be read, which the referee reports by itself."""
        with suppress(Unreadable), Store(self._data_dir).reading() as stored:
            return read_roster(stored)
        return Roster()

    def all(self) -> list[Person]:
        return self.roster().people

    def add(self, name: str) -> Person:
        with changing(self._data_dir) as (change, roster):
            return put_person(change, Person(new_id(), _free_name(name, roster)))

    def respell(self, person: str, name: str) -> Person:
        with changing(self._data_dir) as (change, roster):
            found, identities = _find(roster, person), Identities(change.stored)
            if (name := _free_name(name, roster, found)) != found.name:
                found = identities.rename(found.id, name)
                identities.save(change)
            return found

    def set_own(self, person: str, turn_seconds: int | None, opening_points: int | None) -> Person:
        """`None` leaves a value to the rules."""
        if turn_seconds not in (None, NO_LIMIT):
            read_setting("turn_seconds", turn_seconds)
        if opening_points is not None:
            read_setting("opening_points", opening_points)
        with changing(self._data_dir) as (change, roster):
            own = replace(_find(roster, person), turn_seconds=turn_seconds, opening_points=opening_points)
            return put_person(change, own)

    def allow_hints(self, person: str, allowed: bool) -> Person:
        with changing(self._data_dir) as (change, roster):
            return put_person(change, replace(_find(roster, person), hints=allowed))

    def merge(self, person: str, into: str) -> Person:
        """The second keeps their name and settings, and gains the first's games."""
        with changing(self._data_dir) as (change, roster):
            going, staying = _find(roster, person), _find(roster, into)
            if going == staying:
                return staying
            for _, listing in each_listing(change.stored):
                if {going, staying} <= {roster.present(each.person) for each in listing.summary.players}:
                    raise InputError(Message("people.have_met", name=going.name, other=staying.name))
            identities = Identities(change.stored)
            identities.merge(going.id, staying.id)
            identities.save(change)
            return staying

    def delete(self, person: str) -> None:
        """Their games stay, as played by nobody in particular, and their name is erased from the files."""
        with changing(self._data_dir) as (change, roster):
            found = _find(roster, person)
            _erase(change, ids := Identities(change.stored).ids(found.id))
        for folder in self._data_dir.glob(REPLACED.format("*")):
            if any(map(People(folder).roster().present, ids)):
                with changing(folder) as (change, _):
                    _erase(change, ids)
        try:
            erase_from_kept(self._data_dir, ids, [found.name])
        except FAILURES as error:
            raise JournalError(Message("storage.at", path=str(self._data_dir), why=why(error))) from error

    def seating(self, or_names: Mapping[int, str] | None = None) -> dict[int, Person]:
        """By seat. Until one has been remembered, the people of these names, who may be new and unsaved."""
        roster, ids = Roster(), None
        with suppress(Unreadable), Store(self._data_dir).reading() as stored:
            roster, ids = read_roster(stored), json.loads(stored.body(JOURNAL, SEATING) or "null")
        if ids is None:
            seated = {seat: _called(name, roster) for seat, name in (or_names or {}).items()}
        else:
            seated = {int(seat): roster.present(person) for seat, person in ids.items()}
        # Two who have been merged since have one chair: the first.
        chairs = {
            name_key(person.name): (seat, person) for seat, person in sorted(seated.items())[::-1] if person
        }
        return dict(sorted(chairs.values()))

    def remember_seating(self, seated: Mapping[int, Person]) -> None:
        with changing(self._data_dir) as (change, _):
            enrol(change, seated.values())
            change.put(JOURNAL, SEATING, json.dumps({seat: person.id for seat, person in seated.items()}))


@contextmanager
def changing(data_dir: Path) -> Iterator[tuple[Change, Roster]]:
    with closing(Store(data_dir)) as store, store.changing() as change:
        yield change, read_roster(change.stored)


def _erase(change: Change, ids: Collection[str]) -> None:
    roster, identities = read_roster(change.stored), Identities(change.stored)
    for person in filter(None, map(roster.present, ids)):
        put_gone(change, person.id, None)
    erase_names(change, {each for one in ids for each in identities.ids(one)})


def persons_name(typed: str) -> str:
    if is_nobody(name := checked_name(typed)):
        raise InputError(Message("people.is_nobody", name=name))
    return name


def _called(name: str, roster: Roster) -> Person | None:
    try:
        return roster.named(name) or Person(new_id(), persons_name(name))
    except InputError:
        return None


def _find(roster: Roster, person: str) -> Person:
    if (found := roster.present(person)) is None:
        raise InputError(Message("people.unknown"))
    return found


def _free_name(typed: str, roster: Roster, owner: Person | None = None) -> str:
    name = persons_name(typed)
    if (namesake := roster.named(name)) and namesake != owner:
        raise InputError(Message("people.name_taken", name=namesake.name))
    return name
