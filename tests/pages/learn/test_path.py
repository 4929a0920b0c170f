"""The path, as a browser without JavaScript goes along it."""

import copy
import random
import re
from unittest import mock

import pytest

from tests.pages.groups.lesson import Lesson
from tests.pages.learn.learner import Learner, answer_for, rows_on
from tests.visitor import HTMX, Page
from webapp.pages.learn import path as pages
from webapp.path.stages import STAGES
from webapp.path.tasks import Deal, WholeGame
from webapp.rules import feedback


@pytest.fixture(autouse=True)
def _seeded():
    with mock.patch.object(pages, "SystemRandom", return_value=random.Random(1)):
        yield


@pytest.fixture
def learner(visitor):
    return Learner(visitor)


def hiding(secret):
    return mock.patch.object(WholeGame, "deal", return_value=Deal(secret))


def words_in(page, selector):
    """Those that the eye meets. Digits and signs are pegs, and are not read."""
    shown = [copy.copy(each) for each in page.soup.select(selector)]
    for hidden in [each for part in shown for each in part.select(".sr, .no-script")]:
        hidden.decompose()
    return sum(len(re.findall(r"[^\W\d]+", Page.read(part))) for part in shown)


def taps_for(fields):
    crosses = fields.get("answer", ())
    return (
        1
        + len(fields.get("guess", ""))
        + len(crosses)
        + sum(bool(fields.get(each)) for each in ("black", "white"))
    )


def test_up_to_standard_with_ticks_takes_a_quarter_of_an_hour(visitor, learner):
    visitor.get("/learn")
    visitor.get(visitor.page.form("Continue")[0])
    words, taps = words_in(visitor.page, "#next"), 1
    for stage in list(STAGES.values())[: STAGES["ticks-game"].number]:
        assert visitor.page.response.request.path == f"/learn/path/{stage.key}"
        words += words_in(visitor.page, "h1, .words, .would-get, .panel")
        visitor.press("Start")
        while not learner.stars:
            words += words_in(visitor.page, ".words, .panel")
            if learner.outcome == "open":
                taps += taps_for(answer_for(visitor.page)[1])
                learner.answer()
            else:
                taps += 1
                learner.go_on()
        assert learner.stars == 3
        words, taps = words + words_in(visitor.page, ".words, .panel"), taps + 2
        visitor.follow("Next stage")
    assert 10 * 60 < words / 2 + 3 * taps <= 15 * 60, (words, taps)


@pytest.mark.parametrize("key", [key for key in STAGES if "game" not in key])
def test_each_wrong_answer_is_shown_why_in_few_words_and_brings_one_more_task(visitor, learner, key):
    screens = [visitor.get(f"/learn/path/{key}"), visitor.press("Start")]
    for done in range(len(STAGES[key].tasks)):
        page = learner.answer(is_right=False)
        assert page.soup.select(".earned, [data-tick], [data-known], .openings, .words .peg, .struck")
        screens.append(page)
        if learner.outcome == "mending":
            screens.append(learner.answer())
        assert learner.outcome in {"wrong", "mended"}
        screens.append(learner.go_on())
        assert len(visitor.page.soup.select(".dots .done")) == done
        screens.append(learner.answer())
        if not learner.stars:
            screens.append(learner.go_on())
    assert learner.stars == (2 if len(STAGES[key].tasks) == 2 else 1)
    assert max(words_in(page, ".words > :is(p, h2, .legend), #prize") for page in screens) <= 30


def test_the_best_stars_stay_on_every_device_and_continue_follows_whoever_skips(
    visitor, new_visitor, learner
):
    assert visitor.get("/learn").texts("#next") == [
        f"Stage 1 of {len(STAGES)} Read the pegs Find out what black and white pegs mean. Continue"
    ]
    assert learner.finish("fits") == 3
    learner.begin("fits")
    learner.answer(is_right=False)
    assert learner.finish() == 2
    learner.begin("make")
    learner.answer()
    rows = rows_on(learner.go_on())
    other = new_visitor()
    other.recover(visitor.take_name("Ada"))
    page = other.get("/learn")
    assert page.texts(".path a:has(.stars)") == ["4 Does it fit? ★★★"]
    assert rows_on(other.get(page.form("Continue")[0])) == rows
    assert other.get("/learn/lesson/3").texts("h1") == ["Make one that fits"]
    assert rows_on(other.follow("Go on")) == rows
    assert not new_visitor().get("/learn").soup.select(".stars")


def test_a_stage_played_again_has_other_tasks(learner):
    dealt = set()
    for _ in range(4):
        dealt.add(tuple(rows_on(learner.begin("read"))))
        learner.finish()
    assert len(dealt) == 4


def test_a_wrong_code_stays_typed_with_ticks_until_it_is_mended(learner):
    assert not learner.begin("make").soup.select("#ticks")
    [(guess, _)], wrong = rows_on(learner.page), answer_for(learner.page, is_right=False)[1]["guess"]
    page = learner.answer(is_right=False, headers=HTMX)
    assert (page.status, page.form("Guess")[1]["guess"], bool(page.soup.select("#ticks"))) == (
        422,
        wrong,
        True,
    )
    assert page.texts(".would-get .sr") == [str(feedback(wrong, guess))]
    for _ in range(3):
        learner.answer(is_right=False)
    assert "Now it fits!" in learner.answer().text
    assert learner.finish() == 2


