import shutil

import pytest

from tests.device.web.served import Served


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path)
    yield served
    served.close()


@pytest.fixture(scope="module")
def chromium(missing):
    program = shutil.which("chromium")
    if program is None:
        missing("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    # Chromium's own background traffic must find no host but the page's.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])
        yield browser
        browser.close()
