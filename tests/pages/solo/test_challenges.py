from tests.hosting.stored import contents
from tests.visitor import dealing
from webapp.storage.solo import challenges, daily


def set_code(maker, secret, level="standard"):
    maker.get(f"/challenge?level={level}")
    return maker.press("Get the link", secret=secret).texts("#link")[0]


def attempt(visitor, link, *guesses):
    visitor.get(link)
    return visitor.guess(*guesses)


def test_a_friend_plays_at_once_and_then_sees_the_boards(new_visitor):
    maker, friend, other = new_visitor("heron"), new_visitor(), new_visitor("otter")
    link = set_code(maker, "3 6 3 2")
    attempt(other, link, "1111", "2222", "3632")
    assert "heron hid this code for you. You have one attempt." in friend.get(link).texts("#board")[0]
    assert not friend.guess("1122").soup.select(".gallery")
    assert friend.guess("3632").texts(".gallery strong") == ["You", "otter"]
    assert maker.get(link).texts(".gallery strong") == ["A guest", "otter"]
    assert other.get("/leaderboard").texts(".figure") == []


def test_the_result_is_shared_without_digits(new_visitor):
    link = set_code(new_visitor(), "3632")
    page = attempt(new_visitor(), link, "1111", "3526", "3632")
    shared = page.soup.select_one("[data-share]")["data-share"]
    assert shared == f"Codebreaker Standard challenge: 3/9\n➖\n⚫⚪⚪\n⚫⚫⚫⚫\n{link}"


def test_a_link_preview_starts_no_game_and_shows_no_code(database_url, new_visitor):
    link = set_code(new_visitor(), "87654", "super")
    before = contents(database_url)
    page = new_visitor().get(link)
    assert contents(database_url) == before
    assert not page.soup.select(".peg")
    assert "87654" not in page.html.replace(" ", "")
    assert "5 digits, 12 guesses" in page.soup.select_one("meta[property='og:description']")["content"]


def test_one_code_gives_unrelated_links(visitor):
    assert set_code(visitor, "3632") != set_code(visitor, "3632")


def test_each_has_one_attempt_and_the_maker_none(new_visitor):
    maker, friend = new_visitor(), new_visitor()
    link = set_code(maker, "3632")
    blank = friend.get(link)
    friend.guess("1111", "3632")
    assert friend.press("Guess", on=blank, guess="3632").status == 409
    assert maker.post(link, maker.get("/").form("Guess")[1] | {"guess": "3632"}).status == 403


def test_boards_are_hidden_from_those_who_have_not_finished(new_visitor):
    maker, otter, onlooker = new_visitor(), new_visitor("otter"), new_visitor()
    link = set_code(maker, "3632")
    attempt(otter, link, "3632")
    game = otter.get("/player").soup.select_one(".list a")["href"]
    attempt(onlooker, link, "1111")
    assert [onlooker.get(route).status for route in (game, f"{game}/review")] == [403, 403]
    assert maker.get(game).status == 200


def test_a_finished_game_becomes_a_challenge_and_its_link_then_leads_there(new_visitor):
    maker, friend = new_visitor("heron"), new_visitor()
    result = maker.begin("3632", "1122", "3632")
    game = f"/games/{maker.game_key}"
    link, again = (maker.press("Share", on=result).texts("#link")[0] for _ in range(2))
    assert link == again
    for shared in (game, f"{game}/review"):
        page = friend.get(shared)
        assert (page.response.request.url, page.soup.select(".peg")) == (link, [])
    assert maker.get(game).soup.select_one("[data-share]")["data-share"].endswith(link)
    assert attempt(friend, link, "3632").texts(".gallery strong") == ["You", "heron"]


def test_an_open_game_cannot_become_a_challenge(visitor):
    _, fields = visitor.begin("3632", "1122").form("Guess")
    assert visitor.post(f"/challenge/from/{fields['game']}", fields).status == 403


def test_anothers_game_cannot_become_a_challenge(visitor, new_visitor):
    key, other = visitor.finish(3), new_visitor()
    assert other.post(f"/challenge/from/{key}", other.get("/").form("Guess")[1]).status == 403


def test_an_open_game_is_not_among_the_boards_even_for_its_player(app, new_visitor, clock):
    clock.advance(days=5)
    visitor = new_visitor()
    with app.app_context():
        miss = "1111" if daily.day(1).secret != "1111" else "2222"
    attempt(visitor, "/daily/1", miss)
    assert "Nobody has finished this code" in visitor.get("/daily/1/boards").text


def test_a_daily_code_cannot_become_a_challenge(app, visitor, new_visitor, clock):
    with app.app_context():
        code = daily.day(1).secret
    key = attempt(visitor, "/daily", code).soup.select_one("a[href$='/review']")["href"].split("/")[2]
    visitor.get("/challenge")
    assert "still in play" in visitor.press("Get the link", secret=code).text
    # Refusing somebody who does not know the code would tell them that they had found it.
    assert set_code(new_visitor(), code)
    for _ in range(2):
        assert not any(
            visitor.get(each).soup.select("form [data-share]") for each in ("/daily/1", f"/games/{key}")
        )
        assert visitor.post(f"/challenge/from/{key}", visitor.get("/").form("Guess")[1]).status == 403
        clock.advance(days=3)


