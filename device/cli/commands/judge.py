"""`rummyref judge`: the verdict on one turn."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    RulesOption,
    data_folder,
    rules_in_force,
)
from device.cli.typed_or_photo import TYPING_HELP, doubt_lines, typed_or_photo
from scoring import FoulKind, Outcome, Rules, Verdict, is_meld, judge_turn
from scoring.tiles import HIGHEST, Table, write_table
from scoring.turn.melds import SHORTEST
from scoring.words.message import Message

BEFORE_HELP = 'The table before the turn: a photo, melds parted by /, or "" if it was empty. ' + TYPING_HELP


def judge(
    before: Annotated[str, typer.Option(metavar="TABLE", help=BEFORE_HELP)],
    after: Annotated[str, typer.Option(metavar="TABLE", help="The table after the turn, likewise.")],
    opening: Annotated[bool, typer.Option("--opening", help="The player has not opened yet.")] = False,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge one turn, typed or photographed.

    For example: rummyref judge --before "R5 R6 R7" --after "R5 R6 R7 R8 / K9 B9 J"
    """
    rules = rules_in_force(edition, config, data_dir)
    old, new = typed_or_photo(before, "--before"), typed_or_photo(after, "--after")
    doubts: list[str] = []
    seen = None
    if isinstance(old, Path) or isinstance(new, Path):
        from device.cli.photographs import judge_photos

        assessment = judge_photos(old, new, rules, not opening, data_folder(data_dir))
        verdict = assessment.verdict
        hints = [*dict.fromkeys(verdict.hints + assessment.hints)]
        doubts = [doubt.message for doubt in assessment.doubts]
        in_view = ([placed.tile for placed in row if not placed.hidden] for row in assessment.table)
        seen = write_table(filter(None, in_view)) if isinstance(new, Path) else None
    else:
        verdict = judge_turn(old, new, rules, opened=not opening)
        hints = [*verdict.hints, *_slips(old, verdict, rules)]
    if as_json:
        print(json.dumps(_document(verdict, hints, doubts)))
        return
    if seen is not None:
        print(
            Message("command.read_from_photo", tiles=seen) if seen else Message("command.no_tiles_in_photo")
        )
    print(*_lines(verdict, hints, doubts), sep="\n")


def _slips(before: Table, verdict: Verdict, rules: Rules) -> Iterator[str]:
    """Invalid rows that look more like a slip in typing than like the player's doing."""
    for row in (foul.tiles for foul in verdict.fouls if foul.kind is FoulKind.INVALID_MELD):
        if row in before:
            yield Message("hint.no_meld_before", row=row)
        elif cuts := [
            at for at in range(SHORTEST, min(HIGHEST, len(row) - SHORTEST) + 1) if is_meld(row[:at], rules)
        ]:
            first, rest = row[: cuts[-1]], row[cuts[-1] :]
            yield Message("hint.slash", example=write_table([first, rest]))


def _document(verdict: Verdict, hints: Sequence[str], doubts: Sequence[str]) -> dict[str, object]:
    return {
        "outcome": verdict.outcome,
        "fouls": [foul.kind for foul in verdict.fouls],
        "tiles": [str(tile) for tile in verdict.played],
        "messages": [foul.message for foul in verdict.fouls],
        "hints": hints,
        "sure": not doubts,
        "doubts": doubts,
    }


def _lines(verdict: Verdict, hints: Sequence[str], doubts: Sequence[str]) -> Iterator[str]:
    yield from doubt_lines(doubts)
    if verdict.outcome is Outcome.FOUL:
        yield Message("command.foul")
        yield from (Message("command.item", text=foul.message) for foul in verdict.fouls)
    elif verdict.outcome is Outcome.PLAYED:
        yield Message("command.played", tiles=verdict.played)
    else:
        yield Message("command.drew")
    yield from (Message("command.hint", hint=hint) for hint in hints)
