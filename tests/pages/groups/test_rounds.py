import re

from tests.pages.groups.lesson import CODE, MISSES
from tests.polling import poll
from tests.visitor import HTMX
from webapp.pages.groups import room as room_pages
from webapp.storage.groups import group_rounds


def has_digits(html, code):
    """In any way that a page writes a code. Keys and tokens are longer words, so they do not count."""
    pegs = "".join(re.findall(r'data-digit="(\w)"', html))
    return code in pegs or " ".join(code) in html or bool(re.search(rf"(?<![\w-]){code}(?![\w-])", html))


def test_a_waiting_screen_moves_on_when_a_round_starts_or_ends(lesson):
    otter = lesson.join("otter")
    waiting = otter.page
    heron = lesson.join("heron")
    assert poll(otter, waiting).status == 204
    lesson.start()
    assert poll(otter, waiting).headers["HX-Redirect"] == lesson.home

    board = lesson.play(otter, "1111")
    lesson.solve(heron, 1)
    assert poll(otter, board).status == 204
    lesson.end()
    assert poll(otter, board).headers["HX-Redirect"] == lesson.home
    ended = otter.get(lesson.home)
    assert "The code was 3 6 3 2" in ended.text
    lesson.start()
    assert poll(otter, ended).headers["HX-Redirect"] == lesson.home


def test_the_room_redraws_its_tiles_for_a_guess_and_reloads_for_other_news(lesson):
    otter = lesson.join("otter")
    room = lesson.start()
    assert poll(lesson.owner, room).status == 204
    lesson.play(otter, "3361")
    redrawn = poll(lesson.owner, room).html
    assert "1 black, 2 white" in redrawn
    assert "End the round" not in redrawn
    lesson.end()
    assert poll(lesson.owner, room).headers["HX-Redirect"] == lesson.home


def test_no_digit_reaches_the_room_until_the_round_ends(lesson):
    otter, heron, wren = map(lesson.join, ("otter", "heron", "wren"))
    room = lesson.start(secret=CODE)
    lesson.play(otter, "4561", CODE)
    lesson.play(heron, "6545")
    watched = [f"{lesson.home}{page}" for page in ("", "/rounds/1", "/leaderboard", "/settings")]
    seen = [visitor.get(address).html for visitor in (lesson.owner, wren) for address in watched]
    seen += [poll(lesson.owner, room).html, lesson.owner.get(f"{lesson.home}/results.csv").html]
    assert not [code for html in seen for code in (CODE, "4561", "6545") if has_digits(html, code)]
    assert "1 of 3 has solved it" in lesson.room().text
    board = otter.page.soup.select_one("a[href*='/members/']")["href"]
    assert [visitor.get(board).status for visitor in (lesson.owner, heron)] == [403, 403]
    assert lesson.owner.get(f"/games/{heron.get(lesson.home) and heron.game_key}").status == 403

    ended = lesson.end()
    assert has_digits(ended.html, CODE)
    assert "The code was 3 6 3 2" in ended.text
    assert "2: 1 game" in ended.soup.select_one(".bars")["aria-label"]
    stopped = lesson.owner.follow("heron").text
    assert "Guess 1: 6 5 4 5" in stopped
    assert "esign" not in stopped
    wren.get(lesson.home)
    assert "Guess 1: 4 5 6 1" in wren.follow("otter").text


def test_a_round_ends_by_showing_its_best_three(lesson, clock):
    scores = {"otter": 4, "heron": 4, "wren": 2, "lynx": 4, "vole": 5}
    members = {name: lesson.join(name) for name in scores}
    lesson.start()
    for name in reversed(scores):
        lesson.solve(members[name], scores[name])
        clock.advance(seconds=1)
    assert lesson.room().texts(".podium") == []
    for page in (lesson.end(), members["vole"].get(lesson.home)):
        assert page.texts(".podium li") == ["wren 1st 2 guesses", "lynx 2nd 4 guesses", "heron 2nd 4 guesses"]
        assert "1 more solved it in 4." in page.text

    lesson.start()
    lesson.play(members["otter"], *MISSES)
    lesson.solve(members["vole"], 9)
    ended = lesson.end()
    assert ended.texts(".podium li") == ["vole 1st 9 guesses"]
    assert "more solved" not in ended.text


def test_boards_come_a_page_at_a_time_with_a_members_own_first(lesson, monkeypatch):
    monkeypatch.setattr(room_pages, "TILES_FOR_THE_ROOM", 2)
    monkeypatch.setattr(room_pages, "TILES_FOR_A_MEMBER", 2)
    otter, _, wren = map(lesson.join, ("otter", "heron", "wren"))
    first = lesson.start()
    second = lesson.owner.follow("Next")
    assert (first.texts(".tile bdi"), second.texts(".tile bdi")) == (["otter", "heron"], ["wren"])
    lesson.solve(otter, 1)
    redrawn = poll(lesson.owner, second)
    assert (redrawn.texts(".tile bdi"), redrawn.texts("#progress")) == (
        ["wren"],
        ["Standard. 1 of 3 has solved it."],
    )
    assert lesson.owner.get(redrawn.soup.select_one("[rel=prev]")["href"]).texts(".tile bdi") == [
        "otter",
        "heron",
    ]
    lesson.end()
    assert wren.get(lesson.home).texts(".tile bdi") == ["wren", "otter"]


