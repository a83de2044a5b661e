"""Facts as versioned JSON. Stored games depend on every name here, and on the facts' field names."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from scoring import Rules, RummyrefError, Tile, parse_tile
from scoring.record import facts
from scoring.record.facts import Fact
from scoring.record.layout import Place, Placed

VERSION = 1
KINDS: dict[str, type[Fact]] = {
    "started": facts.Started,
    "left_over": facts.LeftOver,
    "fouled": facts.Fouled,
    "queried": facts.Queried,
    "pardoned": facts.Pardoned,
    "turn_ended": facts.TurnEnded,
    "ended": facts.Ended,
    "rack_shown": facts.RackShown,
    "tile_corrected": facts.TileCorrected,
    "count_corrected": facts.CountCorrected,
    "tiles_given": facts.TilesGiven,
    "renamed": facts.Renamed,
    "undone": facts.Undone,
    "abandoned": facts.Abandoned,
}
_NAMES = {kind: name for name, kind in KINDS.items()}
_tile = lru_cache(maxsize=64)(parse_tile)

T = TypeVar("T")
Reader = Callable[[Any], Any]


class Unreadable(RummyrefError):
    """A stored value is damaged, or from a later release."""


def fact_to_json(fact: Fact) -> dict[str, Any]:
    return {"version": VERSION, "fact": _NAMES[type(fact)], **plain(fact)}


def write_fact(fact: Fact) -> str:
    return json.dumps(fact_to_json(fact), separators=(",", ":"))


def read_fact(text: str) -> Fact:
    def fact(stored: Any) -> Any:
        if stored["version"] > VERSION:
            raise Unreadable("it was written by a newer rummyref: upgrade to read it")
        return _reader(KINDS[stored["fact"]])(stored)

    return _parse(text, fact)  # type: ignore[no-any-return]


def write(value: object) -> str:
    return json.dumps(plain(value), separators=(",", ":"))


def read(kind: type[T], text: str) -> T:
    return _parse(text, _reader(kind))  # type: ignore[no-any-return]


def plain(value: Any) -> Any:
    """The value in lists, dicts, strings and numbers."""
    match value:
        case Placed():  # a list, since a game holds thousands
            at = value.place
            pose = [round(float(length), 1) for length in (at.x, at.y, at.width, at.height)]
            pose.append(round(float(at.angle), 3))
            sure = round(float(value.confidence), 4)
            return [int(value.id), str(value.tile), *pose, plain(value.seen), sure, bool(value.hidden)]
        case Tile():
            return str(value)
        case Rules():
            return value.to_json()
        case Enum():
            return value.value
        case tuple() | list():
            return [plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value.item() if hasattr(value, "item") else value  # numpy's scalars are no JSON


def _parse(text: str, reader: Reader) -> Any:
    try:
        return reader(json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(f"an entry is damaged ({type(error).__name__}: {error})") from error


def _placed(stored: list[Any]) -> Placed:
    number, tile, *pose, seen, confidence, hidden = stored
    return Placed(
        int(number), _tile(tile), Place(*map(float, pose)), seen and _tile(seen), confidence, hidden
    )


def _make_reader(kind: Any) -> Reader:
    """The reverse of `plain`, for values of this type."""
    special: dict[Any, Reader] = {Placed: _placed, Tile: _tile, Rules: Rules.from_json}
    if kind in special:
        return special[kind]
    if get_origin(kind) is tuple:
        item = _reader(get_args(kind)[0])
        return lambda stored: tuple(map(item, stored))
    if isinstance(kind, UnionType):
        (some,) = (_reader(option) for option in get_args(kind) if option is not NoneType)
        return lambda stored: None if stored is None else some(stored)
    if isinstance(kind, type) and is_dataclass(kind):
        readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda stored: kind(
            **{name: readers[name](stored[name]) for name in readers if name in stored}
        )
    return kind if isinstance(kind, type) else str  # a Literal is a string


_reader: Callable[[Any], Reader] = cache(_make_reader)
