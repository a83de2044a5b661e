"""The page follows games with a discard to their score sheets."""

from functools import partial

from playwright.sync_api import expect

from tests.device.referee.test_discards import ANN, BOB, HAND, OPENING, Deal
from tests.device.web.screen import expect_tiles, paired_screen
from tests.device.web.served import Served


def dealt(tmp_path, edition, turned):
    return Served(tmp_path, evening=partial(Deal, edition, turned))


def expect_scores(screen, *scores):
    expect(screen.panel("Score sheet").locator(".score")).to_have_text(list(scores))


def test_a_deal_of_okey(chromium, tmp_path):
    with dealt(tmp_path, "okey", "R3") as served, paired_screen(chromium, served) as screen:
        deal = screen.panel("The deal")
        expect_tiles(deal, "R3 R4")
        screen.tap("red 3")  # it was misread
        screen.tap("red 4", screen.dialog)
        expect(deal.locator(".wild")).to_have_attribute("data-tile", "R5")
        expect(deal).to_contain_text("unconfirmed")

        served.evening.discards(ANN, "K9")
        expect(screen.title).to_have_text("Bob's turn")
        screen.tap("Someone shows the indicator's twin")
        screen.tap("Bob", screen.dialog)
        expect(screen.dialog).to_be_hidden()
        expect_tiles(deal.get_by_role("list", name="Discard piles"), "K9")
        screen.inspect("okey")

        served.evening.discards(BOB, "R5", HAND)
        expect_scores(screen, "-5", "0")
        expect(screen.panel("The match").locator(".total")).to_have_text(["+15", "+20"])


def test_a_deal_of_101(chromium, tmp_path):
    with dealt(tmp_path, "okey-101", "B2") as served, paired_screen(chromium, served) as screen:
        served.evening.discards(ANN, "R9", OPENING)  # which fits the run
        expect(screen.panel("The deal").locator(".penalty")).to_have_text(["penalty 101"])
        served.evening.discards(BOB, "K2")
        screen.expect_counts(11, 21)
        served.evening.discards(ANN, "K3", f"{OPENING} / O1 O2 O3 O4 O5 O6 O7 O8 / R1 R2 R3")
        expect_scores(screen, "0", "+202")
        screen.page.get_by_role("link", name="Turn by turn").click()
        expect(screen.page.locator(".turns summary").first).to_contain_text("penalty 101")
        screen.check_fit("the turns of a deal")


def test_an_international_hand_is_priced_on_the_page(chromium, tmp_path):
    with dealt(tmp_path, "international", "B2") as served, paired_screen(chromium, served) as screen:
        screen.tap("Someone goes out with a Hand")
        screen.page.get_by_label("The Hand's price").fill("500")
        screen.tap("Yes, end the game")
        screen.tap("Save the finish")  # a joker as the last discard would double the scores
        expect_scores(screen, "-500", "+100")
