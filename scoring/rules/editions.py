"""The settings of a game, and the four editions that give them values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from scoring.errors import InputError
from scoring.rules.settings import MOST_SEATS, SETTINGS, read_setting, write_setting
from scoring.tiles import FACES, JOKER, Tile
from scoring.words.phrases import counted, listed

FEWEST_PLAYERS = 2
RULES_VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every value that editions and households differ on. Get one from `edition`, then `override` it."""

    name: str = "sabra"  # of the edition that these started from
    max_players: int = 4
    copies: int = 2
    jokers: int = 2
    tiles_dealt: int = 14
    direction: Literal["clockwise", "anticlockwise"] = "clockwise"
    opening_points: int = 30
    joker_in_opening: int | None = None  # None: as the tile that it stands for
    table_in_opening: bool = False
    locked_jokers: bool = False
    turn_seconds: int | None = 120  # None: no limit
    seat_seconds: tuple[tuple[int, int | None], ...] = ()  # seats, counted from 1, with limits of their own
    draw_after_no_play: int = 1
    draw_after_failed_turn: int = 3
    joker_on_rack: int = 30
    scoring: Literal["racks", "laid", "penalty"] = "racks"
    blocked_winner: Literal["fewest-tiles", "lowest-value"] = "fewest-tiles"
    blocked_losers_pay: Literal["whole-rack", "difference"] = "whole-rack"
    match_winner: Literal["total", "games-won"] = "total"
    unopened_charge: int | None = None

    def __post_init__(self) -> None:
        for key in SETTINGS:
            object.__setattr__(self, key, read_setting(key, getattr(self, key)))
        if self.max_players * self.tiles_dealt > self.tile_count:
            raise InputError(
                f"a set of {self.tile_count} tiles cannot deal {self.tiles_dealt} each to {self.max_players} "
                "players: lower max_players or tiles_dealt, or raise copies"
            )

    @property
    def tile_count(self) -> int:
        """The size of the whole set."""
        return (len(FACES) - 1) * self.copies + self.jokers

    def copies_of(self, tile: Tile) -> int:
        return self.jokers if tile.is_joker else self.copies

    def seconds_for(self, seat: int) -> int | None:
        """The time limit of the seat with this index (from 0), or None when it has none."""
        return dict(self.seat_seconds).get(seat + 1, self.turn_seconds)

    def value(self, tiles: Iterable[Tile]) -> int:
        """What tiles count on a rack, or as tiles laid."""
        return sum(self.joker_on_rack if tile.is_joker else tile.number for tile in tiles)

    def override(self, /, **settings: object) -> "Rules":
        """These rules with some settings changed. Values may be given as a config file gives them."""
        return replace(self, **{key: read_setting(key, value) for key, value in settings.items()})

    def to_json(self) -> dict[str, object]:
        """Every value, so that a later change to an edition cannot change a stored game."""
        values = {key: write_setting(key, getattr(self, key)) for key in SETTINGS}
        return {"version": RULES_VERSION, "name": self.name, **values}

    @classmethod
    def from_json(cls, stored: Mapping[str, object]) -> "Rules":
        """The rules that `to_json` wrote, in this or an earlier release."""
        values = dict(stored)
        version, name = values.pop("version", None), values.pop("name", None)
        if not isinstance(version, int) or not isinstance(name, str):
            raise InputError("stored rules need a version and a name")
        if version > RULES_VERSION:
            raise InputError(f"these rules are of version {version}: upgrade rummyref to read them")
        return cls(name=name).override(**values)


SABRA = Rules()
_OFFICIAL = Rules(
    name="official",
    turn_seconds=60,
    blocked_winner="lowest-value",
    blocked_losers_pay="difference",
    match_winner="games-won",
)
EDITIONS: Mapping[str, Rules] = {
    "rummy-o": Rules(
        name="rummy-o",
        direction="anticlockwise",
        opening_points=50,
        joker_in_opening=30,
        locked_jokers=True,
        scoring="laid",
        blocked_winner="lowest-value",
    ),
    "sabra": SABRA,
    "official": _OFFICIAL,
    "xp": replace(_OFFICIAL, name="xp", max_players=MOST_SEATS, copies=3, jokers=4),
}
DEFAULT_EDITION = "sabra"


def edition(name: str = DEFAULT_EDITION) -> Rules:
    """The rules of `rummy-o`, `sabra`, `official` or `xp`, however the name is spaced or capitalised."""
    for known, rules in EDITIONS.items():
        if re.sub(r"[\s_-]", "", name).lower() == known.replace("-", ""):
            return rules
    raise InputError(f"there is no edition {name!r}: choose from {listed(EDITIONS, 'or')}")


def house_rules(rules: Rules) -> dict[str, object]:
    """The settings that differ from the edition's, as a config file would give them."""
    usual = EDITIONS.get(rules.name, Rules())
    changed = (key for key in SETTINGS if getattr(rules, key) != getattr(usual, key))
    return {key: write_setting(key, getattr(rules, key)) for key in changed}


def check_copies(tiles: Iterable[Tile], rules: Rules, where: str) -> None:
    """Refuse more copies of a tile than the set has: that is a misreading or a slip, and never a foul."""
    counts = [0] * len(FACES)
    for tile in tiles:
        counts[tile.index] += 1
    for tile, count in zip(FACES, counts, strict=True):
        if count > rules.copies_of(tile):
            found = counted(count, "joker") if tile == JOKER else f"{count} copies of {tile.words}"
            raise InputError(
                f"too many tiles {where}: {found} ({tile}), and the set has {rules.copies_of(tile)}"
            )


def check_players(count: int, rules: Rules) -> None:
    if not FEWEST_PLAYERS <= count <= rules.max_players:
        message = (
            f"the {rules.name} rules are for {FEWEST_PLAYERS} to {rules.max_players} players, not {count}"
        )
        if rules.max_players < count <= MOST_SEATS:
            message += f": xp is for up to {MOST_SEATS}, or set max_players"
        raise InputError(message)
