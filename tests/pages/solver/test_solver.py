"""Break my code, and help with a game on paper."""

import re
from unittest import mock

import pytest

from tests.pages.groups.lesson import Lesson
from tests.pages.matches.moves import hide, start
from tests.solving import late
from tests.visitor import HTMX
from webapp.deduction import explaining
from webapp.jobs.answers import Delay
from webapp.pages.solver.addresses import BOARD_FIELDS
from webapp.rules import feedback
from webapp.solvers.catalogue import STRATEGIES

KNUTH = "/solver/break?strategy=knuth&seed=1"
HELP = "/solver/help?"

pytestmark = pytest.mark.usefixtures("patient")


def reply(visitor, black, white, button="Reply"):
    return visitor.press(button, black=black, white=white)


def answer_truthfully(visitor, secret):
    for _ in range(30):
        if not visitor.page.soup.select("[name=black]"):
            break
        reply(visitor, *feedback(secret, visitor.page.form("Reply")[1]["guess"]))
    return visitor.page


def counts(page):
    return [int(text.split()[0].replace(",", "")) for text in page.texts(".falling .codes-bar")]


def test_knuth_plays_his_own_example(visitor):
    visitor.get(KNUTH)
    page = answer_truthfully(visitor, "3632")
    assert re.findall(r"Guess \d: ([\d ]+):", page.text)[:3] == ["1 1 2 2", "1 3 4 4", "3 5 2 6"]
    assert counts(page)[:4] == [1296, 256, 44, 7]
    assert "The code was 3 6 3 2" in page.text


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_breaks_a_code_without_repeats(visitor, strategy):
    visitor.get(f"/solver/break?digits=5&pegs=3&repeats=no&strategy={strategy}")
    page = answer_truthfully(visitor, "425")
    assert "The code was 4 2 5" in page.text
    assert bool(page.soup.select("#searches polyline")) == (strategy == "genetic")


def test_a_reload_shows_the_same_random_guess(visitor):
    first = visitor.get("/solver/break?digits=12&pegs=10&strategy=rosu")
    assert visitor.get(first.response.request.url).texts("#question") == first.texts("#question")


def test_given_the_code_it_plays_step_by_step(visitor):
    visitor.get(KNUTH + "&enter=yes")
    assert "7 is not on this board" in visitor.press("Break it", secret="3637").text
    assert counts(visitor.press("Break it", secret="3 6 3 2")) == [1296]
    assert counts(visitor.follow("Next guess")) == [1296, 256]
    while visitor.page.soup.select("#next"):
        visitor.follow("Next guess")
    assert "Solved in 5. The code was 3 6 3 2" in visitor.page.text


def test_an_impossible_reply_is_refused_and_kept(visitor):
    visitor.get(KNUTH)
    page = reply(visitor, 3, 1)
    assert page.status == 422
    assert "Three black pegs and one white cannot happen" in page.text
    assert {"guess": "1122", "black": "3", "white": "1"}.items() <= page.form("Reply")[1].items()


def test_a_wrong_reply_can_be_corrected_and_later_rows_stay(visitor):
    page = visitor.get(KNUTH + "&rows=1122-0-0+1344-1-1+3344-0-0")
    assert "No code fits these replies. There is a slip in one of rows" in page.text
    visitor.follow("Correct row 2")
    page = reply(visitor, 0, 0, "Save")
    assert counts(page) == [1296, 256, 16, 16]
    assert "Guess 3: 3 3 4 4: 0 black, 0 white" in page.text


def test_a_win_that_contradicts_a_row_is_no_win(visitor):
    assert "No code fits" in visitor.get(KNUTH + "&rows=1122-0-0+1344-4-0").text


@pytest.mark.parametrize("address", [KNUTH + "&", "/solver/help?"])
def test_given_the_code_it_points_to_the_wrong_row(visitor, address):
    visitor.get(address + "rows=1122-1-0+1344-0-0+3333-2-0")
    visitor.follow("Enter the code to find the slip")
    page = visitor.press("Check the replies", secret="3632")
    assert page.texts("#outcome") == ["Row 2 is wrong. It should be 0 black, 1 white, not 0 black, 0 white."]
    assert [row["id"] for row in page.soup.select(".highlight")] == ["row-2"]
    assert counts(visitor.follow("Correct and go on"))[:3] == [1296, 256, 44]


