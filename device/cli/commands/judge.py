"""`rummyref judge`: the verdict on one turn."""

import atexit
import gc
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    data_folder,
    rules_in_force,
    spoken,
)
from device.cli.typed_or_photo import (
    TYPING_HELP,
    HighestOpeningOption,
    IndicatorOption,
    MostPairsOption,
    doubt_lines,
    read_from_photo,
    rules_of_deal,
    typed_or_photo,
    typed_tile,
    with_openings_so_far,
)
from scoring import FoulKind, Move, Outcome, Rules, Verdict, is_meld, judge_turn
from scoring.tiles import HIGHEST, SHORTEST, Table, write_table
from scoring.turn.hands import winning_hand
from scoring.words.message import Message

BEFORE_HELP = 'The table before the turn: a photo, melds parted by /, or "" if it was empty. ' + TYPING_HELP
TAKEN_HELP = "The previous player's discard, if the turn began by taking it."


def judge(
    before: Annotated[str, typer.Option(metavar="TABLE", help=BEFORE_HELP)],
    after: Annotated[str, typer.Option(metavar="TABLE", help="The table after the turn, likewise.")],
    opening: Annotated[bool, typer.Option("--opening", help="The player has not opened yet.")] = False,
    indicator: IndicatorOption = None,
    discard: Annotated[str | None, typer.Option(metavar="TILE", help="The tile discarded.")] = None,
    taken: Annotated[str | None, typer.Option(metavar="TILE", help=TAKEN_HELP)] = None,
    trump: Annotated[bool, typer.Option("--trump", help="The turn began by taking the trump.")] = False,
    pairs: Annotated[bool, typer.Option("--pairs", help="The player opened with pairs, earlier.")] = False,
    last: Annotated[bool, typer.Option("--last", help="The discard is the player's last tile.")] = False,
    highest_opening: HighestOpeningOption = 0,
    most_pairs: MostPairsOption = 0,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge one turn, typed or photographed.

    For example: rummyref judge --before "R5 R6 R7" --after "R5 R6 R7 R8 / K9 B9 J"

    In a game with a discard, the tables hold the melds only. In Okey, --after is the hand shown.
    """
    # Skips the garbage collection at exit, which is a tenth of a typed run. Nothing here needs closing.
    atexit.register(gc.freeze)
    say = spoken(language, config, data_dir)
    rules = rules_in_force(edition, config, data_dir)
    rules = rules_of_deal(rules, indicator, discard=discard, taken=taken, trump=trump, pairs=pairs, last=last)
    rules = with_openings_so_far(rules, highest_opening, most_pairs)
    move = Move(
        discard=typed_tile(discard, "--discard", rules),
        taken=typed_tile(taken, "--taken", rules),
        took_trump=trump,
        pairs=pairs,
        last=last,
    )
    old, new = typed_or_photo(before, "--before", rules), typed_or_photo(after, "--after", rules)
    doubts: list[str] = []
    lines: list[str] = []
    if isinstance(old, Path) or isinstance(new, Path):
        from device.cli.photographs import judge_photos

        assessment = judge_photos(old, new, rules, not opening, data_folder(data_dir), move)
        verdict = assessment.verdict
        hints = [*dict.fromkeys(verdict.hints + assessment.hints)]
        doubts = [doubt.message for doubt in assessment.doubts]
        if isinstance(new, Path):
            in_view = ([placed.tile for placed in row if not placed.hidden] for row in assessment.table)
            lines.append(read_from_photo(filter(None, in_view)))
    else:
        verdict = judge_turn(old, new, rules, opened=not opening, move=move)
        hints = [*verdict.hints, *_slips(old, verdict, rules)]
    if as_json:
        print(json.dumps(_document(verdict, hints, doubts, rules, say)))
    else:
        lines += [
            *doubt_lines(doubts),
            *_lines(verdict, rules),
            *(Message("command.hint", hint=hint) for hint in hints),
        ]
        print(*map(say, lines), sep="\n")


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


def _document(
    verdict: Verdict, hints: Sequence[str], doubts: Sequence[str], rules: Rules, say: Callable[[str], str]
) -> dict[str, object]:
    document: dict[str, object] = {
        "outcome": verdict.outcome,
        "fouls": [foul.kind for foul in verdict.fouls],
        "tiles": [str(tile) for tile in verdict.played],
        "messages": [say(foul.message) for foul in verdict.fouls],
        "hints": [*map(say, hints)],
        "sure": not doubts,
        "doubts": [*map(say, doubts)],
    }
    if rules.discards:
        document["penalty"] = verdict.penalty
        document["penalty_reason"] = verdict.penalty_reason and say(verdict.penalty_reason)
        document["freed"] = [str(tile) for tile in verdict.freed]
    return document


def _lines(verdict: Verdict, rules: Rules) -> Iterator[str]:
    if verdict.outcome is Outcome.FOUL:
        yield Message("command.foul")
        yield from (Message("command.item", text=foul.message) for foul in verdict.fouls)
        return
    if verdict.outcome is Outcome.DREW:
        yield Message("command.laid_nothing" if rules.discards else "command.drew")
    elif rules.shows_hand:
        yield Message("command.hand_wins", table=write_table(winning_hand(verdict.played, rules) or ()))
    else:
        yield Message("command.played", tiles=verdict.played)
    if verdict.freed:
        yield Message("command.freed", tiles=verdict.freed, count=len(verdict.freed))
    if verdict.penalty_reason:
        yield Message("command.penalty", why=verdict.penalty_reason)
