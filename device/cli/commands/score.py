"""`rummyref score`: the score sheet of one game."""

import json
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    RulesOption,
    data_folder,
    rules_in_force,
)
from device.cli.typed_or_photo import TYPING_HELP, typed_or_photo
from scoring import InputError, Rules, ScoreSheet, score_game
from scoring.rules.editions import check_players
from scoring.tiles import Row, write_tiles
from scoring.words.phrases import listed

RACKS_HELP = (
    "Each player in seat order, with a photo of the rack alone, typed tiles, or nothing if they went out. "
    + TYPING_HELP
)
LAID_HELP = "What a player laid on the table, where the rules count that. Repeat for each player."
UNOPENED_HELP = "A player who never opened, where a house rule charges for that."


def score(
    racks: Annotated[list[str], typer.Argument(metavar="NAME=RACK", help=RACKS_HELP)],
    laid: Annotated[list[str] | None, typer.Option(metavar="NAME=POINTS", help=LAID_HELP)] = None,
    unopened: Annotated[list[str] | None, typer.Option(metavar="NAME", help=UNOPENED_HELP)] = None,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score a game from the racks, typed or photographed.

    With no empty rack, the game was blocked. For example: rummyref score Ann= Bob="R5 K13 J"
    """
    rules = rules_in_force(edition, config, data_dir)
    given = {name: typed_or_photo(rack, f"{name}'s rack") for name, rack in _named(racks, "RACK").items()}
    check_players(len(given), rules)
    points = {
        _player(name, given): _points(name, text) for name, text in _named(laid or [], "POINTS").items()
    }
    closed = [_player(name.strip(), given) for name in unopened or []]
    held: dict[str, Row] = {}
    doubts = []
    for name, rack in given.items():
        if isinstance(rack, Path):
            held[name], unsure = _photographed(name, rack, rules, data_folder(data_dir))
            doubts += unsure
        else:
            held[name] = tuple(chain.from_iterable(rack))
    sheet = score_game(held, rules, laid=points, unopened=closed)
    for note in _notes(rules, [name for name in held if name not in closed], points, closed):
        print(f"rummyref: {note}", file=sys.stderr)
    if as_json:
        print(json.dumps(_document(sheet, doubts)))
    else:
        print(*_lines(sheet, doubts), sep="\n")


def _named(arguments: Sequence[str], what: str) -> dict[str, str]:
    """The values by name. A name ends at the first `=` after its first character."""
    values: dict[str, str] = {}
    for argument in arguments:
        parts = re.fullmatch(r"\s*(\S.*?)\s*=(.*)", argument, re.DOTALL)
        if not parts:
            example = 'Ann="R5 K13", quotes included' if what == "RACK" else "Ann=120"
            raise InputError(f"{argument!r} is not NAME={what}: write it like {example}")
        name = parts[1]
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
            raise InputError(f"the name {name!r} has a character that cannot be printed")
        if name.casefold() in map(str.casefold, values):
            raise InputError(f"{name!r} is given twice")
        values[name] = parts[2]
    return values


def _player(name: str, players: Collection[str]) -> str:
    """The name as its rack spells it. `score_game` refuses one that has no rack."""
    return next((player for player in players if player.casefold() == name.casefold()), name)


def _points(name: str, text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,6}\s*", text):
        raise InputError(f"--laid {name}: {text!r} is not a whole number of points, 0 or more")
    return int(text)


def _photographed(name: str, photo: Path, rules: Rules, data_dir: Path) -> tuple[Row, list[str]]:
    from device.cli.photographs import read_rack

    seen = read_rack(photo, rules, data_dir)
    return tuple(placed.tile for placed in seen.rack), [f"{name}: {doubt.message}" for doubt in seen.doubts]


def _notes(
    rules: Rules, opened: list[str], laid: Collection[str], unopened: Collection[str]
) -> Iterator[str]:
    """What was left out or given in vain, either of which may mean that the rules are not the ones meant."""
    if rules.scoring != "laid" and laid:
        yield "these rules do not count tiles laid, so --laid changes nothing"
    if rules.scoring == "laid" and (left_out := [name for name in opened if name not in laid]):
        yield f"these rules count tiles laid, taken as 0 for {listed(left_out)}: give --laid NAME=POINTS"
    if rules.unopened_charge is None and unopened:
        yield "these rules have no unopened_charge, so --unopened changes nothing"


def _document(sheet: ScoreSheet, doubts: Sequence[str]) -> dict[str, object]:
    return {
        "scores": sheet.scores,
        "winners": sheet.winners,
        "racks": {line.player: [str(tile) for tile in line.rack] for line in sheet.lines},
        "sure": not doubts,
        "doubts": doubts,
    }


def _lines(sheet: ScoreSheet, doubts: Sequence[str]) -> Iterator[str]:
    if doubts:
        yield "Unsure. Take another photo, or type the tiles."
        yield from (f"- {doubt}" for doubt in doubts)
        yield "The likeliest reading gives:"
    width = max(cell_len(line.player) for line in sheet.lines)
    for line in sheet.lines:
        rack = f" ({write_tiles(line.rack)})" if line.rack else ""
        yield f"{set_cell_size(line.player, width)}  {line.score:5}  {line.arithmetic}{rack}"
    won = f"{listed(sheet.winners)} {'wins' if len(sheet.winners) == 1 else 'share the win'}."
    yield f"The game was blocked. {won}" if sheet.blocked else won
