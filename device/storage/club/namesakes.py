"""Which of another table's people are ours. The same name is the same person; a similar one is a question."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count

from scoring.record.people import LONGEST_NAME, Person
from scoring.record.roster import Roster, name_key

LEAST_LIKENESS = 0.85  # difflib's ratio, chosen to ask about Ann and Anne, and not about Dan and Jan
MOST_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Question:
    """Is the other table's `name` one of these, or someone new?"""

    name: str
    candidates: tuple[Person, ...]


def questions(theirs: Mapping[str, str], roster: Roster) -> list[Question]:
    """`theirs` gives names by id. Whoever of ours is in their file anyway is nobody else in it."""
    ours = {name_key(person.name): person for person in roster.people}
    by_id = {roster.present(person) for person in theirs}
    by_name = {ours.get(name_key(name)) for name in theirs.values()}
    free = [person for person in ours.values() if person not in by_id and person not in by_name]
    outlines = {person: _outline(person.name) for person in free}
    asked = []
    for name in (name for person, name in theirs.items() if not roster.knows(person)):
        if (namesake := ours.get(name_key(name))) is None:
            candidates = _similar(_outline(name), outlines)
        else:
            candidates = (namesake,) if namesake in by_id else ()
        if candidates:
            asked.append(Question(name, candidates))
    return asked


def unused_name(name: str, taken: Iterable[str]) -> str:
    """A second Ann is "Ann 2", until someone respells her. `taken` holds the keys of names."""
    numbered = (f"{name[: LONGEST_NAME - len(str(number)) - 1]} {number}" for number in count(2))
    return (
        name
        if name_key(name) not in taken
        else next(each for each in numbered if name_key(each) not in taken)
    )


def _outline(name: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name_key(name).replace("-", " "))
    return " ".join("".join(each for each in letters if each.isalnum() or each == " ").split())


def _similar(name: str, others: Mapping[Person, str]) -> tuple[Person, ...]:
    spelled = get_close_matches(name, others.values(), MOST_CANDIDATES, LEAST_LIKENESS) if name else []
    return tuple(
        person
        for person, other in others.items()
        if (other in spelled and _digits(other) == _digits(name))
        or other.startswith(f"{name} ")
        or name.startswith(f"{other} ")
    )[:MOST_CANDIDATES]


def _digits(name: str) -> list[str]:
    return [each for each in name if each.isdigit()]
