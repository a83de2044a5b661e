"""`rummyref replay`: referees a recorded game."""

import json
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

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
from device.cli.terminal_tiles import score_lines, tiles
from device.hardware.clock import FakeClock
from device.runtime.replay import Call, Replayed, replay_game
from device.storage.tile_sets import open_recogniser
from device.watching.eyes import Eyes
from scoring import InputError
from scoring.rules.editions import check_players
from scoring.words.message import Message
from vision.picture.photos import photos_in


def replay(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="One photo for each press, in order of name.")
    ],
    players: Annotated[str, typer.Option(metavar="A,B,...", help="The players' names, in playing order.")],
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game.

    The table starts empty. After a foul the next photo is the same player's. Once a player is out, each
    further photo shows one more loser's rack. Nothing is added to the journal.
    """
    say = spoken(language, config, data_dir)
    rules = rules_in_force(edition, config, data_dir)
    names = _names(players)
    check_players(len(names), rules)
    photos = photos_in(folder)
    replayed = replay_game(photos, names, rules, Eyes(open_recogniser(data_folder(data_dir)), FakeClock()))
    if spare := photos[len(replayed.calls) :]:
        left_out = Message("replay.left_out", count=len(spare), first=spare[0].name)
        print(f"rummyref: {say(left_out)}", file=sys.stderr)
    if as_json:
        print(json.dumps(_document(replayed, say)))
        return
    console = Console(highlight=False, soft_wrap=True)
    for call in replayed.calls:
        console.print(_line(call, say))
    if sheet := replayed.sheet:
        winners = Message("replay.winners", count=len(sheet.winners), names=sheet.winners)
        console.print(Text(say(winners), "bold"), *score_lines(sheet), sep="\n")
    else:
        console.print(Text(say(Message("replay.unfinished"))))


def _names(typed: str) -> list[str]:
    names = [name.strip() for name in typed.split(",")]
    if len(names) == 1:
        raise InputError(f"--players {typed!r} is one name: part the names with commas, as in Ann,Bob")
    for name in names:
        if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(
                f"--players {typed!r} needs a name between each comma and the next, as in Ann,Bob"
            )
        if names.count(name) > 1:
            raise InputError(f"--players names {name!r} twice")
    return names


def _document(replayed: Replayed, say: Callable[[str], str]) -> dict[str, object]:
    turns = [
        {
            "photo": call.photo,
            "player": call.player,
            "outcome": call.outcome,
            "sure": not call.doubts,
            "fouls": [foul.kind for foul in call.fouls],
            "tiles": [str(tile) for tile in call.tiles],
            "drawn": call.drawn,
            "messages": [say(text) for text in (*(foul.message for foul in call.fouls), *call.doubts)],
        }
        for call in replayed.calls
    ]
    return {"turns": turns, "scores": replayed.sheet and replayed.sheet.scores}


def _line(call: Call, say: Callable[[str], str]) -> Text:
    photo = "".join(letter if letter.isprintable() else "?" for letter in call.photo)
    fouls = tuple(foul.message for foul in call.fouls)
    drew = Message("replay.drew", count=call.drawn) if call.drawn else Message("replay.passed")
    what = {
        "played": Text.assemble(say(Message("replay.played")), " ", tiles(call.tiles)),
        "drew": Text(say(drew)),
        "foul": Text(say(Message("replay.foul", reasons=fouls)), "red"),
        "rack": Text.assemble(say(Message("replay.rack")), " ", tiles(sorted(call.tiles))),
    }[call.outcome]
    doubts = Text(" " + say(Message("replay.unsure", reasons=call.doubts)) if call.doubts else "", "yellow")
    return Text.assemble((photo, "dim"), f"  {call.player}: ", what, doubts)
