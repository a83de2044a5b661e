"""Facts as versioned JSON, written and checked by pydantic.

A fact is stored under its class's name in snake case, with its fields' names as keys, so stored games depend
on those names. A field that has a default may be added freely.
"""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args

from pydantic import TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic_core import SchemaSerializer, SchemaValidator, core_schema

from device.storage.errors import Unreadable
from scoring import Rules, Tile, parse_tile
from scoring.record.facts import Fact
from scoring.record.layout import Place, Placed
from scoring.words.message import Message

VERSION = 1
KINDS: dict[str, type[Fact]] = {to_snake(kind.__name__): kind for kind in get_args(Fact)}
_NAMES = {kind: name for name, kind in KINDS.items()}
_tile = lru_cache(maxsize=64)(parse_tile)

T = TypeVar("T")


def fact_to_json(fact: Fact) -> dict[str, Any]:
    return {"version": VERSION, "fact": _NAMES[type(fact)], **to_json(fact)}


def write_fact(fact: Fact) -> str:
    return json.dumps(fact_to_json(fact), separators=(",", ":"))


def read_fact(text: str) -> Fact:
    def fact(stored: Any) -> Fact:
        if stored["version"] > VERSION:
            raise Unreadable(Message("storage.entry_newer"))
        return _from_json(KINDS[stored["fact"]], stored)

    return _parse(text, fact)


def to_json(value: object) -> Any:
    """A dataclass in lists, dicts, strings and numbers."""
    return _schema(type(value))[1].to_python(value, mode="json", warnings=False, fallback=_from_numpy)


def write(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))


def read(kind: type[T], text: str) -> T:
    return _parse(text, lambda stored: _from_json(kind, stored))


def _from_json(kind: type[T], stored: Any) -> T:
    value: T = _schema(kind)[0].validate_python(stored)
    return value


def _parse(text: str, reader: Callable[[Any], T]) -> T:
    try:
        return reader(json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(Message("storage.entry_damaged")) from error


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
    if form := _OWN_FORMS.get(schema.get("cls")):
        writer = core_schema.plain_serializer_function_ser_schema(form[1])
        return core_schema.no_info_plain_validator_function(
            form[0], ref=schema.get("ref"), serialization=writer
        )
    return {key: _with_own_forms(part) for key, part in schema.items()}


@cache
def _schema(kind: type[Any]) -> tuple[SchemaValidator, SchemaSerializer]:
    schema = _with_own_forms(TypeAdapter(kind).core_schema)
    return SchemaValidator(schema), SchemaSerializer(schema)
