"""Setting up from two phones: nothing that was chosen is lost, and neither phone falls behind."""

from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from device.settings.config import Config, RulesConfig, resolve_rules
from device.storage import tile_sets
from tests.device.web.screen import paired_screen
from tests.device.web.served import Served


@pytest.fixture
def configured(tmp_path):
    """A referee whose config has a house rule."""
    config = Config(rules=RulesConfig(house_rules={"joker_on_rack": 50}))
    served = Served(tmp_path, rules=resolve_rules(config), resolve_rules=partial(resolve_rules, config))
    yield served
    served.close()


def choose(screen, edition):
    screen.tap(edition)
    expect(screen.page.get_by_role("button", name=edition, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_house_rules_last_until_they_are_cleared(chromium, configured):
    def held(*keys):
        return [getattr(configured.appliance.view.next_rules, key) for key in keys]

    other = configured.paired()
    with paired_screen(chromium, configured, "setup") as screen:
        page = screen.page
        screen.unfold("House rules")
        page.get_by_label("Seconds for a turn").fill("60")
        choose(screen, "Official")  # whose own limit is 60 too
        choose(screen, "Sabra")
        assert held("turn_seconds", "joker_on_rack") == [60, 50]

        page.get_by_label("Points needed to open").fill("25")
        other.patch("/api/rules", json={"house_rules": {"tiles_dealt": 16}})
        expect(page.get_by_label("Tiles dealt")).to_have_value("16")
        screen.tap("Save house rules")
        screen.expect_text("4 changed")
        assert held("opening_points", "tiles_dealt") == [25, 16]

        page.get_by_label("Seconds for Bob").fill("3")
        screen.tap("Save house rules")
        screen.expect_text("“Seconds for a turn” must be a whole number from 5 to 3600.")

        screen.tap("Leave it")
        screen.tap("Clear them all")
        expect(page.locator(".rules .flag")).to_have_count(0)
        assert held("joker_on_rack", "opening_points", "tiles_dealt") == [30, 30, 14]

        page.get_by_label("Seconds for Bob").fill("200")
        other.patch("/api/rules", json={"house_rules": {"seat_seconds": {"1": 300}}})
        page.get_by_label("Points needed to open").fill("25")
        choose(screen, "XP")
        assert held("opening_points", "seat_seconds") == [30, ((1, 300), (2, 200))]

        configured.finish(other)
        screen.tap("Rummy-O")
        expect(screen.dialog).to_contain_text("the match of 1 game ends here")
        assert (*held("name"), configured.appliance.set_up.choices.edition) == ("xp", "xp")
        screen.tap("Change the rules")
        expect(page.get_by_role("button", name="Rummy-O")).to_have_attribute("aria-pressed", "true")


def test_a_second_phone_keeps_up_and_nothing_changes_by_accident(chromium, served, tmp_path):
    (tmp_path / "tile-sets").mkdir()
    np.savez(tile_sets._path(tmp_path, "Ours"), name="Ours")
    other = served.paired()
    with paired_screen(chromium, served, "setup") as screen:
        page, area = screen.page, screen.page.locator(".area")
        other.put("/api/play-area", json={"area": [0.25, 0.25, 0.75, 0.75]})
        saved = "left: 25%; top: 25%; width: 50%; height: 50%;"
        expect(area).to_have_attribute("style", saved)

        area.drag_to(area, target_position={"x": 9, "y": 9})
        expect(area).to_have_attribute("style", saved)
        expect(area).to_have_css("touch-action", "auto")
        screen.tap("Change the play area")
        area.drag_to(area, target_position={"x": 40, "y": 40})
        expect(area).not_to_have_attribute("style", saved)
        screen.tap("Leave it")
        expect(area).to_have_attribute("style", saved)

        screen.unfold("Learn a tile set")
        page.get_by_label("A name for this set").fill(" ours")
        screen.tap("Learn these tiles")
        expect(screen.dialog).to_contain_text("Replace Ours?")
        screen.tap("Leave it")
        screen.tap("Delete Ours")
        screen.tap("Delete", screen.dialog)
        expect(page.get_by_role("button", name="Ours")).to_have_count(0)
        assert tile_sets.tile_set_names(tmp_path) == []

        screen.tap("Let another phone in")
        invited = served.stranger()
        invited.get(page.get_by_role("textbox", name="The one-time link").input_value())
        assert invited.delete("/api/phones").status_code == 204
        screen.expect_text("It can watch, and cannot make changes.")
