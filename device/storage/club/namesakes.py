"""Which of another table's people are ours. The same name is the same person; a similar one is a question."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count

from scoring.record.people import LONGEST_NAME, Person
from scoring.record.roster import Roster, name_key
from scoring.words.message import Message

LEAST_LIKENESS = 0.85  # difflib's ratio, chosen to ask about Ann and Anne, and not about Dan and Jan
MOST_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Question:
    """Is the other table's `name` one of these, or someone new?"""

    name: str
    candidates: tuple[Person, ...]

    @property
    def text(self) -> Message:
        return Message("club.unclear", name=self.name, ours=tuple(each.name for each in self.candidates))


def questions(strangers: Sequence[str], in_file: Collection[Person], roster: Roster) -> list[Question]:
    """For their names that no id explains. Whoever of ours is in their file anyway is nobody else in it."""
    ours, theirs = {name_key(person.name): person for person in roster.people}, set(map(name_key, strangers))
    free = {one: _outline(one.name) for key, one in ours.items() if one not in in_file and key not in theirs}
    asked = (
        Question(name, _similar(_outline(name), free)) for name in strangers if name_key(name) not in ours
    )
    return [question for question in asked if question.candidates]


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
