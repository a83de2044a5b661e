"""The people among the journal's entries."""

import json
from collections.abc import Iterable

from device.storage.journal import codec
from device.storage.journal.entries import PEOPLE
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change
from scoring.record.people import Person
from scoring.record.roster import Roster


def read_roster(stored: Snapshot) -> Roster:
    """An entry is a person; or, for one who is gone, the id that they were merged into, or null."""
    bodies = stored.bodies(PEOPLE)
    living = {key: codec.read(Person, body) for key, body in bodies.items() if body.startswith("{")}
    return Roster(living, {key: json.loads(body) for key, body in bodies.items() if key not in living})


def put_person(change: Change, person: Person) -> Person:
    change.put(PEOPLE, person.id, codec.write(person))
    return person


def put_gone(change: Change, person: str, into: str | None) -> None:
    change.put(PEOPLE, person, json.dumps(into))


def enrol(change: Change, people: Iterable[Person]) -> None:
    """Adds those who are unknown. One whose name has meanwhile been added elsewhere is that person."""
    roster = read_roster(change.stored)
    for person in people:
        if roster.knows(person.id):
            continue
        if namesake := roster.named(person.name):
            put_gone(change, person.id, namesake.id)
        else:
            put_person(change, person)
