"""`rummyref standings`: who is ahead over the finished games of a period."""

import json
import re
from calendar import monthrange
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.storage.club.history import History
from scoring import InputError, edition
from scoring.record.roster import name_key
from scoring.scores import standings as ranking
from scoring.scores.standings_records import head_to_head, records
from scoring.words.message import Message

SINCE_HELP = "Only games from this day on: 2026-03-14, 2026-03, 2026 or today."
RULES_HELP = "Only games of this edition."
PLAYER_HELP = "Show how this person has done against each of the others."
COLUMNS = ("name", "games", "wins", "points", "rating")
MOST_PAIRINGS = 15  # all those of six people


def standings(
    since: Annotated[str | None, typer.Option(metavar="DATE", help=SINCE_HELP)] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only games up to and on this day.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="EDITION", help=RULES_HELP)] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help=PLAYER_HELP)] = None,
    language: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show each person's games, wins, points and rating.

    It also shows how they stand head to head, and the records.
    """
    say = spoken(language, config, data_dir)
    first = None if since is None else _days(since)[0]
    last = None if until is None else _days(until)[1]
    if first and last and first > last:
        raise InputError(Message("standings.backwards"))
    results = History(data_folder(data_dir)).results(first, last, rules and edition(rules).name)
    lines = ranking.standings(results)
    chosen = [line for line in lines if player is None or name_key(line.name) == name_key(player)]
    if player is not None and not chosen:
        raise InputError(Message("standings.no_such_player", name=player))
    if as_json:
        print(json.dumps([{key: getattr(line, key) for key in _columns(chosen)} for line in chosen]))
    elif not lines:
        print(say(Message("standings.none")))
    else:
        Console(highlight=False).print(_table(chosen, say))
        for part in (_pairings(results, lines, chosen), [record.text for record in records(results)]):
            if part:
                print("", *map(say, part), sep="\n")


def _days(typed: str) -> tuple[date, date]:
    """The first and last day of a day, month or year. 01/02/2026 is refused, as it could be either."""
    text = date.today().isoformat() if typed.strip().lower() == "today" else typed.strip()
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(\d{4})$", r"\3-\2-\1", text)
    if found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text):
        year, month, day = found.groups()
        with suppress(ValueError):
            first, last_month = date(int(year), int(month or 1), int(day or 1)), int(month or 12)
            return first, date(first.year, last_month, int(day or monthrange(first.year, last_month)[1]))
    raise InputError(Message("standings.no_date", typed=repr(typed)))


def _columns(lines: Sequence[ranking.Standing]) -> tuple[str, ...]:
    return (*COLUMNS, "penalty_points") if lines and lines[0].penalty_points is not None else COLUMNS


def _table(lines: Sequence[ranking.Standing], say: Callable[[str], str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for key in _columns(lines):
        table.add_column(
            say(Message(f"standings.column.{key}")), justify="left" if key == "name" else "right"
        )
    for line in lines:
        penalty = [] if line.penalty_points is None else [f"{line.penalty_points:+}"]
        table.add_row(
            Text(line.name),
            str(line.games),
            str(line.wins),
            f"{line.points:+}",
            f"{line.rating:.1f}",
            *penalty,
        )
    return table


def _pairings(
    results: Sequence[ranking.Result], lines: Sequence[ranking.Standing], chosen: Sequence[ranking.Standing]
) -> list[str]:
    """All of one person's; or else each pair once, and of a club only those who meet most."""
    names, places = (
        {line.person: line.name for line in lines},
        {line.person: at for at, line in enumerate(lines)},
    )
    pairings = sorted(head_to_head(results), key=lambda pair: (-pair.games, places[pair.person]))
    if len(chosen) == 1:
        shown = [pair for pair in pairings if pair.person == chosen[0].person]
    else:
        shown = [pair for pair in pairings if places[pair.person] < places[pair.other]][:MOST_PAIRINGS]
    return [
        Message(
            "standings.pairing",
            name=names[pair.person],
            other=names[pair.other],
            ahead=pair.ahead,
            behind=pair.behind,
            count=pair.games,
        )
        for pair in shown
    ]
