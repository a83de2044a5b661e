"""The page keeps up with players who do not press."""

from playwright.sync_api import expect

from device.referee.intents import CorrectCount
from tests.device.referee.family import ANN, BOB, Family
from tests.device.web.screen import expect_tiles, paired_screen
from tests.device.web.served import Served


def test_the_table_shows_live_with_closed_turns(chromium, tmp_path):
    with (
        Served(tmp_path, evening=lambda **_: Family(players=2, opened=False)) as served,
        paired_screen(chromium, served) as screen,
    ):
        family, table = served.evening, screen.panel("The table")
        family.lays(ANN, "K1 K2 K3")
        expect_tiles(table, "K1 K2 K3")
        expect(table).to_contain_text("6 of the 30 points needed to open")
        family.lays(ANN, "R10 R11 R12")
        expect(table).to_contain_text("39 points: enough to open")
        screen.expect_counts(14, 14)

        family.thinks().lays(BOB, "K11 B11 O11").press(BOB, then=3)
        screen.expect_counts(8, 11)
        closed = screen.panel("Closed without a press")
        expect(closed).to_contain_text("Ann laid")
        expect_tiles(closed, "K1 K2 K3 R10 R11 R12")


def test_a_foul_that_nobody_pressed_for_is_pointed_out(chromium, tmp_path):
    with (
        Served(tmp_path, evening=lambda **options: Family(players=2, **options)) as served,
        paired_screen(chromium, served) as screen,
    ):
        served.evening.lays(ANN, "K1 K2 K4").thinks().draws(BOB).press(BOB, then=3)
        expect(screen.panel("Closed without a press")).to_contain_text("Worth another look, at no cost.")
        screen.check_fit("a foul pointed out")


def test_a_rack_that_was_seen_is_accepted_and_the_next_deal_needs_no_start(chromium, tmp_path):
    with (
        Served(tmp_path, evening=lambda **options: Family(players=2, **options)) as served,
        paired_screen(chromium, served, width=390) as screen,
    ):
        family = served.evening
        family.ask(CorrectCount(ANN, 0))
        family.thinks().lays(BOB, "K1 B5 O7 R2")  # eleven were counted
        expect_tiles(screen.panel("Show your rack"), "K1 B5 O7 R2")
        screen.inspect("a rack that was seen")
        screen.tap("Accept 4 tiles")
        expect(screen.title).to_have_text("Ann wins!")

        family.table.rows = ""
        family.reaches(ANN)
        expect(screen.title).to_have_text("Deal, and play on")
        expect(screen.panel("Score sheet").locator(".score")).to_have_text(["+15", "-15"])
        screen.inspect("a new deal")

        family.thinks(90).lays(BOB, "R10 R11 R12").press(BOB, then=3)
        screen.page.get_by_role("link", name="Who sits where?").click()
        screen.seat(2, "Ann")
        assert [player.name for player in family.view.game.players] == ["Bob", "Ann"]


def test_an_unknown_ink_leads_to_learning_the_set(chromium, served):
    served.appliance.report("inks", "These tiles have an ink that the referee does not know.")
    with paired_screen(chromium, served) as screen:
        screen.page.get_by_role("link", name="Learn a tile set").click()
        expect(screen.page.get_by_label("A name for this set")).to_be_in_viewport()
