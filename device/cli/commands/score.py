"""`rummyref score`: the score sheet of one game."""

import json
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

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
    IndicatorOption,
    doubt_lines,
    read_rack,
    rules_of_deal,
    typed_or_photo,
    typed_tile,
)
from scoring import Finish, InputError, Rules, ScoreSheet, score_game
from scoring.record.roster import name_key
from scoring.rules.editions import check_players
from scoring.scores.sheets import check_laid
from scoring.tiles import Row, write_tiles
from scoring.turn.hands import why_no_hand
from scoring.words.message import Message, sentence, sentences

RACKS_HELP = (
    "Each player in seat order, with a photo of the rack alone, typed tiles, or nothing if they went out. "
    + TYPING_HELP
)
LAID_HELP = "What a player laid on the table, where the rules count that. Repeat for each player."
UNOPENED_HELP = "A player who never opened, where the rules charge for that."
PENALTY_HELP = "The penalties that a player was charged during play."
AT_ONCE_HELP = "The winner laid the whole rack in one turn."
FOOT_HELP = "The same, with a tile added to another player's meld."
HAND_HELP = "The winner showed a Hand with this price."
TWIN_HELP = "Who showed the indicator's twin."


def score(
    racks: Annotated[list[str], typer.Argument(metavar="NAME=RACK", help=RACKS_HELP)],
    laid: Annotated[list[str] | None, typer.Option(metavar="NAME=POINTS", help=LAID_HELP)] = None,
    unopened: Annotated[list[str] | None, typer.Option(metavar="NAME", help=UNOPENED_HELP)] = None,
    indicator: IndicatorOption = None,
    discard: Annotated[str | None, typer.Option(metavar="TILE", help="The winner's last discard.")] = None,
    pairs: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Who opened with pairs.")] = None,
    penalty: Annotated[list[str] | None, typer.Option(metavar="NAME=POINTS", help=PENALTY_HELP)] = None,
    twin: Annotated[list[str] | None, typer.Option(metavar="NAME", help=TWIN_HELP)] = None,
    at_once: Annotated[bool, typer.Option("--at-once", help=AT_ONCE_HELP)] = False,
    foot: Annotated[bool, typer.Option("--foot", help=FOOT_HELP)] = False,
    hand: Annotated[int | None, typer.Option(metavar="PRICE", min=1, max=100_000, help=HAND_HELP)] = None,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score a game from the racks, typed or photographed.

    With no empty rack, the game was blocked. For example: rummyref score Ann= Bob="R5 K13 J"

    In Okey, give the winner's hand and leave the other racks empty.
    """
    say = spoken(language, config, data_dir)
    rules = rules_of_deal(
        rules_in_force(edition, config, data_dir),
        indicator,
        discard=discard,
        pairs=pairs,
        penalty=penalty,
        twin=twin,
        at_once=at_once,
        foot=foot,
        hand=hand,
    )
    given = {
        name: typed_or_photo(rack, Message("command.rack_of", name=name), rules)
        for name, rack in _named(racks, "command.not_name_and_rack").items()
    }
    check_players(len(given), rules)
    points, closed = _points_by_player(laid, "--laid", given), _players(unopened, given)
    finish = Finish(
        discard=typed_tile(discard, "--discard", rules),
        pairs=_players(pairs, given),
        at_once=at_once or foot,
        added=foot,
        hand_price=hand,
        penalties=_points_by_player(penalty, "--penalty", given),
        showed_twin=_players(twin, given),
    )
    held: dict[str, Row] = {}
    doubts = []
    for name, rack in given.items():
        if isinstance(rack, Path):
            held[name], unsure = read_rack(rack, name, rules, data_folder(data_dir))
            doubts += unsure
        else:
            held[name] = tuple(chain.from_iterable(rack))
    sheet = score_game(held, rules, laid=points, unopened=closed, finish=finish)
    if rules.scored_by == "laid":
        check_laid(points, held, closed, rules)
    for note in (*_notes(rules, held, points, closed), *_notes_on_finish(rules, finish, sheet)):
        print(f"rummyref: {say(note)}", file=sys.stderr)
    if as_json:
        print(json.dumps(_document(sheet, [*map(say, doubts)])))
    else:
        print(*map(say, doubt_lines(doubts)), *_lines(sheet, say), say(_result(sheet, rules)), sep="\n")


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
        if name_key(name) in map(name_key, values):
            raise InputError(Message("command.name_twice", typed=repr(name)))
        values[name] = parts[2]
    return values


def _player(name: str, players: Collection[str]) -> str:
    """The name as its rack spells it. `score_game` refuses one that has no rack."""
    return next((player for player in players if name_key(player) == name_key(name)), name)


def _players(names: Sequence[str] | None, players: Collection[str]) -> list[str]:
    return [*dict.fromkeys(_player(name.strip(), players) for name in names or ())]


def _points_by_player(arguments: Sequence[str] | None, flag: str, players: Collection[str]) -> dict[str, int]:
    points = {}
    for name, text in _named(arguments or (), "command.not_name_and_points").items():
        if not re.fullmatch(r"\s*[0-9]{1,6}\s*", text):
            raise InputError(Message("command.not_points", flag=flag, name=name, typed=repr(text)))
        points[_player(name, players)] = int(text)
    return points


def _notes(
    rules: Rules, players: Collection[str], laid: Mapping[str, int], unopened: Collection[str]
) -> Iterator[str]:
    """What was left out or given in vain, either of which may mean that the rules are not the ones meant."""
    if rules.scored_by == "laid":
        if left_out := [name for name in players if name not in laid and name not in unopened]:
            yield Message("command.laid_left_out", names=left_out)
        # No error, since a player may have had a lower opening of their own.
        if low := [name for name, points in laid.items() if 0 < points < rules.opening_points]:
            yield Message("command.laid_under_opening", names=low, points=rules.opening_points)
    elif laid:
        yield Message("command.laid_in_vain")
    if rules.unopened_charge is None and unopened:
        yield Message("command.unopened_in_vain")


def _notes_on_finish(rules: Rules, finish: Finish, sheet: ScoreSheet) -> Iterator[str]:
    in_vain = {
        "--pairs": finish.pairs and rules.scored_by != "doubles",
        "--twin": finish.showed_twin and not rules.shows_hand,
        "--at-once": finish.at_once and not finish.added and rules.scored_by != "doubles",
        "--foot": finish.added and rules.scored_by != "bonus",
        "--hand": finish.hand_price and rules.scored_by != "bonus",
    }
    yield from (Message("command.in_vain", flag=flag) for flag, idle in in_vain.items() if idle)
    if rules.scored_by != rules.scoring and sheet.winners and finish.discard is None:
        yield Message("command.discard_left_out")


def _document(sheet: ScoreSheet, doubts: Sequence[str]) -> dict[str, object]:
    return {
        "scores": sheet.scores,
        "winners": sheet.winners,
        "racks": {line.player: [str(tile) for tile in line.rack] for line in sheet.lines},
        "sure": not doubts,
        "doubts": doubts,
    }


def _lines(sheet: ScoreSheet, say: Callable[[str], str]) -> Iterator[str]:
    width = max(cell_len(line.player) for line in sheet.lines)
    for line in sheet.lines:
        rack = f" ({write_tiles(line.rack)})" if line.rack else ""
        yield f"{set_cell_size(line.player, width)}  {line.score:5}  {say(line.arithmetic)}{rack}"


def _result(sheet: ScoreSheet, rules: Rules) -> str:
    if sheet.winners:
        won = Message("command.wins", names=sheet.winners, count=len(sheet.winners))
        return sentences(Message("command.blocked"), won) if sheet.blocked else won
    if sheet.blocked:
        return Message("command.pool_ran_out")
    return sentence(why_no_hand(chain.from_iterable(line.rack for line in sheet.lines), rules))
