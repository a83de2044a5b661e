"""The rules of a game as one value: its settings, and what follows from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scoring.errors import InputError
from scoring.rules.settings import SETTINGS, read_setting, write_setting
from scoring.tiles import FACES, HIGH_ONE, HIGHEST, JOKER, SHORTEST, Tile, face
from scoring.words.message import Message
from scoring.words.notation import parse_tile

RULES_VERSION = 3
COURT_POINTS = 10  # what 11, 12, 13 and 1 count where tile_values is "tens"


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
    strict_presses: bool = False  # a press by a later seat does not close the turns before it
    one_after_thirteen: bool = False
    match_games: int | None = None  # the match ends after so many games
    match_points: int | None = None  # or when a total reaches this
    match_start: int | None = None  # everyone starts with this, and the match ends when a total falls to 0
    discards: bool = False  # a turn is take, lay, discard; the settings below are for such games
    starter_extra_tile: bool = False
    turned_tile: Literal["none", "indicator", "trump"] = "none"  # laid face up before play
    trump_to_go_out: bool = False
    take_discard: Literal["always", "to-lay", "once-opened"] = "always"
    opening_pairs: int | None = None  # so many pairs are an opening too
    whole_rack_opens: bool = False  # a whole rack laid before anyone has opened needs no points
    swap_wild: bool = False
    tile_values: Literal["face", "tens"] = "face"
    low_one_in_opening: int = 1  # what a 1 below a 2 counts
    penalty_points: int | None = None  # for a wasteful discard, or an opening taken back
    deal_scoring: Literal["usual", "shown-hand", "doubles", "bonus"] = "usual"  # "usual": by `scoring`
    win_points: int = 100  # what an ordinary win is worth, where deal_scoring is not "usual"
    pairs_and_wild_charge: int = 8  # for a shown hand of pairs with a wild last discard
    double_wild_on_rack: bool = False  # under "doubles"; otherwise it is a penalty, and those are not doubled
    unopened_doubled_twice: bool = False  # under "doubles", the flat charge follows both of a winner's feats
    partners: bool = False  # under "doubles", opposite seats are a team
    rising_opening: bool = False  # each opening must beat the highest so far
    most_added_to_run: int | None = None  # tiles, at one end of a run in one turn
    # The rest are no settings, and belong to one deal.
    indicator: Tile | None = None  # the tile turned up
    highest_opening: int = 0  # the points that a rising opening must beat
    most_pairs: int = 0  # and the pairs

    def __post_init__(self) -> None:
        for key in SETTINGS:
            object.__setattr__(self, key, read_setting(key, getattr(self, key)))
        if self.max_players * self.tiles_dealt > self.tile_count:
            raise InputError(
                Message(
                    "typing.small_set",
                    tiles=self.tile_count,
                    dealt=self.tiles_dealt,
                    players=self.max_players,
                )
            )

    @property
    def tile_count(self) -> int:
        """The size of the whole set."""
        return (len(FACES) - 1) * self.copies + self.jokers

    @property
    def wild_tile(self) -> Tile | None:
        """The tile that stands for any other. None is wild until the indicator is known."""
        return None if self.awaits_indicator else self.stand_in

    @property
    def stand_in(self) -> Tile:
        """The tile that fits any place in a meld: the one above the indicator, or else the joker.

        Until the indicator is known that is the picture tile, which is not wild, but may have any face.
        """
        shown = self.indicator
        if shown is None or shown.colour is None or self.turned_tile != "indicator" or not self.discards:
            return JOKER
        return face(shown.colour, shown.number + 1)

    @property
    def points_to_open(self) -> int:
        return max(self.opening_points, self.highest_opening + 1 if self.highest_opening else 0)

    @property
    def pairs_to_open(self) -> int | None:
        return self.opening_pairs and max(self.opening_pairs, self.most_pairs + 1)

    @property
    def awaits_indicator(self) -> bool:
        """Whether this deal's wild tile comes from an indicator that is not known yet."""
        return self.discards and self.turned_tile == "indicator" and self.indicator is None

    @property
    def in_teams(self) -> bool:
        return self.partners and self.scored_by == "doubles"

    @property
    def shows_hand(self) -> bool:
        """Whether nothing is laid in play, and a player goes out by showing a whole hand."""
        return self.discards and self.deal_scoring == "shown-hand"

    @property
    def has_pairs(self) -> bool:
        return self.shows_hand or (self.discards and self.opening_pairs is not None)

    @property
    def shortest_row(self) -> int:
        """The fewest tiles that may lie together on the table."""
        return 2 if self.has_pairs else SHORTEST

    @property
    def last_place(self) -> int:
        """The highest place in a run."""
        return HIGH_ONE if self.one_after_thirteen else HIGHEST

    @property
    def scored_by(self) -> str:
        """Whichever of `scoring` and `deal_scoring` is in force."""
        return self.deal_scoring if self.discards and self.deal_scoring != "usual" else self.scoring

    @property
    def lowest_wins(self) -> bool:
        """Whether scores are penalty points."""
        return self.scored_by in ("penalty", "doubles", "bonus")

    def with_indicator(self, tile: Tile | None) -> "Rules":
        """These rules for a deal in which this tile was turned up, as its indicator or its trump."""
        if tile == JOKER and self.turned_tile == "indicator":
            raise InputError(Message("typing.joker_as_indicator"))
        return replace(self, indicator=tile)

    def with_opening(self, *, points: int = 0, pairs: int = 0) -> "Rules":
        """These rules once someone has opened with so many points or pairs. Only a rising opening minds."""
        if not self.rising_opening:
            return self
        points, pairs = max(points, self.highest_opening), max(pairs, self.most_pairs)
        return replace(self, highest_opening=points, most_pairs=pairs)

    def is_wild(self, tile: Tile) -> bool:
        return tile == self.wild_tile

    def as_played(self, tiles: Sequence[Tile]) -> Sequence[Tile]:
        """The tiles as they act: under an indicator, the wild tile and the joker change places.

        Doing it twice gives the tiles back as they look.
        """
        if self.indicator is None:
            return tiles
        swapped = {self.stand_in: JOKER, JOKER: self.stand_in}
        return tuple(swapped.get(tile, tile) for tile in tiles)

    def copies_of(self, tile: Tile) -> int:
        return self.jokers if tile.is_joker else self.copies

    def seconds_for(self, seat: int) -> int | None:
        """The time limit of the seat with this index (from 0), or None when it has none."""
        return dict(self.seat_seconds).get(seat + 1, self.turn_seconds)

    def value(self, tiles: Iterable[Tile]) -> int:
        """What tiles count on a rack, or as tiles laid."""
        played = self.as_played(tuple(tiles))
        return sum(self.points(tile.number) if tile.number else self.joker_on_rack for tile in played)

    def points(self, number: int) -> int:
        """What a tile with this number counts on a rack or in a group."""
        if self.tile_values == "face":
            return number
        return COURT_POINTS if number == 1 else min(number, COURT_POINTS)

    def points_in_run(self, place: int) -> int:
        """What the tile at this place of a run counts in an opening."""
        return self.low_one_in_opening if place == 1 else self.points(1 if place == HIGH_ONE else place)

    def override(self, /, **settings: object) -> "Rules":
        """These rules with some settings changed. Values may be given as a config file gives them."""
        return replace(self, **{key: read_setting(key, value) for key, value in settings.items()})

    def to_json(self) -> dict[str, object]:
        """Every value, so that a later change to an edition cannot change a stored game."""
        values = {key: write_setting(key, getattr(self, key)) for key in SETTINGS}
        turned = {"indicator": str(self.indicator)} if self.indicator else {}
        return {"version": RULES_VERSION, "name": self.name, **values, **turned}

    @classmethod
    def from_json(cls, stored: Mapping[str, object]) -> "Rules":
        """The rules that `to_json` wrote, in this or an earlier release."""
        values = dict(stored)
        version, name = values.pop("version", None), values.pop("name", None)
        if not isinstance(version, int) or not isinstance(name, str):
            raise InputError("stored rules need a version and a name")
        if version > RULES_VERSION:
            raise InputError(f"these rules are of version {version}: upgrade rummyref to read them")
        if version < 3 and values.get("deal_scoring") == "doubles":
            values["double_wild_on_rack"] = True  # as such games were scored when they were played
        turned = values.pop("indicator", None)
        return cls(name=name, indicator=parse_tile(str(turned)) if turned else None).override(**values)
