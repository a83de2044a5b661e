"""A club night on a phone, on the television and on paper."""

import pytest
from playwright.sync_api import expect

from tests.device.tournament.club import NAMES, URL, sheet, start
from tests.device.web.screen import paired_screen
from tests.device.web.television import Television, keep_picture


def test_an_organiser_runs_a_round_from_a_phone_and_prints_it(chromium, served):
    with paired_screen(chromium, served, "scores/tournament", 390) as screen:
        page = screen.page
        screen.tap("Start a tournament")
        page.get_by_label("Who plays").fill("Zoë\n\n<b>Yan</b>\nXia\n")
        page.get_by_label("Rounds").fill("2")
        screen.inspect("starting")
        keep_picture(page, "club-start")
        screen.tap("Seat the first round")
        screen.tap("Enter the scores of table 1, round 1")
        for name, score in {"Zoë": 12, "<b>Yan</b>": -5, "Xia": 7}.items():
            screen.dialog.get_by_label(name).fill(str(score))
        screen.tap("Save")
        expect(screen.dialog.get_by_role("alert").first).to_contain_text("No game of")
        keep_picture(page, "club-sheet")
        screen.dialog.get_by_label("Xia").fill("-7")
        screen.tap("Save")
        expect(screen.panel("Standings").locator("tbody tr").first).to_contain_text("Zoë1+12")
        screen.tap("Someone comes or goes")
        page.get_by_label("Someone new").fill("Wim")
        screen.tap("Add")
        expect(screen.dialog.locator(".rows li")).to_have_count(4)
        page.keyboard.press("Escape")
        screen.tap("Seat the next round")
        screen.expect_text("Round 2 of 2")
        screen.inspect("a round")
        keep_picture(page, "club-round")
        page.get_by_role("link", name="Print").click()
        expect(page.locator(".tables").first.locator("td:first-child")).to_have_count(4)
        keep_picture(page, "club-print")


@pytest.mark.parametrize(("language", "count", "size"), [("en", 40, 4), ("he", 7, 2)])
def test_the_television_shows_everyones_table_and_standing(chromium, served, language, count, size):
    phone = served.linked()
    with Television(chromium, served.origin, f"club-{language}", language) as screen:
        start(phone, count, table_size=size, rounds=1)
        names = phone.get(URL).json()["tables"][1]["names"]
        phone.put(f"{URL}/rounds/1/tables/2", json=sheet(names)).raise_for_status()
        screen.shows("round", "text=✓")
        seating, standings = screen.page.locator(".fitted").all()
        assert [name for name in NAMES[:count] if name not in seating.inner_text()] == []
        expect(standings.locator("li:visible")).to_have_count(count)
        phone.post(f"{URL}/next", json={"confirmed": True}).raise_for_status()
        screen.shows("over", f"h1:has-text('{names[0]}')")
