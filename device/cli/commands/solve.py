"""`rummyref solve`: the play that lays most tiles."""

import json
from collections.abc import Iterator
from itertools import chain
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
    read_rack,
    rules_of_deal,
    typed_or_photo,
    with_openings_so_far,
)
from scoring import InputError, Move, Play, Rules
from scoring.solver.instructions import instructions
from scoring.solver.plays import best_play_in_game
from scoring.tiles import Table, write_table
from scoring.turn.meld_faults import why_no_meld
from scoring.turn.melds import is_legal_row
from scoring.words.message import Message

TABLE_HELP = 'A photo, melds parted by /, or "" if the table is empty. ' + TYPING_HELP
RACK_HELP = "A photo of the rack alone, or typed tiles. In a game with a discard, with the tile just taken."


def solve(
    rack: Annotated[str, typer.Option("--rack", metavar="RACK", help=RACK_HELP)],
    table: Annotated[str, typer.Option("--table", metavar="TABLE", help=TABLE_HELP)] = "",
    opening: Annotated[bool, typer.Option("--opening", help="The player has not opened yet.")] = False,
    indicator: IndicatorOption = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="The player opened with pairs.")] = False,
    highest_opening: HighestOpeningOption = 0,
    most_pairs: MostPairsOption = 0,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the play that lays most tiles.

    Among such plays, it takes the one with most points, and then the one that disturbs fewest melds.

    For example: rummyref solve --table "R4 R5 R6 R7 R8" --rack "R6 K9"
    """
    say = spoken(language, config, data_dir)
    rules = rules_of_deal(rules_in_force(edition, config, data_dir), indicator, pairs=pairs)
    rules = with_openings_so_far(rules, highest_opening, most_pairs)
    rows, held = typed_or_photo(table, "--table", rules), typed_or_photo(rack, "--rack", rules)
    lines: list[str] = []
    doubts: list[str] = []
    if isinstance(rows, Path):
        rows, doubts = _read_table(rows, rules, data_folder(data_dir))
        lines.append(Message("command.about", what="--table", text=read_from_photo(rows)))
    else:
        _check_melds(rows, rules)
    if isinstance(held, Path):
        tiles, unsure = read_rack(held, "--rack", rules, data_folder(data_dir))
        doubts += unsure
        lines.append(Message("command.about", what="--rack", text=read_from_photo([tiles])))
    else:
        tiles = tuple(chain.from_iterable(held))
    if not tiles:
        raise InputError(Message("solver.empty_rack"))
    play = best_play_in_game(rows, tiles, rules, opened=not opening, pairs=pairs)
    if as_json:
        print(json.dumps({**_document(play, rules), "sure": not doubts, "doubts": [*map(say, doubts)]}))
    else:
        print(*map(say, (*lines, *doubt_lines(doubts), *_lines(play, rows))), sep="\n")


def _check_melds(table: Table, rules: Rules) -> None:
    for row in table:
        if not is_legal_row(row, rules):
            raise InputError(Message("command.about", what="--table", text=why_no_meld(row, rules)))


def _read_table(photo: Path, rules: Rules, data_dir: Path) -> tuple[Table, list[str]]:
    """The rows and the doubts about them. A row that is no meld may be a misreading, so it is a doubt too."""
    from device.cli.photographs import judge_photos

    seen = judge_photos((), photo, rules, True, data_dir, Move())
    table = tuple(tuple(placed.tile for placed in row) for row in seen.table)
    faults = [why_no_meld(row, rules) for row in table if not is_legal_row(row, rules)]
    return table, [*(doubt.message for doubt in seen.doubts), *faults]


def _document(play: Play, rules: Rules) -> dict[str, object]:
    return {
        "tiles": [str(tile) for tile in play.tiles],
        "table": [[str(tile) for tile in row] for row in play.table],
        "out": play.out,
        "certain": play.certain,
        **({"freed": [str(tile) for tile in play.freed]} if rules.discards else {}),
    }


def _lines(play: Play, before: Table) -> Iterator[str]:
    if play.tiles:
        yield Message("solver.out" if play.out else "solver.play", tiles=play.tiles, count=len(play.tiles))
        yield from (Message("command.item", text=step.message) for step in instructions(before, play.table))
        if play.freed:
            yield Message("command.freed", tiles=play.freed, count=len(play.freed))
        yield Message("solver.table", table=write_table(play.table))
    else:
        yield Message("solver.nothing" if play.certain else "solver.nothing_found")
    if not play.certain:
        yield Message("solver.limit")
