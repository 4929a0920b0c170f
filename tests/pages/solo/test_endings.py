"""The one sentence about progress, the buttons, and today's code."""

import pytest
from sqlalchemy import update

from tests.visitor import HTMX, dealing
from webapp.rules import STANDARD
from webapp.storage.database import db, writing
from webapp.storage.database.base import new_key
from webapp.storage.games import games
from webapp.storage.games.models import Kind
from webapp.storage.players import players
from webapp.storage.players.models import Standing
from webapp.storage.solo import daily
from webapp.web.visitor import COOKIE

PRACTICE = "/?level=standard&practice=yes"
MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]


@pytest.fixture
def player_with(app, new_visitor, clock):
    """A visitor who has these rated games behind them. Stored directly, which is quicker than playing."""

    def make(*scores, name=None):
        visitor = new_visitor(name)
        visitor.get("/")
        with app.app_context(), writing():
            player = players.lock_playing(visitor.client.get_cookie(COOKIE).value, clock())
            for score in scores:
                setup = games.Setup(new_key(), Kind.RATED, STANDARD.rules, STANDARD, "3632")
                first, *others = [*MISSES[: score - 1], "3632"][:9]
                record = games.start(player, setup, new_key(), first, clock())
                game = record.game
                for guess in others:
                    game = game.play(guess)
                if others:
                    games.save(record, game, clock())
                db.session.flush()
        return visitor

    return make


def news(visitor):
    return visitor.page.texts("#news")[0]


def news_after(visitor, *scores):
    return [visitor.finish(score) and news(visitor) for score in scores]


def buttons(visitor):
    return visitor.page.texts("#result .button")


def play_daily(app, visitor, clock):
    with app.app_context():
        code = daily.today(clock()).secret
    visitor.get("/daily")
    return visitor.guess(code)


def test_the_firsts_are_marked_once_and_then_it_counts_down(new_visitor):
    assert news_after(new_visitor("wren"), 6, 6, 5, 2) == [
        "Your first win! You found the code.",
        "Eight more games and you are on the leaderboard.",
        "Five or below! That is your first Standard game in five guesses or fewer.",
        "Six more games and you are on the leaderboard.",
    ]


def test_a_first_counts_games_of_every_kind(app, visitor, clock):
    visitor.begin("1234", "1234", address="/?level=easy&practice=yes")
    assert news(visitor).startswith("Your first win!")
    play_daily(app, visitor, clock)
    assert news(visitor).startswith("Five or below!")
    assert news_after(visitor, 2) == ["Nine more games and you can join the leaderboard."]


def test_an_ending_reads_the_same_after_later_games(visitor):
    visitor.begin("1234", "1234", address=PRACTICE)
    said = news(visitor)
    assert said == "Your first win! You did it in five guesses or fewer, as good players do."
    visitor.finish(1)
    assert visitor.get(PRACTICE).texts("#news") == [said]


def test_the_tenth_game_ranks_a_player_and_the_ending_tells_the_rank_as_it_is_now(player_with):
    player_with(*[4] * 10, name="otter")
    wren = player_with(*[5] * 8, name="wren")
    assert news_after(wren, 5, 4) == [
        "One more game and you are on the leaderboard.",
        "You are good! Your average is 4.90, and you are 2nd on the leaderboard.",
    ]
    player_with(*[3] * 10, name="heron")
    assert "you are 3rd" in wren.get("/").texts(".milestone")[0]


@pytest.mark.parametrize(("score", "heading"), [(6, "You are ranked!"), (3, "You are good!")])
def test_what_a_resigned_tenth_game_brought_is_told_at_the_next_ending(player_with, score, heading):
    wren = player_with(*[score] * 9, name="wren")
    wren.begin("1234", "1111")
    wren.press("New game")
    wren.press("Resign")
    told, later = news_after(wren, score, score)
    assert (told.startswith(heading), later.startswith("Your average")) == (True, True)


def test_a_lost_tenth_game_has_told_its_news(player_with):
    assert news_after(player_with(*[6] * 9, 10, name="wren"), 6)[0].startswith("Your average")


def test_becoming_good_is_marked_once(player_with):
    said = news_after(player_with(*[5] * 9, name="wren"), 6, 4, 6, 4)
    assert said == [
        "You are ranked! Your average is 5.10, and you are 1st on the leaderboard.",
        "You are good! Your average is 5.00, and you are on the leaderboard.",
        "Your average is 5.08, up from 5.00.",
        "Your average is 5.00, down from 5.08.",
    ]


def test_each_better_rank_is_marked_once(player_with):
    player_with(*[6] * 9, 5, name="otter")
    wren = player_with(5, *[6] * 8, 7, name="wren")
    climbed, fell, again = news_after(wren, 4, 9, 2)
    assert climbed == "You are climbing! That takes you up to 1st on the leaderboard."
    assert "leaderboard" not in fell + again


def test_a_climb_far_down_the_table_is_marked_too(app, player_with):
    wren = player_with(5, *[7] * 9, name="wren")
    with app.app_context(), writing():
        for average in [1] * 100 + [6.7]:
            other = players.create(players.lock_browser(new_key(), None), app.config["CLOCK"]())
            sums = dict.fromkeys(
                ("games", "wins", "total", "squares", "analysed", "luck", "without_luck"), 10
            )
            db.session.add(
                Standing(player_id=other.id, level_key="standard", tier=1, average=average, **sums)
            )
        db.session.execute(update(Standing).values(best_rank=None))
    assert news_after(wren, 2) == ["You are climbing! That takes you up to 101st on the leaderboard."]