def test_a_guess_or_a_closed_door_wakes_the_room_and_those_who_watch_but_no_board(lesson):
    otter, heron, wren = map(lesson.join, ("otter", "heron", "wren"))
    room = lesson.start()
    lesson.solve(wren, 1)
    watching, board = wren.follow("Watch the others"), heron.get(lesson.home)
    assert poll(wren, watching).status == 204
    lesson.play(otter, "3361")
    assert "1 black, 2 white" in poll(wren, watching).html
    lesson.owner.get(f"{lesson.home}/settings")
    lesson.owner.press("Close the door")
    assert poll(lesson.owner, room).headers["HX-Redirect"] == lesson.home
    assert poll(heron, board).status == 204


def test_a_refused_code_is_not_shown_to_the_room(lesson):
    page = lesson.start(level="bulls-and-cows", secret="7745")
    assert page.status == 422
    assert page.texts("#refusal") == ["That code does not fit this board. Four different digits from 0 to 9."]
    assert not has_digits(page.html, "7745")
    assert page.texts("[name=level] [selected]") == ["Bulls and Cows"]


def test_a_round_on_a_custom_board_is_offered_again(lesson):
    otter = lesson.join("otter")
    assert "2 to 10 pegs" in lesson.start(level="custom", pegs="11").texts("#refusal")[0]
    lesson.start(level="custom", digits="3", pegs="2", turns="2", secret=" 3-1 ")
    assert "The code was 3 1" in lesson.play(otter, "11", "22").text
    assert lesson.end().texts(".sizes [selected]") == ["3", "2", "2"]


def test_each_has_one_attempt_even_after_leaving(lesson):
    otter = lesson.join("otter")
    lesson.start()
    blank = otter.get(lesson.home)
    playing = otter.guess("1111")
    assert otter.press("Guess", on=playing, action="resign").status == 422
    lesson.play(otter, *MISSES[1:])
    assert otter.press("Guess", on=blank, guess=CODE).status == 409
    lesson.leave(otter)
    assert "Not solved" in lesson.join("Otter", otter).page.text


def test_a_late_joiner_goes_straight_to_the_board_days_later(lesson, clock):
    lesson.start()
    clock.advance(days=10)
    assert "Solved in 1" in lesson.join("late").guess(CODE).text


def test_a_guess_after_the_end_changes_nothing(lesson):
    otter, heron = map(lesson.join, ("otter", "heron"))
    lesson.start()
    lesson.play(otter, "1111")
    heron.get(lesson.home)
    lesson.end()
    assert "The round ended first" in otter.press("Guess", guess=CODE, headers=HTMX).text
    assert "Round 1 has ended" in heron.guess(CODE).text
    assert lesson.table() == [["1", "otter", "1 round", "10.00"]]


def test_the_owner_plays_only_a_code_that_was_drawn(lesson):
    lesson.start()
    lesson.owner.follow("Play it yourself")
    lesson.owner.press("Join", name="Miss")
    assert "Solved in 2" in lesson.owner.guess("1111", CODE).text
    assert not has_digits(lesson.room().html, CODE)
    lesson.end()

    room = lesson.start(secret="1234")
    assert "Play it yourself" not in room.text
    assert room.texts(".tile") == ["Miss Chose the code"]
    assert lesson.owner.get(f"{lesson.home}/rounds/2/play").status == 403


def test_a_double_tap_or_an_old_page_starts_and_ends_one_round(lesson):
    lobby = lesson.room()
    lesson.owner.press("Start a round", on=lobby)
    first = lesson.owner.press("Start a round", on=lobby)
    assert first.texts("h1") == ["Maths club · Round 1"]
    lesson.end()
    assert "End the round" not in lesson.owner.press("Start a round", on=lobby).text
    lesson.start()
    assert "End the round" in lesson.owner.press("End the round", on=first).text


def test_an_open_round_is_listed_as_still_open(lesson):
    otter = lesson.join("otter")
    lesson.start()
    board = lesson.play(otter, "1111").response.request.path
    assert otter.get("/player").soup.select(f"a[href='{board}']")


def test_the_last_round_is_followed_by_a_refusal(lesson, monkeypatch):
    monkeypatch.setattr(group_rounds, "MOST_ROUNDS", 1)
    lesson.start()
    lesson.end()
    assert "Download the results, and make a new group" in lesson.start().texts("#refusal")[0]


def test_a_review_outlasts_its_round_and_turns_to_the_next(lesson):
    otter = lesson.join("otter")
    lesson.start()
    lesson.solve(otter, 1)
    review = otter.follow("Review")
    lesson.end()
    assert poll(otter, review).status == 204
    lesson.start()
    assert poll(otter, review).headers["HX-Redirect"] == lesson.home


def test_the_board_of_an_earlier_round_leads_to_the_open_one_and_costs_no_turn(lesson):
    otter = lesson.join("otter")
    lesson.start()
    old_board = lesson.play(otter, "1111")
    lesson.end()
    lesson.start()
    page = otter.press("Guess", on=old_board, guess="2222")
    assert page.response.request.path == f"{lesson.home}/rounds/2/play"
    assert ("Round 1 has ended." in page.text, "Guess 1:" in page.text) == (True, False)
