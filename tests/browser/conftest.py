import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import forked

# Generous, because it is only ever reached by a failure or a very busy machine.
PATIENCE = 60_000
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would be in the way of other tests'."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def service():
    with forked() as process:
        yield process.url


@pytest.fixture
def new_context(browser):
    """Makes a browser profile. An uncaught error in any of its pages fails the test."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(**{"locale": "en-US", **options})
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def visit(new_context, service):
    """Opens the playground at an address such as `#/tables`, in a profile of its own."""

    def open_page(address="", **options):
        page = new_context(**options).new_page()
        page.goto(address if address.startswith("http") else f"{service}/{address}")
        return page

    return open_page
