"""Break my code, and help with a game on paper."""

import re

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay
from webapp.rules import feedback
from webapp.solvers.catalogue import STRATEGIES

KNUTH = "/solver/break?strategy=knuth&seed=1"

pytestmark = pytest.mark.usefixtures("patient")


def follow(visitor, label):
    link = next(each for each in visitor.page.soup.select("a") if visitor.page.read(each) == label)
    return visitor.get(link["href"])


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
    assert visitor.get(first.response.request.url).form("Reply") == first.form("Reply")


def test_given_the_code_it_plays_step_by_step(visitor):
    visitor.get(KNUTH + "&enter=yes")
    assert "7 is not on this board" in visitor.press("Break it", secret="3637").text
    assert counts(visitor.press("Break it", secret="3 6 3 2")) == [1296]
    assert counts(follow(visitor, "Next guess")) == [1296, 256]
    while visitor.page.soup.select("#next"):
        follow(visitor, "Next guess")
    assert "Broken in 5 guesses. The code was 3 6 3 2" in visitor.page.text


def test_an_impossible_reply_is_refused_and_kept(visitor):
    visitor.get(KNUTH)
    page = reply(visitor, 3, 1)
    assert page.status == 422
    assert "3 black and 1 white cannot happen" in page.text
    assert {"guess": "1122", "black": "3", "white": "1"}.items() <= page.form("Reply")[1].items()


def test_a_wrong_reply_can_be_corrected_and_later_rows_stay(visitor):
    page = visitor.get(KNUTH + "&rows=1122-0-0+1344-1-1+3344-0-0")
    assert "No code fits these replies. At least one reply in rows 1 to 3 is wrong." in page.text
    follow(visitor, "Correct row 2")
    page = reply(visitor, 0, 0, "Save")
    assert counts(page) == [1296, 256, 16, 16]
    assert "Guess 3: 3 3 4 4: 0 black, 0 white" in page.text


def test_a_win_that_contradicts_a_row_is_no_win(visitor):
    assert "No code fits" in visitor.get(KNUTH + "&rows=1122-0-0+1344-4-0").text


@pytest.mark.parametrize("address", [KNUTH + "&", "/solver/help?"])
def test_given_the_code_it_points_to_the_wrong_row(visitor, address):
    visitor.get(address + "rows=1122-1-0+1344-0-0+3333-2-0")
    follow(visitor, "Enter the code to find the slip")
    page = visitor.press("Check the replies", secret="3632")
    assert page.texts("#outcome") == ["Row 2 is wrong. It should be 0 black, 1 white, not 0 black, 0 white."]
    assert counts(follow(visitor, "Correct and go on"))[:3] == [1296, 256, 44]


def test_help_takes_the_rows_so_far_and_suggests_a_guess(visitor):
    visitor.get("/solver/help")
    for guess, pegs in (("1122", (1, 0)), ("1-3-4-4", (0, 1)), ("３５２６", (1, 2))):
        visitor.guess(guess)
        page = reply(visitor, *pegs)
    assert page.texts("#advice")[0].startswith("7 codes left Try 1 4 6 2")
    assert "3 6 3 2" in page.texts(".code-list li")
    assert "Perfect play needs 2.00 more guesses" in page.text


def test_help_refuses_a_bad_guess_and_lets_a_row_be_removed(visitor):
    visitor.get("/solver/help?rows=1122-1-0+1344-0-1")
    page = visitor.guess("1122")
    assert (page.status, page.texts("#reason")) == (422, ["You already played 1 1 2 2 in row 1."])
    follow(visitor, "Edit row 2")
    assert counts(follow(visitor, "Remove the row")) == [1296, 256]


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
        ("/solver/break?digits=12&pegs=10&strategy=knuth", 422, "too large for knuth: use best"),
        ("/solver/break?digits=3&pegs=4&repeats=no", 422, "4 pegs need at least 4 digits"),
        ("/solver/break?strategy=<b>", 422, "There is no strategy '<b>'"),
        ("/solver?digits=99", 422, "2 to 12 digits"),
        ("/solver/help?pegs=x", 422, "Give the pegs as a whole number"),
        ("/solver/help?rows=1122-1", 400, "garbled"),
        ("/solver/help?rows=1122-9-0", 400, "0 to 4 key pegs"),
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
