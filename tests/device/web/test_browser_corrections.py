"""Mending a game on a phone: the page says what will happen, and never acts on a game that has moved on."""

import re
from itertools import combinations

from playwright.sync_api import expect

from device.referee.intents import CorrectCount, TypeRack
from scoring import parse_tiles
from tests.device.web.screen import expect_tiles, paired_screen
from tests.device.web.served import OPENING

GROUP = "K11 B11 O11"


def open_count(screen, name):
    screen.page.locator(".rack", has_text=name).click()


def test_a_foul_shows_its_cost_and_the_counts_also_after_a_restart(chromium, served):
    served.evening.start().play(OPENING)
    served.evening.play("R10 R11 R12 K1")
    with paired_screen(chromium, served) as screen:
        for _ in range(2):
            screen.expect_counts(11, 14)
            expect(screen.page.locator(".pool .count")).to_be_visible()
            expect(screen.page.locator(".rack .count").first).to_be_visible()
            expect(screen.panel("The foul").locator("image")).to_have_count(1)
            expect(screen.page.locator(".step")).to_have_count(1)
            served.restart()
            expect(screen.title).to_have_text("Paused")
        screen.tap("Play on")
        screen.expect_text("put it back and draw 3 tiles")

        badges = [badge.bounding_box() for badge in screen.panel("The foul").locator(".badge").all()]
        assert len(badges) > 1  # several fouls concern this one row
        for one, other in combinations(badges, 2):
            assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) >= one["width"]

        screen.tap("That wasn't me")
        expect(screen.page.get_by_text("draw 3 tiles")).to_have_count(0)
        served.evening.play(OPENING)
        assert served.evening.counts[1] <= 15


def test_a_dialog_closes_when_the_game_moves_on_and_each_correction_is_taken_back_alone(chromium, served):
    served.evening.start().play(OPENING)
    with paired_screen(chromium, served) as screen:
        open_count(screen, "Bob")
        served.evening.play(f"{OPENING} / {GROUP}")
        expect(screen.dialog).to_be_hidden()
        screen.expect_text("The game moved on")

        screen.tap("Undo")
        expect(screen.dialog).to_contain_text("These go back to Bob's rack")
        expect_tiles(screen.dialog, GROUP)
        served.evening.play()
        expect(screen.dialog).to_be_hidden()
        screen.expect_counts(12, 11)

        for name, counts in (("Ann", (13, 11)), ("Bob", (13, 12))):
            open_count(screen, name)
            screen.tap("One more")
            screen.tap("Save the count")
            screen.expect_counts(*counts)
        corrections = screen.panel("Corrections")
        corrections.get_by_role("button", name=re.compile("Ann")).click()
        screen.expect_counts(12, 12)
        expect(corrections.get_by_role("listitem")).to_have_count(1)

        screen.tap("red 11")
        screen.tap("blue 2", screen.dialog)
        expect(screen.dialog).to_contain_text("Are you sure?")
        screen.tap("Go back")
        screen.tap("blue 2", screen.dialog)
        assert len(served.appliance.view.corrections) == 1
        screen.tap("Yes, it is so")
        expect(corrections.get_by_role("listitem")).to_have_count(2)


def drawn(within):
    return " ".join(within.locator("[data-tile]").evaluate_all("all => all.map(one => one.dataset.tile)"))


def test_melds_keep_their_order_racks_are_sorted_and_scores_stay_whole(chromium, served):
    served.evening.appliance.people.seat_by_name(0, "Christopher")
    served.evening.start().play(f"{OPENING} / {GROUP}")
    served.evening.play(f"K13 B13 O13 / {GROUP} / R12 R11 R10")
    with paired_screen(chromium, served) as screen:
        assert drawn(screen.panel("The table")) == f"{OPENING} {GROUP} K13 B13 O13"
        served.evening.ask(CorrectCount(0, 0))
        served.evening.ask(TypeRack(1, parse_tiles("J R13 K12 B12 J O12 R13 K13 B13 O13 K10 B10 O10 K5")))
        sheet = screen.panel("Score sheet")
        expect(sheet.locator(".score")).to_have_text(["+196", "-196"])
        assert drawn(sheet) == "K5 K10 K12 K13 B10 B12 B13 O10 O12 O13 R13 R13 J J"
        screen.inspect("a long name beside a high score")
