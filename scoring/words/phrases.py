"""Tiles, lists and guesses as a player would say them."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from scoring.tiles import Tile


def listed(items: Iterable[object], last: str = "and") -> str:
    """A list in a sentence: "4, 5 and 6"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def say_row(row: Sequence[Tile]) -> str:
    """A row as it lies: "black 8 9 joker 12", or "red 7, blue 7, joker"."""
    colours = {tile.colour for tile in row if tile.colour}
    if len(colours) != 1:
        return ", ".join(tile.words for tile in row)
    first = next(at for at, tile in enumerate(row) if tile.colour)
    return " ".join(
        tile.words if at == first or tile.is_joker else str(tile.number) for at, tile in enumerate(row)
    )


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of an error message: the nearest known word or, when none is near, them all."""
    choices = list(known)
    lower = word.lower()
    near = get_close_matches(lower, choices, n=1, cutoff=0.75)
    near = near or [choice for choice in choices if len(lower) > 3 and lower in choice]
    near = near or get_close_matches(lower, choices, n=1)
    if near:
        return f"did you mean {listed(map(repr, near), 'or')}?"
    return f"choose from {listed(choices, 'or')}"
