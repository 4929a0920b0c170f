import time
from pathlib import Path

import pytest

from tests.pages.matches.moves import meet
from tests.visitor import HTMX, Visitor
from webapp.names import LONGEST_NAME
from webapp.web import limits
from webapp.web.limits import NAMES, RECOVERY_CODES, REQUESTS

CLASS_SIZE = 40


@pytest.fixture
def seconds(monkeypatch):
    """The system's clock, stopped. Add to its one item to move it."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def use_up(app, limit, *whose):
    app.extensions["rate_limiter"].hit(limit, *whose, cost=limit.amount)


def status_from(app, address, **headers):
    return (
        app.test_client()
        .get("/how-to-play", environ_base={"REMOTE_ADDR": address}, headers=headers)
        .status_code
    )


def test_a_flood_from_one_browser_is_refused_in_the_page_and_costs_no_turn(new_visitor, seconds):
    flooder, classmate = new_visitor(), new_visitor()
    board = flooder.begin("1234", "1111")
    statuses = [
        flooder.client.get("/daily/9", headers=HTMX).status_code for _ in range(REQUESTS.a_browser.amount)
    ]
    assert statuses.count(429) == 2  # The guess and the page after it had counted.

    seconds[0] += 18
    refused = flooder.press("Guess", board, HTMX, guess="2222")
    assert refused.status == 429
    assert refused.text == "Too many requests from this browser. Nothing is lost: try again in 42 seconds."
    assert (refused.response.headers["HX-Retarget"], refused.response.headers["Retry-After"]) == (
        "#alert",
        "42",
    )
    assert flooder.get("/").texts("h1") == ["Not so fast"]
    assert flooder.get("/healthz").status == classmate.get("/").status == 200

    seconds[0] += 42
    assert "Guess 2: 3 3 3 3" in flooder.press("Guess", board, guess="3333").text


def test_a_class_behind_one_address_meets_no_limit(app, seconds):
    """With the clock stopped: each pupil's share of five requests a second, and of names and codes."""
    for pupil in range(CLASS_SIZE):
        for rate, times in ((REQUESTS, 5 * 60), (NAMES, 20), (RECOVERY_CODES, 10)):
            with app.test_request_context(environ_base={"REMOTE_ADDR": "198.51.100.7"}):
                for _ in range(times):
                    limits.count(rate, f"pupil {pupil}")
    assert status_from(app, "198.51.100.7") == 429  # That was the whole allowance, so it was being counted.


def test_names_are_limited_apart_from_other_requests(app, visitor, seconds):
    form = visitor.get("/player/name")
    use_up(app, NAMES.an_address, NAMES.what, "network", "127.0.0.1")
    refused = visitor.press("Take this name", form, name="Ada")
    assert refused.status == 429
    assert "try again in 10 minutes" in refused.text
    assert "Guess 1: 1 1 1 1" in visitor.begin("1234", "1111").text


def test_starting_a_match_and_joining_it_count_one_name_each(app, new_visitor, seconds):
    def names_counted():
        stats = app.extensions["rate_limiter"].get_window_stats
        return NAMES.an_address.amount - stats(NAMES.an_address, NAMES.what, "network", "127.0.0.1").remaining

    host, friend = new_visitor(), new_visitor()
    meet(host, friend)
    assert names_counted() == 2


def test_one_pupil_cannot_use_up_the_classs_tries_at_recovery_codes(app, new_visitor):
    code = new_visitor().take_name("Ada")
    with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
        for cookie in range(1000):
            limits.count(RECOVERY_CODES, f"shed {cookie}")
    ada = new_visitor()
    address, fields = ada.get("/player/recover").form(ada.page.texts("main form button")[0])
    assert "No player has this recovery code" in ada.post(address, fields | {"code": code[:-1]}).text
    assert "Welcome back, Ada" in ada.post(address, fields | {"code": code}).text


def test_setting_the_clock_back_breaks_no_form_and_prolongs_no_limit(app, visitor, seconds):
    board = visitor.begin("1234", "1111")
    use_up(app, REQUESTS.an_address, REQUESTS.what, "network", "127.0.0.1")
    seconds[0] -= 3600
    assert "Guess 2: 2 2 2 2" in visitor.press("Guess", board, guess="2222").text
    use_up(app, REQUESTS.an_address, REQUESTS.what, "network", "127.0.0.1")
    assert visitor.get("/").response.headers["Retry-After"] == "60"


def test_a_session_signed_with_another_key_is_refused(visitor):
    board = visitor.begin("1234", "1111")
    visitor.app.secret_key = "another key altogether"
    assert "This page is out of date" in visitor.press("Guess", board, guess="2222").text


def test_an_ipv6_household_is_one_address(app):
    use_up(app, REQUESTS.an_address, REQUESTS.what, "network", "2001:db8:0:1::/64")
    assert [status_from(app, address) for address in ("2001:db8:0:1::5", "2001:db8:0:2::5")] == [429, 200]


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 200)])
def test_forwarded_addresses_count_only_behind_a_trusted_proxy(start_app, proxies, status):
    app = start_app(trusted_proxies=proxies)
    use_up(app, REQUESTS.an_address, REQUESTS.what, "network", "127.0.0.1")
    assert status_from(app, "127.0.0.1", **{"X-Forwarded-For": "198.51.100.7"}) == status


def test_limits_can_be_lifted(start_app):
    visitor = Visitor(start_app(rate_limits=False))
    token = visitor.get("/player/recover").soup.select_one("[name=csrf_token]")["value"]
    tries = range(RECOVERY_CODES.a_browser.amount + 1)
    assert {visitor.post("/player/recover", {"csrf_token": token, "code": "x"}).status for _ in tries} == {
        422
    }


def test_an_oversized_form_is_refused_in_the_page(visitor):
    board = visitor.begin("1234", "1111")
    refused = visitor.press("Guess", board, HTMX, guess="2222" + " " * limits.LARGEST_BODY)
    assert (refused.status, refused.text) == (413, "A form may send at most 16 KB.")
    assert refused.response.headers["HX-Retarget"] == "#alert"
    assert visitor.press("Guess", board, guess="2222" + " " * limits.LARGEST_BODY).texts("h1") == [
        "Too much at once"
    ]
    assert "Guess 2" not in visitor.get("/").text


def test_the_manual_states_these_limits():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    for rate in (REQUESTS, NAMES, limits.SHORT_CODES):
        assert f"{rate.a_browser.amount:,} a browser and {rate.an_address.amount:,} an address" in manual
    assert f"| {RECOVERY_CODES.a_browser.amount} a browser |" in manual
    for figure in (
        f"{limits.LARGEST_BODY // 1024} KB",
        f"{limits.LAST_PAGE:,}",
        f"{LONGEST_NAME} characters",
    ):
        assert figure in manual
