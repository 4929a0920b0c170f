import pytest

from tests.pages.players.tables import listed
from webapp.jobs.tidying import Tidying
from webapp.rules import LEVELS, STANDARD
from webapp.solvers import pace
from webapp.solvers.rivals import CAREFUL, FORGETFUL
from webapp.storage.database import ranking as ranking_engine
from webapp.storage.database import writing
from webapp.storage.database.base import new_key
from webapp.storage.games import games
from webapp.storage.games.models import Kind
from webapp.storage.players import players, recent, standings
from webapp.storage.players.models import LUCK_UNIT

MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]

each_period = pytest.mark.parametrize("period", ["", "30-days"])


@pytest.fixture
def add_games(app, clock):
    """Rated Standard games with these scores, stored for a player who is made if need be."""

    def add(name, scores, luck=None):
        with app.app_context(), writing():
            player = players.find_by_name(name) or players.create(
                players.lock_browser(name, clock().date()), clock(), name
            )
            for score in scores:
                setup = games.Setup("level=standard", Kind.RATED, STANDARD.rules, STANDARD, "3632")
                first, *rest = [*MISSES[: score - 1], "3632"][:9]
                record = games.start(player, setup, new_key(), first, clock())
                for guess in rest:
                    games.save(record, record.game.play(guess), clock())
                record.slot = None
                if luck is not None:
                    record.luck = round(luck * LUCK_UNIT)
                    standings.count_luck([(player.id, STANDARD.key, record.luck)])

    return add


def lines(page):
    return page.texts(".standings tbody tr")


def next_to_catch(visitor, query=""):
    return visitor.get(f"/leaderboard?{query}").texts("#next-to-catch")[0]


@each_period
def test_ranked_players_stand_among_the_pace_setters_and_the_others_follow(visitor, add_games, period):
    add_games("vole", [2, 3, 4] * 3)
    add_games("wren", [5] * 9 + [10])
    add_games("otter", [5] * 10)
    add_games("lynx", [4, 6] * 6)
    add_games("heron", [4, 5] * 5)
    assert lines(visitor.get(f"/leaderboard?period={period}")) == [
        "Perfect · computer 4.34",
        "Knuth · computer 4.48",
        "1 heron 10 games 4.50",
        f"Careful · computer {pace.average(CAREFUL, STANDARD):.2f}",
        "2 otter 10 games 5.00",
        "2 lynx 12 games 5.00",
        "five or below is good",
        "4 wren 10 games 5.50",
        f"Forgetful · computer {pace.average(FORGETFUL, STANDARD):.2f}",
        "Not ranked yet",
        "vole 9 games 1 to go 3.00",
    ]
    more = visitor.follow("More figures").texts(".standings .more")
    assert more[3].startswith("5.50 ± 0.94 · spread 1.5 · 90% solved")
    assert visitor.follow("Fewer figures").texts(".standings .more") == []


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_servers_table_is_not_empty_and_invites_a_game(visitor, level):
    page = visitor.get(f"/leaderboard?level={level}")
    best = "Best" if level == "super" else "Perfect"
    assert page.texts(".pace-setter th") == [
        f"{name} · computer" for name in (best, "Knuth", "Careful", "Forgetful")
    ]
    assert ("five or below is good" in lines(page)) == (level == "standard")
    assert page.texts("#next-to-catch h2") == ["First to catch: Forgetful"]
    assert visitor.follow("Play a game").response.request.args["level"] == level


@each_period
def test_a_guests_row_is_shown_to_them_alone(new_visitor, add_games, period):
    guest, other, address = new_visitor(), new_visitor(), f"/leaderboard?period={period}"
    guest.finish(7)
    other.finish(2)
    assert lines(guest.get(address))[-2:] == ["Not ranked yet", "You (guest) 1 game 9 to go 7.00"]
    add_games("heron", [4] * 10)
    assert listed(guest.get(address)) == [("1", "heron", "4.00"), ("", "You", "7.00")]
    assert listed(new_visitor().get(address)) == [("1", "heron", "4.00")]
    guest.take_name("wren")
    assert listed(other.get(address))[1:] == [("", "You", "2.00"), ("", "wren", "7.00")]


@each_period
def test_next_to_catch_is_the_nearest_ahead_and_its_button_helps(new_visitor, add_games, period):
    wren, query = new_visitor("wren"), f"period={period}"
    add_games("wren", [5] * 9)
    add_games("level", [5] * 10)
    add_games("unranked", [5] * 8 + [4])
    gap = 5 - pace.average(CAREFUL, STANDARD)
    behind = f"Next to catch: Careful Only guesses codes that fit. You are {gap:.2f} behind."
    assert next_to_catch(wren, query) == f"{behind} Play a game"
    add_games("wren", [5])
    assert next_to_catch(wren, query) == f"{behind} Play against Careful"
    assert {"rival": "careful", "level": "standard"}.items() <= wren.page.form("Play against Careful")[
        1
    ].items()
    add_games("otter", [5] * 8 + [4] * 2)
    assert next_to_catch(wren, query) == "Next to catch: otter You are 0.20 behind. Play a game"
    add_games("wren", [1] * 5)
    assert next_to_catch(wren, query) == "Nobody left to catch Play a game"


