from tests.pages.groups.lesson import CODE


def test_averages_are_over_the_rounds_begun_with_levels_apart(lesson):
    otter, heron, wren, _idle = map(lesson.join, ("otter", "heron", "wren", "idle"))
    lesson.start()
    lesson.play(otter, "1111", "2222", CODE)
    lesson.play(heron, "1111", "1122", CODE)
    lesson.play(wren, "1111")
    assert lesson.table() == [["1", "otter", "1 round", "3.00"], ["1", "heron", "1 round", "3.00"]]
    lesson.end()
    lesson.start()
    lesson.solve(otter, 4)
    lesson.end()
    lesson.start("1234", level="easy")
    lesson.play(wren, "1234")

    assert lesson.table() == [["1", "wren", "1 round", "1.00"]]
    assert "is good" not in lesson.owner.page.text
    assert lesson.owner.get(f"{lesson.home}/leaderboard?level=standard").texts("tbody tr") == [
        "1 heron 1 round 3.00",
        "2 otter 2 rounds 3.50",
        "five or below is good",
        "3 wren 1 round 10.00",
    ]
    assert [
        text.partition(" · ")[2] for text in lesson.owner.follow("More figures").texts(".standings .more")
    ] == [
        "100% solved · 50% of guesses fit",
        "100% solved · 60% of guesses fit",
        "0% solved",
    ]
    assert "2 of 3 solved it" in lesson.owner.get(f"{lesson.home}/rounds/1").text


def test_custom_boards_of_one_size_are_kept_apart(lesson):
    otter = lesson.join("otter")
    for turns, guesses in (("3", ["1111"]), ("4", ["1111", CODE])):
        lesson.start(level="custom", turns=turns)
        lesson.play(otter, *guesses)
        lesson.end()
    assert lesson.table()[0][3] == "2.00"
    assert lesson.owner.follow("Custom 6x4, 3 turns").texts(".figure") == ["4.00"]


def test_rounds_are_unrated_on_the_site(lesson, new_visitor):
    ada = lesson.join("Ada", new_visitor("Ada"))
    lesson.start()
    lesson.solve(ada, 1)
    assert "Ada" not in lesson.owner.get("/leaderboard").text


def test_todays_daily_results_are_shown_under_the_groups_names(lesson, new_visitor, clock):
    ada, outsider = lesson.join("otter", new_visitor("Ada")), new_visitor("Ben")
    for visitor in (ada, outsider):
        visitor.get("/daily")
        visitor.guess("4561")
    page = lesson.owner.get(f"{lesson.home}/leaderboard")
    assert page.texts("#daily-results li") in (["otter Playing"], ["otter Solved in 1"])
    assert "Ada" not in page.text
    clock.advance(days=1)
    assert lesson.owner.get(f"{lesson.home}/leaderboard").texts("#daily-results li") == []


def test_the_download_has_a_row_for_each_member_and_round_and_keeps_names_as_text(lesson):
    formula, _, number = map(lesson.join, ("=1+1", 'Zoë, "Z"; x', "007"))
    lesson.start(level="bulls-and-cows", secret="0123")
    lesson.play(formula, "4567", "0123")
    lesson.play(number, "0124")
    lesson.end()
    lesson.start()
    lesson.play(number, "1111")

    rows = lesson.download()
    assert [[row[name] for name in ("round", "name", "result", "score", "code")] for row in rows] == [
        ["1", "'007", "not finished", "11", "[0123]"],
        ["1", "'=1+1", "solved", "2", "[0123]"],
        ["1", 'Zoë, "Z"; x', "not played", "", "[0123]"],
        ["2", "'007", "playing", "", ""],
        ["2", "'=1+1", "not played", "", ""],
        ["2", 'Zoë, "Z"; x', "not played", "", ""],
    ]
    assert (rows[1]["guesses"], rows[1]["guesses that fit"], rows[3]["guesses"]) == ("[4567] [0123]", "1", "")
