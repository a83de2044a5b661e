"""Correcting and removing results, a spreadsheet, the standings' filters and the backup, on a phone."""

from playwright.sync_api import expect

from device.storage.backup import is_staged
from tests.device.web.screen import paired_screen
from tests.device.web.test_club_routes import points


def test_a_result_is_corrected_imported_and_removed_and_the_referee_backed_up(chromium, served, tmp_path):
    served.finish(phone := served.linked())
    (sheet := tmp_path / "scores.csv").write_text("Datum;Ann;Bob\n3.11.2099;-101;40\n")
    with paired_screen(chromium, served, "games/1", width=390) as screen:
        page = screen.page
        screen.tap("Correct the result")
        page.get_by_label("Score of player 2").fill("18")
        screen.tap("Save the game")
        screen.expect_text("No game of sabra ends with the scores +18 and +18.")
        screen.inspect("a queried result")
        for number, score in ((1, "-20"), (2, "20")):
            page.get_by_label(f"Score of player {number}").fill(score)
        screen.tap("Save the game")
        expect(page.locator(".score-line .score")).to_have_text(["-20", "+20"])

        screen.go_to("Games")
        page.get_by_label("Import games").set_input_files(sheet)
        page.get_by_label("Its games were").select_option("okey-101")
        screen.tap("Import games", screen.dialog)
        screen.tap("It is right: import it")
        screen.tap("Close", screen.dialog.locator(".buttons"))
        expect(page.locator(".game")).to_have_count(2)

        page.goto(f"{screen.origin}/#scores/standings")
        expect(screen.panel("Standings").locator("tbody tr", has_text="Ann")).to_contain_text("-20-101")
        screen.inspect("standings of both kinds")
        page.get_by_label("Edition").select_option("sabra")
        screen.tap("All time")
        expect(page.get_by_label("Edition")).to_be_visible()

        page.goto(f"{screen.origin}/#games/1")
        screen.tap("Delete")
        screen.tap("Delete", screen.dialog)
        expect(page.locator(".game")).to_have_count(1)
        assert points(phone) == {"Ann": -101, "Bob": 40}

        page.goto(f"{screen.origin}/#setup/device")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save a backup").click()
        page.get_by_label("Restore a backup").set_input_files(download.value.path())
        screen.tap("Restore", screen.dialog)
        screen.expect_text("The backup holds 1 game.")
    assert is_staged(served.appliance.data_dir)
