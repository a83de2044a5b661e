"""House rules belong to an edition, and only the clock carries over."""

import json
from functools import partial

import pytest

from device.settings.choices import CHOICES_FILE, load_choices
from device.settings.config import Config, RulesConfig, resolve_rules
from device.settings.preferences import Preferences
from scoring import edition


def amend(folder, name=None, config=None, **house_rules):
    """As after a restart. Gives the rules that are then in force."""
    preferences = Preferences(folder, partial(resolve_rules, config or Config()))
    preferences.store(preferences.with_amendment(name, house_rules))
    return preferences.rules_of(load_choices(folder))


def test_house_rules_stay_with_their_edition(tmp_path):
    house = {"opening_points": 25, "tiles_dealt": 16, "turn_seconds": 45}
    amend(tmp_path, **house)
    for name in ("okey-101", "rummy-o"):
        assert amend(tmp_path, name) == edition(name).override(turn_seconds=45)
    assert amend(tmp_path, "sabra") == edition().override(**house)


def test_setting_one_seats_time_leaves_anothers(tmp_path):
    config = Config(rules=RulesConfig(house_rules={"seat_seconds": {"3": "none"}}))
    amend(tmp_path, config=config, seat_seconds={"1": 300})
    assert amend(tmp_path, config=config, seat_seconds={"2": 30}).seat_seconds == (
        (1, 300),
        (2, 30),
        (3, None),
    )
    assert amend(tmp_path, config=config, seat_seconds={"1": None, "3": None}).seat_seconds == ((2, 30),)
    assert amend(tmp_path, config=config, seat_seconds={"2": None}).seat_seconds == ()


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("on_page", "in_config"), [(None, None), (None, "xp"), ("official", None)])
def test_the_choices_of_earlier_releases_go_to_the_edition_in_force(tmp_path, version, on_page, in_config):
    house = {"opening_points": 25, "turn_seconds": 45}
    old = {"version": version, "edition": on_page, "house_rules": house, "names": {"0": "Ann"}}
    old |= {"cleared_rules": ["tiles_dealt"], "language": "de"} if version == 2 else {}
    (tmp_path / CHOICES_FILE).write_text(json.dumps(old))
    config = Config(rules=RulesConfig(edition=in_config, house_rules={"tiles_dealt": 16}))
    name = on_page or in_config or "sabra"
    before = edition(name).override(**house, tiles_dealt=14 if version == 2 else 16)
    assert resolve_rules(config, load_choices(tmp_path)) == before
    assert amend(tmp_path, "okey-101", config) == edition("okey-101").override(turn_seconds=45)
    assert amend(tmp_path, name, config) == before
    assert (load_choices(tmp_path).names, load_choices(tmp_path).language) == (
        {0: "Ann"},
        old.get("language"),
    )
