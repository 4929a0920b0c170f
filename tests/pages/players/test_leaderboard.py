import pytest

from webapp.rules import STANDARD
from webapp.storage.database import ranking as ranking_engine
from webapp.storage.database import writing
from webapp.storage.database.base import new_key
from webapp.storage.games import games
from webapp.storage.games.models import Kind
from webapp.storage.players import players, standings
from webapp.storage.players.models import LUCK_UNIT

MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]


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


def listed(page):
    return list(zip(page.texts("td.rank"), page.texts("tbody bdi"), page.texts(".figure"), strict=True))


@pytest.mark.parametrize("period", ["", "30-days"])
def test_ranks_ties_and_newcomers(visitor, add_games, period):
    add_games("vole", [2, 3, 4] * 3)
    add_games("wren", [5] * 9 + [10])
    add_games("otter", [5] * 10)
    add_games("lynx", [4, 6] * 6)
    add_games("heron", [4] * 10)
    page = visitor.get(f"/leaderboard?period={period}")
    assert listed(page) == [
        ("1", "heron", "4.00"),
        ("2", "otter", "5.00"),
        ("2", "lynx", "5.00"),
        ("4", "wren", "5.50"),
        ("–", "vole", "3.00"),
    ]
    assert page.texts("tbody .badge") == ["Good", "Good", "Good", "0.50 above five"]
    assert page.texts("td.games") == ["10", "10", "12", "10", "9 of 10"]
    assert page.texts("td.wide-only")[3] == "90%"


@pytest.mark.parametrize("period", ["", "30-days"])
def test_without_luck_a_lucky_player_falls_behind(visitor, add_games, period):
    add_games("lucky", [4] * 10, luck=0.75)  # Luck saved this much a game.
    add_games("unlucky", [5] * 10, luck=-0.5)
    by_average = visitor.get(f"/leaderboard?period={period}")
    assert by_average.texts("tbody bdi") == ["lucky", "unlucky"]
    page = visitor.get(f"/leaderboard?period={period}&sort=without-luck")
    assert (page.texts("td.rank"), page.texts("tbody bdi")) == (["1", "2"], ["unlucky", "lucky"])
    assert [text[:4] for text in page.texts("td.luck")] == ["4.50", "4.75"]


def test_a_hair_above_five_is_shown_as_such(visitor, add_games):
    add_games("heron", [6] + [5] * 249)
    assert visitor.get("/leaderboard").texts("td.average") == ["5.004 0.004 above five"]


def test_the_last_30_days_leave_out_older_games(visitor, add_games, clock):
    add_games("heron", [8])
    add_games("otter", [3])
    clock.advance(days=30, seconds=1)
    add_games("heron", [4])
    assert listed(visitor.get("/leaderboard?period=30-days")) == [("–", "heron", "4.00")]
    assert listed(visitor.get("/leaderboard")) == [("–", "otter", "3.00"), ("–", "heron", "6.00")]


@pytest.mark.parametrize("period", ["", "30-days"])
def test_levels_never_mix_and_unrated_games_never_count(new_visitor, period):
    visitor = new_visitor("heron")
    visitor.finish(3, "easy")
    visitor.begin("1234", "1234", address="/?level=standard&practice=yes")
    visitor.begin("1234", "1234", address="/?level=custom")
    assert "top spot is free" in visitor.get(f"/leaderboard?period={period}").text
    page = visitor.get(f"/leaderboard?level=easy&period={period}")
    assert (listed(page), page.texts("tbody .badge")) == ([("–", "heron", "3.00")], [])


@pytest.mark.parametrize("period", ["", "30-days"])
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
