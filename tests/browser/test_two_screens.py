"""Whole matches in two browsers."""

import re
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from tests.browser.actions import (
    PHONE,
    assert_fits_the_width,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    tap_digits,
)
from tests.browser.test_matches import LONG_NAMES, enter, expect_text, press, reply, start
from tests.hosting.servers import Server

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}
SECRET_KEY = "one key for every process"


def invite(host, *choices, name="heron", **selected):
    start(host, *choices, names=[name], by="Two phones", **selected)
    return host.locator("#link").inner_text()


def join(friend, link, name="otter"):
    friend.goto(urlsplit(link).path)
    friend.get_by_label("Your name").fill(name)
    button(friend, "Join the match").click()
    friend.wait_for_url(re.compile("/hotseat/.+"))


def expect_turn(page, words):
    expect(page.locator("#turn")).to_contain_text(words)


def take_turn(page, task, code):
    expect_turn(page, f"Your turn to {task}")
    enter(page, code)


def begin_duel(heron, otter):
    """Of one round. heron seeks 6543 and is to guess; otter seeks 1234."""
    join(otter, invite(heron, "Duel", rounds="1"))
    take_turn(otter, "make a code", "6543")
    take_turn(heron, "make a code", "1234")
    expect_turn(otter, "heron to guess")


def test_a_classic_match_on_two_phones_and_its_rematch(new_page):
    heron, otter = new_page(**PHONE), new_page(**PHONE, reduced_motion="no-preference")
    join(otter, invite(heron))
    for maker, breaker, secret, guesses in (
        (heron, otter, "3632", ["1344", "3632"]),
        (otter, heron, "1234", ["1234"]),
    ):
        take_turn(maker, "make a code", secret)
        expect_text(maker, f"Your code: {' '.join(secret)}")
        expect(breaker).to_have_title(re.compile("^Your turn"))
        expect_turn(breaker, "Your turn to guess")
        for number, guess in enumerate(guesses, start=1):
            tap_digits(breaker, guess)
            press(breaker, "Guess")
            expect(maker.locator(".row [aria-live]").nth(number - 1)).to_contain_text(" ".join(guess))
        if maker is heron:
            press(maker, "Next round")
    for page in (heron, otter):
        expect_text(page, "heron wins! 1 guess against 2.")
    assert_well_made(heron)
    button(otter, "Rematch").click()
    expect_turn(heron, "Rematch offered")
    button(heron, "Rematch").click()
    expect_turn(otter, "Your turn to make a code")


def test_the_others_move_leaves_the_draft_the_notes_and_the_focus(new_page):
    heron, otter = new_page(), new_page()
    join(otter, invite(heron, "Duel"))
    keyboard(otter).type("65")
    button(otter, "Erase").focus()
    take_turn(heron, "make a code", "1234")
    expect(otter.locator("[name=moves]").first).to_have_value("1")
    expect_row(otter, "••__")
    expect(button(otter, "Erase")).to_be_focused()

    enter(otter, "43")
    keyboard(otter).type("n5n12")
    button(otter, "3").focus()
    take_turn(heron, "guess", "1122")
    expect_turn(otter, "Your turn to guess")
    expect_row(otter, "12__")
    expect(button(otter, "5")).to_have_class(re.compile("crossed"))
    expect(button(otter, "3")).to_be_focused()
    expect_text(heron, "Guess 1: 1 1 2 2: 0 black, 0 white")


def test_no_byte_sent_to_the_breaker_holds_the_code_until_the_round_ends(new_page, app):
    secret, sent = "9A0B7A8", []
    # In a row, spaced out, or as pegs.
    written = re.compile(r'(?:[\s,"]*|"></span><span class="peg" data-digit=")'.join(secret))
    heron, otter = new_page(), new_page(user_agent="The breaker")

    def overhear(environ, start_response, site=app.wsgi_app):
        if environ["HTTP_USER_AGENT"] != "The breaker":
            return site(environ, start_response)
        environ.pop("HTTP_ACCEPT_ENCODING", None)
        answer = Response.from_app(site, environ, buffered=True)
        sent.append(f"{answer.headers}{answer.data.decode(errors='replace')}")
        return answer(environ, start_response)

    app.wsgi_app = overhear
    join(otter, invite(heron, "Duel", "Custom", digits="12", pegs="7", turns="2"))
    take_turn(heron, "make a code", secret)
    take_turn(otter, "make a code", "1" * 7)
    take_turn(heron, "guess", "2" * 7)
    take_turn(otter, "guess", "3" * 7)
    match = urlsplit(otter.url).path
    for part in ("?changing=1", "?sheet=0&row=1", "/rounds/1", "/rounds/1/review/2", "/leave"):
        otter.goto(match + part)
    for address in ("/hotseat", "/player", "/players/1", match):
        otter.goto(address)
    otter.evaluate("fetch('/player/games.csv').then((answer) => answer.text())")
    take_turn(heron, "guess", "4" * 7)
    expect_turn(otter, "Your turn")

    cookies = {cookie["name"]: cookie["value"] for cookie in otter.context.cookies()}
    session = app.session_interface.get_signing_serializer(app).loads(cookies["codebreaker_session"])
    assert not written.search("".join(sent) + str(session))
    enter(otter, "5" * 7)
    assert written.search("".join(sent))


