from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import quote
from zoneinfo import ZoneInfo

import pytest

from tests.visitor import Visitor
from webapp.storage.solo import daily

CALIFORNIA, SYDNEY = "America/Los_Angeles", "Australia/Sydney"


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
    assert "The next code comes in 12 h." in blank.text
    win(heron, code_of(1))
    otter.get("/daily")
    assert "2 players so far · average 1.50" in otter.guess(code_of(1)).text
    assert heron.press("Guess", on=blank, guess=code_of(1)).status == 409
    assert "Solved in 2" in heron.post("/daily/1", blank.form("Guess")[1] | {"action": "new"}).text
    assert heron.get("/leaderboard").texts(".figure") == []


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
    assert "Solved in 2" in page.text


def test_the_servers_own_zone_makes_no_difference(visitor, clock):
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
    assert "Solved in 2" in page.text
    assert ("How everyone did" in page.text) == counts
    assert streaks(visitor) == (["1 day", "1 day"] if counts else [])


@pytest.mark.parametrize("hours", [0.1, 8, 50])
def test_a_blank_board_left_over_midnight_spends_no_guess(visitor, clock, hours):
    blank = visitor.get("/daily")
    clock.advance(hours=12 + hours)
    page = visitor.press("Guess", on=blank, guess="1122")
    assert (page.texts("h1"), page.soup.select(".played")) == (visitor.get("/daily").texts("h1"), [])
    assert "A new day has begun" in page.text


def test_todays_code_is_todays_while_yesterdays_is_open(visitor, clock, code_of):
    visitor.get("/daily")
    visitor.guess(miss(code_of(1)))
    clock.advance(hours=12, minutes=2)
    assert visitor.get("/daily").texts("h1") == ["Daily #1"]
    assert visitor.follow("Today's code").texts("h1") == ["Daily #2"]


def test_an_archive_game_is_shared_as_one(visitor, clock, code_of):
    clock.advance(days=1)
    page = win(visitor, code_of(1), "/daily/1")
    assert page.soup.select_one("[data-share]")["data-share"].startswith(
        "Codebreaker Daily #1 from the archive"
    )


def travel(visitor, zone):
    visitor.client.set_cookie("codebreaker_zone", quote(zone, safe=""))


def play_today(visitor, clock, code_of, zone, day, hour):
    """At this local time in March 2030, whose first day is Daily #1."""
    travel(visitor, zone)
    clock.now = datetime(2030, 3, day, hour, tzinfo=ZoneInfo(zone)).astimezone(UTC)
    assert visitor.get("/daily").texts("h1") == [f"Daily #{day}"]
    assert "The code was" in visitor.guess(code_of(day)).text


@pytest.mark.parametrize(
    "visits",
    [
        [(CALIFORNIA, 4, 15), (CALIFORNIA, 5, 18)],
        [(CALIFORNIA, 9, 23), (CALIFORNIA, 10, 23), (CALIFORNIA, 11, 0)],  # The clocks go forward.
        [("Pacific/Kiritimati", 4, 0), ("Pacific/Kiritimati", 5, 23)],
        [(CALIFORNIA, 4, 20), (SYDNEY, 6, 7)],  # The flight skips the 5th.
        [(SYDNEY, 4, 9), (CALIFORNIA, 5, 9)],
    ],
)
def test_a_streak_follows_the_players_own_days(visitor, clock, code_of, visits):
    for visit in visits:
        play_today(visitor, clock, code_of, *visit)
    assert streaks(visitor) == [f"{len(visits)} days"] * 2


def test_a_day_missed_at_home_breaks_a_streak(visitor, clock, code_of):
    for day in (4, 6):
        play_today(visitor, clock, code_of, CALIFORNIA, day, 20)
    assert streaks(visitor) == ["1 day", "1 day"]


def test_a_streak_is_over_once_a_whole_day_has_passed(visitor, clock, code_of):
    win(visitor, code_of(1))
    clock.advance(days=2)
    assert streaks(visitor) == ["0 days", "1 day"]


def test_a_code_that_is_not_solved_breaks_a_streak(visitor, clock, code_of):
    win(visitor, code_of(1))
    clock.advance(days=1)
    visitor.get("/daily")
    visitor.guess(miss(code_of(2)))
    visitor.press("Give up")
    visitor.press("Resign")
    assert streaks(visitor) == ["0 days", "1 day"]


def test_a_flight_west_gives_no_second_attempt_and_loses_no_game(visitor, clock, code_of):
    play_today(visitor, clock, code_of, SYDNEY, 4, 9)
    play_today(visitor, clock, code_of, SYDNEY, 5, 9)
    travel(visitor, CALIFORNIA)
    assert visitor.get("/daily").texts("h1") == ["Daily #4"]
    assert all("The code was" in visitor.get(f"/daily/{day}").text for day in (4, 5))
    assert streaks(visitor) == ["2 days", "2 days"]


def test_a_game_begun_before_a_flight_counts_until_the_day_ends_where_it_lands(visitor, clock, code_of):
    visitor.get("/daily")
    board = visitor.guess(miss(code_of(1)))
    travel(visitor, CALIFORNIA)
    clock.advance(hours=18)
    visitor.press("Guess", on=board, guess=code_of(1))
    assert streaks(visitor) == ["1 day", "1 day"]


