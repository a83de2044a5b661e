"""Arguments that are typed tiles, or else the name of a photo."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from scoring import InputError, Rules, Tile, parse_table, parse_tile
from scoring.rules.editions import check_indicator
from scoring.tiles import Row, Table, write_table
from scoring.words.message import Message, reason

TYPING_HELP = (
    "Type tiles as R5, 5r, red 5 or J, parted by spaces or commas. "
    "K is black, B is blue, O or Y is orange (yellow), R is red. "
    "Colours may also be spelt out in German, Dutch, French, Spanish, Hebrew or Turkish. "
    "In Okey, okey is the wild tile, and sahte okey the picture tile."
)
IndicatorOption = Annotated[
    str | None,
    typer.Option(metavar="TILE", help="The tile turned up before play: the indicator or the trump."),
]
HighestOpeningOption = Annotated[
    int, typer.Option(metavar="POINTS", min=0, help="Under a rising opening: the highest so far.")
]
MostPairsOption = Annotated[
    int, typer.Option(metavar="PAIRS", min=0, help="Under a rising opening: the most pairs so far.")
]
_NO_TILES = ("empty", "none", "-")
_LIKE_A_PATH = re.compile(r"^(\.\.?|~|/[^\s/]+)/|\.[A-Za-z][A-Za-z0-9]{2,3}$")


def typed_or_photo(text: str, label: str, rules: Rules) -> Table | Path:
    """What reads as tiles is tiles, whatever files there are. `label` says which argument this is."""
    if text.strip().lower() in _NO_TILES:
        return ()
    try:
        return parse_table(text, rules)
    except InputError as error:
        # Unlike pathlib's, these take a name of any length and with any `~`.
        path = os.path.expanduser(text)  # noqa: PTH111
        if os.path.exists(path):  # noqa: PTH110
            return Path(path)
        if _LIKE_A_PATH.search(text.strip()):
            raise InputError(Message("command.no_photo", what=label, path=text)) from None
        raise InputError(Message("command.about", what=label, text=reason(error))) from None


def typed_tile(text: str | None, flag: str, rules: Rules) -> Tile | None:
    try:
        return None if text is None else parse_tile(text, rules)
    except InputError as error:
        raise InputError(Message("command.about", what=flag, text=reason(error))) from None


def rules_of_deal(rules: Rules, indicator: str | None, **discard_flags: object) -> Rules:
    """The rules with this deal's indicator. Flags about discards are refused under rules that have none."""
    if not rules.discards:
        for flag, value in {"indicator": indicator, **discard_flags}.items():
            if value not in (None, False):
                flag = f"--{flag.replace('_', '-')}"
                raise InputError(Message("command.no_discards", edition=rules.name, flag=flag))
        return rules
    rules = rules.with_indicator(typed_tile(indicator, "--indicator", rules))
    try:
        check_indicator(rules)
    except InputError as error:
        raise InputError(Message("command.give_indicator", refusal=reason(error))) from None
    return rules


def with_openings_so_far(rules: Rules, points: int, pairs: int) -> Rules:
    if (points or pairs) and not (rules.discards and rules.rising_opening):
        flag = "--highest-opening" if points else "--most-pairs"
        raise InputError(Message("typing.no_rising_opening", flag=flag))
    return rules.with_opening(points=points, pairs=pairs)


def read_rack(photo: Path, label: str, rules: Rules, data_dir: Path) -> tuple[Row, list[str]]:
    """The tiles in a photo of a rack, and the doubts about them."""
    from device.cli import photographs

    seen = photographs.read_rack(photo, rules, data_dir)
    doubts: list[str] = [Message("command.about", what=label, text=doubt.message) for doubt in seen.doubts]
    return tuple(placed.tile for placed in seen.rack), doubts


def doubt_lines(doubts: Sequence[str]) -> Iterator[str]:
    """What goes before an answer that rests on a doubtful photo."""
    if doubts:
        yield Message("command.unsure")
        yield from (Message("command.item", text=doubt) for doubt in doubts)
        yield Message("command.likeliest")


def read_from_photo(rows: Iterable[Iterable[Tile]]) -> str:
    """The line that lets a player check what a photo was read as."""
    seen = write_table(rows)
    return Message("command.read_from_photo", tiles=seen) if seen else Message("command.no_tiles_in_photo")
