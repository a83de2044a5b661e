"""A report or a game's export goes in, as a ZIP or unpacked. Its replay comes out."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from device.runtime.eyes import Eyes
from device.runtime.replay.calls import Replayed, from_record, sheet_of
from device.runtime.replay.report import replay_report
from device.runtime.replay.stored_game import replay_game
from device.runtime.reports.document import REPORT_FILE, NewerReport, Outcome, read_report
from device.storage.errors import Unreadable
from device.storage.journal.codec import fact_from_json
from scoring import InputError
from scoring.record.fold import fold
from scoring.record.game import Game
from scoring.words.message import Message

_GAME_FILE, _ITS_TABLE = "game.json", "game.csv"
_LARGEST_FILE = 50_000_000  # bytes, unpacked
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, AssertionError, RuntimeError, EOFError, OSError),
    *(zipfile.BadZipFile, zlib.error, Unreadable, InputError),
)

Read = Callable[[str], bytes | None]  # a file by its name, in whichever folder it lies


@dataclass(frozen=True, slots=True)
class Verdicts:
    """What the referee said in a report, and what it says now."""

    reported: str
    replayed: str
    outcome: Outcome
    same: bool


def is_archive(path: Path) -> bool:
    """A recording has a `game.json` too, but no `game.csv`."""
    if path.is_dir():
        return (path / REPORT_FILE).exists() or all(
            (path / name).exists() for name in (_GAME_FILE, _ITS_TABLE)
        )
    return path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)


def replay_archive(
    path: Path, eyes: Callable[[], Eyes], names: Sequence[str] | None = None
) -> tuple[Replayed, Verdicts | None]:
    """`names` replace the players' own in the calls and on the sheet, in playing order."""
    game, replayed, verdicts = _replayed(path, eyes)
    if names is None:
        return replayed, verdicts
    if len(names) != len(game.order):
        raise InputError(f"--players has {len(names)} names, and the game {len(game.order)} players")
    renamed = dict(zip(map(game.name, game.order), names, strict=True))
    calls = tuple(replace(call, player=renamed[call.player]) for call in replayed.calls)
    return replace(
        replayed, calls=calls, sheet=sheet_of(game, dict(zip(game.order, names, strict=True)))
    ), verdicts


def _replayed(path: Path, eyes: Callable[[], Eyes]) -> tuple[Game, Replayed, Verdicts | None]:
    try:
        with _opened(path) as read:
            if content := read(REPORT_FILE):
                report = read_report(content)
                view = replay_report(report)
                outcome = Outcome.of(view)
                assert view.game is not None
                same = outcome == report.outcome
                return (
                    view.game,
                    from_record(view.game),
                    Verdicts(report.headline, view.headline, outcome, same),
                )
            if facts := json.loads(read(_GAME_FILE) or "{}").get("facts"):
                game = fold([fact_from_json(fact) for fact in facts])
                return game, replay_game(game, read, eyes()), None
    except FileNotFoundError:
        raise InputError(Message("replay.no_file", path=str(path))) from None
    except NewerReport:
        raise InputError(Message("replay.newer", path=str(path))) from None
    except _DAMAGE as error:
        raise InputError(Message("replay.damaged", path=str(path))) from error
    raise InputError(Message("replay.other_zip", path=str(path)))


@contextmanager
def _opened(path: Path) -> Iterator[Read]:
    if path.is_dir():
        files = {file.name: file for file in (*path.glob("*"), *path.glob("pictures/*"))}
        yield lambda name: _limited(files[name].open("rb")) if name in files else None
        return
    with zipfile.ZipFile(path) as archive:
        members = {PurePosixPath(member).name: member for member in archive.namelist()}
        yield lambda name: _limited(archive.open(members[name])) if name in members else None


def _limited(file: IO[bytes]) -> bytes:
    with file:
        if len(content := file.read(_LARGEST_FILE + 1)) > _LARGEST_FILE:
            raise ValueError("the file is too large")
    return content
