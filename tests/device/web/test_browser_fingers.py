"""Careless fingers, two phones at once, a phone that plays music, and an old tablet."""

import zipfile

import pytest
from playwright.sync_api import expect

from device.referee.intents import CorrectCount, SetSeats
from tests.device.web.screen import Screen, expect_tiles, paired_screen

NOTE_LOCKS = """window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: () => (lock.released = true) };
  return locks.push(lock), lock;
};"""


def tap_twice(screen, button):
    button.click(trial=True)
    box = button.bounding_box()
    with screen.time_standing_still():
        for _ in range(2):
            screen.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            screen.page.wait_for_timeout(200)


def joined(served):
    return [seat.seat for seat in served.appliance.view.seats if seat.joined]


def test_a_second_tap_neither_starts_the_game_nor_joins_again(chromium, served):
    served.appliance.submit(SetSeats(frozenset({1}))).result()
    with paired_screen(chromium, served) as screen:
        for action, then, seats in (("join", "leave", [0, 1]), ("leave", "join", [1])):
            tap_twice(screen, screen.page.get_by_role("button", name=f": {action}").first)
            expect(screen.page.locator(".seat").first.get_by_role("button", name=f": {then}")).to_be_visible()
            assert (served.appliance.view.phase, joined(served)) == ("lobby", seats)


def test_a_second_tap_takes_back_no_second_correction(chromium, served):
    served.evening.start()
    for seat in (0, 1):
        served.appliance.submit(CorrectCount(seat, 9)).result()
    with paired_screen(chromium, served) as screen:
        take_back = screen.page.get_by_role("button", name="Take back")
        tap_twice(screen, take_back.first)
        expect(take_back).to_have_count(1)
        assert len(served.appliance.view.corrections) == 1


def test_a_tile_can_be_typed_twice_and_a_tap_beside_the_dialog_loses_nothing(chromium, served):
    served.finish(served.linked())
    with paired_screen(chromium, served) as screen:
        screen.tap("Correct Bob's rack")
        tap_twice(screen, screen.dialog.locator(".picker button").first)
        screen.page.touchscreen.tap(180, 2)
        expect_tiles(screen.dialog.locator(".typed"), "K1 K1 K5 R13")


def test_two_phones_that_join_at_once_both_have_a_seat(chromium, served):
    with paired_screen(chromium, served) as screen:
        screen.page.get_by_role("button", name=": join").evaluate_all(
            "all => [all[0].click(), all[2].click()]"
        )
        expect(screen.page.get_by_role("button", name=": leave")).to_have_count(2)
    assert joined(served) == [0, 2]


def reloaded(screen, script):
    screen.page.add_init_script(script)
    screen.page.reload()
    return screen.page


def test_the_screen_is_kept_on_by_the_wake_lock_or_else_by_a_video_with_no_sound(chromium, served):
    served.evening.start()
    with paired_screen(chromium, served, "button") as screen:
        page = reloaded(screen, NOTE_LOCKS)
        page.wait_for_function("() => locks.length === 1 && !document.querySelector('video')")
        screen.go_to("Games")
        page.wait_for_function("() => locks[0].released")

        reloaded(screen, "delete Navigator.prototype.wakeLock")
        screen.go_to("Button")
        page.wait_for_function("() => window.awake?.currentTime > 0 && !awake.paused")
        assert page.evaluate("[awake.muted, awake.srcObject.getAudioTracks().length]") == [True, 0]
        screen.go_to("Games")
        page.wait_for_function("() => awake.paused")


@pytest.mark.parametrize("lack", ["window.HTMLDialogElement", "Array.prototype.at"])
def test_an_old_browser_is_told_so(chromium, served, lack):
    with Screen(chromium, served.origin, 360) as screen:
        page = reloaded(screen, f"delete {lack}")
        expect(page.locator(".notice")).to_contain_text("Safari 15.4")
        expect(page.locator("button")).to_have_count(0)


def test_one_tap_on_a_verdict_saves_its_report(chromium, served):
    served.evening.start().play("R1 R2")
    with paired_screen(chromium, served) as screen:
        with screen.page.expect_download() as download:
            screen.tap("This was wrong")
        assert download.value.suggested_filename == "rummyref-report-1-1.zip"
        assert "report.json" in zipfile.ZipFile(download.value.path()).namelist()
        screen.expect_text("Nobody gets it unless you send it")
