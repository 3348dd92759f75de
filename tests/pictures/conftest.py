import shutil
from pathlib import Path

import pytest

DESKTOP = {"viewport": {"width": 1200, "height": 800}}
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
def visit(chromium, request):
    """Opens a file. The test fails if it complains, or asks for anything but that file."""
    context = chromium.new_context(offline=True, **getattr(request, "param", DESKTOP))
    tab, opened, requests, complaints = context.new_page(), [], [], []
    tab.on("request", lambda asked: requests.append(asked.url.partition("#")[0]))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(str(error)))

    def open_file(name, fragment=""):
        opened.append(Path(name).resolve().as_uri())
        tab.goto("about:blank")  # or a new fragment of the same file would not load it again
        tab.goto(opened[-1] + fragment)
        if name.endswith(".html"):
            tab.wait_for_selector("#standings tr")
        return tab

    yield open_file
    context.close()
    assert complaints == []
    assert requests == opened
