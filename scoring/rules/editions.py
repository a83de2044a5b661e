"""The editions, which give the settings their values, and the checks of typed input against them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scoring.errors import InputError
from scoring.rules.rule_set import Rules
from scoring.rules.settings import DISCARD_SETTINGS, MOST_SEATS, SETTINGS, write_setting
from scoring.tiles import FACES, JOKER, Tile
from scoring.words.message import Message

FEWEST_PLAYERS = 2
PARTNERS_TABLE = 4  # players, in two teams

SABRA = Rules()
_OFFICIAL = Rules(
    name="official",
    turn_seconds=60,
    blocked_winner="lowest-value",
    blocked_losers_pay="difference",
    match_winner="games-won",
)
_WITH_DISCARD = Rules(discards=True, direction="anticlockwise", draw_after_failed_turn=0)
_WITH_INDICATOR = replace(_WITH_DISCARD, turned_tile="indicator", starter_extra_tile=True)
_WITH_TRUMP = replace(
    _WITH_DISCARD,
    turned_tile="trump",
    one_after_thirteen=True,
    table_in_opening=True,
    swap_wild=True,
    tile_values="tens",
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
    "okey": replace(
        _WITH_INDICATOR,
        name="okey",
        one_after_thirteen=True,
        opening_points=0,
        deal_scoring="shown-hand",
        win_points=2,
        match_start=20,
    ),
    "okey-101": replace(
        _WITH_INDICATOR,
        name="okey-101",
        tiles_dealt=21,
        opening_points=101,
        opening_pairs=5,
        whole_rack_opens=True,
        table_in_opening=True,
        take_discard="to-lay",
        swap_wild=True,
        joker_on_rack=101,
        penalty_points=101,
        deal_scoring="doubles",
        win_points=101,
        unopened_charge=202,
    ),
    "international": replace(
        _WITH_TRUMP, name="international", opening_points=50, deal_scoring="bonus", unopened_charge=100
    ),
    "american": replace(
        _WITH_TRUMP,
        name="american",
        opening_points=21,
        take_discard="once-opened",
        trump_to_go_out=True,
        blocked_winner="lowest-value",
    ),
}
# The settings of each edition whose values no source confirmed.
_OF_TRUMP_GAMES = (
    "one_after_thirteen",
    "table_in_opening",
    "swap_wild",
    "low_one_in_opening",
    "joker_on_rack",
)
UNCONFIRMED: Mapping[str, tuple[str, ...]] = {
    "okey": ("pairs_and_wild_charge",),
    "okey-101": ("unopened_doubled_twice", "most_added_to_run"),
    "international": ("tiles_dealt", *_OF_TRUMP_GAMES, "unopened_charge"),
    "american": ("opening_points", *_OF_TRUMP_GAMES, "take_discard", "trump_to_go_out", "scoring"),
}
DEFAULT_EDITION = "sabra"


def edition(name: str = DEFAULT_EDITION) -> Rules:
    """The rules of an edition, such as `sabra` or `okey-101`, however its name is spaced or capitalised."""
    for known, rules in EDITIONS.items():
        if re.sub(r"[\s_-]", "", name).lower() == known.replace("-", ""):
            return rules
    raise InputError(Message("typing.no_edition", typed=repr(name), editions=tuple(EDITIONS)))


def house_rules(rules: Rules) -> dict[str, object]:
    """The settings that differ from the edition's, as a config file would give them."""
    usual = EDITIONS.get(rules.name, Rules())
    changed = (key for key in SETTINGS if getattr(rules, key) != getattr(usual, key))
    return {key: write_setting(key, getattr(rules, key)) for key in changed}


def unconfirmed(rules: Rules) -> tuple[str, ...]:
    """The settings in force that no source confirmed. One that the household has changed is its own."""
    changed = house_rules(rules)
    return tuple(key for key in UNCONFIRMED.get(rules.name, ()) if key not in changed)


def settings_for(rules: Rules) -> tuple[str, ...]:
    """The settings that make a difference to this kind of game."""
    if not rules.discards:
        return tuple(key for key in SETTINGS if key not in DISCARD_SETTINGS)
    idle = {"locked_jokers", "draw_after_no_play", "draw_after_failed_turn"}
    if rules.deal_scoring == "usual":
        idle |= {"win_points"}
    else:
        idle |= {"scoring", "blocked_winner", "blocked_losers_pay"}
    if rules.deal_scoring != "doubles":
        idle |= {"double_wild_on_rack", "unopened_doubled_twice", "partners"}
    if rules.turned_tile != "trump":
        idle |= {"trump_to_go_out"}
    if rules.shows_hand:
        idle |= {
            "opening_points",
            "joker_in_opening",
            "table_in_opening",
            "low_one_in_opening",
            "opening_pairs",
            "rising_opening",
            "most_added_to_run",
        }
        idle |= {"whole_rack_opens", "swap_wild", "tile_values", "joker_on_rack", "unopened_charge"}
    else:
        idle |= {"pairs_and_wild_charge"}
    return tuple(key for key in SETTINGS if key not in idle)


def check_indicator(rules: Rules) -> None:
    """Refuse to judge or score a deal whose wild tile is not known."""
    if rules.awaits_indicator:
        raise InputError(Message("typing.no_indicator", edition=rules.name))


def check_copies(tiles: Iterable[Tile], rules: Rules, where: str) -> None:
    """Refuse more copies of a tile than the set has: that is a misreading or a slip, and never a foul."""
    counts = [0] * len(FACES)
    for tile in tiles:
        counts[tile.index] += 1
    for tile, count in zip(FACES, counts, strict=True):
        if count > rules.copies_of(tile):
            code = "typing.too_many_jokers" if tile == JOKER else "typing.too_many_copies"
            most = rules.copies_of(tile)
            raise InputError(Message(code, where=where, count=count, tile=tile, typed=str(tile), most=most))


def check_players(count: int, rules: Rules) -> None:
    if not FEWEST_PLAYERS <= count <= rules.max_players:
        message = Message(
            "typing.players", edition=rules.name, fewest=FEWEST_PLAYERS, most=rules.max_players, players=count
        )
        if rules.max_players < count <= MOST_SEATS:
            message = Message("typing.players_in_xp", refusal=message, most=MOST_SEATS)
        raise InputError(message)
    if rules.in_teams and count != PARTNERS_TABLE:
        raise InputError(Message("typing.partners", players=count))


def points_add_up(one: str, other: str) -> bool:
    """Whether the same total, highest or lowest, is best in the editions of these names."""
    return len({EDITIONS[name].lowest_wins for name in (one, other) if name in EDITIONS}) < 2
