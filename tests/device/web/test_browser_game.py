"""The page follows the demo in Chromium, on a phone and on a tablet."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.device.web.demo import Demo
from tests.device.web.screen import Screen, expect_tiles

ANN = "R10 R11 R12 R13 / K1 K2 K3"
BOB = f"{ANN} / K11 B11 O11 / B3 B4 B5 B6"
MUDDLE = "R10 R11 R12 / K1 K2 K3 / K11 B11 O11 / B4 B5 B6 / R13 K13 O2"
CLEO = f"{BOB} / O7 O8 O9 O10"


@pytest.fixture
def demo(tmp_path):
    demo = Demo(tmp_path)
    yield demo
    demo.switch_off()


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_follows_a_demo_game(chromium, demo, width):
    with Screen(chromium, demo.page.url, width) as screen:
        for chapter in (start, foul, put_back, doubt, restart, racks, correction, history):
            chapter(screen, demo)


def start(screen, demo):
    for name in ("Ann", "Bob", "Cleo"):
        screen.join(name)
    screen.inspect("lobby")
    screen.tap("Ann: go first")
    expect(screen.title).to_have_text("Ann's turn")
    demo.play(ANN)
    demo.play(BOB)
    expect(screen.title).to_have_text("Cleo's turn")
    screen.expect_counts(7, 7, 14)
    expect(screen.page.locator(".rack .status")).to_have_text(["✓ opened", "✓ opened", "not opened"])
    expect(screen.page.locator(".pool")).to_contain_text("64")
    expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\dleft"))
    expect_tiles(screen.panel("The table"), BOB.replace("/", ""))
    screen.inspect("turn")


def foul(screen, demo):
    demo.play(BOB)
    demo.play(MUDDLE)
    expect(screen.title).to_have_text("Foul, Ann")
    panel = screen.panel("The foul")
    expect(panel.get_by_role("listitem")).to_have_count(2)
    expect(panel).to_contain_text("Blue 3 was taken from the table")
    expect(panel.locator(".foul-mark")).to_have_count(2)
    photo = screen.page.request.get(demo.origin + panel.locator("image").get_attribute("href"))
    assert photo.headers["content-type"] == "image/jpeg"
    screen.inspect("foul")


def put_back(screen, demo):
    demo.appliance.advance(125)
    expect(screen.title).to_have_text("Put it back, Ann")
    panel = screen.panel("Put it back")
    steps = panel.locator(".step")
    expect(steps).to_have_count(3)
    expect_tiles(steps.filter(has_text="back to Ann's rack"), "K13 O2")
    expect_tiles(steps.filter(has_text="Move red 13"), "R13 R10 R11 R12 R13")
    expect_tiles(steps.filter(has_text="Return blue 3 from the rack"), "B3 B3 B4 B5 B6")
    for title in ("Now", "The last legal table"):
        expect_tiles(panel.get_by_role("img", name=title), "K13 O2 R13 B3")
    screen.inspect("put back")
    screen.tap("▶ Show me")
    moved, gap = (panel.locator(f"{shape}.move").first for shape in ("[data-tile]", ".gap"))
    expect(moved).to_have_css("transform", gap.evaluate("gap => getComputedStyle(gap).transform"))
    steps.nth(1).click()
    expect_tiles(panel.get_by_role("img", name="Now"), "R13")

    demo.lay(f"{BOB} / K13 O2")
    demo.appliance.advance(3)
    expect(steps).to_have_count(1)
    demo.lay(BOB)
    demo.appliance.advance(3)
    expect(panel).to_contain_text("The table is back as it was")
    demo.press(0)
    screen.expect_counts(10, 7, 15)


def doubt(screen, demo):
    demo.play(BOB)
    demo.evening.eyes.unsure_between = ("O8", "R8")
    demo.play(CLEO)
    expect(screen.title).to_have_text("Not sure, Cleo")
    expect(screen.page.get_by_role("timer")).to_contain_text("stopped")
    screen.inspect("doubt")
    screen.tap("It is orange 8")
    screen.expect_counts(10, 8, 11)


def restart(screen, demo):
    demo.switch_off()
    lost = screen.page.get_by_text("out of reach")
    expect(lost).to_be_visible()
    demo.switch_on()
    expect(screen.title).to_have_text("Paused")
    expect(lost).to_be_hidden()
    screen.expect_counts(10, 8, 11)
    screen.tap("Play on")  # so the phone is still paired
    expect(screen.title).to_have_text("Ann's turn")


def racks(screen, demo):
    screen.page.get_by_role("button", name=re.compile("Ann.*10")).click()
    screen.dialog.get_by_label("Tiles on the rack").fill("2")
    screen.tap("One fewer")
    screen.tap("Save the count")
    screen.expect_counts(1, 8, 11)
    demo.play(CLEO.replace("K3", "K3 K4"))
    expect(screen.title).to_have_text("Bob's rack")
    demo.show("K12 B1 R4")
    expect_tiles(screen.panel("Show your rack"), "K12 B1 R4")
    screen.inspect("rack")
    screen.tap("Accept 3 tiles")
    expect(screen.title).to_have_text("Cleo's rack")
    screen.tap("Type the rack")
    for name in ("joker", "red 5"):
        screen.tap(name, screen.dialog)
    screen.inspect("typing a rack")
    screen.tap("Save 2 tiles")
    expect(screen.title).to_have_text("Ann wins!")


def correction(screen, demo):
    scores = screen.panel("Score sheet").locator(".score")
    expect(scores).to_have_text(["+52", "-17", "-35"])
    screen.tap("Correct Bob's rack")
    screen.tap("Remove blue 1")
    screen.tap("blue 7", screen.dialog)
    screen.tap("Save 3 tiles")
    expect(scores).to_have_text(["+58", "-23", "-35"])
    expect(screen.panel("Score sheet")).to_contain_text("+58 from the others")
    expect(screen.panel("The match").locator(".total")).to_have_text(["+58", "-23", "-35"])
    screen.inspect("scores")


def history(screen, demo):
    screen.go_to("Games")
    screen.page.get_by_role("link", name=re.compile("7 turns")).click()
    screen.page.get_by_text("out of time").click()
    expect(screen.page.get_by_role("img", name="each foul outlined").first).to_be_visible()
    screen.inspect("history")
    with screen.page.expect_download() as saving:
        screen.page.get_by_role("link", name="CSV").click()
    assert "Cleo" in saving.value.path().read_text()


def test_the_link_that_the_demo_prints_leads_to_its_game(chromium):
    command = [sys.executable, "-c", "from device.cli.main import main; main()", "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        try:
            link = next(found[0] for line in running.stdout if (found := re.search(r"http://\S+", line)))
            with Screen(chromium, link, 1280) as screen:
                expect(screen.page.get_by_role("timer")).to_be_visible()
                screen.tap("Pause")
                expect(screen.title).to_have_text("Paused")
        finally:
            running.terminate()