def test_help_takes_the_rows_so_far_and_suggests_a_guess(visitor):
    visitor.get("/solver/help")
    for guess, pegs in (("1122", (1, 0)), ("1-3-4-4", (0, 1)), ("３５２６", (1, 2))):
        visitor.guess(guess)
        page = reply(visitor, *pegs)
    assert page.texts("#advice")[0].startswith("7 codes left · Why? Try 1 4 6 2")
    assert "3 6 3 2" in page.texts(".code-list li")
    assert "Perfect play needs 2.00 more guesses" in page.text


def test_help_refuses_a_bad_guess_and_lets_a_row_be_removed(visitor):
    visitor.get("/solver/help?rows=1122-1-0+1344-0-1")
    page = visitor.guess("1127")
    assert (page.status, page.texts("#reason")) == (422, ["7 is not on this board: use 1 to 6."])
    visitor.follow("Edit Edit row 2")
    assert counts(visitor.follow("Remove the row")) == [1296, 256]


def test_help_explains_the_way_to_the_last_code_and_plays_it(visitor):
    visitor.get(HELP + "rows=1122-1-0+1344-0-1+3526-1-2+1462-1-1")
    page = visitor.follow("Why?")
    while page.soup.select("#help-next"):
        page = visitor.follow("Next")
    assert page.texts(".stays") == ["3 6 3 2. This one is left."]
    assert page.soup.select_one("#help-send")["value"] == "3632"


def test_with_several_codes_left_it_shows_what_is_known_or_leads_to_a_guess(visitor):
    address = HELP + "rows=1122-0-0"
    visitor.get(address)
    visitor.follow("Why?")
    assert "So all 256 codes that fit are like this: gap gap gap gap, no 1 2." in visitor.follow("Next").text
    visitor.get(address)
    visitor.follow("Help")
    assert "It fits every row." in visitor.follow("Show a guess").text


def test_no_reasoning_is_done_in_the_serving_thread(visitor):
    rows = "35876-1-2+68751-1-2+76358-1-2+86543-1-2+54683-1-2+28165-1-2"
    with late(Delay.BUSY), mock.patch.object(explaining, "Splitter", side_effect=AssertionError):
        for asked in ("", "&step=1", "&why=yes&step=1"):
            assert visitor.get(f"{HELP}digits=8&pegs=5&repeats=yes&rows={rows}{asked}").status == 202


def test_a_board_too_large_to_explain_offers_no_steps(visitor):
    page = visitor.get(HELP + "digits=9&pegs=7&rows=1122334-1-0&step=1&why=yes")
    assert page.soup.select("#advice [data-fill]")
    assert not page.soup.select(".help, #help-why, #help-open")


def test_only_the_rows_that_disagree_are_suspected(visitor):
    page = visitor.get(HELP + "rows=1122-0-0+3456-1-2+1112-1-0")
    assert page.texts("#stage-stuck .cluster a") == ["Correct row 1", "Correct row 3", "Why?"]
    assert [row["id"] for row in page.soup.select(".highlight")] == ["row-1", "row-3"]
    assert visitor.follow("Why?").soup.select(".struck")
    assert (
        "So no code fits rows 1 and 3 together."
        in visitor.get(f"{page.response.request.url}&why=yes&step=9").text
    )


def test_a_mistyped_guess_can_be_edited_and_later_rows_stay(visitor):
    visitor.get(HELP + "rows=1123-1-0+1344-0-1&guess=3526")
    visitor.follow("Edit Edit row 1")
    page = visitor.press("Save", guess="11 2")
    assert (page.status, page.form("Save")[1]["guess"]) == (422, "11 2")
    page = visitor.press("Save", guess="1 1 2 2")
    assert counts(page) == [1296, 256, 44]
    assert page.form("Reply")[1]["guess"] == "3526"


