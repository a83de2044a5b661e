"""Reading tiles as people type them."""

import re
import unicodedata
from collections import deque
from typing import Protocol

from scoring.errors import InputError
from scoring.tiles import HIGHEST, JOKER, Colour, Row, Table, Tile, face
from scoring.words.message import Message

# In English, German, Dutch, French, Spanish, Hebrew and Turkish, whatever language the device speaks.
# The only single letters are the English ones, so that K, B, O and R mean the same at every table.
_NAMES = {
    Colour.BLACK: "k black schwarz schwarze zwart zwarte noir noire negro negra שחור שחורה siyah kara",
    Colour.BLUE: "b blue blau blaue blauw blauwe bleu bleue azul כחול כחולה mavi",
    Colour.ORANGE: (
        "o y orange yellow gelb gelbe oranje geel gele jaune naranja amarillo amarilla "
        "כתום כתומה צהוב צהובה turuncu sarı"  # noqa: RUF001
    ),
    Colour.RED: "r red rot rote rood rode rouge rojo roja אדום אדומה kırmızı",  # noqa: RUF001
}
_JOKERS = "j joker comodín ג'וקר sahte sahteokey"
_WILD = "okey"  # Turkish for the wild tile. The picture tile is "sahte okey", the false one
_APOSTROPHES = "'`\N{RIGHT SINGLE QUOTATION MARK}\N{HEBREW PUNCTUATION GERESH}"
_JOINED = re.compile(r"([^\W\d_]+)([0-9]{1,9})|([0-9]{1,9})([^\W\d_]+)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_ROW_BREAK = re.compile(r"[/;|\n]")


def _plain(word: str) -> str:
    """The word without case, accents, vowel points or apostrophes, all of which people leave out."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.lower().replace("\N{LATIN SMALL LETTER DOTLESS I}", "i"))
    return "".join(each for each in letters if not unicodedata.combining(each) and each not in _APOSTROPHES)


_COLOUR_NAMES = {_plain(name): colour for colour, names in _NAMES.items() for name in names.split()}
_JOKER_NAMES = frozenset(map(_plain, _JOKERS.split()))


class _Deal(Protocol):
    """The rules, as far as typing needs them."""

    @property
    def wild_tile(self) -> Tile | None: ...


def parse_tile(text: str, rules: _Deal | None = None) -> Tile:
    """One tile as people type it: `r5`, `5R`, `red 5`, `Y12`, `joker`."""
    tiles = parse_tiles(text, rules)
    if len(tiles) != 1:
        raise InputError(Message("typing.not_one_tile", typed=repr(text), how=Message("typing.how")))
    return tiles[0]


def parse_tiles(text: str, rules: _Deal | None = None) -> Row:
    """Tiles parted by spaces or commas. A colour may lead several numbers, as in `black 8 9 10`.

    `okey` is the wild tile of the `rules`, and is refused without them.
    """
    tiles: list[Tile] = []
    leading: str | None = None  # a colour standing alone, which the numbers after it take
    # Text pasted from a right-to-left page carries invisible marks of direction.
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    for part in unicodedata.normalize("NFKC", visible).split(","):
        words = deque(part.split())
        while words:
            word = words.popleft()
            second, third = (words[at] if at < len(words) else "" for at in (0, 1))
            colour_follows = _plain(second).isalpha() and _plain(second) not in (*_JOKER_NAMES, _WILD)
            if _plain(word) in _JOKER_NAMES:
                tiles.append(JOKER)
                if (_plain(word), _plain(second)) == ("sahte", _WILD):
                    words.popleft()
            elif _plain(word) == _WILD:
                if rules is None or rules.wild_tile is None:
                    raise InputError(Message("typing.no_wild_tile", typed=repr(word)))
                tiles.append(rules.wild_tile)
            elif joined := _JOINED.fullmatch(_plain(word)):
                tiles.append(_numbered(joined[1] or joined[4], joined[2] or joined[3], word))
                leading = None
            elif _plain(word).isalpha() and _NUMBER.fullmatch(second):
                leading = word
            elif _NUMBER.fullmatch(word) and colour_follows and not (leading and _NUMBER.fullmatch(third)):
                tiles.append(_numbered(words.popleft(), word, f"{word} {second}"))
                leading = None
            elif _NUMBER.fullmatch(word) and leading:
                tiles.append(_numbered(leading, word, f"{leading} {word}"))
            else:
                raise _no_tile(word)
    return tuple(tiles)


def parse_table(text: str, rules: _Deal | None = None) -> Table:
    """Rows of tiles parted by `/` (or `;`, `|` or a new line)."""
    return tuple(row for part in _ROW_BREAK.split(text) if (row := parse_tiles(part, rules)))


def _numbered(colour: str, number: str, typed: str) -> Tile:
    if _plain(colour) not in _COLOUR_NAMES:
        raise _no_tile(typed)
    if not 1 <= int(number) <= HIGHEST:
        raise InputError(Message("typing.no_such_number", typed=repr(typed), highest=HIGHEST))
    return face(_COLOUR_NAMES[_plain(colour)], int(number))


def _no_tile(typed: str) -> InputError:
    return InputError(Message("typing.no_tile", typed=repr(typed), how=Message("typing.how")))
