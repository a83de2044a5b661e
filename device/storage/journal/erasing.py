"""Taking a deleted person's name out of the journal: the only time that a stored fact is written again."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from device.storage.journal.entries import is_facts
from device.storage.journal.store import Change


def erase_names(change: Change, ids: Collection[str]) -> None:
    """Their ids stay, by which a table that still knows them tells their games."""
    found = {(entry.topic, entry.key): entry.body for entry in change.stored.mentioning(ids)}
    groups = [(topic, {key: body}) for (topic, key), body in found.items() if not is_facts(topic)]
    groups += [(topic, change.stored.bodies(topic)) for topic in {t for t, _ in found if is_facts(t)}]
    for topic, bodies in groups:
        old = list(map(json.loads, bodies.values()))
        for key, before, after in zip(bodies, old, without_names(old, ids), strict=True):
            if after != before and (topic, key) not in change.entries:
                change.put(topic, key, json.dumps(after, separators=(",", ":")))
    change.scrub = True


def without_names(stored: Any, ids: Collection[str]) -> Any:
    """A game's JSON, in which these people are called after their seats, in its sentences too."""
    seats = {name: each["seat"] for each in _players(stored, ids) if isinstance(name := each["name"], str)}
    return _replaced(stored, ids, seats) if seats else stored


def _players(value: Any, ids: Collection[str]) -> Iterator[dict[str, Any]]:
    if _is_player(value, ids):
        yield value
    parts: Iterable[Any] = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    for part in parts:
        yield from _players(part, ids)


def _is_player(value: Any, ids: Collection[str]) -> bool:
    return isinstance(value, dict) and {"seat", "name"} <= value.keys() and value.get("person") in ids


def _replaced(value: Any, ids: Collection[str], seats: Mapping[str, int], in_words: bool = False) -> Any:
    if _is_player(value, ids):
        return value | {"name": _plain(value["seat"])}
    match value:
        case {"code": _, "arguments": dict(arguments)}:
            return value | {"arguments": {k: _replaced(v, ids, seats, True) for k, v in arguments.items()}}
        case dict():
            return {key: _replaced(part, ids, seats) for key, part in value.items()}
        case list():
            return [_replaced(part, ids, seats, in_words) for part in value]
        case str() if in_words and value in seats:
            return _plain(seats[value])
    return value


def _plain(seat: int) -> dict[str, Any]:
    return {"code": "name.plain", "arguments": {"number": seat + 1}}
