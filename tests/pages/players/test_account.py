import csv
import io

import pytest
from sqlalchemy import select

from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import Player, Standing


def playing(visitor):
    return visitor.get("/player").texts("h1")[0]


def downloaded(visitor):
    return list(csv.DictReader(io.StringIO(visitor.get("/player/games.csv").html.removeprefix("\ufeff"))))


def test_all_of_a_guests_games_come_along(visitor):
    visitor.finish(10)
    visitor.finish(3)
    assert visitor.get("/leaderboard").texts("tbody bdi") == ["You"]
    visitor.take_name("heron")
    assert visitor.get("/leaderboard").texts(".figure") == ["6.50"]


@pytest.mark.parametrize("twin", ["Zoë", " ZOE\u0308 ", "Z\u200boë"])
def test_typing_a_name_does_not_make_you_its_player(new_visitor, twin):
    new_visitor("Zoë")
    other = new_visitor()
    other.finish(2)
    other.get("/player/name")
    page = other.press("Take this name", name=twin)
    assert (page.status, page.form("Take this name")[1]["name"]) == (422, twin)
    assert "That name is taken" in page.text
    assert "That name is taken" in other.add_player(twin).text
    assert playing(other) == "Your stats"


@pytest.mark.parametrize("name", ["O'Brien", "Zoë", "李", "<b>x</b>", "=1+1", '"><i>', "%s {{ 1 }}"])
def test_a_name_shows_as_typed(new_visitor, name):
    visitor = new_visitor(name)
    assert visitor.page.texts("h1") == [f"Welcome, {name}"]
    visitor.finish(4)
    assert playing(visitor) == name
    assert visitor.page.soup.select_one("meta[property='og:title']")["content"] == f"{name} · Codebreaker"
    assert visitor.get("/leaderboard").texts("tbody bdi") == [name]


def test_players_of_one_browser_keep_their_own_games(new_visitor):
    tablet = new_visitor("heron")
    herons_board = tablet.begin("3632", "1122")
    tablet.add_player("otter")
    assert not tablet.get("/").soup.select(".played")
    assert "now playing as otter" in tablet.press("Guess", on=herons_board, guess="1234").text
    assert len(tablet.press("Switch to heron").soup.select(".played")) == 1


def test_a_blank_board_drawn_for_one_player_starts_no_game_for_another(new_visitor):
    tablet = new_visitor("heron")
    herons_board = tablet.get("/")
    tablet.add_player("otter")
    page = tablet.press("Guess", on=herons_board, guess="1234")
    assert (page.soup.select(".played"), page.form("Guess")[1]["guess"]) == ([], "")


def test_switching_stays_on_the_daily_code_but_goes_to_no_other_site(new_visitor):
    tablet = new_visitor("heron")
    tablet.add_player("otter")
    assert "heron is in this browser already" in tablet.add_player("Heron").text
    daily = tablet.get("/daily/1")
    assert tablet.press("Switch to heron").texts("h1") == ["Daily #1"]
    assert tablet.press("Switch to heron", on=daily, back="//example.org/").texts("h1") == ["Standard"]


def test_a_player_from_elsewhere_cannot_be_acted_on(new_visitor):
    heron, otter = new_visitor("heron"), new_visitor("otter")
    herons_id = heron.get("/player/delete").form("Delete for good")[1]["player"]
    _, fields = otter.get("/player/delete").form("Delete for good")
    for action in ("switch", "rename", "code", "sign-out", "delete"):
        assert otter.post(f"/player/{action}", fields | {"player": herons_id, "name": "x"}).status == 403
    assert playing(heron) == "heron"


def test_a_recovery_code_brings_a_player_without_the_guests_games(new_visitor):
    home, phone = new_visitor(), new_visitor()
    home.finish(6)
    code = home.take_name("heron")
    phone.finish(2)
    page = phone.recover(f" {code.lower().replace('-', ' ').replace('0', 'o')} ")
    assert (page.texts("h1"), page.texts(".headline strong")) == (["heron"], ["6.00"])
    assert phone.press("Switch to the guest").texts(".headline strong") == ["2.00"]


def test_a_recovery_code_is_stored_hashed_and_can_be_replaced(app, visitor, new_visitor):
    old = visitor.take_name("heron")
    with app.app_context():
        assert old.replace("-", "") not in db.session.scalars(select(Player.recovery_hash)).one().upper()
    form = visitor.get("/player/code")
    new, again = (visitor.press("Get a new code", on=form).texts("#recovery-code")[0] for _ in range(2))
    assert new == again != old
    assert new_visitor().recover(old).status == 422
    assert new_visitor().recover(new).texts("h1") == ["heron"]


def test_recovery_attempts_are_limited(visitor):
    assert [visitor.recover("WRONG").status for _ in range(11)] == [422] * 10 + [429]


def test_signing_out_offers_a_fresh_code(new_visitor):
    visitor = new_visitor("heron")
    visitor.get("/player/sign-out")
    code = visitor.press("Get a new code first").texts("#recovery-code")[0]
    assert "Switch to" not in visitor.press("Sign out now").text
    assert playing(visitor) == "Your stats"
    assert visitor.recover(code).texts("h1") == ["heron"]


