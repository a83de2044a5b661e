"""An unpaired browser at /screen, at 1920 by 1080. It keeps pictures in the folder $SCREENSHOTS, if set."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.device.web.screen import Screen

# Text that is too small, or that leaves the window or a box that would clip it; and anything that scrolls.
FAULTS = """() => {
  const faults = [...document.querySelectorAll("html, body, main, header, .panel, .fitted")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.localName}.${box.className} overflows`);
  const texts = document.createTreeWalker(document.querySelector("#screen"), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility()) continue;
    if (parseFloat(getComputedStyle(holder).fontSize) < 32) faults.push(`small: ${text.data}`);
    range.selectNode(text);
    const { left, top, right, bottom } = range.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) faults.push(`cut: ${text.data}`);
  }
  return faults;
}"""


def keep_picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


class Television(Screen):
    def __init__(self, chromium, origin, name, language="en"):
        super().__init__(chromium, f"{origin}/screen", 1920, locale=language)
        self.page.set_viewport_size({"width": 1920, "height": 1080})
        self._name = name

    def shows(self, what, ready):
        """Once `ready` is there: all fits, and can be read from the sofa."""
        expect(self.page.locator(ready).first).to_be_visible()
        keep_picture(self.page, f"{self._name}-{what}")
        assert (self._errors, self.page.evaluate(FAULTS)) == ([], []), what
        assert self.page.locator("button, a, input").count() == 0

    def imagine(self, **parts):
        """Until the next call, states have these parts changed: what typed tiles cannot bring about."""
        self.page.evaluate(
            """async (parts) => {
              const { app, redraw } = await import("/static/js/core/store.js");
              window.told ??= app.state;
              const [get, set] = [() => ({ ...told, ...parts }), (state) => (window.told = state)];
              Object.defineProperty(app, "state", { get, set });
              redraw();
            }""",
            parts,
        )
