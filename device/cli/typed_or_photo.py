"""Arguments that are either typed tiles or the name of a photo."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from scoring import InputError, parse_table
from scoring.tiles import Table
from scoring.words.message import Message, reason

TYPING_HELP = (
    "Type tiles as R5, 5r, red 5 or J, parted by spaces or commas. "
    "K is black, B is blue, O or Y is orange (yellow), R is red."
)
_NO_TILES = ("empty", "none", "-")
_LIKE_A_PATH = re.compile(r"^(\.\.?|~|/[^\s/]+)/|\.[A-Za-z][A-Za-z0-9]{2,3}$")


def typed_or_photo(text: str, label: str) -> Table | Path:
    """What reads as tiles is tiles, whatever files there are. `label` says which argument this is."""
    if text.strip().lower() in _NO_TILES:
        return ()
    try:
        return parse_table(text)
    except InputError as error:
        # Unlike pathlib's, these take a name of any length and with any `~`.
        path = os.path.expanduser(text)  # noqa: PTH111
        if os.path.exists(path):  # noqa: PTH110
            return Path(path)
        if _LIKE_A_PATH.search(text.strip()):
            raise InputError(Message("command.no_photo", what=label, path=text)) from None
        raise InputError(Message("command.about", what=label, text=reason(error))) from None


def doubt_lines(doubts: Sequence[str]) -> Iterator[str]:
    """What goes before an answer that rests on a doubtful photo."""
    if doubts:
        yield Message("command.unsure")
        yield from (Message("command.item", text=doubt) for doubt in doubts)
        yield Message("command.likeliest")
