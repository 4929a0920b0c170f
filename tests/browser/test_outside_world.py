"""Other servers, upgrades, folders, Wi-Fi sign-in pages and keyboard layouts."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, expect_played, expect_row, keyboard, play
from tests.hosting.servers import in_this_process
from webapp.web import assets

pytestmark = pytest.mark.usefixtures("secret")


def test_two_servers_on_one_computer_share_a_browser(board, start_app, tmp_path):
    other_app = start_app(data_dir=tmp_path / "other", database_url="")
    with in_this_process(other_app) as other:
        second = board.context.new_page()
        second.goto(f"http://127.0.0.1:{other.port}/")
        for played, guess in enumerate(("1122", "3344"), start=1):
            for page in (board, second):
                play(page, guess)
                page.reload()
                expect_played(page, played)
        second.close()


def test_a_page_left_open_over_an_upgrade_loads_afresh_with_its_row(board, app, start_app, monkeypatch):
    play(board, "1122")
    monkeypatch.setattr(assets, "url_path", lambda *_: "/static/newer")
    app.wsgi_app = start_app().wsgi_app
    with board.expect_event("load"):
        keyboard(board).type("3344\n")
    expect(board.locator("link[href='/static/newer/css/base.css']")).to_be_attached()
    expect_played(board, 2)
    expect_row(board, "____")

    board.evaluate("window.isSamePage = true")
    play(board, "5566")
    assert board.evaluate("window.isSamePage")

    monkeypatch.setattr(assets, "url_path", lambda *_: "/static/newest")
    app.wsgi_app = start_app(given_secret_key="a key that refuses the open form").wsgi_app
    with board.expect_event("load"):
        keyboard(board).type("3632\n")
    expect_row(board, "3632")
    expect_played(board, 3)


def test_scripts_and_cookies_stay_in_the_sites_folder(page, app, site, start_app):
    app.wsgi_app = start_app(public_url="https://example.org/games").wsgi_app
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/games/")
    play(page, "1122", "3632")
    button(page, "New game").click()
    expect_played(page, 0)
    assert [url for url in asked if not url.startswith(f"{site}/games/")] == []
    assert [cookie["path"] for cookie in page.context.cookies()] == ["/games"] * 3

    page.goto("/games/")
    play(page, "4455")
    page.goto("/")  # Outside the folder, where the browser leaves its cookies out.
    page.goto("/games/")
    expect_played(page, 1)


def test_no_script_or_style_holds_an_address_from_the_hosts_root(app):
    files = [*Path(app.static_folder).glob("js/**/*.js"), *Path(app.static_folder).glob("css/*.css")]
    address = re.compile(r"""(["'`]|url\()/[a-z?]""")
    assert files
    assert [file.name for file in files if address.search(file.read_text(encoding="utf-8"))] == []


def test_a_wifi_that_redirects_to_its_sign_in_page_is_named(board, site):
    sign_in = {"Location": site.replace("127.0.0.1", "localhost") + "/sign-in"}
    board.route("**/?level=*", lambda route: route.fulfill(status=302, headers=sign_in))
    keyboard(board).type("1122\n")
    expect(board.locator("#alert")).to_contain_text("sign-in page")
    expect_row(board, "1122")


def press(page, key, code, **modifiers):
    page.locator("#slots").dispatch_event("keydown", {"key": key, "code": code, "bubbles": True} | modifiers)


def test_letter_keys_work_in_a_russian_layout(page):
    page.goto("/?level=custom&digits=12&pegs=4")
    keyboard(page).type("9999\n")
    expect_played(page, 1)
    press(page, "ф", "KeyA")
    press(page, "И", "KeyB")
    keyboard(page).press("ArrowUp")
    expect_row(page, "9999")
    press(page, "я", "KeyZ", ctrlKey=True)
    expect_row(page, "AB__")
    press(page, "b", "KeyN")  # Dvorak: a Latin letter means itself, wherever it is.
    expect_row(page, "ABB_")
    press(page, "т", "KeyN")
    expect(button(page, "Notes")).to_have_attribute("aria-pressed", "true")
