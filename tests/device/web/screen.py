"""One browser at the page, which notes whatever goes wrong in it."""

import re
from contextlib import contextmanager
from importlib.resources import files

from playwright.sync_api import expect

from device.web.links import new_key, pairing_url

PATIENCE_MS = 30_000
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text()
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""

# Text that leaves the screen or its own box, and a number or a plain word that is broken across lines.
CUT_OFF = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest(".unseen, svg, select")) continue;
    const box = holder.closest("button, a, th, td, .panel, dialog, body").getBoundingClientRect();
    for (const word of text.data.matchAll(/[+-]?\\d+|[\\p{L}\\p{M}]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const parts = [...range.getClientRects()].filter(({ width }) => width > 0);
      const broken = parts.some(({ top }) => top > parts[0].top + 4);
      const outside = parts.some(({ left, right }) => left < box.left - 1 || right > box.right + 1);
      if (broken || outside) faults.push(word[0]);
    }
  }
  return faults;
}"""

# While `window.still`, a timer that is set for over 200 ms waits, however slow the machine is.
HOLD_TIMERS = """() => {
  window.realTimeout ??= setTimeout.bind(window);
  window.setTimeout = (job, ms) => realTimeout(function ring() {
    if (window.still && ms > 200) realTimeout(ring, 20);
    else job();
  }, ms);
  window.still = true;
}"""

expect.set_options(timeout=PATIENCE_MS)


def paired_screen(chromium, served, tab="now", width=360, **options):
    """A browser that has opened a one-time link."""
    link = pairing_url(f"{served.origin}/", new_key(served.appliance.data_dir))
    screen = Screen(chromium, f"{link}#{tab}", width, **options)
    expect(screen.page.locator(".masthead .standing")).to_be_visible()
    return screen


class Screen:
    def __init__(self, chromium, url, width, **options):
        self._context = chromium(width, **options)
        self._context.set_default_timeout(PATIENCE_MS)
        self.origin = "/".join(url.split("/")[:3])
        self._errors, self._asked = [], []
        self.page = page = self._context.new_page()
        page.on("pageerror", lambda error: self._errors.append(error.stack))
        page.on("dialog", lambda dialog: self._errors.append(f"a script ran: {dialog.message}"))
        page.on("console", lambda said: "Security Policy" in said.text and self._errors.append(said.text))
        page.on("request", lambda request: self._asked.append(request.url.removeprefix("blob:")))
        page.goto(url)
        self.title = page.get_by_role("heading", level=1)
        self.dialog = page.get_by_role("dialog")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.evaluate("localStorage.clear()")
        self.page.close()
        self._context.clear_cookies()
        assert self._errors == []
        assert [url for url in self._asked if not url.startswith(f"{self.origin}/")] == []

    @contextmanager
    def time_standing_still(self):
        """For the page's timers, all that is done meanwhile comes within 200 ms."""
        self.page.evaluate(HOLD_TIMERS)
        yield
        self.page.evaluate("window.still = false")

    def panel(self, title):
        return self.page.get_by_role("region", name=title)

    def tap(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()

    def expect_text(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def go_to(self, tab):
        self.page.get_by_role("navigation").get_by_role("link", name=tab).click()

    def seat(self, number, name, new=False):
        sitter = self.page.get_by_role("button", name=f"Seat {number}")
        sitter.click()
        if new:
            self.page.get_by_label("Someone new").fill(name)
        self.tap("Add and seat" if new else name, self.dialog)
        expect(sitter).to_contain_text(name)

    def join(self, name):
        self.tap(f"{name}: join")
        expect(self.page.get_by_role("button", name=f"{name}: leave")).to_be_visible()

    def give_total(self, points, within=None):
        self.tap("Give a total", within)
        self.page.get_by_label("Points on the rack").fill(str(points))
        self.tap("Save the total")
        expect(self.dialog).to_be_hidden()

    def expect_counts(self, *counts):
        expect(self.page.locator(".rack .count")).to_have_text(
            [re.compile(rf"^{count} \D") for count in counts]
        )

    def check_fit(self, what):
        assert self._errors == []
        assert not (cut_off := self.page.evaluate(CUT_OFF)), f"{what}: {cut_off}"

    def inspect(self, what):
        """Nothing is cut off or broken in two, and axe-core finds no serious fault."""
        self.check_fit(what)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE)
        assert self.page.evaluate(SERIOUS_FAULTS) == [], what


def expect_tiles(within, codes):
    tiles = within.locator("[data-tile]")
    expect(tiles).to_have_count(len(codes.split()))
    assert sorted(tiles.evaluate_all("all => all.map(one => one.dataset.tile)")) == sorted(codes.split())
