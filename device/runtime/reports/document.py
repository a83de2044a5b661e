"""`report.json`: a stretch of play goes in as JSON, and comes out as values that a replay can use."""

import json
from dataclasses import dataclass
from typing import Any, get_args

from device.referee.events import Event
from device.referee.following.evidence import KINDS, Evidence
from device.referee.presenting.view import Notice, Phase, View
from device.referee.state_parts import Buttons
from device.runtime.reports.log import Heard, Stretch
from device.storage.journal import codec
from scoring import Rules
from scoring.record.facts import Fact
from scoring.record.people import Person

REPORT_FILE = "report.json"
VERSION = 1
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_EVIDENCE = {kind.__name__: kind for kind in KINDS}


class NewerReport(Exception):
    """It is from a later release."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """Where a verdict left the game. A replay has given the same verdict if it ends with an equal one."""

    phase: str
    player: str | None  # who is to act
    last_turn: str | None  # whose it was
    outcome: str | None
    tiles: tuple[str, ...]
    drawn: int
    discard: str | None
    fouls: tuple[str, ...]  # the kinds of those that stand
    doubts: tuple[str, ...]
    counts: tuple[int | None, ...]  # by seat
    penalties: tuple[int, ...]
    scores: dict[str, int] | None

    @classmethod
    def of(cls, view: View) -> "Outcome":
        turn = view.game.turns[-1] if view.game and view.game.turns else None
        discard = turn and turn.discarding and turn.discarding.discard
        return cls(
            view.phase.value,
            None if view.current is None else str(view.seats[view.current].name),
            str(view.game.name(turn.seat)) if view.game and turn else None,
            turn.outcome.value if turn else None,
            tuple(sorted(str(placed.tile) for placed in turn.played)) if turn else (),
            turn.drawn if turn else 0,
            str(discard.tile) if discard else None,
            tuple(foul.kind.value for foul in view.fouls),
            tuple("/".join(map(str, doubt.choices)) for doubt in view.doubts),
            tuple(None if seat.left else seat.count for seat in view.seats),
            tuple(seat.penalty for seat in view.seats),
            {str(name): score for name, score in view.sheet.scores.items()} if view.sheet else None,
        )


@dataclass(frozen=True, slots=True)
class Setting:
    """All but the record that the stretch began with. Times are by the referee's clock."""

    now: float
    game_began: float
    seconds_used: float
    in_lobby: bool
    paused: bool
    people: tuple[Person | None, ...]
    next_rules: Rules
    shared_button: bool
    has_camera: bool
    buttons: Buttons
    notices: tuple[Notice, ...]


@dataclass(frozen=True, slots=True)
class Report:
    headline: str  # what the referee said
    outcome: Outcome
    setting: Setting
    facts: tuple[Fact, ...]
    evidence: tuple[Evidence, ...]  # from the game's beginning to the stretch's
    events: tuple[Heard, ...]
    until: float

    @classmethod
    def of(cls, stretch: Stretch) -> "Report":
        start, view = stretch.start, stretch.start.view
        setting = Setting(
            start.at,
            start.game_began,
            view.clock.spent(start.at),
            view.phase is Phase.LOBBY,
            view.paused,
            tuple(seat.person for seat in view.seats),
            view.next_rules,
            view.shared_button,
            view.has_camera,
            start.buttons,
            tuple(notice for notice in view.notices if notice.about == "camera"),
        )
        assert view.game is not None
        end = stretch.end
        return cls(
            end.view.headline,
            Outcome.of(end.view),
            setting,
            view.game.facts,
            start.evidence,
            stretch.events,
            end.at,
        )


def write_report(report: Report) -> bytes:
    document = {
        "version": VERSION,
        "headline": str(report.headline),
        "outcome": codec.to_json(report.outcome),
        "setting": codec.to_json(report.setting),
        "facts": [codec.fact_to_json(fact) for fact in report.facts],
        "evidence": [_with_kind(item) for item in report.evidence],
        "events": [{"at": heard.at, **_with_kind(heard.event)} for heard in report.events],
        "until": report.until,
    }
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def read_report(content: bytes) -> Report:
    """Raises whatever a damaged file leads to."""
    document = json.loads(content)
    if document["version"] > VERSION:
        raise NewerReport
    return Report(
        str(document["headline"]),
        codec.read(Outcome, json.dumps(document["outcome"])),
        codec.read(Setting, json.dumps(document["setting"])),
        tuple(map(codec.fact_from_json, document["facts"])),
        tuple(_of_kind(entry, _EVIDENCE) for entry in document["evidence"]),
        tuple(Heard(float(entry["at"]), _of_kind(entry, _EVENTS)) for entry in document["events"]),
        float(document["until"]),
    )


def _with_kind(value: object) -> dict[str, Any]:
    return {"kind": type(value).__name__, "values": codec.to_json(value)}


def _of_kind(entry: dict[str, Any], kinds: dict[str, Any]) -> Any:
    return codec.read(kinds[entry["kind"]], json.dumps(entry["values"]))
