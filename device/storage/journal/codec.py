"""Facts as versioned JSON, written and checked by pydantic.

A fact is stored under its class's name in snake case, with its fields' names as keys, so stored games depend
on those names. A new fact needs only its place in `Fact`, and a new field only a default. Any text may be a
`Message`, which is stored as its code and arguments.
"""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar, cast, get_args

from pydantic import TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic_core import SchemaSerializer, SchemaValidator, core_schema

from device.storage.errors import Unreadable
from scoring import Colour, Rules, Tile, parse_tile
from scoring.record.facts import Fact
from scoring.record.layout import Place, Placed
from scoring.words.message import Argument, Message

VERSION = 3
KINDS: dict[str, type[Fact]] = {to_snake(kind.__name__): kind for kind in get_args(Fact)}
_NAMES = {kind: name for name, kind in KINDS.items()}
_tile = lru_cache(maxsize=64)(parse_tile)

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)

T = TypeVar("T")


def fact_to_json(fact: Fact) -> dict[str, Any]:
    return {"version": VERSION, "fact": _NAMES[type(fact)], **to_json(fact)}


def write_fact(fact: Fact) -> str:
    return json.dumps(fact_to_json(fact), separators=(",", ":"))


def read_fact(text: str) -> Fact:
    try:
        return fact_from_json(json.loads(text))
    except _DAMAGE as error:
        raise Unreadable(Message("storage.entry_damaged")) from error


def fact_from_json(stored: dict[str, Any]) -> Fact:
    if stored["version"] > VERSION:
        raise Unreadable(Message("storage.entry_newer"))
    if stored["fact"] == "started":
        stored = {"asks": False, **stored}  # 0.1 wrote no such key
    fact: Fact = _schema(cast(Any, KINDS[stored["fact"]]))[0].validate_python(stored)
    return fact


def to_json(value: object) -> Any:
    """A dataclass in lists, dicts, strings and numbers."""
    return _schema(cast(Any, type(value)))[1].to_python(
        value, mode="json", warnings=False, fallback=_from_numpy
    )


def write(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))


def read(kind: type[T], text: str) -> T:
    try:
        value: T = _schema(cast(Any, kind))[0].validate_json(text)
    except _DAMAGE as error:
        raise Unreadable(Message("storage.entry_damaged")) from error
    return value


def _from_numpy(scalar: Any) -> Any:
    return scalar.item()


def _write_placed(placed: Placed) -> list[Any]:
    at = placed.place
    lengths = [round(float(length), 1) for length in (at.x, at.y, at.width, at.height)]
    pose = [*lengths, round(float(at.angle), 3)]
    seen, confidence = placed.seen and str(placed.seen), round(float(placed.confidence), 4)
    return [int(placed.id), str(placed.tile), *pose, seen, confidence, bool(placed.hidden)]


def _read_placed(stored: list[Any]) -> Placed:
    number, tile, *pose, seen, confidence, hidden = stored
    place = Place(*map(float, pose))
    return Placed(int(number), _tile(tile), place, seen and _tile(seen), confidence, hidden)


def _write_words(value: Argument) -> Any:
    """A text, or an argument of a message."""
    match value:
        case Message():
            return {
                "code": value.code,
                "arguments": {name: _write_words(each) for name, each in value.arguments.items()},
            }
        case Tile():
            return {"tile": str(value)}
        case Colour():
            return {"colour": value.value}
        case tuple() | list():
            return [_write_words(each) for each in value]
    return value


def _read_words(stored: Any) -> Any:
    match stored:
        case {"code": str(code), "arguments": dict(arguments)}:
            try:
                return Message(code, **{name: _read_words(each) for name, each in arguments.items()})
            except (OSError, LookupError, ValueError):  # words that a catalog has lost must not cost the game
                return code
        case {"tile": str(tile)}:
            return _tile(tile)
        case {"colour": str(colour)}:
            return Colour(colour)
        case list():
            return tuple(map(_read_words, stored))
    return stored


# The reader and the writer of each type that is not stored as a dict of its fields.
_OWN_FORMS: dict[Any, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    Placed: (_read_placed, _write_placed),  # a list, since a game holds thousands
    Tile: (_tile, str),
    Rules: (Rules.from_json, Rules.to_json),
}


def _with_own_forms(schema: Any) -> Any:
    """`scoring` cannot import pydantic to say how its types are stored, so that is put in afterwards."""
    if isinstance(schema, list):
        return [_with_own_forms(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "str":
        message = core_schema.no_info_after_validator_function(_read_words, core_schema.dict_schema())
        writer = core_schema.plain_serializer_function_ser_schema(_write_words)
        return core_schema.union_schema([schema, message], mode="left_to_right", serialization=writer)
    if form := _OWN_FORMS.get(schema.get("cls")):
        writer = core_schema.plain_serializer_function_ser_schema(form[1])
        return core_schema.no_info_plain_validator_function(
            form[0], ref=schema.get("ref"), serialization=writer
        )
    return {key: _with_own_forms(part) for key, part in schema.items()}


@cache
def _schema(kind: Any) -> tuple[SchemaValidator, SchemaSerializer]:
    schema = _with_own_forms(TypeAdapter(kind).core_schema)
    return SchemaValidator(schema), SchemaSerializer(schema)
