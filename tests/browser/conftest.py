"""Chromium, and the site served on loopback. Any error in a page's scripts fails the test."""

import re
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.hosting.servers import in_this_process
from tests.visitor import dealing

# What the browser only logs: a breach of the page's policy, or an SVG mark with no valid place.
BROWSER_REFUSES = re.compile(r"Content Security Policy|Error: <\w+> attribute")

# Playwright clicks as soon as it finds a button. It waits for the page's scripts, and for nothing else.
NO_EARLY_CLICKS = """{
    const sheet = new CSSStyleSheet();
    const NO_PAUSE = "html:root { animation: none !important }";
    sheet.replaceSync(`${NO_PAUSE} body { pointer-events: none }`);
    document.adoptedStyleSheets = [sheet];
    addEventListener("DOMContentLoaded", () => sheet.replaceSync(NO_PAUSE));
}"""

# Generous, since a busy machine is no fault.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """The machine's Chromium, or else Playwright's own. The shell is quicker: it draws no toolbar."""
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    options = {"executable_path": chromium, "args": ["--disable-background-networking"]}
    return browser_type_launch_args | options


@pytest.fixture
def site(app):
    """The address of the running site, with no slash at its end."""
    with in_this_process(app) as server:
        yield f"http://127.0.0.1:{server.port}"


@pytest.fixture
def new_page_at(new_context):
    """Each call is another browser, where `goto("/")` opens that address. Takes Playwright's options.

    Animations are off unless asked for, since drawing them without a graphics card is slow.
    """
    faults = []

    def make(address, reduced_motion="reduce", **options):
        context = new_context(base_url=address, reduced_motion=reduced_motion, **options)
        if options.get("java_script_enabled", True):
            context.add_init_script(NO_EARLY_CLICKS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: BROWSER_REFUSES.search(line.text) and faults.append(line.text))
        page = context.new_page()
        if not options.get("java_script_enabled", True):  # A new page's pause never begins.
            context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        return page

    yield make
    assert not faults


@pytest.fixture
def new_page(site, new_page_at):
    return partial(new_page_at, site)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def secret():
    with dealing("3632"):
        yield


@pytest.fixture
def board(page, secret):
    """A page on a blank Standard board, whose code is 3632."""
    page.goto("/")
    return page