class TestPolling:
    # The page has a clock that the test moves.
    WATCH = """() => {
        window.polls = [];
        document.addEventListener("htmx:before:request", () => polls.push(Date.now()));
    }"""

    @pytest.fixture
    def waiting(self, page):
        page.clock.install()
        invite(page)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.5)
        page.evaluate(self.WATCH)
        return page

    @staticmethod
    def count_in(page, seconds):
        """The polls in so long, with time standing still while each is under way."""
        before = page.evaluate("polls.length")
        for _ in range(2 * seconds):
            page.clock.run_for(500)
            expect(page.locator("#poller")).not_to_have_class(re.compile("htmx-request"))
        return page.evaluate("polls.length") - before

    def test_it_is_quick_at_first_and_slows_while_nothing_happens(self, waiting):
        assert self.count_in(waiting, 6) >= 3
        waiting.clock.fast_forward("30:00")
        self.count_in(waiting, 1)
        assert self.count_in(waiting, 6) == 0
        keyboard(waiting).press("Shift")
        assert self.count_in(waiting, 3) >= 1

    @pytest.mark.parametrize("status", [204, 503])
    def test_it_rests_quietly_for_as_long_as_a_busy_server_asks(self, waiting, status):
        busy = {"status": status, "headers": {"Retry-After": "5", "X-Codebreaker": "1"}}
        waiting.route("**/*revision=*", lambda route: route.fulfill(**busy), times=1)
        assert self.count_in(waiting, 2) == 1
        waiting.evaluate("dispatchEvent(new Event('online'))")
        assert (self.count_in(waiting, 3), waiting.locator("#alert").inner_text()) == (0, "")
        assert self.count_in(waiting, 5) >= 1

    def test_it_rests_while_the_tab_is_hidden(self, waiting):
        show = """(shown) => {
            Object.defineProperty(document, "hidden", {value: !shown, configurable: true});
            document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
        }"""
        waiting.evaluate(show, False)
        assert self.count_in(waiting, 5) == 0
        with waiting.expect_request(re.compile("revision=")):
            waiting.evaluate(show, True)


def test_a_cut_connection_loses_nothing(new_page):
    heron, otter = new_page(), new_page()
    begin_duel(heron, otter)
    otter.context.set_offline(True)
    enter(heron, "1122")
    keyboard(otter).type("1234\n")
    expect(otter.locator("#alert")).to_contain_text("could not be reached")
    otter.context.set_offline(False)
    expect_turn(otter, "Your turn to guess")
    expect(otter.locator("#alert")).to_be_empty()
    expect_row(otter, "1234")

    # This time the guess arrives, and its answer does not.
    otter.route(otter.url, lambda route: (route.fetch(), route.abort()), times=1)
    keyboard(otter).press("Enter")
    expect_text(heron, "otter wins!")
    keyboard(otter).press("Enter")
    expect_text(otter, "otter wins! 1 round to 0.")


def test_a_poll_does_not_wipe_away_the_news_that_a_move_failed(new_page):
    heron, otter = new_page(), new_page()
    join(otter, invite(heron, "Duel"))
    otter.route(otter.url, lambda route: route.abort(), times=1)
    keyboard(otter).type("1234\n")
    expect(otter.locator("#alert")).to_contain_text("could not be reached")
    for _ in range(2):
        otter.wait_for_event("response", lambda response: response.status == 204)
    assert "could not be reached" in otter.locator("#alert").inner_text()


