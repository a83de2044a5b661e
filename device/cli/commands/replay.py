"""`rummyref replay`: referees a recorded game."""

import json
import math
import sys
import unicodedata
from dataclasses import asdict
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
from device.cli.recording import progress_shown
from device.cli.terminal_replay import game_document, print_games, verdict_line
from device.hardware.clock import FakeClock
from device.runtime.eyes import Eyes
from device.runtime.replay.archive import is_archive, replay_archive
from device.runtime.replay.calls import Replayed, seated
from device.runtime.replay.photos import replay_photos
from device.runtime.replay.recording import real_eyes, replay_recording
from device.storage.recordings.folder import Setting, is_recording, read_recording, read_setting
from device.storage.tile_sets import open_recogniser, tile_set_in_use
from scoring import InputError, Rules
from scoring.rules.editions import check_players
from scoring.words.message import Message
from vision.picture.photos import photos_in

FOLDER_HELP = (
    "A recording (video.* and presses.csv); one photo for each press, in order of name; "
    "or the ZIP of a report or a game."
)
PLAYERS_HELP = "The players' names, in playing order. A recording from `run --record` has its own."


def replay(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=FOLDER_HELP)],
    players: Annotated[str | None, typer.Option(metavar="A,B,...", help=PLAYERS_HELP)] = None,
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game, or give a reported verdict again.

    The table starts empty. A recording goes through the live referee, which follows forgotten presses. With
    photos, the one after a foul is the same player's, and once a player is out, each further one shows a
    loser's rack. A game's ZIP is checked against its pictures. Nothing is added to the journal.
    """
    say, verdicts = spoken(language, config, data_dir), None

    def eyes() -> Eyes:
        return Eyes(open_recogniser(data_folder(data_dir)), FakeClock())

    games: tuple[Replayed, ...]
    if is_archive(folder):
        if edition is not None:
            raise InputError(Message("replay.own_rules", path=str(folder)))
        game, verdicts = replay_archive(folder, eyes, None if players is None else _names(players))
        games = (game,)
    elif is_recording(folder):
        setting = read_setting(folder)
        own_rules = setting.rules if edition is None and config is None else None
        rules = Rules.from_json(own_rules) if own_rules else rules_in_force(edition, config, data_dir)
        names = _seats(players, setting, rules)
        recording = read_recording(folder, len(names))
        recogniser = open_recogniser(folder if tile_set_in_use(folder) else data_folder(data_dir))
        with progress_shown(say, quietly=as_json) as on_progress:
            games = replay_recording(recording, names, rules, real_eyes(recording, recogniser), on_progress)
        if unfilmed := math.ceil(sum(game.unfilmed for game in games)):
            _warn(say(Message("replay.unfilmed", count=unfilmed)))
    else:
        rules = rules_in_force(edition, config, data_dir)
        names, photos = _seats(players, Setting(), rules), photos_in(folder)
        games = (replay_photos(photos, names, rules, eyes()),)
        if spare := photos[len(games[0].calls) :]:
            _warn(say(Message("replay.left_out", count=len(spare), first=spare[0].name)))
    if as_json:
        documents = [game_document(game, say) for game in games]
        report = {"report": asdict(verdicts) | {"replayed": say(verdicts.replayed)}} if verdicts else {}
        print(json.dumps({**documents[0], "games": documents, **report}))
        return
    print_games(games, say)
    if verdicts:
        print(verdict_line(verdicts, say))


def _warn(words: str) -> None:
    print(f"rummyref: {words}", file=sys.stderr)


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