def test_the_cookie_lasts_a_year_and_renews_itself(new_visitor):
    cookies = new_visitor("heron").get("/").response.headers.getlist("Set-Cookie")
    assert any("codebreaker_browser" in each and "Max-Age=31536000" in each for each in cookies)


def test_adding_the_player_who_is_playing_adds_nobody_and_keeps_their_code(visitor, new_visitor):
    code = visitor.take_name("heron")
    page = visitor.add_player("Heron")
    assert (page.status, page.texts("h1")) == (422, ["Add a player"])
    assert "heron is in this browser already" in page.text
    assert new_visitor().recover(code).texts("h1") == ["heron"]


@pytest.mark.parametrize("label", ["Guest", " a  GUEST", "Player 1", "player2", "You", "Deleted player"])
def test_the_pages_own_labels_are_no_names(visitor, label):
    visitor.get("/player/name")
    answers = [visitor.press("Take this name", name=label), visitor.add_player(label)]
    visitor.take_name("Guesty")
    visitor.get("/player/rename")
    answers.append(visitor.press("Rename", name=label))
    assert [(page.status, "The game itself uses" in page.text) for page in answers] == [(422, True)] * 3


def test_a_guest_can_add_a_player(visitor):
    visitor.finish(3)
    visitor.follow("Add a player")
    visitor.press("Add this player", name="heron")
    assert "Switch to the guest" in visitor.get("/").text


def test_other_devices_can_be_signed_out(visitor, new_visitor):
    code, phone = visitor.take_name("heron"), new_visitor()
    phone.recover(code)
    board = phone.begin("3632", "1122")
    visitor.follow("Account")
    visitor.follow("Sign out other devices")
    visitor.press("Sign out other devices")
    assert "now playing as a guest" in phone.press("Guess", on=board, guess="1234").text
    assert "heron" not in phone.begin("3632", "1111").text
    assert len(visitor.get("/").soup.select(".played")) == 1


def test_renaming(new_visitor):
    visitor = new_visitor("heron")
    new_visitor("otter")
    visitor.get("/player/rename")
    assert "That name is taken" in visitor.press("Rename", name="Otter").text
    assert visitor.press("Rename", name="Heron").texts("h1") == ["Heron"]


def test_deleting_leaves_nothing(app, new_visitor):
    visitor = new_visitor("heron")
    key = visitor.finish(4)
    visitor.get("/player/delete")
    visitor.press("Delete for good")
    assert visitor.get(f"/games/{key}").status == 404
    with app.app_context():
        assert [db.session.scalar(select(model)) for model in (Player, GameRecord, Standing)] == [None] * 3


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("＠x", "'＠x"),
        ("007", "'007"),
        ("Jan 2", "'Jan 2"),
        ("Jan", "Jan"),
        ('a,"b"', 'a,"b"'),
    ],
)
def test_a_spreadsheet_reads_the_download_as_text(new_visitor, name, cell):
    visitor = new_visitor(name)
    visitor.begin("0123", "0456", "0123", address="/?level=bulls-and-cows")
    visitor.begin("3632", "1122")
    won, still_open = downloaded(visitor)
    assert (won["player"], won["score"], won["code"], won["guesses"]) == (
        cell,
        "2",
        "[0123]",
        "[0456] [0123]",
    )
    assert (still_open["result"], still_open["code"]) == ("open", "")


def test_a_players_page_gives_their_figures(new_visitor):
    visitor = new_visitor("heron")
    for score in (4, 5, 3, 10, 5):
        visitor.finish(score)
    page = visitor.get("/player")
    assert page.texts(".headline") == ["5.40 0.40 above five"]
    assert page.texts(".stats dd")[0] == "1 longest 3"
    assert page.soup.select_one(".bars")["aria-label"].endswith("5: 2 games. Not solved: 1 game. ")


def test_others_see_only_finished_games(new_visitor):
    heron, other = new_visitor("heron"), new_visitor()
    finished = heron.finish(4)
    heron.begin("3632", "1122")
    page = other.get(other.get("/leaderboard").soup.select_one("tbody a")["href"])
    assert [link["href"] for link in page.soup.select(".list a")] == [f"/games/{finished}"]
    assert "Delete" not in page.text
    assert "The code was 1 1 1 1" in other.get(f"/games/{finished}").text


def test_a_players_page_has_five_games_and_leads_to_the_rest(visitor):
    for score in (10, *[1] * 10):
        visitor.finish(score)
    visitor.begin("3632", "1122")
    page = visitor.get("/player")
    assert page.texts(".headline") + page.texts("#recent") == ["1.82", "Last ten games: 1.00"]
    assert page.texts(".list .badge") == ["Not finished", *["1 guess"] * 4]
    assert len(visitor.follow("All games").texts(".list li")) == 12


def test_a_players_page_opens_on_a_level_that_they_have_played(visitor):
    visitor.finish(2, "easy")
    assert "Average on Easy 2.00" in visitor.get("/player").text