def test_a_match_goes_through_two_processes_at_once_and_a_restart(new_page_at, settings, tmp_path):
    def serve(name, **more):
        return Server(tmp_path / name, database=settings.database_url, secret_key=SECRET_KEY, **more)

    def together(pages, act):
        """The posts are held back until all are ready."""
        held = []
        for page in pages:
            page.route(
                "**/hotseat/**",
                lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
            )
            act(page)
        while len(held) < len(pages):
            pages[0].wait_for_timeout(10)
        for route in held:
            route.continue_()
        for page in pages:
            page.unroute("**/hotseat/**")

    settings.make_data_dir()
    with serve("first") as first, serve("second") as second:
        heron, otter = pages = [new_page_at(f"http://127.0.0.1:{server.port}") for server in (first, second)]
        join(otter, invite(heron, "Duel"))
        expect_turn(heron, "Your turn to make a code")
        together(pages, lambda page: keyboard(page).type("1234\n"))
        take_turn(heron, "guess", "1234")
        take_turn(otter, "guess", "1111")
        expect_turn(heron, "Round over")
        together(pages, lambda page: button(page, "Next round").click())
        for page in pages:
            expect_text(page, "Round 2 of 2")
            expect_turn(page, "Your turn to make a code")

        enter(heron, "6543")
        first.process.kill()
        expect(heron.locator("#alert")).to_contain_text("could not be reached")
        enter(otter, "6543")
        take_turn(otter, "guess", "1111")
        with serve("first", port=first.port) as again:
            take_turn(heron, "guess", "6543")
            for page in pages:
                expect_text(page, "heron wins! 2 rounds to 0.")
            assert again.log + second.log == ""


def test_a_match_goes_from_one_phone_to_two_and_back(new_page):
    heron, otter = new_page(**PHONE), new_page(**PHONE)
    start(heron)
    enter(heron, "3632")
    heron.get_by_role("link", name="Leave the match").click()
    button(heron, "heron stays here").click()
    otter.goto(heron.locator("#link").inner_text())
    button(otter, "Join the match").click()
    take_turn(otter, "guess", "1122")
    otter.get_by_role("link", name="Leave the match").click()
    button(otter, "Hand over to heron").click()
    expect(button(heron, "Guess")).to_be_visible()
    expect(heron.locator("main")).not_to_contain_text("3 6 3 2")
    enter(heron, "3632")
    expect_text(otter, "The code was 3 6 3 2")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_phone_that_may_be_shared_at_any_moment_shows_its_code_only_while_peek_is_held(
    new_page, has_scripts
):
    heron, otter = new_page(**PHONE), new_page(**PHONE)
    begin_duel(heron, otter)
    phone = new_page(java_script_enabled=has_scripts, storage_state=heron.context.storage_state())
    phone.goto(heron.url)
    digit = phone.locator("#own-code .ink").first
    button(phone, "Peek").focus()
    for press_down, let_go in (
        (partial(phone.keyboard.down, " "), partial(phone.keyboard.up, " ")),
        (phone.mouse.down, phone.mouse.up),
    ):
        button(phone, "Peek").hover()
        expect(digit).to_be_hidden()
        press_down()
        expect(digit).to_be_visible()
        let_go()
    expect(digit).to_be_hidden()


def test_without_javascript_a_link_refreshes(new_page):
    heron, otter = new_page(java_script_enabled=False), new_page(java_script_enabled=False)
    join(otter, invite(heron))
    heron.get_by_role("link", name="Refresh").click()
    heron.locator("[name=secret]").fill("3632")
    press(heron, "Hide the code")
    otter.get_by_role("link", name="Refresh").click()
    otter.locator("[name=guess]").fill("3632")
    press(otter, "Guess")
    heron.get_by_role("link", name="Refresh").click()
    expect_text(heron, "otter solved the code in 1 guess")


def test_every_screen_fits_the_smallest_phone_with_the_longest_names(new_page):
    heron = new_page(**SMALLEST, reduced_motion="reduce")
    otter = new_page(**SMALLEST, reduced_motion="reduce", color_scheme="dark")
    link = invite(heron, "By hand", name=LONG_NAMES[0])
    assert_well_made(heron)
    otter.goto(link)
    assert_well_made(otter)
    join(otter, link, LONG_NAMES[1])
    expect_text(heron, "Write down a code")
    assert_well_made(heron)
    enter(otter, "1122")
    assert_well_made(otter)
    expect_turn(heron, "Your turn to reply")
    button(heron, "Reply").click()
    expect(heron.locator("#refusal")).to_be_in_viewport(ratio=1)
    heron.get_by_label("1 black", exact=True).check()
    expect(heron.locator("#refusal")).to_be_hidden()
    reply(heron, 1, 0)
    expect_turn(otter, "Your turn to guess")
    keyboard(otter).type("1122\n")
    expect(otter.get_by_text("You already played")).to_be_in_viewport(ratio=1)
    for address in ("/hotseat", "/player", f"{otter.url}/leave"):
        otter.goto(address)
        assert_fits_the_width(otter)
    button(otter, "Resign").click()
    expect_text(heron, "resigned")
    assert_well_made(heron)
