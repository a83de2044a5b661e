"""`rummyref replay`: referees a recorded game."""

import json
import math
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
from device.cli.recording import minutes, progress_shown
from device.cli.terminal_tiles import score_lines, tiles
from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from device.runtime.replay.calls import Call, Replayed, seated
from device.runtime.replay.photos import replay_photos
from device.runtime.replay.recording import real_eyes, replay_recording
from device.storage.recordings.folder import Setting, is_recording, read_recording, read_setting
from device.storage.tile_sets import open_recogniser, tile_set_in_use
from scoring import InputError, Rules
from scoring.rules.editions import check_players
from scoring.words.message import Message
from vision.picture.photos import photos_in

FOLDER_HELP = "A recording (video.* and presses.csv), or one photo for each press, in order of name."
PLAYERS_HELP = "The players' names, in playing order. A recording from `run --record` has its own."

Say = Callable[[str], str]


def replay(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=FOLDER_HELP)],
    players: Annotated[str | None, typer.Option(metavar="A,B,...", help=PLAYERS_HELP)] = None,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game.

    The table starts empty. A recording goes through the live referee, which follows forgotten presses. With
    photos, the one after a foul is the same player's, and once a player is out, each further one shows a
    loser's rack. Nothing is added to the journal.
    """
    say, filmed = spoken(language, config, data_dir), is_recording(folder)
    setting = read_setting(folder) if filmed else Setting()
    own_rules = setting.rules if edition is None and config is None else None
    rules = Rules.from_json(own_rules) if own_rules else rules_in_force(edition, config, data_dir)
    names = _seats(players, setting, rules)
    if filmed:
        recording = read_recording(folder, len(names))
        recogniser = open_recogniser(folder if tile_set_in_use(folder) else data_folder(data_dir))
        with progress_shown(say, quietly=as_json) as on_progress:
            games = replay_recording(recording, names, rules, real_eyes(recording, recogniser), on_progress)
        if unfilmed := math.ceil(sum(game.unfilmed for game in games)):
            print(f"rummyref: {say(Message('replay.unfilmed', count=unfilmed))}", file=sys.stderr)
    else:
        photos = photos_in(folder)
        replayed = replay_photos(
            photos, names, rules, Eyes(open_recogniser(data_folder(data_dir)), FakeClock())
        )
        games = (replayed,)
        if spare := photos[len(replayed.calls) :]:
            left_out = Message("replay.left_out", count=len(spare), first=spare[0].name)
            print(f"rummyref: {say(left_out)}", file=sys.stderr)
    if as_json:
        documents = [_document(game, say) for game in games]
        print(json.dumps({**documents[0], "games": documents}))
    else:
        _print(games, say)


def _seats(typed: str | None, setting: Setting, rules: Rules) -> dict[int, str]:
    if typed is None and not setting.players:
        raise InputError("--players is needed: give the names in playing order, as in --players Ann,Bob")
    names = list(setting.players.values()) if typed is None else _names(typed)
    check_players(len(names), rules)
    if not setting.players:
        return seated(names, rules)
    if len(names) != len(setting.players):
        raise InputError(
            f"--players has {len(names)} names, and the recording {len(setting.players)} players"
        )
    return dict(zip(setting.players, names, strict=True))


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


def _document(game: Replayed, say: Say) -> dict[str, object]:
    turns = [_entry(call, game.rules, say) for call in game.calls]
    return {"turns": turns, "scores": game.sheet and game.sheet.scores}


def _entry(call: Call, rules: Rules, say: Say) -> dict[str, object]:
    return {
        **({"photo": call.photo} if call.photo else {"seconds": call.seconds, "pressed": call.pressed}),
        "player": call.player,
        "outcome": call.outcome,
        "sure": not call.doubts and call.outcome != "unseen",
        "fouls": [foul.kind for foul in call.fouls],
        "tiles": [str(tile) for tile in call.tiles],
        "drawn": call.drawn,
        **(
            {"discard": call.discard and str(call.discard), "penalty": call.penalty} if rules.discards else {}
        ),
        "messages": [say(text) for text in (*(foul.message for foul in call.fouls), *call.doubts)],
    }


def _print(games: tuple[Replayed, ...], say: Say) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for number, game in enumerate(games, 1):
        if len(games) > 1:
            console.print(Text(say(Message("replay.game", number=number)), "bold underline"))
        _print_game(console, game, say)


def _print_game(console: Console, replayed: Replayed, say: Say) -> None:
    for call in replayed.calls:
        console.print(_line(call, say))
    if sheet := replayed.sheet:
        winners = Message("replay.winners", count=len(sheet.winners), names=sheet.winners)
        console.print(Text(say(winners), "bold"), *score_lines(sheet), sep="\n")
    else:
        console.print(Text(say(Message("replay.unfinished"))))


def _line(call: Call, say: Say) -> Text:
    if call.outcome == "foul":
        what = Text(say(Message("replay.foul", reasons=tuple(foul.message for foul in call.fouls))), "red")
    elif call.outcome == "rack":
        what = Text.assemble(say(Message("replay.rack")), " ", tiles(sorted(call.tiles)))
    elif call.outcome == "unseen":
        what = Text(say(Message("replay.unseen")), "yellow")
    elif call.tiles:
        what = Text.assemble(say(Message("replay.played")), " ", tiles(call.tiles))
    elif call.discard:
        what = Text()
    else:
        what = Text(say(Message("replay.drew", count=call.drawn) if call.drawn else Message("replay.passed")))
    if call.discard:
        what = Text(", ").join(
            filter(None, (what, Text.assemble(say(Message("replay.discarded")), " ", tiles([call.discard]))))
        )
    if call.penalty:
        what.append(" " + say(Message("replay.penalty", count=call.penalty)), "red")
    if not call.pressed and not call.discard:
        what.append(" " + say(Message("replay.not_pressed")), "dim")
    if call.doubts:
        what.append(" " + say(Message("replay.unsure", reasons=call.doubts)), "yellow")
    return Text.assemble(
        (_printable(call.photo or minutes(call.seconds)), "dim"), f"  {_printable(call.player)}: ", what
    )


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
