import gzip
import http.cookies
import logging
import re

import pytest

from tests.hosting.stored import contents
from tests.visitor import HTMX, Visitor, dealing, stored_game
from webapp.language import catalogues

MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]


def rows(page):
    return [text for text in page.texts(".row .sr") if text]


def test_looking_stores_nothing(database_url, visitor):
    before = contents(database_url)
    for address in ("/", "/?level=super", "/daily", "/leaderboard", "/player", "/challenge", "/how-to-play"):
        assert visitor.get(address).status == 200
    assert contents(database_url) == before


def test_a_game_is_won(visitor):
    page = visitor.begin("3632", "1122", "1344", "3632")
    assert rows(page) == [
        "Guess 1: 1 1 2 2: 1 black, 0 white",
        "Guess 2: 1 3 4 4: 0 black, 1 white",
        "Guess 3: 3 6 3 2: 4 black, 0 white",
    ]
    assert "Solved in 3 The code was 3 6 3 2" in page.text


def test_a_game_is_lost_and_stays_in_view(visitor):
    visitor.begin("3632", *MISSES)
    page = visitor.get("/")
    assert len(rows(page)) == 9
    assert "Not solved The code was 3 6 3 2" in page.text
    assert rows(visitor.press("New game")) == []


def test_the_secret_stays_on_the_server(app, visitor, caplog):
    caplog.set_level(logging.DEBUG)
    secret, board = "A7B09B3A15", "/?level=custom&digits=12&pegs=10"
    pages = [visitor.begin(secret, "1111111111", address=board)]
    key, sessions = visitor.game_key, app.session_interface.get_signing_serializer(app)
    pages += [visitor.press("Guess", guess=guess, headers=HTMX) for guess in ("2222222222", "12")]
    pages += [visitor.press("New game")]
    pages += [visitor.get(each) for each in ("/", "/player", "/player/games.csv", f"/games/{key}")]
    for page in pages:
        sent = http.cookies.SimpleCookie("; ".join(page.response.headers.getlist("Set-Cookie")))
        if "codebreaker_session" in sent:  # Signed and perhaps compressed, but not hidden.
            assert secret not in str(sessions.loads(sent["codebreaker_session"].value))
        pegs = "".join(peg["data-digit"] for peg in page.soup.select(".peg"))
        assert secret not in (page.html + pegs + str(page.response.headers) + caplog.text).replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("123", "this has 3"),
        ("1237", "7 is not on this board"),
        ("1-1-2-2", "already played 1 1 2 2 in row 1"),
    ],
)
def test_a_refused_guess_costs_no_turn_and_is_given_back(visitor, typed, reason):
    page = visitor.begin("3632", "1122", typed)
    assert (page.status, len(rows(page))) == (422, 1)
    assert reason in page.texts("#reason")[0]
    assert page.form("Guess")[1]["guess"] == typed


def test_a_refused_first_guess_stores_nothing(database_url, visitor):
    before = contents(database_url)
    assert visitor.begin("3632", "12").status == 422
    assert contents(database_url) == before


@pytest.mark.parametrize("earlier", [[], ["1111"], MISSES[:8]])
def test_a_resent_guess_counts_once(visitor, earlier):
    board = visitor.begin("3632", *earlier)
    with dealing("3632"):
        answers = [visitor.press("Guess", on=board, guess="1234") for _ in range(2)]
    assert [(page.status, len(rows(page))) for page in answers] == [(200, len(earlier) + 1)] * 2


@pytest.mark.parametrize("earlier", [[], ["1111"]])
def test_a_stale_tab_is_brought_up_to_date_at_no_cost(visitor, earlier):
    stale = visitor.begin("3632", *earlier)
    visitor.get("/")
    with dealing("3632"):
        visitor.guess("2222")
    page = visitor.press("Guess", on=stale, guess="3333")
    assert (page.status, len(rows(page))) == (409, len(earlier) + 1)
    assert "out of date" in page.text
    assert len(rows(visitor.guess("3333"))) == len(earlier) + 2


def test_a_stale_tab_neither_plays_nor_resigns_the_next_game(visitor):
    stale = visitor.begin("3632", "1111")
    question = visitor.press("New game")
    visitor.press("Resign")
    visitor.begin("4444", "2222")
    assert visitor.press("Guess", on=stale, guess="3333").status == 409
    assert rows(visitor.press("Resign", on=question)) == ["Guess 1: 2 2 2 2: 0 black, 0 white"]


def test_a_restarted_server_has_the_game(visitor, start_app):
    board = visitor.begin("3632", "1122")
    later = Visitor(start_app())
    for name in ("codebreaker_browser", "codebreaker_session"):
        later.client.set_cookie(name, visitor.client.get_cookie(name).value)
    assert len(rows(later.press("Guess", on=board, guess="1344"))) == 2


def test_the_front_page_returns_to_the_last_board(visitor):
    visitor.begin("12345", "11111", address="/?level=super")
    assert rows(visitor.get("/")) == ["Guess 1: 1 1 1 1 1: 1 black, 0 white"]


def test_only_the_owner_can_move(app, visitor, new_visitor):
    visitor.begin("3632", "1122")
    other = new_visitor()
    other.get("/")
    for turn in (1, 2):
        assert other.press("Guess", game=visitor.game_key, turn=turn, guess="1234").status == 409
    assert stored_game(app, visitor.game_key).guesses == ("1122",)
    assert other.get(f"/games/{visitor.game_key}").status == 403


