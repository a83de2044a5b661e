"""Tiles and score sheets, drawn for a terminal."""

from collections.abc import Iterable

from rich.text import Text

from scoring import Colour, ScoreSheet, Tile
from scoring.words.catalogs import ENGLISH
from scoring.words.message import word

INKS = {Colour.BLACK: "#111111", Colour.BLUE: "#0050c8", Colour.ORANGE: "#b85c00", Colour.RED: "#d00020"}


def tiles(row: Iterable[Tile]) -> Text:
    """Each in its ink on ivory, and with its colour's letter for those who cannot tell inks apart."""
    return Text(" ").join(
        Text(str(tile), f"bold {INKS[tile.colour] if tile.colour else '#8020a0'} on #fff8e0") for tile in row
    )


def score_lines(sheet: ScoreSheet, language: str = ENGLISH) -> list[Text]:
    return [
        Text.assemble(
            f"  {word(line.player, language)}: {line.score:+} ({word(line.arithmetic, language)}) ",
            tiles(sorted(line.rack)),
        )
        for line in sheet.lines
    ]
