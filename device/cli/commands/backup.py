"""`rummyref backup`: the data folder's games, people, settings and tile sets as one ZIP."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.files import why
from device.storage.backup import back_up
from scoring import InputError, RummyrefError
from scoring.words.message import Message, sentences


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The ZIP to write. It must be new.")],
    language: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the games, people, settings and tile sets to one ZIP.

    It is safe while the referee runs, and holds no pictures, pairings or passwords.
    """
    say, folder, target = spoken(language, config, data_dir), data_folder(data_dir), file.expanduser()
    if not folder.is_dir():
        raise InputError(Message("backup.no_folder", path=str(folder)))
    if target.exists():
        raise InputError(Message("history.exists", path=str(target)))
    try:
        counted = back_up(folder, target)
    except OSError as error:
        raise RummyrefError(Message("storage.at", path=str(target), why=why(error))) from None
    told = sentences(Message("backup.wrote", path=str(target)), counted.summary)
    print(json.dumps({"file": str(target), **asdict(counted)}) if as_json else say(told))
