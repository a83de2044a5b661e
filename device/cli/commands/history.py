"""`rummyref history`: lists the journal's games, shows one, exports them, or imports another table's."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from device.cli import importing
from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    LanguageOption,
    data_folder,
    language_in_force,
    rules_in_force,
)
from device.cli.terminal_history import entry_line, story
from device.files import write_atomically
from device.settings.config import load_config
from device.storage.club.export import FORMATS, Export, Format, outline
from device.storage.club.history import Entry, History
from device.storage.club.results import CLUB_FORMATS, Club
from scoring import InputError
from scoring.words.message import Message, word

GAME_HELP = "A game's number, or `last`. Without it, all games are listed."
EXPORT_HELP = "Write the game to a .json, a .csv, or a .zip with its pictures. A bare csv or json prints it."
ALL_HELP = "Export every game's result: as .json for another referee, or as .csv."
IMPORT_HELP = (
    "Take in another referee's `--all --export`, or a spreadsheet's .csv, once however often it is run."
)
RULES_HELP = "With --import: the edition of a spreadsheet's games. Otherwise that of the next game."
CONFIRM_HELP = "With --import: take dates that look like slips."
SAME_HELP = "With --import: their player is this one of ours."
NEW_HELP = "With --import: their player is none of ours."

Form = TypeVar("Form", bound=Format)


def history(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    export: Annotated[str | None, typer.Option(metavar="FILE", help=EXPORT_HELP)] = None,
    every: Annotated[bool, typer.Option("--all", help=ALL_HELP)] = False,
    source: Annotated[Path | None, typer.Option("--import", metavar="FILE", help=IMPORT_HELP)] = None,
    same: Annotated[list[str] | None, typer.Option(metavar="THEIRS=OURS", help=SAME_HELP)] = None,
    new: Annotated[list[str] | None, typer.Option(metavar="NAME", help=NEW_HELP)] = None,
    rules: Annotated[str | None, typer.Option(metavar="EDITION", help=RULES_HELP)] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help=CONFIRM_HELP)] = False,
    language_code: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """List, show, export or import past games.

    For a bug report: rummyref history last --export game.zip
    """
    if config is not None:
        load_config(config)
    if source is not None and (game or export or every):
        raise InputError("--import goes without a game, --all and --export")
    if source is None and (same or new or rules or confirm):
        raise InputError("--same, --new, --rules and --confirm go with --import")
    if every and game is not None:
        raise InputError("give a game or --all, not both")
    folder, language = data_folder(data_dir), language_in_force(language_code, config, data_dir)
    journal, console = History(folder), Console(highlight=False, soft_wrap=True)

    def tell(document: object, *lines: Text | str) -> None:
        if as_json:
            print(json.dumps(document))
        else:
            console.print(
                *(Text(word(each, language)) if isinstance(each, str) else each for each in lines), sep="\n"
            )

    if source is not None:
        played_by = rules_in_force(rules, config, data_dir)
        imported = importing.take_in(
            folder, source, same or [], new or [], played_by, language, may_ask=not as_json, confirmed=confirm
        )
        tell(imported.counts, imported.summary)
    elif every and export is not None:
        if path := _export(export, CLUB_FORMATS, Club(folder).export, as_json):
            count = journal.count()
            tell({"games": count, "file": path}, Message("history.wrote_all", count=count, path=path))
    elif game is None and export is None:
        entries = journal.games(None)[::-1]
        lines = [] if as_json else [entry_line(entry, language) for entry in entries]
        empty = [] if entries else [Message("history.no_games_in", path=str(folder))]
        tell(list(map(_outline, entries)), *lines, *empty)
    else:
        entry = journal.entry(number := _number(journal, game or "last"))
        if export is None and entry.source != "table":
            tell(
                _outline(entry),
                entry_line(entry, language),
            )
        elif export is None and not as_json:
            tell(None, entry_line(entry, language), "", *story(journal.game(number).game, language))
        elif path := _export(
            export or "json", FORMATS, lambda form: journal.export(number, form, censored=False), as_json
        ):
            tell({"id": number, "file": path}, Message("history.wrote", number=number, path=path))


def _outline(entry: Entry) -> dict[str, object]:
    return {
        **outline(entry.id, entry.started, entry.summary),
        "source": entry.source,
        "day": entry.day.isoformat(),
    }


def _number(journal: History, typed: str) -> int:
    """`last` is the last game refereed here, if any was."""
    if typed.strip().lower() == "last":
        if not (entries := journal.games(None)):
            raise InputError(Message("history.no_games"))
        return next((entry for entry in entries if entry.source == "table"), entries[0]).id
    try:
        return int(typed.removeprefix("#"))
    except ValueError:
        raise InputError(Message("history.no_number", typed=repr(typed))) from None


def _export(
    target: str, forms: tuple[Form, ...], make: Callable[[Form], Export], as_json: bool
) -> str | None:
    """The file that was written, or None if the export was printed."""
    ending = target.rpartition(".")[2].lower()
    form = next((form for form in forms if form == ending), None)
    if form is None:
        raise InputError(Message("history.ending", typed=target, endings=tuple(f".{form}" for form in forms)))
    exported = make(form)
    bare = target.lower() == form
    if bare and (form == "json" or (form == "csv" and not as_json)):
        sys.stdout.flush()
        sys.stdout.buffer.write(exported.content)
        return None
    path = Path(exported.filename if bare else target).expanduser()
    if path.exists():
        raise InputError(Message("history.exists", path=str(path)))
    write_atomically(path, exported.content)
    return str(path)