@pytest.mark.parametrize(
    ("key", "button", "fields", "reason"),
    [
        ("read", "One", {"answer": "x"}, "Choose one"),
        ("maker", "Check", {"black": "9"}, "Choose how many"),
        ("make", "Guess", {"guess": "129"}, "9 is not on this board"),
        ("notes", "Check", {}, "First tap the digits"),
    ],
)
def test_what_is_no_answer_costs_no_star(visitor, learner, key, button, fields, reason):
    learner.begin(key)
    page = visitor.press(button, **fields)
    assert (page.status, reason in page.text, learner.finish()) == (422, True, 3)


def test_a_move_sent_twice_counts_once_and_a_tab_that_is_behind_counts_nothing(visitor, learner):
    asked = learner.begin("fits")
    right, wrong = (answer_for(asked, each)[0] for each in (True, False))
    marked = [visitor.press(right, on=asked) for _ in range(2)][-1]
    assert (marked.status, learner.outcome) == (200, "right")
    assert visitor.press(wrong, on=asked).status == 409
    following = [visitor.press("Next", on=marked).texts(".rows") for _ in range(2)]
    assert following[0] == following[1]
    assert visitor.press(wrong, on=asked).status == 409
    assert learner.finish() == 3


def test_a_page_of_another_player_earns_nobody_anything(visitor, learner):
    visitor.take_name("Ada")
    asked = learner.begin("read")
    visitor.add_player("Ben")
    visitor.press("One", on=asked)
    assert visitor.get("/learn/path/read/task").soup.find("button", string="Start")


def test_a_games_stars_go_by_guesses_that_fit_and_not_by_luck(visitor, learner):
    with hiding("3632"):
        assert "3632" not in re.sub(r'"[^"]{15,}"', "", learner.begin("standard-game").html)
        assert "What luck!" in visitor.guess("1122", "3632").text
        learner.go_on()
        assert not visitor.page.soup.select("#ticks")
        page = visitor.guess("1122", "1111")
        assert page.texts("#words") == [
            "That guess did not fit. With it as the code, row 1 would get 2 black, 0 white."
        ]
        assert "The code was 3 6 3 2" in visitor.guess("3632").text
        assert learner.stars == 2
    with hiding("6666"):
        assert learner.begin("ticks-game").soup.select("#ticks")
        visitor.guess("1111", "2222", "3333", "4444", "5555", "6666")
        assert learner.stars == 3


def test_help_leads_to_a_guess_and_costs_one_slip_a_turn(visitor, learner):
    def ask():
        form = visitor.page.soup.select_one("#helping")
        return visitor.post(form["action"], {each["name"]: each["value"] for each in form.select("input")})

    with hiding("3632"):
        learner.begin("ticks-game")
    visitor.guess("1122", "1344")
    assert visitor.get("/learn/path/ticks-game/task?step=1").texts(".help") == [""]
    for _ in range(3):
        assert "Step 1 of" in ask().text
    visitor.guess(visitor.get("/learn/path/ticks-game/task?step=9").soup.select_one("#help-use")["data-fill"])
    assert learner.finish() == 2


def test_a_lost_game_brings_another(visitor, learner):
    with hiding("444"):
        learner.begin("small-game")
        visitor.guess("111", "112", "113", "121", "122", "123", "131", "132", "133")
    assert (learner.stars, rows_on(learner.go_on())) == (0, [])


@pytest.mark.usefixtures("patient")
def test_after_the_path_continue_gives_a_mistake_or_else_a_puzzle(visitor, learner):
    def go_on():
        address, fields = visitor.get("/learn").form("Continue")
        return visitor.get(address, query_string=fields)

    learner.finish("standard-game")
    assert "You reached the end" in visitor.get("/learn/lesson").text
    assert go_on().texts("h1") == ["Easy puzzle"]
    for _ in range(3):
        visitor.get("/learn/puzzle?grade=easy")
        learner.answer()
    assert go_on().texts("h1") == ["Medium puzzle"]
    visitor.begin("3632", "1122", "1111", "3632")
    assert "Here you played 1 1 1 1" in go_on().text


def test_an_unknown_stage_is_not_found(visitor):
    assert visitor.get("/learn/path/flying").status == 404


def test_a_groups_owner_sees_how_far_each_member_is_and_they_are_told_so(new_visitor):
    lesson, told = Lesson(new_visitor), "owner can see how far along Learn's path you are"
    assert told in new_visitor().get(lesson.link).text
    ada, ben, gone = (lesson.join(name) for name in ("Ada", "Ben", "Cy"))
    Learner(ada).finish("opening")
    Learner(ada).begin("read")
    lesson.leave(gone)
    assert lesson.owner.get(f"{lesson.home}/settings").texts("#on-the-path li") == [
        f"Ada Stages done: 1 of {len(STAGES)}",
        f"Ben Stages done: 0 of {len(STAGES)}",
    ]
    page = ben.get(f"{lesson.home}/settings")
    assert (told in page.text, "Stages done" in page.text) == (True, False)


def test_a_lost_game_rings_no_row_that_its_words_do_not_name(visitor, learner):
    with hiding("3632"):
        learner.begin("ticks-game")
    assert visitor.guess(*(f"111{digit}" for digit in "123456"), "1122", "1123").soup.select(".highlight")
    assert not visitor.guess("1124").soup.select(".highlight")


def test_a_tab_of_an_earlier_version_loads_afresh_though_its_address_has_gone(visitor):
    fields = visitor.get("/").form("Guess")[1]
    for address in ("/learn/lesson", "/learn/nowhere"):
        assert visitor.post(address, fields, headers=HTMX).headers["HX-Refresh"] == "true"
