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
from device.cli.typed_or_photo import TYPING_HELP, doubt_lines, typed_or_photo
from scoring import InputError, Rules, ScoreSheet, score_game
from scoring.rules.editions import check_players
from scoring.tiles import Row, write_tiles
from scoring.words.message import Message, sentences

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
    given = {
        name: typed_or_photo(rack, Message("command.rack_of", name=name))
        for name, rack in _named(racks, "command.not_name_and_rack").items()
    }
    check_players(len(given), rules)
    points = {
        _player(name, given): _points(name, text)
        for name, text in _named(laid or [], "command.not_name_and_points").items()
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


def _named(arguments: Sequence[str], refusal: str) -> dict[str, str]:
    """The values by name. A name ends at the first `=` after its first character."""
    values: dict[str, str] = {}
    for argument in arguments:
        parts = re.fullmatch(r"\s*(\S.*?)\s*=(.*)", argument, re.DOTALL)
        if not parts:
            raise InputError(Message(refusal, typed=repr(argument)))
        name = parts[1]
        if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
            raise InputError(Message("command.unprintable_name", typed=repr(name)))
        if name.casefold() in map(str.casefold, values):
            raise InputError(Message("command.name_twice", typed=repr(name)))
        values[name] = parts[2]
    return values


def _player(name: str, players: Collection[str]) -> str:
    """The name as its rack spells it. `score_game` refuses one that has no rack."""
    return next((player for player in players if player.casefold() == name.casefold()), name)


def _points(name: str, text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,6}\s*", text):
        raise InputError(Message("command.not_points", flag="--laid", name=name, typed=repr(text)))
    return int(text)


def _photographed(name: str, photo: Path, rules: Rules, data_dir: Path) -> tuple[Row, list[str]]:
    from device.cli.photographs import read_rack

    seen = read_rack(photo, rules, data_dir)
    return tuple(placed.tile for placed in seen.rack), [
        Message("command.about", what=name, text=doubt.message) for doubt in seen.doubts
    ]


def _notes(
    rules: Rules, opened: list[str], laid: Collection[str], unopened: Collection[str]
) -> Iterator[str]:
    """What was left out or given in vain, either of which may mean that the rules are not the ones meant."""
    if rules.scoring != "laid" and laid:
        yield Message("command.laid_in_vain")
    if rules.scoring == "laid" and (left_out := [name for name in opened if name not in laid]):
        yield Message("command.laid_left_out", names=left_out)
    if rules.unopened_charge is None and unopened:
        yield Message("command.unopened_in_vain")


def _document(sheet: ScoreSheet, doubts: Sequence[str]) -> dict[str, object]:
    return {
        "scores": sheet.scores,
        "winners": sheet.winners,
        "racks": {line.player: [str(tile) for tile in line.rack] for line in sheet.lines},
        "sure": not doubts,
        "doubts": doubts,
    }


def _lines(sheet: ScoreSheet, doubts: Sequence[str]) -> Iterator[str]:
    yield from doubt_lines(doubts)
    width = max(cell_len(line.player) for line in sheet.lines)
    for line in sheet.lines:
        rack = f" ({write_tiles(line.rack)})" if line.rack else ""
        yield f"{set_cell_size(line.player, width)}  {line.score:5}  {line.arithmetic}{rack}"
    won = Message("command.wins", names=sheet.winners, count=len(sheet.winners))
    yield sentences(Message("command.blocked"), won) if sheet.blocked else won