def test_a_history_from_before_ranks_were_kept_brings_no_false_first(app, player_with):
    player_with(*[2] * 10, name="otter")
    wren = player_with(*[4] * 12, name="wren")
    with app.app_context(), writing():
        db.session.execute(update(Standing).values(best_rank=None, games_at_best_rank=None))
    assert news_after(wren, 4) == ["Your average stays at 4.00."]
    wren.finish(3)
    assert not wren.page.soup.select(".milestone")


def test_a_run_is_marked_as_it_passes_the_longest(player_with):
    said = news_after(player_with(*[4] * 3, *[9] * 8, 5, 5), 5, 5, 5)
    assert [each.startswith("Your longest run! That is four games") for each in said] == [False, True, False]


def test_better_recent_games_are_told_beside_the_average(player_with):
    learner = player_with(*[9] * 5, 5, *[6] * 8)
    assert news_after(learner, 6) == ["Your average is 6.93, and over your last ten games it is 5.90."]


def test_a_guest_who_would_be_ranked_is_asked_for_a_name_there(player_with):
    guest = player_with(5, *[6] * 8)
    assert news_after(guest, 6) == [
        "Ten games! Your average is 5.90, and with a name you are 1st on the leaderboard."
    ]
    assert buttons(guest) == ["Take this name", "New game", "Review"]
    ending = guest.page
    guest.finish(6)
    assert buttons(guest) == ["New game", "Review", "Share"]
    assert "Take a name, and you are on the leaderboard." in guest.page.text
    guest.press("Take this name", on=ending, name="wren")
    assert "wren" in guest.get("/leaderboard").texts("main")[0]


def test_a_learner_is_offered_the_path_once_in_a_while(visitor):
    offered = [visitor.finish(score) and buttons(visitor) for score in (10, 9, 6, 10, 7)]
    assert offered == [
        ["Learn how", "Review", "New game"],
        ["New game", "Review", "Share"],
        ["New game", "Review", "Share"],
        ["Review", "New game", "Share"],
        ["New game", "Review", "Learn how"],
    ]
    assert visitor.follow("Learn how").response.request.path.startswith("/learn/")


def test_the_path_is_not_offered_to_one_who_has_begun_it(visitor):
    visitor.get("/learn/lesson")
    visitor.press(visitor.page.texts("main form button")[0])
    visitor.finish(10)
    assert buttons(visitor) == ["Review", "New game", "Share"]


def test_the_path_is_not_offered_to_an_old_hand_or_for_seven_on_a_large_board(visitor, player_with):
    old_hand = player_with(*[4] * 20)
    old_hand.finish(10)
    visitor.finish(8, "super")
    assert "Learn how" not in buttons(old_hand) + buttons(visitor)
    assert news(old_hand) == "It counts as 10 guesses, so your average is 4.29."


def test_the_path_is_not_offered_to_a_good_player(player_with):
    good = player_with(*[3] * 10)
    good.finish(10, "easy")
    assert "Learn how" not in buttons(good)


def test_a_beginners_second_loss_is_met_kindly(player_with):
    page = player_with(10).begin("3632", *MISSES[:7], "3633", "5566")
    assert "row 8 had three of its digits in the right place" in page.text
    assert "The code was 3 6 3 2" in page.text


def test_todays_code_is_mentioned_with_the_streak_until_it_is_played(app, visitor, clock):
    def reminder():
        return visitor.get("/?level=standard").texts("#daily-waits")

    visitor.finish(2)
    assert reminder() == ["Today's code is waiting"]
    said = []
    for _ in range(2):
        said += play_daily(app, visitor, clock).texts("#news")
        assert reminder() == []
        clock.advance(days=1)
    assert said == ["Come back tomorrow to make it two days in a row.", "That is two days in a row."]
    assert reminder() == ["Today's code is waiting 2 days in a row"]
    clock.advance(days=1)
    assert reminder() == ["Today's code is waiting"]


def test_share_makes_the_link_that_it_sends_a_challenge(visitor, new_visitor):
    visitor.finish(2)
    link = visitor.page.soup.select_one("[data-share]")["data-share"].split()[-1]
    assert visitor.page.soup.select_one("#on-sharing").has_attr("hidden")
    assert visitor.press("Share", headers=HTMX).status == 204
    assert "The code was" not in new_visitor().get(link).text


def test_no_template_of_an_ending_runs_a_query(app, visitor, new_visitor, clock, statements):
    game = f"/games/{visitor.finish(2)}"
    visitor.press("Share")
    friend = new_visitor("wren")
    friend.get(game)
    friend.guess("1111")
    for address in ("/", game):
        visitor.get(address)
    visitor.get(play_daily(app, visitor, clock).soup.select_one("#on-sharing a")["href"])
    assert statements  # The fixture fails the test if a template caused any of them.


def test_an_ordinary_ending_takes_five_queries(player_with, statements):
    wren = player_with(*[4] * 11, name="wren")
    wren.get("/")
    with dealing("3632"):
        wren.press("Guess", guess="1122")
    statements.clear()
    wren.press("Guess", guess="3632", headers=HTMX)
    assert "Your average is 3.83" in news(wren)
    assert len([each for each in statements if each.startswith("SELECT")]) <= 5
