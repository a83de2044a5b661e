"""The page keeps up with players who do not press."""

from playwright.sync_api import expect

from tests.device.referee.family import ANN, BOB, Family
from tests.device.web.screen import expect_tiles, paired_screen
from tests.device.web.served import Served


def test_the_table_shows_live_with_closed_turns_and_questions(chromium, tmp_path):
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

        family.lays(ANN, "K11 B11 O11").thinks(2).press(BOB, then=3)
        question = screen.panel("A question for the table")  # one edge for both of them
        expect(question).to_contain_text("Who laid")
        screen.inspect("a question")
        screen.tap("Ann", question)
        expect(question).to_contain_text("Who laid black 11")
        screen.tap("Bob", question)
        screen.expect_counts(8, 11)
        closed = screen.panel("Closed without a press")
        expect(closed).to_contain_text("Ann laid")
        expect_tiles(closed, "K1 K2 K3 R10 R11 R12")


def test_an_unknown_ink_leads_to_learning_the_set(chromium, served):
    served.appliance.report("inks", "These tiles have an ink that the referee does not know.")
    with paired_screen(chromium, served) as screen:
        screen.page.get_by_role("link", name="Learn a tile set").click()
        expect(screen.page.get_by_label("A name for this set")).to_be_in_viewport()