@pytest.mark.parametrize("address", [KNUTH + "&", HELP])
def test_four_black_in_an_early_row_removes_the_later_ones_only_when_asked_to(visitor, address):
    visitor.get(address + "rows=1122-1-0+1344-0-1&edit=1")
    page = reply(visitor, 4, 0, "Save")
    assert page.status == 422
    assert "Guess 2: 1 3 4 4" in page.text
    page = visitor.press("Save, and remove the later rows")
    assert "Solved in 1. The code was 1 1 2 2" in page.text


def test_a_board_that_was_chosen_but_not_confirmed_is_played_on(visitor):
    page = visitor.get(HELP)
    assert {each["name"] for each in page.soup.select("select[form=keys]")} == BOARD_FIELDS
    visitor.press("Guess", guess="11778", digits="8", pegs="5", repeats="yes", turns="")
    assert counts(reply(visitor, 0, 0)) == [8**5, 5**5]


def test_a_chosen_board_that_cannot_be_is_refused(visitor):
    visitor.get(HELP)
    page = visitor.press("Guess", guess="1231", digits="3", pegs="4", repeats="no")
    assert (page.status, page.texts("#reason")) == (422, ["Without repeats, 4 pegs need at least 4 digits."])


def test_a_row_may_be_repeated_as_on_a_real_board(visitor):
    visitor.get(HELP + "rows=1122-1-0+1122-1-0")
    visitor.guess("1122")
    assert counts(reply(visitor, 1, 0)) == [1296, 256, 256, 256]
    assert "No code fits" in visitor.get(HELP + "rows=1122-1-0+1122-0-1").text


def test_a_guess_may_repeat_a_digit_where_the_code_does_not(visitor):
    visitor.get(HELP + "repeats=no")
    visitor.guess("1122")
    page = reply(visitor, 0, 0)
    assert counts(page) == [360, 24]
    assert sorted(page.soup.select_one("[data-fill]")["data-fill"]) == list("3456")


def test_help_knows_the_turns_left_if_it_is_told_them(visitor):
    rows = "rows=1122-1-0+1344-0-1+3526-1-2"
    assert "This is the last turn" in visitor.get(f"{HELP}turns=4&{rows}").text
    assert "Try 1 4 6 2" in visitor.get(f"{HELP}turns=3&{rows}").text


def test_after_a_correction_the_player_still_places_the_pegs_unless_they_ask_to_watch(visitor):
    address = KNUTH + "&rows=1122-1-0+1344-0-0+3333-2-0&secret=3632"
    visitor.get(address)
    assert visitor.follow("Correct and go on").form("Reply")
    visitor.get(address)
    assert visitor.follow("Correct and watch").soup.select("#stage-watch")


def test_it_says_when_a_corrected_reply_has_cost_knuth_its_five(visitor):
    rows = "&rows=1122-1-0+3345-1-1+3636-3-0+6666-1-0"
    assert not visitor.get(KNUTH + rows).soup.select("#misled")
    [note] = visitor.get(KNUTH + rows + "+4444-0-0").texts("#misled")
    assert "it chose rows 2, 3, 4 and 5 before a reply was corrected" in note


@pytest.mark.parametrize("board", ["/?level=standard", "/daily"])
def test_the_rows_of_ones_own_open_game_get_no_help(visitor, new_visitor, board):
    visitor.begin("3632", "1111", address=board)
    black, white = re.search(r"Guess 1: 1 1 1 1: (\d) black, (\d) white", visitor.page.text).groups()
    address = f"{HELP}rows=1111-{black}-{white}&step=1"
    page = visitor.get(address)
    assert "No help with this one" in page.text
    assert (counts(page), page.soup.select("[data-fill], .help, [name=black]")) == ([1296], [])
    assert len(counts(new_visitor().get(address))) == 2


def test_an_open_game_stops_neither_break_my_code_nor_help_on_another_board(visitor):
    visitor.begin("1244", "1122")
    assert visitor.get(KNUTH + "&rows=1122-1-1").form("Reply")
    assert counts(visitor.get(HELP + "digits=4&rows=1122-1-1")) == [256, 56]


