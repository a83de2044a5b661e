"""A stored game as JSON, as CSV, or as a ZIP with its pictures."""

import csv
import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any, Literal, get_args

from device.storage.journal.codec import fact_to_json
from scoring import InputError
from scoring.record.facts import picture_of
from scoring.record.game import Game
from scoring.record.layout import faces
from scoring.record.summary import Summary, summarise
from scoring.record.turn import Turn
from scoring.tiles import write_table, write_tiles
from scoring.words.message import Message

VERSION = 1
Format = Literal["json", "csv", "zip"]
FORMATS: tuple[Format, ...] = get_args(Format)
ZIP_DATES = ((1980, 1, 1, 0, 0, 0), (2107, 1, 1, 0, 0, 0))
COLUMNS = ("turn", "player", "outcome", "tiles", "drawn", "fouls", "seconds", "table", "score")


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    started: datetime
    game: Game
    day: date | None = None
    edition: str | None = None  # as the history has it, which a correction may have changed


@dataclass(frozen=True, slots=True)
class Export:
    filename: str
    media_type: str
    content: bytes


def export(stored: StoredGame, form: Format, picture: Callable[[str], bytes | None]) -> Export:
    filename = f"rummyref-game-{stored.id}.{form}"
    if form == "json":
        return Export(filename, "application/json", _json(stored))
    if form == "csv":
        return Export(filename, "text/csv; charset=utf-8", _csv(stored.game))
    if form == "zip":
        return Export(filename, "application/zip", _zip(stored, picture))
    raise InputError(Message("history.no_such_format", typed=form, formats=FORMATS))


def outline(number: int, started: datetime, summary: Summary) -> dict[str, Any]:
    """What a list of games says of each, and what an export begins with."""
    names = [player.name for player in summary.players]
    return {
        "id": number,
        "started": started.isoformat(timespec="seconds"),
        "edition": summary.edition,
        "players": names,
        "state": summary.state,
        "scores": dict(zip(names, summary.scores, strict=True)) if summary.scores else None,
        "winners": [player.name for player in summary.players if player.seat in summary.winners],
    }


def _json(stored: StoredGame) -> bytes:
    game = stored.game
    racks = {game.name(seat): rack for seat in game.seats if (rack := game.rack(seat)) is not None}
    document = {
        "version": VERSION,
        **outline(stored.id, stored.started, summarise(game)),
        "edition": stored.edition or game.rules.name,
        "rules": game.rules.to_json(),
        "turns": [_turn(game, turn) for turn in game.turns],
        "racks": {name: [str(tile) for tile in rack] for name, rack in racks.items()},
        "facts": [fact_to_json(fact) for fact in game.facts],
    }
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def _turn(game: Game, turn: Turn) -> dict[str, Any]:
    return {
        "player": game.name(turn.seat),
        "outcome": turn.outcome.value,
        "tiles": [str(placed.tile) for placed in turn.played],
        "drawn": turn.drawn,
        "fouls": list(dict.fromkeys(foul.kind.value for fouled in turn.fouls for foul in fouled.fouls)),
        "seconds": turn.seconds,
        "timed_out": turn.timed_out,
        "overruled": turn.overruled,
        "pressed": turn.pressed,
        "pointed_out": list(dict.fromkeys(foul.kind.value for foul in turn.pointed_out)),
        "discard": str(discard.tile) if (discard := turn.discarding and turn.discarding.discard) else None,
        "table": write_table(faces(turn.table)),
        "picture": turn.picture and turn.picture.name,
    }


def _csv(game: Game) -> bytes:
    """A line for each turn, then one for each rack with its player's score."""
    text = io.StringIO()
    writer = csv.DictWriter(
        text, (*COLUMNS, "discard") if game.rules.discards else COLUMNS, extrasaction="ignore"
    )
    writer.writeheader()
    for number, turn in enumerate(game.turns, 1):
        line = _turn(game, turn)
        words = {key: " ".join(line[key]) for key in ("tiles", "fouls")}
        writer.writerow(line | words | {"turn": number, "player": as_text(line["player"])})
    for score in game.sheet.lines if game.sheet else ():
        tiles = write_tiles(score.rack)
        writer.writerow(
            {"player": as_text(score.player), "outcome": "rack", "tiles": tiles, "score": score.score}
        )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accented names


def as_text(name: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and in some countries parts cells at `;`."""
    starts = ("=", "+", "-", "@")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(starts) else part for part in name.split(";"))


def _member(date: tuple[int, int, int, int, int, int], name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name, date)
    member.external_attr = 0o644 << 16
    return member


def _zip(stored: StoredGame, picture: Callable[[str], bytes | None]) -> bytes:
    names = dict.fromkeys(taken.name for fact in stored.game.facts if (taken := picture_of(fact)))
    # A Pi with no network starts in 1970, which a ZIP cannot say.
    date = min(max(stored.started.timetuple()[:6], ZIP_DATES[0]), ZIP_DATES[1])
    member = partial(_member, date)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(member("game.json"), _json(stored), zipfile.ZIP_DEFLATED)
        archive.writestr(member("game.csv"), _csv(stored.game), zipfile.ZIP_DEFLATED)
        for name in names:
            if (jpeg := picture(name)) is not None:
                archive.writestr(member(f"pictures/{name}"), jpeg)
    return content.getvalue()
