"""Who is who across tables. A person is a set of ids that only grows, and a name with a revision.

Another table's people go in, and changes to our roster come out. Sets are joined, and the name with the
highest revision wins, so tables that have exchanged their files agree.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from device.storage.club import namesakes
from device.storage.club.exchange import SharedPerson
from device.storage.club.namesakes import Question
from device.storage.journal.entries import NAMES
from device.storage.journal.roster import put_gone, put_person, read_roster
from device.storage.journal.snapshot import Snapshot
from device.storage.journal.store import Change
from scoring import InputError
from scoring.record.people import Person
from scoring.record.roster import Roster, name_key
from scoring.words.message import Message

UNNAMED = ""  # in place of an id in `Roster.gone`: the table that sent their games had deleted them


class Identities:
    """A working copy of the roster. Nothing is stored before `save`."""

    def __init__(self, stored: Snapshot) -> None:
        before = read_roster(stored)
        self._living, self._gone = dict(before.living), dict(before.gone)
        self.roster = Roster(self._living, self._gone)
        self._ids: defaultdict[str, set[str]] = defaultdict(set)  # by the id that the others lead to
        for person in (*self._living, *self._gone):
            self._ids[self._root(person)].add(person)
        # A journal of format 2 kept no revisions, but each of its merges was one.
        self._revisions = {person: len(self._ids[person]) - 1 for person in self._living}
        self._revisions |= {person: json.loads(body) for person, body in stored.bodies(NAMES).items()}
        self._changed: set[str] = set()

    def ids(self, person: str) -> set[str]:
        return self._ids.get(self._root(person), {person})

    def shared(self, playing: Collection[str]) -> list[SharedPerson]:
        """For an export: those who play in it, and all who were merged. A deleted person has no name."""
        return [
            SharedPerson(ids=sorted(ids), name=person.name, revision=self._revisions[root])
            if (person := self._living.get(root))
            else SharedPerson(ids=sorted(ids))
            for root, ids in sorted(self._ids.items())
            if len(ids) > 1 or root in playing
        ]

    def rename(self, person: str, name: str) -> Person:
        self._name(person, name, self._revisions[person] + 1)
        return self._living[person]

    def merge(self, person: str, into: str) -> None:
        """The second keeps their name and settings."""
        self._revisions[into] = max(self._revisions[person], self._revisions[into]) + 1
        self._link([person], into)

    def learn(self, theirs: Iterable[SharedPerson], playing: Collection[str]) -> list[SharedPerson]:
        """Takes in what the file says of people whom we know by id. Gives those of the rest who play."""
        needed = (
            one for one in theirs if any(each in playing or self.roster.knows(each) for each in one.ids)
        )
        strangers = [one for one in needed if not self._join(one)]
        self._part_namesakes()
        return strangers

    def questions(self, strangers: Sequence[SharedPerson], theirs: Iterable[SharedPerson]) -> list[Question]:
        in_file = {person for one in theirs if (person := self.roster.present(one.ids[0]))}
        return namesakes.questions([one.name for one in strangers if one.name], in_file, self.roster)

    def welcome(
        self,
        strangers: Iterable[SharedPerson],
        told: Mapping[str, str | None],
        games: Mapping[str, Collection[object]],
    ) -> int:
        """Gives how many are new. `told` has our ids by the keys of their names, and `games` is by id."""
        by_name, added = {name_key(one.name): one.id for one in self._living.values()}, 0
        # Answers come last, so that each is checked against the people whom their names have already joined.
        for one in sorted(strangers, key=lambda one: name_key(one.name or "") in told):
            if one.name is None or self._join(one):
                continue
            key, own = name_key(one.name), one.ids[0]
            ours = self.roster.present(told[key] if key in told else by_name.get(key))
            if told.get(key) is not None and ours is None:
                raise InputError(Message("people.unknown"))
            met = ours and self._games(ours.id, games) & set().union(
                *(self._games(i, games) for i in one.ids)
            )
            if ours and met and key in told:
                raise InputError(Message("people.have_met", name=ours.name, other=one.name))
            if ours and not met:
                if key in told:
                    self._name(ours.id, ours.name, max(one.revision, self._revisions[ours.id]) + 1)
                self._link(one.ids, ours.id)
                self._join(one)
                continue
            name, own = namesakes.unused_name(one.name, by_name), self._root(own)
            self._gone.pop(own, None)
            self._living[own] = Person(own, name)
            self._name(own, name, max(one.revision, 0) + (name != one.name))
            self._link(one.ids, own)
            by_name[name_key(name)] = own
            added += 1
        return added

    def save(self, change: Change) -> None:
        for person in sorted(self._changed):
            if person in self._living:
                put_person(change, self._living[person])
                change.put(NAMES, person, str(self._revisions[person]))
            else:
                put_gone(change, person, self._gone[person])

    def _join(self, one: SharedPerson) -> bool:
        """False for someone who has a name there, and is neither a person here nor a deleted one."""
        roots = sorted({self._root(each) for each in one.ids if self.roster.knows(each)})
        living = [root for root in roots if root in self._living]
        if living:
            names = [(self._revisions[root], self._living[root].name) for root in living]
            revision, name = max(names + ([(one.revision, one.name)] if one.name else []), key=_rank)
            kept = next((root for root in living if self._living[root].name == name), living[0])
            self._name(kept, name, revision)
        elif deleted := [root for root in roots if self._gone[root] is None]:
            kept = deleted[0]
        elif one.name is None:
            kept = (roots or one.ids)[0]
            self._gone[kept] = UNNAMED
        else:
            return False
        self._link(one.ids, kept)
        return True

    def _part_namesakes(self) -> None:
        """A name from elsewhere may be taken here. Whoever has had it longest keeps it."""
        taken, seen = {name_key(one.name) for one in self._living.values()}, set()
        for root in sorted(self._living, key=lambda root: (self._revisions[root], min(self._ids[root]))):
            name = self._living[root].name
            if name_key(name) in seen:
                name = self.rename(root, namesakes.unused_name(name, taken)).name
            seen.add(name_key(name))
            taken.add(name_key(name))

    def _name(self, person: str, name: str, revision: int) -> None:
        self._living[person] = replace(self._living[person], name=name)
        self._revisions[person] = revision
        self._changed.add(person)

    def _link(self, ids: Iterable[str], kept: str) -> None:
        self._ids[kept].add(kept)
        self._changed.add(kept)
        for root in set(map(self._root, ids)) - {kept}:
            self._living.pop(root, None)
            self._gone[root] = kept
            self._ids[kept] |= self._ids.pop(root, {root})
            self._changed.add(root)

    def _games(self, person: str, games: Mapping[str, Collection[object]]) -> set[object]:
        return {game for each in self.ids(person) for game in games.get(each, ())}

    def _root(self, person: str) -> str:
        for _ in self._gone:
            if not (into := self._gone.get(person)):
                break
            person = into
        return person


def _rank(named: tuple[int, str]) -> tuple[int, bool, str]:
    """Of two spellings with one revision, every table takes the same: Ann before ann and ANN."""
    revision, name = named
    return revision, name.istitle(), name
