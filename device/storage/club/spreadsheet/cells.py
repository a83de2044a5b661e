"""A spreadsheet's dates and scores, however its language writes them."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal

from device.storage.club.spreadsheet.table import plain
from scoring import InputError
from scoring.words.message import Message

# How each month's name begins, in the seven languages, as `plain` leaves it.
_MONTHS = (
    "jan ene oca ינו",
    "feb fev sub פבר",
    "mar mrz mrt maa מרץ",
    "apr avr abr nis אפר",
    "may mai mei מאי",
    "jun juin haz יונ",
    "jul juil tem יול",
    "aug aou ago agu אוג",
    "sep eyl ספט",
    "oct okt eki אוק",
    "nov kas נוב",
    "dec dez dic ara דצמ",
)
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"([2-9]\d{4})(?:[.,]\d+)?")  # days since the one below, where the format was lost
_DAY_ZERO = date(1899, 12, 30)
_MINUS = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"))


def read_days(column: Mapping[int, str]) -> dict[int, date]:
    """By line. Dots are day first. The column decides for slashes, and for dashes if it can."""
    cells = {line: unicodedata.normalize("NFKC", cell).translate(_MINUS) for line, cell in column.items()}
    month_first = {".": False}
    for mark in "/-":
        found = {line: _YEAR_LAST.search(cell) for line, cell in cells.items() if not _year_first(cell)}
        pairs = {line: (int(at[1]), int(at[3])) for line, at in found.items() if at and at[2] == mark}
        by_day = [line for line, (first, second) in pairs.items() if first > 12 >= second]
        by_month = [line for line, (first, second) in pairs.items() if second > 12 >= first]
        if by_day and by_month:
            raise InputError(Message("sheet.mixed_dates", one=cells[by_day[0]], other=cells[by_month[0]]))
        either = [
            line for line, (first, second) in pairs.items() if first != second and max(first, second) <= 12
        ]
        if mark == "/" and either and not (by_day or by_month):
            raise InputError(Message("sheet.unclear_dates", line=either[0], value=cells[either[0]]))
        month_first[mark] = bool(by_month)
    days = {}
    for line, cell in cells.items():
        with suppress(ValueError):
            days[line] = _day(cell, month_first)
        if line not in days:
            raise InputError(Message("sheet.no_date", line=line, value=cell))
    return days


def _year_first(cell: str) -> re.Match[str] | None:
    found = _YEAR_FIRST.search(cell)
    return found if found and (found[2] or len(found[0]) == 8) and not _SERIAL.fullmatch(cell) else None


def _day(cell: str, month_first: Mapping[str, bool]) -> date:
    if found := _SERIAL.fullmatch(cell):
        return _DAY_ZERO + timedelta(int(found[1]))
    if found := _year_first(cell):
        return date(int(found[1]), int(found[3]), int(found[4]))
    if found := _YEAR_LAST.search(cell):
        day, month = (found[3], found[1]) if month_first[found[2]] else (found[1], found[3])
        return date(_year(found[4]), int(month), int(day))
    words = re.findall(r"\d+|[^\W\d]+", plain(re.sub(r"\d+:\d\d.*", "", cell).replace(".", " ")))
    months = (
        number
        for word in reversed(words)  # since `mardi` and `martes` come before their month
        for number, starts in enumerate(_MONTHS, 1)
        if word.removeprefix("ב").startswith(tuple(starts.split()))
    )
    day, year = filter(str.isdecimal, words)
    day, year = (year, day) if len(day) == 4 else (day, year)
    return date(_year(year), next(months, 0), int(day))


def _year(digits: str) -> int:
    return datetime.strptime(digits, "%y" if len(digits) == 2 else "%Y").year


def read_score(cell: str) -> int | None:
    """None for anything but a whole number. So `1.250` is over a thousand, and `12,0` is twelve."""
    text = unicodedata.normalize("NFKC", cell).translate(_MINUS).replace(" ", "")
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    if re.fullmatch(r"[+-]?\d([.,]\d+)?[Ee]\+?0?\d", text):
        return int(number) if (number := Decimal(text.replace(",", "."))) % 1 == 0 else None
    found = re.fullmatch(r"([+-]?)([1-9]\d{0,2}(?:[.,'\u2019]\d{3})|\d{1,9})(?:[.,]0+)?", text)
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None
