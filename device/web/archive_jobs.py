"""What the archive's process does. It imports neither the web server nor the referee, to stay small."""

import json
import multiprocessing
import os
import signal
import threading
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Any

from device.storage.club.export import Format
from device.storage.club.history import History
from device.storage.club.merging import Imported
from device.storage.club.namesakes import Question
from device.storage.club.results import Club, ClubFormat
from scoring import Rules
from scoring.record.game import Game
from scoring.scores import standings as ranking
from scoring.scores.standings_records import head_to_head, records

CHARTED_STEPS = 60  # for each person
NICENESS = 10


@dataclass(frozen=True, slots=True)
class Packed:
    content: bytes  # compressed
    size: int  # before that
    media_type: str
    filename: str | None = None


def give_way() -> None:
    """The process yields the processor to the referee, and ends with it, however that ends."""

    def outlive_nothing() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=outlive_nothing, daemon=True).start()
    if hasattr(os, "nice"):  # Windows has none
        os.nice(NICENESS)


def unless_known(
    folder: Path, known: object, job: Callable[..., object], arguments: tuple[object, ...]
) -> tuple[object, object] | None:
    """The results' fingerprint and the job's answer, or None if the fingerprint is the known one."""
    now = History(folder).fingerprint()
    return None if now == known else (now, job(folder, *arguments))


def games(folder: Path, limit: int, offset: int) -> dict[str, Any]:
    history = History(folder)
    entries = [
        {
            "id": entry.id,
            "started": entry.started.isoformat(),
            "day": entry.day.isoformat(),
            "source": entry.source,
            "mended": entry.mended,
            **asdict(entry.summary),
        }
        for entry in history.games(limit, offset)
    ]
    return {"count": history.count(), "games": entries}


def standings(
    folder: Path, since: date | None, until: date | None, edition: str | None
) -> tuple[Packed, list[dict[str, Any]]]:
    """The document up to its last value, and that value: the records, which are still to be worded."""
    results = History(folder).results(since, until, edition)
    document = {
        "standings": ranking.standings(results),
        "progress": ranking.progress(results, CHARTED_STEPS),
        "head_to_head": head_to_head(results),
    }
    content = f'{json.dumps(document, default=asdict)[:-1]}, "records": '.encode()
    return _packed(content, "application/json"), [asdict(record) for record in records(results)]


def export(folder: Path, form: ClubFormat) -> Packed:
    file = Club(folder).export(form)
    return _packed(file.content, file.media_type, file.filename)


def game_file(folder: Path, number: int, form: Format, live: Game | None) -> Packed:
    history = History(folder)
    file = history.export(number, form, shown=history.game(number, live))
    return _packed(file.content, file.media_type, file.filename)


def questions(folder: Path, content: bytes, rules: Rules) -> list[Question]:
    return Club(folder).questions(content, rules)


def take_in(
    folder: Path, content: bytes, answers: Mapping[str, str | None], rules: Rules, confirmed: bool
) -> Imported:
    return Club(folder).take_in(content, answers, rules, confirmed=confirmed)


def _packed(content: bytes, media_type: str, filename: str | None = None) -> Packed:
    return Packed(zlib.compress(content, 1), len(content), media_type, filename)
