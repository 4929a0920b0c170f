from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.visitor import Visitor
from webapp.storage import daily


@pytest.fixture
def code_of(app):
    def code(number):
        with app.app_context():
            return daily.day(number).secret

    return code


def miss(code):
    return "1111" if code != "1111" else "2222"


def win(visitor, code, address="/daily"):
    visitor.get(address)
    return visitor.guess(miss(code), code)


def streaks(visitor):
    return visitor.get("/daily").texts(".stats dd")


def test_everyone_has_one_attempt_at_the_same_code(new_visitor, code_of):
    heron, otter = new_visitor("heron"), new_visitor()
    blank = heron.get("/daily")
    assert "Daily #1" in blank.text
    assert "The next comes in 12 h." in blank.text
    win(heron, code_of(1))
    otter.get("/daily")
    assert "2 players so far · average 1.50" in otter.guess(code_of(1)).text
    assert heron.press("Guess", on=blank, guess=code_of(1)).status == 409
    assert "Broken in 2" in heron.post("/daily/1", blank.form("Guess")[1] | {"action": "new"}).text
    assert "top spot is free" in heron.get("/leaderboard").text


def test_the_code_depends_on_the_servers_seed_and_on_the_day():
    def week(seed):
        return [daily.Day(number, None, seed).secret for number in range(1, 8)]

    assert week("one") != week("another")
    # Stored days depend on the formula staying as it is.
    assert week("one") == ["6135", "2446", "4135", "5246", "3641", "6153", "1266"]


def test_a_restart_on_a_later_day_keeps_numbers_and_codes(code_of, start_app, clock):
    third = code_of(3)
    clock.advance(days=2)
    page = win(Visitor(start_app()), third)
    assert "Daily #3" in page.text
    assert "Broken in 2" in page.text


def test_the_day_is_the_utc_date_whatever_the_local_clock_says(visitor, clock):
    midnight = datetime(2030, 3, 2, tzinfo=UTC)
    for hours in (-11, 0, 1, 2, 14):
        for seconds, title in ((-1, "Daily #1"), (0, "Daily #2")):
            clock.now = (midnight + timedelta(seconds=seconds)).astimezone(timezone(timedelta(hours=hours)))
            assert visitor.get("/daily").texts("h1") == [title]


@pytest.mark.parametrize(("minutes", "counts"), [(2, True), (61, True), (62, False)])
def test_a_game_across_midnight(visitor, clock, code_of, minutes, counts):
    clock.advance(hours=11, minutes=59)
    visitor.get("/daily")
    board = visitor.guess(miss(code_of(1)))
    clock.advance(minutes=minutes)
    assert visitor.get("/daily").texts("h1") == ["Daily #1" if counts else "Daily #2"]
    page = visitor.press("Guess", on=board, guess=code_of(1))
    assert "Broken in 2" in page.text
    assert ("How everyone did" in page.text) == counts
    assert streaks(visitor) == (["1 day", "1 day"] if counts else [])


def test_a_blank_board_left_over_midnight_spends_no_guess(visitor, clock):
    blank = visitor.get("/daily")
    clock.advance(hours=12, minutes=5)
    page = visitor.press("Guess", on=blank, guess="1122")
    assert (page.texts("h1"), page.soup.select(".played")) == (["Daily #2"], [])


def test_only_those_who_finished_see_a_code_in_play(new_visitor, clock, code_of):
    heron, otter, onlooker = new_visitor("heron"), new_visitor(), new_visitor()
    win(heron, code_of(1))
    key = heron.get("/player").soup.select_one(".list a")["href"]
    routes = [key, f"{key}/review", "/daily/1/boards"]
    otter.get("/daily")
    otter.guess(miss(code_of(1)))
    assert [each.get(route).status for route in routes for each in (otter, onlooker)] == [403] * 6
    assert key not in onlooker.get("/players/1").html
    otter.get("/daily")
    otter.guess(code_of(1))
    assert all(otter.get(route).status < 300 for route in routes)
    clock.advance(hours=13)
    assert [onlooker.get(route).status for route in routes] == [403] * 3
    clock.advance(seconds=1)
    assert all(onlooker.get(route).status < 300 for route in routes)


def test_the_archive_does_not_mend_a_streak(visitor, clock, code_of):
    for number in (1, 2):
        win(visitor, code_of(number))
        clock.advance(days=1)
    assert streaks(visitor) == ["2 days", "2 days"]
    clock.advance(days=1)
    assert visitor.get("/daily/archive").texts(".list .badge") == ["Not played", *["Broken in 2 guesses"] * 2]
    assert "Broken in 2" in win(visitor, code_of(3), "/daily/3").text
    win(visitor, code_of(4))
    assert streaks(visitor) == ["1 day", "2 days"]


def test_future_days_cannot_be_played(visitor, code_of):
    _, fields = visitor.get("/daily").form("Guess")
    assert visitor.get("/daily/2").status == 404
    assert visitor.post("/daily/2", fields | {"guess": code_of(2)}).status == 404


def test_giving_up_ends_the_attempt(visitor, code_of):
    visitor.get("/daily")
    visitor.guess(miss(code_of(1)))
    assert "only attempt" in visitor.press("Give up").text
    page = visitor.press("Resign")
    assert f"The code was {' '.join(code_of(1))}" in page.text
    assert page.soup.select_one("[data-share]")["data-share"].startswith("Codebreaker Daily #1: X/9\n")
