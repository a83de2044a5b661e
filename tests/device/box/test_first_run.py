"""From an empty data folder to a first verdict, by the page and a filmed camera alone."""

import re
from contextlib import closing

import cv2
import numpy as np
from playwright.sync_api import expect

from device.referee.phases.lobby import START_SECONDS
from tests.device.box.lens import with_phone
from tests.device.box.visit import Visit
from tests.device.checkup.tables import CORNERS, MELDS, TILE_WIDTH, table
from tests.device.hardware.cameras.phone import LOGIN, Phone
from tests.device.runtime.test_run import running
from tests.device.web.screen import Screen, expect_tiles, paired_screen
from tests.device.web.served import Served


def test_a_new_box_gets_to_its_first_verdict(chromium, tmp_path):
    (config := tmp_path / "config.toml").write_text(
        '[web]\nhost = "127.0.0.1"\nport = 0\n[panel]\nspeech = false\n'
    )
    places, bare = ("--config", str(config), "--data-dir", str(tmp_path / "empty")), table([])[0]

    def film(picture):
        camera.jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    with closing(camera := Phone()):
        film(bare)
        with (
            running("--camera", f"http://{LOGIN}@{camera.place}/video", *places) as run,
            Screen(chromium, re.search(r"http\S+", run.expect("Scoreboard"))[0], 390) as screen,
        ):
            page, advice = screen.page, screen.page.locator(".advice h2")
            page.get_by_role("link", name="Check the camera").click()
            screen.tap("Pair this phone")
            expect(screen.dialog).not_to_contain_text("button")
            screen.tap("Show a code to the camera")
            expect(page.locator(".tag")).to_have_count(2)
            shown = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
            film(with_phone(bare, shown, TILE_WIDTH))
            screen.expect_text("✓ Paired")

            good = table(MELDS + CORNERS)[0]
            for picture, words in (
                (table(MELDS, width=28)[0], "Lower"),
                (good, "The view is good"),
            ):
                film(picture)
                expect(advice.first).to_have_text(words)
            screen.inspect("the guide")
            screen.tap("Keep this view")
            expect(screen.title).to_have_text("Ready")

            film(bare)
            page.get_by_role("link", name="Choose the players").click()
            expect(page.get_by_role("link", name="Check the camera")).to_have_count(0)
            screen.join("Player 1")
            screen.join("Player 2")
            screen.tap("Player 1: go first")
            screen.go_to("Button")
            expect(screen.title).to_have_text("Player 1's turn")
            page.wait_for_timeout(1000 * START_SECONDS)  # sooner, the run could be taken for left over
            # A run of 1 to 9, and a tile on a rack beyond the corners, which the play area keeps out.
            film(table([*((1.03 * x, 0) for x in range(-4, 5)), (15, 0)])[0])
            screen.tap("Player 1's button")
            expect(screen.title).to_have_text("Player 2's turn")
            screen.go_to("Now")
            screen.expect_counts(5, 14)
            expect_tiles(screen.panel("The table"), "K1 K2 K3 K4 K5 K6 K7 K8 K9")


def test_pins_with_nothing_wired_do_not_send_anyone_to_a_button(chromium, tmp_path):
    with Served(tmp_path) as served, Screen(chromium, served.origin, 390) as screen:
        screen.tap("Pair")
        expect(screen.dialog).to_contain_text("If buttons are wired")
        assert "referee button" not in screen.dialog.inner_text()


def test_the_device_page_joins_a_network_and_sets_the_clock(chromium, tmp_path, daemons):
    with Visit(tmp_path, daemons) as visit:
        visit.wait(60)
        with paired_screen(chromium, visit, "setup/device", 390, timezone_id="Europe/Istanbul") as screen:
            screen.tap("Use this phone's time and zone")
            screen.expect_text("Europe/Istanbul")
            screen.tap("Join Café")
            screen.page.get_by_label("Its password").fill("wrong password")
            screen.tap("Join", screen.dialog)
            expect(screen.dialog).to_contain_text("Put this phone on Café too")
            visit.wait()
            screen.expect_text("Most likely the password is wrong")
            expect(screen.dialog).to_be_hidden()
            screen.inspect("the device")
            screen.page.get_by_role("link", name="The card for other houses").click()
            screen.expect_text(visit.box.wifi.hotspot.key)
            wifi_code = screen.page.get_by_role("img", name="Join its Wi-Fi").screenshot()
            picture = cv2.imdecode(np.frombuffer(wifi_code, np.uint8), cv2.IMREAD_COLOR)
            assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == visit.box.wifi.hotspot.wifi_code
