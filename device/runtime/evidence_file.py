"""The evidence of the game in play, so that a restart takes up the search where it was.

It is one file of JSON lines that is only added to, until the next game replaces it. Each line ends one save,
and names the length of the record then, since the journal is written after it and may be a save behind.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from device.referee.following import evidence
from device.storage.errors import Unreadable
from device.storage.journal import codec
from scoring.record.game import Game

FILE_NAME = "following.jsonl"
_KINDS = {kind.__name__: kind for kind in evidence.KINDS}


@dataclass(frozen=True, slots=True)
class _Line:
    record: tuple[int, ...]
    items: tuple[tuple[str, str], ...]  # the kind of each, and its JSON


def _mark(game: Game) -> tuple[int, ...]:
    return len(game.facts), len(game.turns), game.next_id, game.pool


class EvidenceFile:
    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / FILE_NAME
        self._written: tuple[tuple[evidence.Evidence, ...], tuple[int, ...]] = ((), ())

    def save(self, game: Game, items: tuple[evidence.Evidence, ...]) -> None:
        """Raises OSError, after which the next save writes all again."""
        (known, mark), self._written = self._written, ((), ())
        goes_on = bool(known) and len(known) <= len(items) and items[len(known) - 1] is known[-1]
        new = items[len(known) :] if goes_on else items
        if new or mark != _mark(game):
            line = _Line(_mark(game), tuple((type(item).__name__, codec.write(item)) for item in new))
            with self._path.open("a" if goes_on else "w", encoding="utf-8") as file:
                file.write(codec.write(line) + "\n")
                file.flush()
                if mark != _mark(game):
                    os.fsync(file.fileno())
        self._written = items, _mark(game)

    def load(self, game: Game) -> Sequence[evidence.Evidence]:
        """All up to the last save of this record. Nothing if there was none, and the record alone must do."""
        items: list[evidence.Evidence] = []
        count = 0
        with suppress(OSError, Unreadable, ValueError, KeyError), self._path.open(encoding="utf-8") as file:
            for text in file:
                line = codec.read(_Line, text)
                items += [codec.read(_KINDS[kind], item) for kind, item in line.items]
                count = len(items) if line.record == _mark(game) else count
        return items[:count]
