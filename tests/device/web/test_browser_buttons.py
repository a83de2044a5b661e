"""A phone in place of the buttons, and in place of the camera."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from device.settings.config import WebConfig
from device.web.links import new_pairing_link
from tests.device.runtime.test_run import running
from tests.device.web.screen import Screen, expect_tiles, paired_screen
from tests.device.web.served import OPENING, Served

CORNER_WITH_THREE_TILES = (0, 503, 400, 750)  # of the game's last photo
DOUBLE_TAP_MS = 800  # within which the page drops a second tap
COUNT_BEEPS = """window.beeps = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.beeps++; start.call(this, at); };"""


def press(screen, name):
    screen.page.wait_for_timeout(DOUBLE_TAP_MS)
    with screen.page.expect_response("**/press?*"):
        screen.tap(f"{name}'s button")


def test_the_wooden_tables_game_is_played_with_no_pins_and_no_keyboard(chromium, shared, tmp_path):
    photos = shared / "games" / "wooden-table"
    *turns, rack = json.loads(photos.with_suffix(".expected.json").read_text())["turns"]
    (config := tmp_path / "config.toml").write_text(
        '[web]\nhost = "127.0.0.1"\nport = 0\n[panel]\nspeech = false\n'
    )
    with running("--camera", str(photos), "--config", str(config), "--data-dir", str(tmp_path)) as run:
        port = int(re.search(r"127\.0\.0\.1:(\d+)", run.expect("Scoreboard"))[1])
        link = new_pairing_link(tmp_path, WebConfig(host="127.0.0.1", port=port))
        with Screen(chromium, f"{link}#button", 360) as screen:
            screen.expect_text("✓ Paired")
            for number, name in enumerate(("Ann", "Bob"), 1):
                screen.seat(number, name, new=True)
                screen.join(name)
            screen.tap("Ann: go first")
            for turn, after in zip(turns, [*turns[1:], None], strict=True):
                press(screen, turn["player"])
                if turn["outcome"] == "foul":
                    expect(screen.title).to_have_text(f"Foul, {turn['player']}")
                elif after:
                    expect(screen.title).to_have_text(f"{after['player']}'s turn")
            expect(screen.title).to_have_text("Bob's rack")
            press(screen, "Bob")
            scores = screen.panel("Score sheet").locator(".score")
            expect(scores).to_have_text(["+61", "-61"])

            Image.open(photos / rack["photo"]).crop(CORNER_WITH_THREE_TILES).save(
                photo := tmp_path / "rack.jpg"
            )
            screen.tap("Correct Bob's rack")
            screen.page.get_by_label("Take a photo").set_input_files(photo)
            expect_tiles(screen.dialog.locator(".typed"), "J O7 R7")
            screen.inspect("a rack's photo")
            screen.tap("Save 3 tiles")
            expect(scores).to_have_text(["+44", "-44"])


@pytest.fixture
def no_camera(tmp_path):
    served = Served(tmp_path, has_camera=False)
    yield served
    served.close()


def test_with_no_camera_a_phone_is_a_timer_and_a_score_counter(chromium, no_camera):
    no_camera.evening.start()
    with paired_screen(chromium, no_camera) as screen:
        page = screen.page
        page.evaluate(f"() => {{ {COUNT_BEEPS} }}")
        page.get_by_label("Play the referee's sounds").check()
        page.get_by_label("It is the button of").select_option("Ann")
        expect(page.locator(".press")).to_have_count(1)
        expect(page.locator(".press").get_by_role("timer")).to_contain_text("1:")
        expect(page.locator(".pool")).to_have_count(0)
        screen.inspect("one seat's button")

        screen.tap("Change the clock")
        screen.tap("0:30")
        expect(page.get_by_role("timer")).to_contain_text("0:2")
        with screen.time_standing_still(), page.expect_response("**/press?*"):
            page.locator(".press").dblclick()
        no_camera.evening.wait(1)
        expect(screen.title).to_have_text("Bob's turn")
        assert len(no_camera.appliance.view.game.turns) == 1
        page.wait_for_function("() => beeps > 0")

        page.get_by_label("It is the button of").select_option("Everyone")
        screen.tap("Bob is out")
        screen.tap("Yes, end the game")
        screen.give_total(57)
        expect(screen.panel("Score sheet").locator(".score")).to_have_text(["-57", "+57"])


def test_a_player_whom_the_referee_doubts_can_say_again_that_they_are_out(chromium, served):
    served.evening.start().table.rows = OPENING
    with paired_screen(chromium, served, "button") as screen:
        for title in ("Bob's turn", "Bob's rack"):
            screen.tap("Ann is out")
            screen.tap("Yes, end the game")
            expect(screen.dialog).to_be_hidden()
            served.evening.wait(3)
            expect(screen.title).to_have_text(title)