def test_a_past_game_is_dated_where_its_player_is(visitor):
    visitor.finish(2)
    travel(visitor, "Pacific/Kiritimati")
    assert "2 Mar 2030" in visitor.get("/player").text


def test_the_countdown_is_to_the_players_midnight(visitor, clock):
    travel(visitor, CALIFORNIA)
    clock.now = datetime(2030, 3, 10, 0, tzinfo=ZoneInfo(CALIFORNIA)).astimezone(UTC)
    assert "The next code comes in 23 h." in visitor.get("/daily").text


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../../etc/passwd", "America"])
def test_an_unknown_zone_is_utc(visitor, zone):
    travel(visitor, zone)
    assert "The next code comes in 12 h." in visitor.get("/daily").text


def test_a_new_server_has_a_code_for_every_zone(clock, start_app):
    clock.now = datetime(2030, 3, 1, 3, tzinfo=UTC)
    visitor, titles = Visitor(start_app()), []
    travel(visitor, CALIFORNIA)
    for _ in range(2):
        titles += visitor.get("/daily").texts("h1")
        clock.advance(days=1)
    assert titles == ["Daily #1", "Daily #2"]


@pytest.mark.parametrize("year", [1970, 2040])
@pytest.mark.parametrize("played", [False, True])
def test_a_first_start_with_a_wrong_clock_is_mended(clock, start_app, year, played):
    right, clock.now = clock.now, datetime(year, 1, 1, 12, tzinfo=UTC)
    visitor = Visitor(start_app())
    if played:
        visitor.get("/daily")
        visitor.guess("1122")
    clock.now = right
    for number in (1, 2):
        visitor.get("/daily/archive")
        assert visitor.follow("Today's code").texts("h1") == [f"Daily #{number + played}"]
        clock.advance(days=1)


def test_a_wrong_clock_later_on_renumbers_nothing(visitor, clock, code_of, start_app):
    clock.advance(days=20)
    win(visitor, code_of(21))
    right = clock.now
    for year in (1970, 2029, 2040):
        clock.now = datetime(year, 1, 1, tzinfo=UTC)
        assert Visitor(start_app()).get("/daily").status == 200
    clock.now = right
    assert visitor.get("/daily").texts("h1") == ["Daily #21"]


def test_only_those_who_finished_see_a_code_in_play(new_visitor, clock, code_of):
    heron, otter, onlooker = new_visitor("heron"), new_visitor(), new_visitor()
    win(heron, code_of(1))
    key = heron.get("/player").soup.select_one(".list a")["href"]
    routes = [key, f"{key}/review", "/daily/1/boards"]
    otter.get("/daily")
    otter.guess(miss(code_of(1)))
    assert [each.get(route).status for route in routes for each in (otter, onlooker)] == [403] * 6
    for route in routes:
        onlooker.get(route)
        assert onlooker.follow("Play Daily #1").texts("h1") == ["Daily #1"]
    assert key not in onlooker.get("/players/1").html
    otter.get("/daily")
    otter.guess(code_of(1))
    assert all(otter.get(route).status < 300 for route in routes)
    clock.advance(hours=25)  # An hour after the day has ended at UTC-12.
    assert [onlooker.get(route).status for route in routes] == [403] * 3
    clock.advance(seconds=1)
    assert all(onlooker.get(route).status < 300 for route in routes)


def test_the_archive_does_not_mend_a_streak(visitor, clock, code_of):
    for number in (1, 2):
        win(visitor, code_of(number))
        clock.advance(days=1)
    assert streaks(visitor) == ["2 days", "2 days"]
    clock.advance(days=1)
    days = visitor.get("/daily/archive").texts(".calendar a .sr")
    assert days == [f"{day} Mar 2030: {'Solved in 2' if day < 3 else 'Not played'}" for day in (1, 2, 3, 4)]
    assert "Solved in 2" in win(visitor, code_of(3), "/daily/3").text
    win(visitor, code_of(4))
    assert streaks(visitor) == ["1 day", "2 days"]


def test_a_page_past_the_end_of_the_archive_is_its_last(visitor, clock):
    clock.advance(days=141)
    page = visitor.get("/daily/archive?page=9")
    assert page.texts(".pager span") == ["Page 4 of 4"]
    assert page.soup.select_one(".calendar a")["href"] == "/daily/1"


def test_a_player_of_the_daily_code_alone_is_shown_their_streak_and_days(visitor, clock, code_of):
    for number in (1, 2):
        win(visitor, code_of(number))
        clock.advance(days=1)
    page = visitor.get("/player")
    assert "No average" not in page.text
    assert page.texts("#daily .stats dd") == ["2 days", "2 days"]
    assert page.texts(".calendar .good .sr") == ["1 Mar 2030: Solved in 2", "2 Mar 2030: Solved in 2"]
    weekdays = page.texts(".calendar li")
    assert (weekdays[4], weekdays[7 + 4].split()[0]) == ("Fri", "1")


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