def test_the_gap_is_the_difference_of_the_averages_in_the_table(new_visitor, add_games):
    wren = new_visitor("wren")
    add_games("wren", [6] * 8 + [5] * 4)
    add_games("otter", [6] * 4 + [5] * 8)
    assert listed(wren.get("/leaderboard")) == [("1", "otter", "5.33"), ("2", "wren", "5.67")]
    assert next_to_catch(wren, "") == "Next to catch: otter You are 0.34 behind. Play a game"


def test_one_lucky_game_has_not_caught_everybody(new_visitor, add_games):
    wren = new_visitor("wren")
    add_games("wren", [2])
    assert next_to_catch(wren, "") == "Not ranked yet You get a place after ten games. Play a game"


def test_each_menu_keeps_the_other_choices(visitor):
    visitor.get("/leaderboard?sort=without-luck")
    visitor.follow("30 days")
    easy = visitor.page.soup.select_one(".choices").find("a", string="Easy")
    page = visitor.get(easy["href"])
    assert page.texts(".choices > span, .choices summary") == [
        "Without luck",
        "Level: Easy",
        "Period: 30 days",
    ]


@each_period
def test_without_luck_a_lucky_player_falls_behind(visitor, add_games, period):
    add_games("lucky", [4] * 10, luck=0.75)  # Luck saved this much a game.
    add_games("unlucky", [5] * 10, luck=-0.5)
    assert visitor.get(f"/leaderboard?period={period}").texts("tbody bdi") == ["lucky", "unlucky"]
    assert "4.75 without luck" in visitor.follow("More figures").text
    assert listed(visitor.follow("Rank without luck")) == [("1", "unlucky", "4.50"), ("2", "lucky", "4.75")]


def test_a_hair_above_five_is_shown_as_such(visitor, add_games):
    add_games("heron", [6] + [5] * 249)
    assert lines(visitor.get("/leaderboard"))[3:5] == ["five or below is good", "1 heron 250 games 5.004"]


def test_the_last_30_days_follow_the_clock_to_the_second(new_visitor, add_games, clock, monkeypatch):
    monkeypatch.setattr(recent, "PLAYERS_AT_ONCE", 1)
    visitor, lynx = new_visitor(), new_visitor("lynx")

    def last_30_days():
        return [row[1:] for row in listed(visitor.get("/leaderboard?period=30-days"))]

    add_games("heron", [8])
    add_games("otter", [3])
    assert last_30_days() == [("otter", "3.00"), ("heron", "8.00")]
    clock.advance(days=30)
    add_games("heron", [4])
    add_games("lynx", [9])
    assert last_30_days() == [("otter", "3.00"), ("heron", "6.00"), ("lynx", "9.00")]
    clock.advance(seconds=1)
    lynx.get("/player/delete")
    lynx.press("Delete for good")
    assert last_30_days() == [("heron", "4.00")]
    assert listed(visitor.get("/leaderboard")) == [("", "otter", "3.00"), ("", "heron", "6.00")]


def test_the_hourly_tidying_spares_a_reader_the_counting(app, add_games, clock):
    add_games("heron", [4])
    with app.app_context():
        tidy = Tidying(clock)
        assert [tidy(), tidy(), recent.recount_some(STANDARD, clock())] == [True, False, False]


@each_period
def test_levels_never_mix_and_unrated_games_never_count(new_visitor, period):
    visitor = new_visitor("heron")
    visitor.finish(3, "easy")
    visitor.begin("1234", "1234", address="/?level=standard&practice=yes")
    visitor.begin("1234", "1234", address="/?level=custom")
    assert listed(visitor.get(f"/leaderboard?period={period}")) == []
    visitor.finish(6)
    assert listed(visitor.get(f"/leaderboard?period={period}")) == [("", "heron", "6.00")]
    assert listed(visitor.get(f"/leaderboard?level=easy&period={period}")) == [("", "heron", "3.00")]


@each_period
def test_pages_keep_ties_and_the_viewers_row(new_visitor, add_games, monkeypatch, period):
    monkeypatch.setattr(ranking_engine, "PAGE_SIZE", 2)
    visitor = new_visitor("c")
    for name, score in zip("abcde", (1, 2, 2, 3, 4), strict=True):
        add_games(name, [score] * 10)
    pages = [visitor.get(f"/leaderboard?period={period}&page={number}") for number in (1, 2, 3, 4)]
    assert [[rank + name for rank, name, _ in listed(page)] for page in pages[:3]] == [
        ["1a", "2c"],
        ["2c", "2b", "4d"],
        ["2c", "5e"],
    ]
    assert all(page.texts(".own bdi") == ["c"] for page in pages[:3])
    assert f"period={period}&page=3" in pages[1].soup.select_one("[rel=next]")["href"]
    assert listed(pages[3]) == listed(pages[2])
