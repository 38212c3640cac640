"""A page in headless Chromium, for the tests of the HTML that Ninefold writes."""

import shutil

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright runs, no other test could start an event loop."""
    api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, headless=True, args=FLAGS)


@pytest.fixture
def page(browser):
    """An offline page. The test fails if a script does, or if the page asks for anything but itself."""
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        yield page
    assert not faults
