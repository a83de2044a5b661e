"""`presses.csv`: when each button went down, and for how long. People type and edit this file."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from device.files import decode
from scoring import InputError
from scoring.words.message import Message

HEADER = ("seconds", "button", "held")
REFEREE_BUTTON = "referee"
TAP_SECONDS = 0.1  # for a press whose length is not given
LARGEST_FILE = 1_000_000  # bytes; some 70,000 presses
_SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class ButtonPress:
    seconds: float  # into the game
    button: int | None  # from 1, in playing order; None for the referee's
    held: float = TAP_SECONDS

    @property
    def line(self) -> str:
        return f"{self.seconds:.2f},{self.button or REFEREE_BUTTON},{max(self.held, 0.01):.2f}\n"


def read_presses(path: Path, players: int) -> tuple[ButtonPress, ...]:
    """In order of time. Raises InputError, naming the line, for anything that is no press."""
    presses = []
    for line, cells in _rows(path):
        for value in (cells["seconds"], cells["held"] or "0"):
            if _number(value) is None:
                raise InputError(Message("recording.no_time", path=str(path), line=line, value=value))
        button = _number(cells["button"])
        if cells["button"].casefold() != REFEREE_BUTTON and button not in range(1, players + 1):
            raise InputError(
                Message(
                    "recording.no_button", path=str(path), line=line, value=cells["button"], players=players
                )
            )
        held = _number(cells["held"]) or TAP_SECONDS
        presses.append(ButtonPress(_number(cells["seconds"]) or 0.0, int(button or 0) or None, held))
    return tuple(sorted(presses, key=lambda press: press.seconds))


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, by line number. Titles, blank rows and comments are passed over."""
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(Message("recording.too_large", path=str(path), megabytes=LARGEST_FILE // 1_000_000))
    lines = decode(path.read_bytes()).splitlines()
    start, separator, names = _header(path, lines)
    for number, line in enumerate(lines[start:], start + 1):
        cells = _cells(line, separator)
        if not any(cells) or cells[0].startswith("# ") or _names(cells) == names:
            continue
        if any(cells[len(names) :]):
            raise InputError(Message("recording.too_many_cells", path=str(path), line=number))
        yield number, dict.fromkeys(HEADER, "") | dict(zip(names, cells, strict=False))


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            if {"seconds", "button"} <= set(names := _names(_cells(line, separator))):
                return number, separator, names
    raise InputError(Message("recording.no_header", path=str(path), header=",".join(HEADER)))


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
    cells = [unicodedata.normalize("NFKC", cell).strip() for cell in cells]
    # Where commas part the cells, one inside a number is no decimal comma if three digits follow it.
    return [re.sub(r"(?<=\d),(?=\d{3}\b)", "", cell) for cell in cells] if separator == "," else cells


def _names(cells: list[str]) -> list[str]:
    """A heading's first word, so that `Held (s)` is `held`."""
    return [re.split(r"\W", cell.casefold())[0] for cell in cells]


def _number(cell: str) -> float | None:
    """The last point or comma is the decimal one. Spaces and any before it part the thousands."""
    try:
        number = float(re.sub(r"\s|[.,](?=\d{3}[.,])", "", cell).replace(",", ".").removesuffix("s"))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None
