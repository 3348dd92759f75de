import shutil
from pathlib import Path

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Playwright keeps an event loop running, which must be gone before other modules' tests.
@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("there is no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a file. The test fails if it complains, or asks for anything but that file."""
    context = chromium.new_context(viewport={"width": 1200, "height": 800}, offline=True)
    tab, opened, requests, complaints = context.new_page(), [], [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(str(error)))

    def open_file(name):
        opened.append(Path(name).resolve().as_uri())
        tab.goto(opened[-1])
        if name.endswith(".html"):
            tab.wait_for_selector("#standings tr")
        return tab

    yield open_file
    context.close()
    assert complaints == []
    assert requests == opened