def test_a_post_needs_its_token(app, visitor):
    visitor.begin("3632", "1122")
    key = visitor.game_key
    page = visitor.press("Guess", guess="1234", csrf_token="", headers=HTMX)
    assert (page.status, page.response.headers["HX-Retarget"]) == (400, "#alert")
    assert stored_game(app, key).guesses == ("1122",)


def test_resigning_asks_first_and_says_what_it_costs(app, visitor):
    visitor.finish(4)
    visitor.begin("3632", "1122")
    key = visitor.game_key
    assert "count as 10 guesses, and take your average from 4.00 to 7.00" in visitor.press("New game").text
    assert not stored_game(app, key).resigned
    page = visitor.press("Resign")
    assert rows(page) == []
    assert "That code was 3 6 3 2" in page.text
    assert page.texts(".headline strong") == ["7.00"]


def test_changing_level_resigns_nothing(visitor):
    visitor.begin("3632", "1122")
    visitor.finish(2, "easy")
    visitor.begin("1234", "1234", address="/?level=standard&practice=yes")
    page = visitor.get("/?level=standard")
    assert (len(rows(page)), page.texts(".headline")) == (1, [])


def test_the_side_shows_the_average_and_the_latest_games_once_there_is_a_win(visitor):
    visitor.finish(10)
    assert "10.00" not in visitor.page.text + visitor.press("New game").text
    visitor.finish(4)
    page = visitor.press("New game")
    assert (page.texts(".headline"), page.texts(".scores li")) == (["7.00 2.00 above five"], ["X", "4"])


@pytest.mark.parametrize(("level", "verdict"), [("standard", "1.00 Good: five or below"), ("easy", "1.00")])
def test_only_a_ranked_player_on_standard_is_called_good(new_visitor, level, verdict):
    visitor, headlines = new_visitor("heron"), []
    for _ in range(10):
        visitor.finish(1, level)
        headlines += visitor.press("New game").texts(".headline")
    assert headlines == ["1.00"] * 9 + [verdict]
    assert bool(visitor.page.soup.select(".mark")) == (level == "standard")


def test_replies_are_said_in_words_in_the_first_three_games(visitor):
    said = []
    for _ in range(4):
        said.append(bool(visitor.begin("3632", "3526").soup.select(".meaning")))
        visitor.guess("3632")
    assert said == [True, True, True, False]


def test_the_level_menu_says_what_each_level_is_and_which_count(visitor):
    (menu,) = visitor.get("/?level=easy").texts(".levels")
    assert "These count for your average Easy Four digits from 1 to 4 Standard" in menu
    assert "Bulls and Cows Four different digits from 0 to 9 Practice With hints. It does not count" in menu
    assert visitor.get("/?level=super&practice=yes").texts(".levels summary") == ["Super practice"]


@pytest.mark.parametrize(
    ("address", "section"), [("/", "Play"), ("/solver", "Learn"), ("/challenge", "Two players")]
)
def test_the_navigation(visitor, address, section):
    page = visitor.get(address)
    assert page.texts(".pages a") == ["Play", "Learn", "Daily", "Two players", "Leaderboard"]
    assert page.texts(".pages [aria-current]") == [section]


def test_bulls_and_cows_takes_no_repeats(visitor):
    assert "No repeats" in visitor.begin("0123", "1123", address="/?level=bulls-and-cows").text
    assert "The code was 0 1 2 3" in visitor.begin("0123", "0123", address="/?level=bulls-and-cows").text


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("digits=13", "2 to 12 digits"),
        ("pegs=x", "2 to 10 pegs, not “x”"),
        ("digits=3&repeats=no", "at least 4 digits"),
    ],
)
def test_an_impossible_custom_board_is_told_why(visitor, query, reason):
    page = visitor.get(f"/?level=custom&{query}")
    assert page.status == 422
    assert reason in page.texts("#refusal")[0]


def test_cookies_and_headers_are_safe(visitor):
    headers = visitor.get("/", base_url="https://localhost").response.headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"
    cookies = headers.getlist("Set-Cookie")
    assert len(cookies) == 2
    assert all(flag in cookie for cookie in cookies for flag in ("HttpOnly", "SameSite=Lax", "Secure"))
    assert "Secure" not in "".join(visitor.get("/").response.headers.getlist("Set-Cookie"))


@pytest.mark.parametrize("language", catalogues.languages())
def test_the_first_load_is_small_and_cached_by_content(visitor, language):
    page = visitor.get("/", headers={"Accept-Language": language})
    linked = page.soup.select("link:not([rel=apple-touch-icon], noscript *), script[src]")
    total = len(gzip.compress(page.html.encode()))
    for address in (each.get("href") or each["src"] for each in linked):
        assert re.fullmatch(r"/static/[0-9a-f]{10}/[^?]+", address)
        with visitor.client.get(address, headers={"Accept-Encoding": "gzip"}) as response:
            assert "immutable" in response.headers["Cache-Control"]
            total += len(response.data)
    assert total <= 50_000


def test_a_guess_in_mid_game_is_answered_with_the_rows_that_changed(visitor):
    visitor.begin("3632", "1111", "2222", "1122")
    answer = visitor.press("Guess", guess="1344", headers=HTMX)
    assert [each["id"] for each in answer.soup.select("[hx-swap-oob]")] == [
        "row-3",
        "row-4",
        "row-5",
        "turn-field",
    ]
    assert rows(answer)[-1] == "Guess 4: 1 3 4 4: 0 black, 1 white"
    assert (answer.soup.select_one("[name=turn]")["value"], answer.soup.select("form")) == ("5", [])
