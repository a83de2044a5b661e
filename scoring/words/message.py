"""A sentence as a code with arguments, so that it can be stored and then worded in any language.

>>> from scoring import parse_tiles
>>> Message("phrase.both", others=parse_tiles("R5 J"), last="Ann")
'red 5, joker and Ann'

An argument is a number, a name, a tile, a colour, another message, or a tuple of those. One called `count`
chooses the plural form. In a catalog, a placeholder may say how its argument is worded:

    {tiles:and}  {tiles:or}   a list in a sentence: "red 5, blue 7 and a joker"
    {tiles:row}               a row as it lies: "black 8 9 joker 12"
    {parts}                   a tuple parted by commas; also {parts:spaces} and {parts:semicolons}
    {why:stop}                with a full stop, unless it has an end already
    {why:sentence}            the same, and with a capital
    {points:+}                Python's own formats
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Self

from scoring.tiles import Colour, Tile
from scoring.words.catalogs import ENGLISH, template

Argument = str | int | float | Tile | Colour | Sequence["Argument"]

_SEPARATORS = {"": ", ", "spaces": " ", "semicolons": "; "}


class Message(str):
    """As a string it is its English wording. Joining it loses the code, so nest messages instead."""

    __slots__ = ("arguments", "code")
    code: str
    arguments: Mapping[str, Argument]

    def __new__(cls, code: str, /, **arguments: Argument) -> Self:
        message = super().__new__(cls, _fill(code, arguments, ENGLISH))
        message.code, message.arguments = code, arguments
        return message

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Message, self.code, **self.arguments), ()


def word(text: str, language: str) -> str:
    """The text in that language. A plain string, such as a name, stays as it is."""
    if isinstance(text, Message) and language != ENGLISH:
        return _fill(text.code, text.arguments, language)
    return text


def reason(error: BaseException) -> str:
    """What an error says, still as a message if it was raised with one."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Message) else str(error)


def _fill(code: str, arguments: Mapping[str, Argument], language: str) -> str:
    count = arguments.get("count")
    words = template(code, language, count if isinstance(count, int) else None)
    return words.format_map({name: _Placeholder(value, language) for name, value in arguments.items()})


class _Placeholder:
    def __init__(self, value: Argument, language: str) -> None:
        self._value = value
        self._language = language

    def __format__(self, style: str) -> str:
        return _styled(self._value, style, self._language)


def _styled(value: Argument, style: str, language: str) -> str:
    match value:
        case _ if style in ("stop", "sentence"):
            text = _styled(value, "", language)
            text = text if text.endswith((".", "?", "!")) else f"{text}."
            return text[:1].upper() + text[1:] if style == "sentence" else text
        case Tile():
            return _tile(value, language)
        case Colour():
            return template(f"phrase.colour.{value.word}", language)
        case str():
            return format(word(value, language), style)
        case Sequence():
            return _row(value, language) if style == "row" else _list(value, style, language)
    return format(value, style)


@cache  # a table of fouls names hundreds
def _tile(tile: Tile, language: str) -> str:
    if tile.colour is None:
        return template("phrase.joker", language)
    return _fill("phrase.tile", {"colour": tile.colour, "number": tile.number}, language)


def _list(items: Sequence[Argument], style: str, language: str) -> str:
    if style in _SEPARATORS:
        return _SEPARATORS[style].join(_styled(item, "", language) for item in items)
    words = [
        template("phrase.a_joker", language)
        if isinstance(item, Tile) and item.is_joker
        else _styled(item, "", language)
        for item in items
    ]
    if len(words) < 2:
        return "".join(words)
    code = {"and": "phrase.both", "or": "phrase.either"}[style]
    return _fill(code, {"others": words[:-1], "last": words[-1]}, language)


def _row(row: Sequence[Argument], language: str) -> str:
    """A row of one colour names it once."""
    numbered = {at: tile for at, tile in enumerate(row) if isinstance(tile, Tile) and tile.colour}
    colours = {tile.colour for tile in numbered.values() if tile.colour}
    if len(colours) != 1:
        return _list(row, "", language)
    first = min(numbered)
    jokers = "".join(f"{_styled(joker, '', language)} " for joker in row[:first])
    numbers = [numbered[at].number if at in numbered else row[at] for at in range(first, len(row))]
    return _fill("phrase.row", {"jokers": jokers, "colour": colours.pop(), "numbers": numbers}, language)


def sentence(text: str | BaseException) -> Message:
    """With a capital and a full stop."""
    return Message("phrase.sentence", text=text if isinstance(text, str) else reason(text))


def sentences(*parts: str) -> Message:
    """One after another. Empty ones are left out."""
    return Message("phrase.sentences", parts=tuple(filter(None, parts)))
