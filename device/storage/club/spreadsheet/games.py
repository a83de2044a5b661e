"""A spreadsheet goes in, and its games come out as if another table had exported them.

It has a row for each player (`Date;Player;Score`), or a row for each game (`Date;Ann;Bob`). Every id derives
from what the rows say, so a second import of them, here or at another table, brings the same games.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import dropwhile

from device.storage.club import paper
from device.storage.club.exchange import Parcel, SharedGame, SharedPlayer, parcel_of
from device.storage.club.spreadsheet.cells import read_days, read_score
from device.storage.club.spreadsheet.table import Row, Table, meaning, read_table
from scoring import InputError, Rules, edition
from scoring.record.people import checked_name
from scoring.record.roster import is_nobody, name_key
from scoring.words.message import Message, reason

_ABSENT = re.compile(r"\W*(x|n/?a|nan|null|none)?\W*", re.IGNORECASE)  # the cell of one who sat a game out


@dataclass(slots=True)
class _Game:
    line: int
    day: date
    edition: str
    scores: list[tuple[str, int]] = field(default_factory=list)
    won: list[bool] = field(default_factory=list)  # only where the sheet says


def read_spreadsheet(content: bytes, rules: Rules) -> Parcel:
    """`rules` are those of its games, unless it has a column for the edition."""
    table = read_table(content)
    dated = next(at for kind in ("date", "started") if (at := table.column(kind)) is not None)
    name, score = table.column("name"), table.column("score")
    rows = dropwhile(lambda row: not re.search(r"\d", "".join(row.cells)), table.rows)  # more of the headings
    table = replace(table, rows=[row for row in rows if _is_result(row, dated, name)])
    days = _days(table, dated)
    if name is not None and score is not None and not _are_numbers(table, name):
        games = _row_for_each_player(table, days, name, score)
    else:
        games = list(_row_for_each_game(table, days, dated))
    if not games:
        raise InputError(Message("sheet.no_games"))
    return parcel_of(list(_shared(sorted(games, key=lambda game: game.day), rules)), typed=True)


def _is_result(row: Row, dated: int, name: int | None) -> bool:
    """Not a row of totals, nor a remark by itself."""
    cells = list(filter(None, row.cells))
    labels = (cells[0], row.cells[dated], "" if name is None else row.cells[name])
    if any(meaning(label) == "total" for label in labels):
        return False
    alone = len(cells) == 1 and (name is None or not row.cells[name] or name == 0)
    return not (alone and (not row.cells[dated] or not re.search(r"\d[-/.]\d|^\d+$", cells[0])))


def _days(table: Table, dated: int) -> dict[int, date]:
    """By line. An empty date is that of the row above, as where cells were merged."""
    days = read_days({row.line: row.cells[dated] for row in table.rows if row.cells[dated]})
    last = None
    for row in table.rows:
        if (last := days.get(row.line, last)) is None:
            raise InputError(Message("sheet.no_date", line=row.line, value=""))
        days[row.line] = last
    return days


def _are_numbers(table: Table, column: int) -> bool:
    return any(re.fullmatch(r"\W*\d[\W\dE]*", row.cells[column]) for row in table.rows)


def _row_for_each_player(table: Table, days: dict[int, date], name: int, score: int) -> list[_Game]:
    """With no number, the rows of one date are one game until a name repeats."""
    numbered, state, won, named = map(table.column, ("game", "state", "won", "edition"))
    numbers = [number for row in table.rows if (number := _cell(row, numbered))]
    if len(set(numbers)) == len(table.rows):  # they count the rows, and not the games
        numbered = None
    games: list[_Game] = []
    latest: dict[tuple[date, str], _Game] = {}
    day, number = None, ""
    for row in table.rows:
        number = _cell(row, numbered) or (number if day == days[row.line] else "")
        number = str(read_score(number) or number)
        day, player = days[row.line], re.sub(r"(?<=\w\w)\.$", "", row.cells[name])
        if not (player or row.cells[score]) or _cell(row, state) in ("unfinished", "abandoned"):
            continue
        if not player:
            raise InputError(Message("sheet.no_name", line=row.line))
        game = latest.get((day, number))
        if game is None or (
            not number.isdecimal() and name_key(player) in (name_key(n) for n, _ in game.scores)
        ):
            games.append(game := _Game(row.line, day, _cell(row, named)))
            latest[day, number] = game
        game.scores.append((player, _score(row, score)))
        game.won += [flag == "1"] if (flag := _cell(row, won)) in ("0", "1") else []
    return games


def _row_for_each_game(table: Table, days: dict[int, date], dated: int) -> Iterator[_Game]:
    players = {
        at: heading
        for at, heading in enumerate(table.headings)
        if at != dated and heading and _is_a_name(table, at) and _are_numbers(table, at)
    }
    if len(players) < 2 and table.rows:
        raise InputError(Message("sheet.no_columns"))
    for at, heading in enumerate(table.headings):
        if meaning(heading) in ("name", "score") and at not in players and _are_numbers(table, at):
            raise InputError(Message("sheet.no_columns"))  # rather than leave out someone's scores
    named = table.column("edition")
    for row in table.rows:
        scores = [
            (name, _score(row, at)) for at, name in players.items() if not _ABSENT.fullmatch(row.cells[at])
        ]
        if scores:
            yield _Game(row.line, days[row.line], _cell(row, named), scores)


def _is_a_name(table: Table, column: int) -> bool:
    """Ronda and Dag are headings in some languages, and people where their cells are plainly scores."""
    heading, numbers = table.headings[column], [read_score(row.cells[column]) for row in table.rows]
    scored = numbers.count(0) > 1 or any(number and number < 0 for number in numbers)
    kind = meaning(heading)
    return kind is None or is_nobody(heading) or (scored and kind not in ("total", "score"))


def _cell(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells[column]


def _score(row: Row, column: int) -> int:
    if (score := read_score(row.cells[column])) is None:
        raise InputError(Message("sheet.no_score", line=row.line, value=row.cells[column]))
    return score


def _shared(games: list[_Game], rules: Rules) -> Iterator[SharedGame]:
    people: dict[str, str] = {}  # their ids, by the keys of their names
    seen = Counter[object]()
    for game in games:
        if len(game.scores) == 1:
            raise InputError(Message("sheet.alone", line=game.line, name=game.scores[0][0]))
        try:
            names, points = [checked_name(name) for name, _ in game.scores], [at for _, at in game.scores]
            paper.check_scores(names, points)
            paper.check_day(game.day)
            own = edition(game.edition) if game.edition and game.edition != rules.name else rules
        except InputError as error:
            raise InputError(Message("sheet.at", line=game.line, why=reason(error))) from None
        content = (str(game.day), *sorted(zip(map(name_key, names), points, strict=True)))
        seen.update((content, game.day))
        uid = _digest(content, seen[content])
        won = game.won if len(game.won) == len(names) else paper.best(points, own.lowest_wins)
        ids = [
            None if is_nobody(n) else people.setdefault(name_key(n), _digest(uid, name_key(n))) for n in names
        ]
        yield SharedGame(
            uid=uid,
            revision=0,
            stamp=_digest(own.name, seen[game.day], ids, won),  # two tables may have read it differently
            day=game.day,
            started=paper.moment(game.day, seen[game.day]),
            edition=own.name,
            state="finished",
            turns=0,
            blocked=False,
            lowest_wins=own.lowest_wins,
            players=[
                SharedPlayer(seat=seat, person=ids[seat], name=name, score=points[seat], won=won[seat])
                for seat, name in enumerate(names)
            ],
        )


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
