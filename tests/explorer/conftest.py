"""The HTML report, opened as a file in the system's Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)  # for a loaded machine


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(cli, browser):
    """Opens a command's report. A script error or any request for another file fails the test."""
    page = browser.new_page(viewport={"width": 1400, "height": 900}, offline=True)
    address = (cli.folder / "report.html").as_uri()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith(address) or problems.append(request))

    def open_with(*words, at=""):
        if words:
            assert cli.run(*words, "--timeout=100", "-o", "report.html").returncode in (0, 1, 2)
        page.goto(address + at)
        page.locator("body[aria-busy=false]").wait_for()
        return page

    yield open_with
    page.close()
    assert not problems