def test_the_rows_of_an_open_match_get_help_only_once_its_round_is_over(visitor, new_visitor):
    start(visitor)
    hide(visitor, "3632")
    visitor.guess("1122")
    match = visitor.page
    assert "No help with this one" in visitor.get(HELP + "rows=1122-1-0").text
    assert visitor.follow("Finish it first").response.request.path == match.response.request.path
    assert counts(new_visitor().get(HELP + "rows=1122-1-0")) == [1296, 256]
    visitor.guess("3632")
    assert counts(visitor.get(HELP + "rows=1122-1-0")) == [1296, 256]


def test_the_rows_of_a_groups_round_get_help_only_once_it_has_ended(new_visitor):
    lesson = Lesson(new_visitor)
    member = lesson.join("Ada")
    lesson.start("3632")
    lesson.play(member, "1122")
    assert "No help with this one" in member.get(HELP + "rows=1122-1-0").text
    lesson.end()
    assert counts(member.get(HELP + "rows=1122-1-0")) == [1296, 256]


def test_the_rows_of_a_practice_game_get_help(visitor):
    visitor.begin("3632", "1122", address="/?level=standard&practice=yes")
    assert counts(visitor.get(HELP + "rows=1122-1-0")) == [1296, 256]


def test_help_counts_exactly_on_the_largest_board(visitor):
    page = visitor.get("/solver/help?digits=12&pegs=10&rows=AAAAAAAAAA-0-0")
    assert counts(page) == [12**10, 11**10]
    assert page.soup.select("#advice [data-fill]")


def test_a_sheet_has_room_for_thirty_rows(visitor):
    rows = [f"{a}{b}{c}-0-0" for a in "1234" for b in "1234" for c in "12"]
    address = "/solver/help?pegs=3&rows="
    assert "room for no more rows" in visitor.get(address + "+".join(rows[:30])).text
    assert visitor.get(address + "+".join(rows[:31])).status == 400


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/solver/break?digits=12&pegs=10&strategy=knuth", 422, "too large for “Knuth”"),
        ("/solver/break?digits=3&pegs=4&repeats=no", 422, "4 pegs need at least 4 digits"),
        ("/solver/break?strategy=<b>", 422, "There is no such strategy"),
        ("/solver?digits=99", 422, "2 to 12 digits"),
        ("/solver/help?pegs=x", 422, "2 to 10 pegs"),
        ("/solver/help?turns=99", 422, "1 to 30 turns"),
        ("/solver/help?repeats=no&secret=1122", 400, "No repeats on this board"),
        ("/solver/help?rows=1122-1", 400, "garbled"),
        ("/solver/help?rows=1122-9-0", 400, "zero to four key pegs"),
        ("/solver/help?rows=1122-4-0+1123-0-0", 400, "This game is over"),
        (KNUTH + "&secret=12", 400, "A code has 4 digits"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(visitor, address, status, words):
    page = visitor.get(address)
    assert page.status == status
    assert words in page.text


def test_choosing_a_large_board_disables_the_strategies_that_cannot_play_it(visitor):
    form = visitor.get("/solver?digits=12&pegs=10&strategy=knuth", headers=HTMX).soup
    assert [each["value"] for each in form.select("[name=strategy]:not([disabled])")] == [
        "best",
        "rosu",
        "genetic",
    ]
    assert form.select_one("[name=strategy][checked]")["value"] == "best"


@pytest.mark.parametrize("address", [KNUTH + "&", KNUTH + "&secret=3632&", "/solver/help?"])
def test_a_late_solver_keeps_the_rows_and_asks_again(visitor, address):
    with late(Delay.BUSY):
        page = visitor.get(address + "rows=1122-1-0")
    assert "Guess 1: 1 1 2 2: 1 black, 0 white" in page.text
    assert "busy" in page.texts(".waiting")[0]
    assert counts(visitor.get(page.soup.select_one(".waiting")["hx-get"], headers=HTMX)) == [1296, 256]
