"""The values that each setting of the rules may take, read as people write them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scoring.errors import InputError
from scoring.words.message import Message
from scoring.words.phrases import suggest

MOST_SEATS = 6
# What two ordinary sets hold when mixed. The searches over locked jokers and for the best play rely on these.
MOST_COPIES = 4
MOST_JOKERS = 4


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number. Where it may be absent, `none` is the word for that, since TOML has no null."""

    lowest: int
    highest: int
    none: str | None = None

    def read(self, key: str, value: object) -> int | None:
        word = _word(value)
        if self.none and word in (self.none, "none", "off", "false"):
            return None
        if whole := re.fullmatch(r"([0-9]{1,9})(\.0*)?", word):
            if self.lowest <= int(whole[1]) <= self.highest:
                return int(whole[1])
            if self.none and int(whole[1]) == 0:
                return None
        code = "typing.number_or_none" if self.none else "typing.number"
        raise InputError(
            Message(
                code,
                key=key,
                lowest=self.lowest,
                highest=self.highest,
                none=self.none or "",
                typed=repr(value),
            )
        )

    def write(self, value: int | None) -> object:
        return self.none if value is None else value


@dataclass(frozen=True, slots=True)
class Choice:
    """One of a few words."""

    words: tuple[str, ...]

    def read(self, key: str, value: object) -> str:
        typed = _word(value).replace("counterclockwise", "anticlockwise")
        for word in self.words:
            if typed == _word(word):
                return word
        raise InputError(Message("typing.choice", key=key, words=self.words, typed=repr(value)))

    def write(self, value: str) -> object:
        return value


@dataclass(frozen=True, slots=True)
class Switch:
    """Yes or no."""

    def read(self, key: str, value: object) -> bool:
        if _word(value) in ("true", "yes", "on", "1"):
            return True
        if _word(value) in ("false", "no", "off", "0"):
            return False
        raise InputError(Message("typing.switch", key=key, typed=repr(value)))

    def write(self, value: bool) -> object:
        return value


@dataclass(frozen=True, slots=True)
class BySeat:
    """A number for each of some seats, which people count from 1."""

    each: Number

    def read(self, key: str, value: object) -> tuple[tuple[int, int | None], ...]:
        pairs = list(value.items()) if isinstance(value, Mapping) else value
        if not isinstance(pairs, list | tuple) or any(
            not isinstance(pair, tuple) or len(pair) != 2 for pair in pairs
        ):
            raise InputError(Message("typing.seats", key=key))
        limits = {}
        for seat, seconds in pairs:
            if _word(seat) not in map(str, range(1, MOST_SEATS + 1)):
                raise InputError(Message("typing.no_seat", key=key, typed=repr(seat), most=MOST_SEATS))
            limits[int(_word(seat))] = self.each.read(
                Message("typing.of_seat", key=key, seat=str(seat)), seconds
            )
        return tuple(sorted(limits.items()))

    def write(self, value: tuple[tuple[int, int | None], ...]) -> object:
        return {str(seat): self.each.write(seconds) for seat, seconds in value}


_SECONDS = Number(5, 3600, "none")

Setting = Number | Choice | Switch | BySeat

_OF_ANY_GAME: Mapping[str, Setting] = {
    "max_players": Number(2, MOST_SEATS),
    "copies": Number(1, MOST_COPIES),
    "jokers": Number(0, MOST_JOKERS),
    "tiles_dealt": Number(1, 50),
    "direction": Choice(("clockwise", "anticlockwise")),
    "opening_points": Number(0, 200),
    "joker_in_opening": Number(0, 200, "tile"),
    "table_in_opening": Switch(),
    "locked_jokers": Switch(),
    "turn_seconds": _SECONDS,
    "seat_seconds": BySeat(_SECONDS),
    "draw_after_no_play": Number(1, 14),
    "draw_after_failed_turn": Number(0, 14),
    "joker_on_rack": Number(0, 500),
    "scoring": Choice(("racks", "laid", "penalty")),
    "blocked_winner": Choice(("fewest-tiles", "lowest-value")),
    "blocked_losers_pay": Choice(("whole-rack", "difference")),
    "match_winner": Choice(("total", "games-won")),
    "unopened_charge": Number(1, 1000, "none"),
    "strict_presses": Switch(),
    "one_after_thirteen": Switch(),
    "match_games": Number(1, 100, "none"),
    "match_points": Number(1, 10000, "none"),
    "match_start": Number(1, 1000, "none"),
}
DISCARD_SETTINGS: Mapping[str, Setting] = {
    "discards": Switch(),
    "starter_extra_tile": Switch(),
    "turned_tile": Choice(("none", "indicator", "trump")),
    "trump_to_go_out": Switch(),
    "take_discard": Choice(("always", "to-lay", "once-opened")),
    "opening_pairs": Number(1, 10, "none"),
    "whole_rack_opens": Switch(),
    "swap_wild": Switch(),
    "tile_values": Choice(("face", "tens")),
    "low_one_in_opening": Number(1, 10),
    "penalty_points": Number(1, 1000, "none"),
    "deal_scoring": Choice(("usual", "shown-hand", "doubles", "bonus")),
    "win_points": Number(1, 1000),
    "pairs_and_wild_charge": Number(1, 1000),
    "double_wild_on_rack": Switch(),
    "unopened_doubled_twice": Switch(),
    "partners": Switch(),
    "rising_opening": Switch(),
    "most_added_to_run": Number(1, 10, "none"),
}
SETTINGS: Mapping[str, Setting] = {**_OF_ANY_GAME, **DISCARD_SETTINGS}


def read_setting(key: str, value: object) -> Any:
    """The value as `Rules` holds it, or an InputError that says what is allowed."""
    if key not in SETTINGS:
        raise InputError(f"there is no rule {key!r}: {suggest(key, SETTINGS)}")
    return SETTINGS[key].read(key, value)


def write_setting(key: str, value: Any) -> object:
    """The value as JSON and TOML hold it."""
    return SETTINGS[key].write(value)


def _word(value: object) -> str:
    """Without case, or the hyphens and spaces between words. A minus sign stays."""
    return re.sub(r"(?<=[a-z])[\s_-]+(?=[a-z])", "", str(value).strip().lower())
