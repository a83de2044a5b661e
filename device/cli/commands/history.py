"""`rummyref history`: lists the journal's games, shows one, or exports it."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from device.cli.options import ConfigOption, DataDirOption, JsonOption, data_folder
from device.cli.terminal_tiles import score_lines, tiles
from device.files import write_atomically
from device.storage.export import FORMATS, Format, StoredGame, outline
from device.storage.history import Entry, History
from scoring import InputError
from scoring.record.facts import TurnOutcome
from scoring.record.summary import summarise
from scoring.record.turn import Turn
from scoring.words.phrases import counted, listed

GAME_HELP = "A game's number, or `last`. Without it, all games are listed."
EXPORT_HELP = "Write the game to a .json, a .csv, or a .zip with its pictures. A bare csv or json prints it."


def history(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    export: Annotated[str | None, typer.Option(metavar="FILE", help=EXPORT_HELP)] = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """List past games, show one turn by turn, or export it.

    For a bug report: rummyref history last --export game.zip
    """
    folder = data_folder(data_dir)
    journal, console = History(folder), Console(highlight=False, soft_wrap=True)
    if game is None and export is None:
        entries = journal.games(journal.count())[::-1]
        if as_json:
            print(json.dumps([outline(entry.id, entry.started, entry.summary) for entry in entries]))
        else:
            console.print(*[*map(_entry, entries)] or [Text(f"There are no games in {folder}.")], sep="\n")
        return
    number = _number(journal, game or "last")
    if export is not None:
        _export(journal, number, export, as_json)
    elif as_json:
        _export(journal, number, "json", as_json)
    else:
        console.print(*_story(journal.game(number)), sep="\n")


def _number(journal: History, typed: str) -> int:
    if typed.strip().lower() == "last":
        for entry in journal.games(1):
            return entry.id
        raise InputError("there are no games in the journal")
    try:
        return int(typed.removeprefix("#"))
    except ValueError:
        raise InputError(f"{typed!r} is no game's number: `rummyref history` lists them") from None


def _export(journal: History, number: int, target: str, as_json: bool) -> None:
    ending = target.rpartition(".")[2].lower()
    form: Format | None = next((form for form in FORMATS if form == ending), None)
    if form is None:
        raise InputError(f"--export {target} must end in {listed((f'.{form}' for form in FORMATS), 'or')}")
    exported = journal.export(number, form, censored=False)
    bare = target.lower() == form
    if bare and (form == "json" or (form == "csv" and not as_json)):
        sys.stdout.flush()
        sys.stdout.buffer.write(exported.content)
        return
    path = Path(exported.filename if bare else target).expanduser()
    if path.exists():
        raise InputError(f"{path} exists already: choose another name")
    write_atomically(path, exported.content)
    print(json.dumps({"id": number, "file": str(path)}) if as_json else f"Wrote game {number} to {path}.")


def _entry(entry: Entry) -> Text:
    summary = entry.summary
    if summary.scores:
        scores = zip(summary.players, summary.scores, strict=True)
        result = ", ".join(f"{player.name} {score:+}" for player, score in scores)
    else:
        result = f"{listed(player.name for player in summary.players)}: {summary.state}"
    when = f"{entry.started.astimezone():%Y-%m-%d %H:%M}"
    return Text(f"{entry.id:>4}  {when}  {summary.edition:<8}  {counted(summary.turns, 'turn'):>9}  {result}")


def _story(stored: StoredGame) -> list[Text]:
    game = stored.game
    lines = [_entry(Entry(stored.id, stored.started, summarise(game))), Text()]
    for number, turn in enumerate(game.turns, 1):
        fouls = dict.fromkeys(foul.message for fouled in turn.fouls for foul in fouled.fouls)
        notes = [*(f"foul: {foul}" for foul in fouls), *["out of time"] * turn.timed_out]
        notes += ["overruled"] * turn.overruled
        remark = f" ({'; '.join(notes)})" if notes else ""
        lines.append(Text.assemble(f"{number:>4}  {game.name(turn.seat)} ", _deed(turn), (remark, "dim")))
    return [*lines, Text(), *score_lines(game.sheet)] if game.sheet else lines


def _deed(turn: Turn) -> Text:
    if turn.played:
        return Text.assemble("played ", tiles(placed.tile for placed in turn.played))
    if turn.outcome is TurnOutcome.DREW:
        return Text(f"drew {turn.drawn}" if turn.drawn else "passed")
    return Text("was not seen" if turn.outcome is TurnOutcome.UNSEEN else "pressed, with the camera back")
