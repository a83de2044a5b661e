"""Reading tiles as people type them."""

import re
import unicodedata
from collections import deque

from scoring.errors import InputError
from scoring.tiles import COLOURS, HIGHEST, JOKER, Colour, Row, Table, Tile, face
from scoring.words.message import Message

_COLOUR_NAMES = {
    **{colour.value.lower(): colour for colour in COLOURS},
    **{colour.word: colour for colour in COLOURS},
    "y": Colour.ORANGE,
    "yellow": Colour.ORANGE,
}
_JOKER_NAMES = ("j", "joker")
_JOINED = re.compile(r"([a-z]+)([0-9]{1,9})|([0-9]{1,9})([a-z]+)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_ROW_BREAK = re.compile(r"[/;|\n]")


def parse_tile(text: str) -> Tile:
    """One tile as people type it: `r5`, `5R`, `red 5`, `Y12`, `joker`."""
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise InputError(Message("typing.not_one_tile", typed=repr(text), how=Message("typing.how")))
    return tiles[0]


def parse_tiles(text: str) -> Row:
    """Tiles parted by spaces or commas. A colour may lead several numbers, as in `black 8 9 10`."""
    tiles: list[Tile] = []
    leading: str | None = None  # a colour standing alone, which the numbers after it take
    for part in unicodedata.normalize("NFKC", text).split(","):
        words = deque(part.split())
        while words:
            word = words.popleft()
            second, third = (words[at] if at < len(words) else "" for at in (0, 1))
            colour_follows = second.isalpha() and second.lower() not in _JOKER_NAMES
            if word.lower() in _JOKER_NAMES:
                tiles.append(JOKER)
            elif joined := _JOINED.fullmatch(word.lower()):
                tiles.append(_numbered(joined[1] or joined[4], joined[2] or joined[3], word))
                leading = None
            elif word.isalpha() and _NUMBER.fullmatch(second):
                leading = word
            elif _NUMBER.fullmatch(word) and colour_follows and not (leading and _NUMBER.fullmatch(third)):
                tiles.append(_numbered(words.popleft(), word, f"{word} {second}"))
                leading = None
            elif _NUMBER.fullmatch(word) and leading:
                tiles.append(_numbered(leading, word, f"{leading} {word}"))
            else:
                raise _no_tile(word)
    return tuple(tiles)


def parse_table(text: str) -> Table:
    """Rows of tiles parted by `/` (or `;`, `|` or a new line)."""
    return tuple(row for part in _ROW_BREAK.split(text) if (row := parse_tiles(part)))


def _numbered(colour: str, number: str, typed: str) -> Tile:
    if colour.lower() not in _COLOUR_NAMES:
        raise _no_tile(typed)
    if not 1 <= int(number) <= HIGHEST:
        raise InputError(Message("typing.no_such_number", typed=repr(typed), highest=HIGHEST))
    return face(_COLOUR_NAMES[colour.lower()], int(number))


def _no_tile(typed: str) -> InputError:
    return InputError(Message("typing.no_tile", typed=repr(typed), how=Message("typing.how")))
