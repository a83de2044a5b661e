"""/screen in each phase, and the page that speaks."""

import pytest
from playwright.sync_api import expect

from device.referee.intents import SetSeats, Start
from device.settings.hardware import PanelConfig
from device.web.documents import layout_json
from scoring import JOKER, edition
from scoring.tiles import FACES
from tests.device.referee.evening import lay
from tests.device.web.screen import Screen, expect_tiles
from tests.device.web.served import OPENING, Served
from tests.device.web.television import Television

LONG = ("Maximiliane Brückenbauer", "Bob", "Wolfgang Amadeus Mommsen", "Di", "Eve", "W" * 24)
HEBREW = ("שרה", "דן", "Bob", "אברהם בן־יהודה", "רחל", "נועה")
TABLE = f"{OPENING} / K11 B11 J"
WHOLE_SET = [FACES[at : at + 13] for at in range(0, 52, 13)] * 3 + [(JOKER,) * 4]
VOICES = """
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  const voices = [
    { name: "cloud", lang: "de-DE", localService: false, default: true },
    { name: "local", lang: "de_DE", localService: true },
    { name: "cloud", lang: "fr-FR", localService: false },
  ];
  const speak = ({ text, voice }) => text && said.push([voice.name, text]);
  const value = { getVoices: () => voices, cancel() {}, speak };
  Object.defineProperty(window, "speechSynthesis", { value });
"""


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ("Ann", "Bob")), ("de", LONG), ("he", HEBREW)],
    ids=["two", "six", "hebrew"],
)
def test_every_phase_fits_a_television(chromium, tmp_path, language, names):
    seats = range(len(names))
    with (
        Served(
            tmp_path, rules=edition("xp"), panel=PanelConfig(seats=6), names=dict(enumerate(names))
        ) as served,
        Television(chromium, served.origin, language, language) as screen,
    ):
        evening, phone, page = served.evening, served.linked(), screen.page
        evening.ask(SetSeats(frozenset(seats)))
        screen.shows("lobby", f".line.seat-{seats[-1]}")
        expect(page.locator("html")).to_have_attribute("dir", "rtl" if language == "he" else "ltr")
        evening.ask(Start(0))
        evening.wait(3)
        evening.play(OPENING)
        evening.play(TABLE)
        screen.shows("turn", "[data-tile=J]")
        expect(page.locator(".count")).to_have_text(["11", "11", *["14"] * (len(names) - 2)])
        expect(page.locator(".current")).to_contain_text(names[2 % len(names)])
        screen.imagine(current=1, live=layout_json(lay(WHOLE_SET, (), 0)[0]))
        screen.shows("whole set", ".face")
        expect(page.locator(".face:visible")).to_have_count(160)
        screen.imagine(current=1, has_camera=False)
        screen.shows("no-camera", "header.alone")
        screen.imagine()
        phone.post("/api/commands/pause")
        screen.shows("paused", "header.paused")
        phone.post("/api/commands/resume")
        evening.table.doubtful = True
        evening.play(f"{TABLE} / O10 O11 O12")
        screen.shows("unsure", "header.unsure")
        evening.table.doubtful = False
        evening.play(f"{TABLE} / O10 O11 O13")
        screen.shows("foul", "header.foul")
        expect_tiles(page.locator(".faulty"), "O10 O11 O13")
        expect(page.locator(".sentences li").first).to_contain_text("12")
        evening.wait(70)
        screen.shows("put-back", "header.put_back")
        evening.play(TABLE)
        phone.put("/api/seats/0/count", json={"count": 0}).raise_for_status()
        expect(page.locator(".clock")).to_have_count(0)
        screen.shows("racks", "h1")
        for seat in seats[1:]:
            phone.put(
                f"/api/seats/{seat}/rack", json={"total": 100 + seat, "confirmed": True}
            ).raise_for_status()
        screen.shows("scores", ".points")
        expect(page.locator(".points").nth(1)).to_contain_text("-101")


def test_the_screen_comes_back_by_itself_after_a_restart(chromium, served):
    with Television(chromium, served.origin, "restart") as screen:
        served.evening.start().play(OPENING)
        screen.shows("before", ".face")
        served.close()
        screen.shows("offline", ".notice")
        served.restart()
        expect(screen.page.locator(".notice")).to_have_count(0)
        expect_tiles(screen.page.locator(".melds"), OPENING)


@pytest.mark.parametrize(("language", "speaks"), [("de", True), ("fr", False)])
def test_the_page_speaks_once_asked_to_and_only_with_a_local_voice(chromium, served, language, speaks):
    with Screen(chromium, served.origin, 390, locale=language) as screen:
        page = screen.page
        page.add_init_script(VOICES)
        page.reload()
        expect(page.locator(".seat").first).to_be_visible()
        served.evening.start().play(OPENING)
        expect(page.locator(".table [data-tile=R10]")).to_be_visible()
        assert page.evaluate("said") == []
        page.locator(".masthead button:has(.icon)").click()
        switch = screen.dialog.locator(".buttons [aria-pressed=false]")
        if not speaks:
            expect(switch).to_be_disabled()
            return
        switch.click()
        served.evening.play(f"{OPENING} / K1 K2")
        page.wait_for_function("() => said.length > 1")
        voice, words = page.evaluate("said.at(-1)")
        assert (voice, "schwarz" in words.lower()) == ("local", True)
