"""One browser at the page, which notes whatever goes wrong in it."""

import re
from importlib.resources import files

from playwright.sync_api import expect

from device.web.links import new_key, pairing_url

PATIENCE_MS = 30_000
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text()
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""

expect.set_options(timeout=PATIENCE_MS)


def paired_screen(chromium, served, tab="now", width=360, **options):
    """A browser that has opened a one-time link."""
    link = pairing_url(f"{served.origin}/", new_key(served.appliance.data_dir))
    screen = Screen(chromium, f"{link}#{tab}", width, reduced_motion="reduce", **options)
    expect(screen.page.locator(".masthead .standing")).to_be_visible()
    return screen


class Screen:
    def __init__(self, chromium, url, width, **options):
        size = {"width": width, "height": 844 if width < 600 else 800}
        self._context = chromium.new_context(viewport=size, has_touch=width < 600, **options)
        self._context.set_default_timeout(PATIENCE_MS)
        self._origin = "/".join(url.split("/")[:3])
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
        self._context.close()
        assert self._errors == []
        assert [url for url in self._asked if not url.startswith(f"{self._origin}/")] == []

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

    def expect_counts(self, *counts):
        expect(self.page.locator(".rack .count")).to_have_text(
            [re.compile(rf"^{count} \D") for count in counts]
        )

    def inspect(self, what):
        """The page fits the screen's width, and axe-core finds no serious fault."""
        assert self._errors == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), what
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE)
        assert self.page.evaluate(SERIOUS_FAULTS) == [], what


def expect_tiles(within, codes):
    tiles = within.locator("[data-tile]")
    expect(tiles).to_have_count(len(codes.split()))
    assert sorted(tiles.evaluate_all("all => all.map(one => one.dataset.tile)")) == sorted(codes.split())
