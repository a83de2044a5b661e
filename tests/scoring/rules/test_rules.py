import json
from dataclasses import fields
from pathlib import Path

import pytest

from scoring import InputError, Rules, edition
from scoring.rules.editions import EDITIONS, house_rules
from scoring.rules.recital import recite, title
from scoring.rules.settings import SETTINGS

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
    assert [field.name for field in fields(Rules)] == ["name", *SETTINGS, "indicator"]
    assert house_rules(edition().override(**HOUSE_RULES)) == HOUSE_RULES


@pytest.mark.parametrize("key", HOUSE_RULES)
def test_every_setting_changes_what_is_read_out(key):
    changed = edition().override(**{key: HOUSE_RULES[key]})
    assert recite(changed) != recite(edition())
    assert title(changed) == f"The sabra rules, with house rules for {key.replace('_', ' ')}"


def test_the_sets_have_106_and_160_tiles():
    assert [rules.tile_count for rules in EDITIONS.values()] == [106, 106, 106, 160]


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
        Rules.from_json({**stored, "version": 3})
