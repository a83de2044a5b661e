"""An evening on a phone: totals and standings follow people, whatever the chairs, and outlast a restart."""

import pytest
from playwright.sync_api import expect

from device.referee.intents import CorrectCount
from tests.device.web.screen import paired_screen
from tests.device.web.served import OPENING, Served
from tests.device.web.test_club_routes import paper, points


@pytest.fixture
def unnamed(tmp_path):
    served = Served(tmp_path, names={})
    yield served
    served.close()


def start(screen, name):
    screen.tap(f"{name}: go first")
    expect(screen.title).to_have_text(f"{name}'s turn")


def win(screen, served, name, racks):
    """The first to play goes out at once, and the others give their racks' totals."""
    winner = served.appliance.view.current
    served.evening.wait(3)
    served.evening.play(OPENING)
    served.evening.ask(CorrectCount(winner, 0))
    for loser, total in racks.items():
        expect(screen.title).to_have_text(f"{loser}'s rack")
        screen.give_total(total)
    expect(screen.title).to_have_text(f"{name} wins!")
    served.evening.table.rows = ""
    screen.tap("Next game")


def expect_rows(panel, columns, rows):
    """By name, the text of those columns."""
    expect(panel.locator("tbody tr")).to_have_count(len(rows))
    for name, cells in rows.items():
        row = panel.locator("tbody tr", has_text=name)
        expect(row.locator(f"td:nth-of-type(-n + {columns})")).to_have_text(cells.split())


def expect_after_restart_too(screen, served, match, standings):
    for restart in (False, True):
        if restart:
            served.restart()
            screen.page.reload()
        screen.go_to("Scores")
        expect_rows(screen.panel("The match"), 2, match)
        screen.page.get_by_role("link", name="Standings").click()
        expect_rows(screen.panel("Standings"), 3, standings)
    screen.go_to("Now")


def test_totals_follow_people_through_a_swap_a_newcomer_a_leaver_and_a_paper_game(chromium, unnamed):
    with paired_screen(chromium, unnamed) as screen:
        for number, name in enumerate(("Ann", "Bob"), 1):
            screen.seat(number, name, new=True)
            screen.join(name)
        start(screen, "Ann")
        win(screen, unnamed, "Ann", {"Bob": 57})

        screen.seat(1, "Bob")
        expect(screen.page.get_by_role("button", name="Seat 2")).to_contain_text("Ann")
        start(screen, "Bob")
        win(screen, unnamed, "Bob", {"Ann": 20})
        match, standings = {"Ann": "1 +37", "Bob": "1 -37"}, {"Ann": "2 1 +37", "Bob": "2 1 -37"}
        expect_after_restart_too(screen, unnamed, match, standings)

        screen.seat(3, "Cy", new=True)
        screen.join("Cy")
        start(screen, "Cy")
        screen.page.locator(".rack", has_text="Ann").click()
        screen.tap("Ann leaves the game")
        expect(screen.dialog).to_contain_text("Does Ann leave?")
        screen.tap("Ann leaves the game")
        screen.give_total(30, screen.dialog)
        win(screen, unnamed, "Cy", {"Bob": 14})
        match = {"Ann": "1 +7", "Bob": "1 -51", "Cy": "1 +44"}
        expect_after_restart_too(screen, unnamed, match, {"Ann": "3 1 +7", "Bob": "3 1 -51", "Cy": "1 1 +44"})

        screen.go_to("Games")
        screen.tap("Enter a game from paper")
        for number, (name, score) in enumerate((("bob", "12"), ("Di", "-12"), ("", "")), 1):
            if (field := screen.page.get_by_label(f"Player {number}", exact=True)).count() or name:
                field.fill(name)
                screen.page.get_by_label(f"Score of player {number}").fill(score)
        screen.tap("Save the game")
        screen.expect_text("from paper")
        standings = {"Ann": "3 1 +7", "Bob": "4 2 -39", "Cy": "1 1 +44", "Di": "1 0 -12"}
        expect_after_restart_too(screen, unnamed, match, standings)


def test_an_import_asks_about_a_like_name_and_people_are_respelled_and_merged(chromium, unnamed, tmp_path):
    with Served(tmp_path / "other", names={}) as other:
        paper(theirs := other.linked(), Christoper=7, Zed=-7)
        (file := tmp_path / "games.json").write_bytes(theirs.get("/api/club/export").content)
    paper(phone := unnamed.linked(), Christopher=1, Bob=-1)
    with paired_screen(chromium, unnamed, "games") as screen:
        page = screen.page
        page.get_by_label("Import games").set_input_files(file)
        page.get_by_label("Who is Christoper?").select_option(label="Christopher")
        screen.tap("Import games", screen.dialog)
        expect(page.locator("li.game")).to_have_count(2)

        page.goto(f"{screen.origin}/#scores/people")
        screen.tap("Change Bob")
        page.get_by_label("Spelling").fill("Rob")
        screen.tap("Save")
        screen.tap("Change Zed")
        for name in ("Merge with…", "Rob", "Merge them"):
            screen.tap(name, screen.dialog)
        expect(screen.panel("People").locator(".name")).to_have_text(["Christopher", "Rob"])
    assert points(phone) == {"Christopher": 8, "Rob": -8}
