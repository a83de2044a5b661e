"""The page in other languages, on a small phone."""

from functools import partial
from itertools import chain

import pytest
from playwright.sync_api import expect

from device.referee.intents import CorrectCount, TypeRack
from tests.device.referee.test_discards import ANN, OPENING, Deal
from tests.device.web.screen import paired_screen
from tests.device.web.served import Served
from tests.device.web.tour import Tour

NOT_LATIN = {0: "Άννα", 1: "Βασίλης", 2: "Γιώργος"}
# The brand's name and the names of languages are the same in every language.
LATIN_WORDS = """() => {
  const shown = [...document.querySelectorAll("body *:not(noscript, .brand, .brand *, [lang])")];
  const texts = shown.flatMap((element) => [
    ...[...element.childNodes].map((node) => node.data),
    ...["aria-label", "alt", "placeholder"].map((name) => element.getAttribute(name)),
  ]);
  const typedByTheTest = "Is that a red 6 or a red 9?";
  return texts.filter((text) => /[A-Za-z]{2}/.test(text?.replace(typedByTheTest, "") ?? ""));
}"""
# Each signed number on the page whose sign is not drawn just left of its first digit.
STRAYED_SIGNS = """() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = document.createRange(), strayed = [];
  const box = (text, at) => {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect();
  };
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const number of text.data.matchAll(/(?<!\\p{L})[+-]\\d+/gu)) {
      const gap = box(text, number.index + 1).left - box(text, number.index).right;
      if (Math.abs(gap) > 3 && !text.parentElement.closest(".unseen")) strayed.push(text.data);
    }
  }
  return strayed;
}"""


def test_no_screen_shows_bare_english(chromium, tmp_path, pseudo_language):
    """The browser's own language is Greek, so that its dates have no Latin letters either."""
    options = {"names": NOT_LATIN, "language": pseudo_language}
    with Served(tmp_path, **options) as served, paired_screen(chromium, served, locale="el") as screen:
        bare = {name: screen.page.evaluate(LATIN_WORDS) for name in Tour(screen, served, pseudo_language)}
    with Served(tmp_path / "deal", evening=partial(Deal, "okey-101"), **options) as served:
        served.evening.discards(ANN, "R9", OPENING)
        with paired_screen(chromium, served, locale="el") as screen:
            expect(screen.page.locator(".penalty")).to_be_visible()
            bare["a deal"] = screen.page.evaluate(LATIN_WORDS)
    assert {name: words for name, words in bare.items() if words} == {}


def test_a_hebrew_name_leaves_the_sign_of_its_score_alone(chromium, tmp_path):
    with Served(tmp_path, names={0: "שרה", 1: "דן"}) as served, paired_screen(chromium, served) as screen:
        served.evening.start().play("R10 R11 R12")
        served.evening.ask(CorrectCount(0, 0))
        served.evening.ask(TypeRack(1, (), total=289))
        expect(screen.page.locator(".headline")).to_contain_text("+289")
        assert screen.page.evaluate(STRAYED_SIGNS) == []


@pytest.mark.parametrize(
    ("language", "direction", "name"), [("de", "ltr", "Christopher"), ("he", "rtl", "שרה")]
)
def test_a_game_with_a_foul_fits_a_small_phone(chromium, tmp_path, language, direction, name):
    names = {0: name, 1: "Bob", 2: "Cy"}
    with Served(tmp_path, names=names) as served, paired_screen(chromium, served, locale=language) as screen:
        tour, page = Tour(screen, served, language, dialogs=False), screen.page
        expect(page.locator("html")).to_have_attribute("dir", direction)
        for stop in chain(tour.lobby(), tour.play(), tour.scores()):
            (screen.inspect if stop in ("foul", "score sheet") else screen.check_fit)(stop)
            if stop == "foul":
                expect(screen.title).to_have_text(tour.words("page_game.title.foul", name=name))
                ten, eleven = (
                    page.locator(f".table [data-tile={tile}]").bounding_box() for tile in ("R10", "R11")
                )
                assert ten["x"] < eleven["x"]
            if stop == "score sheet":
                expect(page.locator(".score").first).to_contain_text("+313")
                assert page.evaluate(STRAYED_SIGNS) == []
                assert "\u200e" not in page.locator(".headline").text_content()  # it would join two scores
                mirrored = (
                    page.locator(".score").first.bounding_box()["x"]
                    < page.locator("h3").first.bounding_box()["x"]
                )
                assert mirrored == (direction == "rtl")
