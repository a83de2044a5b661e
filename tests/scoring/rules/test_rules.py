import json
from dataclasses import fields
from pathlib import Path

import pytest

from scoring import InputError, Rules, edition, parse_tile
from scoring.rules.editions import EDITIONS, house_rules, settings_for, unconfirmed
from scoring.rules.recital import recite, title
from scoring.rules.settings import DISCARD_SETTINGS, SETTINGS

# Each differs from sabra's.
HOUSE_RULES = {
    "max_players": 6,
    "copies": 3,
    "jokers": 4,
    "tiles_dealt": 16,
    "direction": "anticlockwise",
    "opening_points": 40,
    "joker_in_opening": 25,
    "table_in_opening": True,
    "locked_jokers": True,
    "turn_seconds": "none",
    "seat_seconds": {"2": 180, "3": "none"},
    "draw_after_no_play": 2,
    "draw_after_failed_turn": 0,
    "joker_on_rack": 50,
    "scoring": "penalty",
    "blocked_winner": "lowest-value",
    "blocked_losers_pay": "difference",
    "match_winner": "games-won",
    "unopened_charge": 100,
}
OF_VERSION_1 = dict(HOUSE_RULES)
HOUSE_RULES |= {
    "strict_presses": True,
    "one_after_thirteen": True,
    "match_games": 3,
    "match_points": 200,
    "match_start": 20,
}


def test_every_value_of_the_rules_is_a_setting():
    assert [field.name for field in fields(Rules)] == [
        "name",
        *SETTINGS,
        "indicator",
        "highest_opening",
        "most_pairs",
    ]
    assert house_rules(edition().override(**HOUSE_RULES)) == HOUSE_RULES


@pytest.mark.parametrize("key", HOUSE_RULES)
def test_every_setting_changes_what_is_read_out(key):
    changed = edition().override(**{key: HOUSE_RULES[key]})
    assert recite(changed) != recite(edition())
    assert title(changed) == f"The sabra rules, with house rules for {key.replace('_', ' ')}"


def test_the_sets_have_106_and_160_tiles():
    assert [rules.tile_count for rules in EDITIONS.values()] == [106, 106, 106, 160, 106, 106, 106, 106]


@pytest.mark.parametrize("typed", ["Rummy-O", "rummy o", "RUMMYO", " rummy_o "])
def test_an_edition_is_found_however_it_is_typed(typed):
    assert edition(typed).name == "rummy-o"


def test_a_seat_may_have_its_own_limit_or_none():
    rules = edition().override(seat_seconds={2: 180, 3: "none"})
    assert [rules.seconds_for(seat) for seat in range(4)] == [120, 180, None, 120]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"openning_points": 40}, "did you mean 'opening_points'"),
        ({"opening_points": -30}, "opening_points must be a whole number from 0 to 200, not -30"),
        ({"opening_points": 30.5}, "not 30.5"),
        ({"tiles_dealt": True}, "not True"),
        ({"turn_seconds": 2}, 'from 5 to 3600 or "none", not 2'),
        ({"scoring": "points"}, "racks, laid or penalty, not 'points'"),
        ({"locked_jokers": "maybe"}, "true or false"),
        ({"seat_seconds": {0: 60}}, "numbered from 1 to 6"),
        ({"seat_seconds": [60, 90]}, "like { 2 = 180"),
        ({"tiles_dealt": 30}, "106 tiles cannot deal 30 each to 4 players"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        edition().override(**settings)


@pytest.mark.parametrize("rules", [*EDITIONS.values(), edition().override(**HOUSE_RULES)])
def test_rules_survive_json(rules):
    assert {Rules.from_json(json.loads(json.dumps(rules.to_json())))} == {rules}


def test_stored_rules_of_version_1_open_and_later_ones_are_refused():
    stored = json.loads((Path(__file__).parent / "rules-v1.json").read_text(encoding="utf-8"))
    assert Rules.from_json(stored) == edition().override(**OF_VERSION_1)
    with pytest.raises(InputError, match="upgrade"):
        Rules.from_json({**stored, "version": 4})


def test_the_older_editions_have_no_use_for_the_settings_of_a_discard():
    assert [*settings_for(edition("rummy-o"))] == [*HOUSE_RULES]


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("sabra", "discards", True),
        ("okey", "starter_extra_tile", False),
        ("okey", "turned_tile", "none"),
        ("okey", "pairs_and_wild_charge", 6),
        ("okey", "win_points", 3),
        ("okey-101", "take_discard", "always"),
        ("okey-101", "opening_pairs", 4),
        ("okey-101", "whole_rack_opens", False),
        ("okey-101", "swap_wild", False),
        ("okey-101", "penalty_points", 50),
        ("international", "tile_values", "face"),
        ("international", "low_one_in_opening", 10),
        ("international", "deal_scoring", "doubles"),
        ("american", "trump_to_go_out", False),
    ],
)
def test_every_setting_of_a_discard_changes_what_is_read_out(name, key, value):
    changed = edition(name).override(**{key: value})
    assert key in DISCARD_SETTINGS and key in settings_for(changed)
    assert [*recite(changed).values()][:6] != [*recite(edition(name)).values()][:6]


def test_what_no_source_confirmed_is_read_out_as_such_until_the_household_decides():
    assert [name for name in EDITIONS if "Unconfirmed" in recite(edition(name))] == [
        "okey",
        "okey-101",
        "international",
        "american",
    ]
    assert "tiles dealt" in recite(edition("international"))["Unconfirmed"][0]
    assert "tiles_dealt" not in unconfirmed(edition("international").override(tiles_dealt=13))
    assert all(set(unconfirmed(rules)) <= set(settings_for(rules)) for rules in EDITIONS.values())


def test_a_deal_keeps_its_indicator():
    rules = edition("okey").with_indicator(parse_tile("R13"))
    assert Rules.from_json(rules.override(turn_seconds=30).to_json()).wild_tile == parse_tile("R1")
    assert house_rules(rules) == {}
    with pytest.raises(InputError, match="numbered tile"):
        rules.with_indicator(parse_tile("J"))
