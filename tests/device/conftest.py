import shutil
from functools import cache

import pytest

from device.runtime.appliance import Appliance


@pytest.fixture(autouse=True)
def closed_appliances(monkeypatch):
    """Each button polls on a thread of its own, and hundreds left open would slow every later test."""
    made, make = [], Appliance.__init__

    def noting(appliance, *arguments, **options):
        make(appliance, *arguments, **options)
        made.append(appliance)

    monkeypatch.setattr(Appliance, "__init__", noting)
    yield
    for appliance in made:
        appliance.close()


@pytest.fixture(scope="session")
def chromium(missing):
    """Gives a window for some options. Tests share one, each in a tab, since opening it costs seconds."""
    program = shutil.which("chromium")
    if program is None:
        missing("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    # Chromium's own background traffic must find no host but the page's.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])

        @cache
        def window(width, **options):
            size = {"width": width, "height": 844 if width < 600 else 800}
            context = browser.new_context(
                viewport=size, has_touch=width < 600, reduced_motion="reduce", **options
            )
            context.new_page()  # or the window would close with the test's tab
            return context

        yield window
        browser.close()