def test_every_challenge_is_listed_and_can_be_told_apart(visitor, new_visitor, monkeypatch):
    monkeypatch.setattr(challenges, "CHALLENGES_A_PAGE", 2)
    first, *_ = (set_code(visitor, code) for code in ("1111", "2222", "3333"))
    attempt(new_visitor(), first, "1111")
    attempt(new_visitor(), first, "1234")
    assert [text[:7] for text in visitor.get("/challenge").texts(".list li")] == ["3 3 3 3", "2 2 2 2"]
    assert visitor.follow("Next").texts(".list li") == ["1 1 1 1 Standard · 1 Mar 2030 1 finished"]


def test_a_deleted_challenge_lets_nobody_new_in_and_loses_no_game(new_visitor):
    maker, friend, late = new_visitor(), new_visitor(), new_visitor()
    maker.begin("3632", "3632")
    source = f"/games/{maker.game_key}"
    page = maker.press("Share")
    link, (address, _) = page.texts("#link")[0], page.form("Delete the challenge")
    board = attempt(friend, link, "1111")
    assert friend.post(address, board.form("Guess")[1]).status == 403
    assert not maker.press("Delete the challenge", on=page).soup.select(".list li")
    assert (late.get(link).status, "has been deleted" in late.page.text) == (404, True)
    assert "The code was" not in friend.get(source).text
    assert "The code was 3 6 3 2" in friend.press("Guess", on=board, guess="3632").text


def test_deleting_a_challenge_brings_its_game_back_into_view(visitor, new_visitor):
    key = visitor.finish(2)
    visitor.press("Share")
    visitor.press("Delete the challenge")
    assert "The code was" in new_visitor().get(f"/games/{key}").text


def test_a_challenge_on_a_custom_board(visitor, new_visitor):
    visitor.get("/challenge")
    address, fields = visitor.follow("Custom").form("Next")
    assert "2 to 12 digits" in visitor.get(address, query_string=fields | {"digits": 13}).text
    visitor.get(address, query_string=fields | {"digits": 12, "pegs": 3})
    link = visitor.press("Get the link", secret="ab0").texts("#link")[0]
    assert "The code was A B 0" in attempt(new_visitor(), link, "AB0").text


def test_a_bad_code_is_told_why(visitor):
    visitor.get("/challenge?level=easy")
    page = visitor.press("Get the link", secret="1235")
    assert (page.status, page.texts("#reason")) == (422, ["5 is not on this board: use 1 to 4."])


def test_a_challenge_outlives_its_maker(new_visitor):
    maker = new_visitor("heron")
    link = set_code(maker, "3632")
    maker.get("/player/delete")
    maker.press("Delete for good")
    page = attempt(new_visitor(), link, "3632")
    assert "Solved in 1" in page.text
    assert "heron" not in page.text


def test_a_game_outlives_its_challenge_though_an_attempt_is_still_open(new_visitor):
    maker, friend, stranger = new_visitor(), new_visitor(), new_visitor()
    source = f"/games/{maker.finish(2)}"
    link = maker.press("Share").texts("#link")[0]
    attempt(friend, link, "6666")
    maker.press("Delete the challenge")
    assert "The code was" in stranger.get(source).text
    assert "The code was" not in friend.get(source).text
    assert stranger.get(link).status == 404
    assert maker.get(source).soup.select_one("[data-share]")["data-share"].endswith(link)
    maker.press("Share")
    assert stranger.get(link).status == 200
    assert "Guess 1: 6 6 6 6" in friend.get(link).text  # Sharing again gives no second attempt.


def test_a_link_offered_as_a_challenge_never_shows_the_code(visitor, new_visitor):
    """The script hands it out at once, and the post behind the button may come late or never."""
    ending = visitor.begin("3632", "1122", "3632")
    past_game = visitor.get(f"/games/{visitor.game_key}")
    [link] = {page.attributes("[data-share]")["data-share"].split()[-1] for page in (ending, past_game)}
    assert past_game.texts(".qr-code") == []
    assert new_visitor().get(link).status == 404
    visitor.press("Share")
    opened = new_visitor().get(link)
    assert (opened.status, opened.texts(".peg")) == (200, [])
    visitor.press("Delete the challenge")
    assert new_visitor().get(link).status == 404


def test_a_game_that_was_posted_with_a_challenges_key_does_not_take_its_link(visitor, new_visitor):
    link = set_code(new_visitor(), "1234")
    visitor.get("/")
    with dealing("3632"):
        visitor.press("Guess", guess="3632", game=link.rpartition("/")[2])
    assert visitor.press("Share").texts("#link")[0] != link
