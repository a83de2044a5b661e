"""`rummyref restore`: a backup, into an empty data folder or in place of what one holds."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.files import why
from device.storage import backup
from device.storage.sole_use import sole_use
from scoring import InputError
from scoring.words.message import Message, sentences


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A ZIP that `rummyref backup` wrote.")],
    language: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Bring back a backup's games, people, settings and tile sets.

    What they replace is kept in the data folder. Stop the referee first, or restore from its page.
    """
    say, folder, source = spoken(language, config, data_dir), data_folder(data_dir), file.expanduser()
    try:
        counted = backup.check(source)
    except OSError as error:
        raise InputError(Message("storage.at", path=str(source), why=why(error))) from None
    with sole_use(folder):
        if backup.is_staged(folder):  # an earlier restore was cut short
            backup.put_in_place(folder)
        backup.stage(folder, source)
        kept = backup.put_in_place(folder)
    told = [Message("backup.restored", path=str(folder)), counted.summary]
    told += [Message("backup.kept", path=str(kept))] if kept else []
    print(json.dumps({**asdict(counted), "kept": kept and str(kept)}) if as_json else say(sentences(*told)))
