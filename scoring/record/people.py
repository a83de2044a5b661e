"""A person, who is not a seat: totals and standings follow the id, whatever the name or the chair."""

import secrets
import unicodedata
from dataclasses import dataclass

from scoring.errors import InputError
from scoring.record.facts import Player
from scoring.words.message import Message

LONGEST_NAME = 24
NO_LIMIT = 0

# These reverse the text that follows them, wherever the name is shown.
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
# Letters and symbols by category, which yet draw nothing: the Hangul fillers and the blank of Braille.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


@dataclass(frozen=True, slots=True)
class Person:
    """`None` leaves the clock or the opening to the rules."""

    id: str
    name: str
    turn_seconds: int | None = None  # or NO_LIMIT
    opening_points: int | None = None
    hints: bool = False  # may ask for them


def new_id() -> str:
    return secrets.token_hex(8)


def checked_name(typed: str) -> str:
    """The name with its spaces tidied. Raises InputError for one that cannot be shown."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > LONGEST_NAME:
        raise InputError(Message("name.too_long", count=LONGEST_NAME))
    if any(
        unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in _REORDERING for c in name
    ):
        raise InputError(Message("name.control_characters"))
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in name):
        raise InputError(Message("name.invisible"))
    return name


def plain_name(seat: int) -> Message:
    """What a seat is called while nobody in particular sits there."""
    return Message("name.plain", number=seat + 1)


def player_at(seat: int, person: Person | None) -> Player:
    if person is None:
        return Player(seat, plain_name(seat))
    return Player(seat, person.name, person.id, person.turn_seconds, person.opening_points)
