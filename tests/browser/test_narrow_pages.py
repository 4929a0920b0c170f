"""Every page fits a screen of 320 px, with the longest names, in a made-up language that is a third longer.

No English is left on any of them.
"""

import random
import re
import secrets
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.browser import tour
from tests.browser.actions import expect_played, keyboard
from tests.language import made_up
from webapp.names import LONGEST_NAME
from webapp.storage.groups.groups import LONGEST_TITLE

NARROW = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce", "locale": made_up.CODE}
OVERFLOWING = Path(__file__).with_name("overflowing.js").read_text("utf-8")
NOT_PAGES = {"static", "health.check"}

# Shows a page with its style sheets, and runs none of its scripts, which would move it on.
SHOW = """async (html) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const each of page.querySelectorAll("noscript, script")) each.remove();
    const sheets = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => {
        link.remove();
        return ((window.sheets ??= {})[link.href] ??= fetch(link.href)
            .then((answer) => answer.text())
            .then((text) => new CSSStyleSheet().replace(text)));
    });
    document.adoptedStyleSheets = await Promise.all(sheets);
    document.body.replaceWith(page.body);
}"""


@pytest.fixture
def interpreter(app, add_catalogue):
    add_catalogue(made_up.catalogue())
    app.wsgi_app = made_up.Interpreter(app.wsgi_app)
    return app.wsgi_app


@pytest.fixture
def seeded(monkeypatch):
    """The same codes, tasks and puzzles in every run, and so the same pages."""
    dice = random.Random(1)
    monkeypatch.setattr(random.SystemRandom, "random", staticmethod(dice.random))
    monkeypatch.setattr(random.SystemRandom, "getrandbits", staticmethod(dice.getrandbits))
    monkeypatch.setattr(secrets, "token_bytes", dice.randbytes)
    monkeypatch.setattr(random, "shuffle", dice.shuffle)


def with_longest_names(html):
    html = html.replace(tour.TITLE, "Ẁ" * LONGEST_TITLE)
    return re.sub(rf"\b({'|'.join(tour.NAMES)})\b", "Ẁ" * LONGEST_NAME, html)


def parts_of(html):
    """Each text in its place, whatever its numbers. A page with no new part needs no look."""
    tree = LexborHTMLParser(html)
    return {
        (node.parent.attributes.get("class"), node.attributes.get("class"), re.sub(r"[\d\s]", "", text))
        for node in tree.css("body :not(#link, #short-code, #recovery-code, pre, script, svg *)")
        if (text := node.text(deep=False, strip=True))
    } | {node.attributes["class"] for node in tree.css("body [class]")}


def test_every_page_is_translated_and_fits(app, clock, interpreter, new_page, seeded):
    tour.tour(app, clock)
    page = new_page(**NARROW)
    page.route("/frame", lambda route: route.fulfill(content_type="text/html", body="<!DOCTYPE html>"))
    page.goto("/frame")
    faults, seen, routes = {}, set(), app.url_map.bind("localhost")
    for request, answer in interpreter.answers:
        html = with_longest_names(answer)
        if not (parts := parts_of(html)) <= seen:
            found = [f"English: {text}" for text in made_up.english_in(html)]
            if "<body" in html:
                seen |= parts
                page.evaluate(SHOW, html)
                found += page.evaluate(OVERFLOWING)
            faults = dict.fromkeys(found, request.full_path) | faults
    assert not faults, "\n".join(f"{fault} at {address}" for fault, address in faults.items())
    reached = {routes.match(path)[0] for path in interpreter.paths if routes.test(path)}
    assert {
        rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods
    } - reached <= NOT_PAGES


def test_what_the_scripts_say_is_translated_and_fits(interpreter, new_page, secret):
    page = new_page(**NARROW)
    page.goto("/?level=standard&practice=yes")

    def look(selector):
        expect(page.locator(selector).first).to_contain_text("ə")
        assert made_up.english_in(page.content()) == set()
        assert page.evaluate(OVERFLOWING) == []
        page.evaluate("() => document.querySelectorAll('details').forEach((fold) => (fold.open = false))")

    for row, guess in enumerate(("1122", "1344"), start=1):
        keyboard(page).type(guess + "\n")
        expect_played(page, row)
    keyboard(page).type("1111")
    look(".would-get")
    keyboard(page).type("1\n")
    look("#reason")
    page.locator(".copy").first.dblclick()
    look("#put-aside")
    page.locator("#undo").click()
    keyboard(page).type("n")
    look("#reason")
    page.route("**/?level=*", lambda route: route.abort())
    page.locator("#send").click()
    look("#alert")
