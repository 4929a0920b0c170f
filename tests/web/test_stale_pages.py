"""A page acts for the player that it shows."""

import json
import re
from pathlib import Path

import pytest

from tests.hosting.stored import contents
from tests.visitor import HTMX
from webapp import pages
from webapp.storage.database.base import new_key
from webapp.storage.players import players


@pytest.fixture
def tablet(new_visitor):
    """heron is playing, and otter is signed in too."""
    shared = new_visitor("otter")
    shared.add_player("heron")
    return shared


def switch_in_another_tab(visitor):
    visitor.get("/leaderboard")
    visitor.press("Switch to otter")


def addresses_that_write(app):
    rules = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    assert {"/", "/player/delete", "/challenge", "/hotseat", "/groups"} <= set(rules)
    return [re.sub("<[^>]+>", "2", re.sub("<key:[^>]+>", new_key(), rule)) for rule in rules]


def test_no_route_acts_on_a_form_drawn_for_another_player(app, tablet, database_url):
    _, fields = tablet.begin("3632", "1122").form("Guess")
    fields |= {"guess": "1234", "secret": "1234", "name": "wren", "title": "Wrens", "player": fields["shown"]}
    switch_in_another_tab(tablet)
    before = contents(database_url)
    answers = {address: tablet.post(address, fields) for address in addresses_that_write(app)}
    told = {address for address, page in answers.items() if "otter, so nothing was changed" in page.text}
    assert {"/", "/challenge", "/groups", "/hotseat", "/player/delete", "/player/name"} <= told
    assert contents(database_url) == before


def test_no_route_acts_on_a_form_from_another_site(app, tablet):
    for address in addresses_that_write(app):
        answer = tablet.client.post(address, headers=HTMX)
        assert (answer.status_code, "cookies are off" in answer.text) == (400, True), address


@pytest.mark.parametrize("button", ["New game", "Resign", "Guess"])
def test_a_stale_board_says_who_is_playing_and_shows_their_board(tablet, database_url, button):
    board = tablet.begin("3632", "1122")
    page = tablet.press("New game") if button == "Resign" else board
    switch_in_another_tab(tablet)
    before = contents(database_url)
    answer = tablet.press(button, on=page, headers=HTMX, guess="1234")
    fresh = tablet.get(answer.response.headers["HX-Redirect"])
    assert fresh.texts(".notice") == ["This browser is now playing as otter, so nothing was changed."]
    assert (fresh.texts(".menu summary bdi"), fresh.soup.select(".played")) == (["otter"], [])
    assert contents(database_url) == before


def test_keep_playing_does_not_draw_another_players_board_into_the_page(tablet):
    page = tablet.begin("3632", "1122")
    headers = json.loads(page.soup.body["hx-headers:inherited"]) | {"Referer": "http://localhost/?level=easy"}
    assert tablet.get("/?level=standard", headers=HTMX | headers).status == 200
    switch_in_another_tab(tablet)
    answer = tablet.get("/?level=standard", headers=HTMX | headers)
    assert (answer.status, answer.response.headers["HX-Redirect"]) == (204, "/?level=easy")


def test_a_stale_delete_page_neither_downloads_nor_deletes(tablet):
    page = tablet.get("/player/delete")
    switch_in_another_tab(tablet)
    tablet.page = page
    for answer in (tablet.follow("download the games"), tablet.press("Delete for good", on=page)):
        assert answer.texts("h1") == ["otter"]
        assert "nothing was changed" in answer.text
    assert "Switch to heron" in tablet.page.text


def test_a_switch_while_a_guess_is_on_its_way_is_caught_under_the_lock(tablet, monkeypatch):
    board, lock_playing = tablet.get("/"), players.lock_playing

    def switched_first(browser_key, now):
        players.switch_to(players.lock_browser(browser_key, now.date()), players.find_by_name("otter"))
        return lock_playing(browser_key, now)

    monkeypatch.setattr(players, "lock_playing", switched_first)
    assert "nothing was changed" in tablet.press("Guess", on=board, guess="1234").text


def test_a_guests_board_plays_on_after_they_take_a_name(visitor):
    board = visitor.begin("3632", "1122")
    visitor.take_name("heron")
    assert len(visitor.press("Guess", on=board, guess="1234").soup.select(".played")) == 2


@pytest.mark.parametrize(("action", "button"), [("sign-out", "Sign out now"), ("delete", "Delete for good")])
def test_the_guest_is_back_once_the_player_has_left(visitor, action, button):
    visitor.begin("3632", "1122")
    visitor.add_player("heron")
    visitor.get(f"/player/{action}")
    assert "Standard Not finished" in visitor.press(button).text
    assert len(visitor.get("/").soup.select(".played")) == 1
    assert len(visitor.guess("1234").soup.select(".played")) == 2


def test_pages_write_only_through_the_transactions_that_check_the_player():
    sources = Path(pages.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if re.search(r"import .*\bwriting\b", path.read_text())] == []
