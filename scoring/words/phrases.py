"""Lists and guesses for the owner's diagnostics, which are in English only."""

from collections.abc import Iterable
from difflib import get_close_matches


def listed(items: Iterable[object], last: str = "and") -> str:
    """A list in a sentence: "4, 5 and 6"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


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
