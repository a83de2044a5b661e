"""`page.jsonl`: what was asked of the referee from the page, one JSON object a line."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from device.referee.intents import Intent
from device.storage.recordings.folder import REQUESTS_FILE
from scoring import InputError
from scoring.words.message import Message

_KINDS = {kind.__name__: kind for kind in get_args(Intent)}


@dataclass(frozen=True, slots=True)
class PageRequest:
    seconds: float  # into the recording
    intent: Intent

    @property
    def line(self) -> str:
        name = type(self.intent).__name__
        values = _adapter(name).dump_python(self.intent, mode="json")
        return json.dumps({"seconds": round(self.seconds, 2), "request": name, "values": values}) + "\n"


def read_requests(folder: Path) -> tuple[PageRequest, ...]:
    """A last line with no end was cut short by a power cut, and is left out."""
    path, requests = folder / REQUESTS_FILE, []
    for number, line in enumerate(path.read_bytes().split(b"\n")[:-1] if path.exists() else (), 1):
        try:
            entry = json.loads(line)
            intent = _adapter(entry["request"]).validate_python(entry["values"])
            requests.append(PageRequest(float(entry["seconds"]), intent))
        except (ValueError, KeyError, TypeError):
            raise InputError(Message("recording.bad_request", path=str(path), line=number)) from None
    return tuple(requests)


@cache
def _adapter(name: str) -> TypeAdapter[Intent]:
    return TypeAdapter(_KINDS[name])
