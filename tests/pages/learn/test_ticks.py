"""Ticks and crosses without JavaScript, and which boards have them."""

import pytest

PRACTICE = "/?level=standard&practice=yes"


def marks(page):
    return [row["data-tick"] for row in page.soup.select("[data-tick]")]


def test_check_marks_each_row_costs_no_turn_and_leaves_the_guess_to_be_made(visitor):
    visitor.begin("3632", "1122", "1344", "3526", address=PRACTICE)
    page = visitor.press("Check", guess="3 5 6 2")
    assert marks(page) == ["yes", "yes", "no"]
    assert page.texts(".would-get") == ["With your guess as the code, row 3 would get 2 black, 2 white"]
    assert page.texts("#reason") == ["Your guess does not fit."]
    page = visitor.press("Check", guess="3632")
    assert (marks(page), page.texts("#reason")) == (["yes"] * 3, ["Your guess fits every row."])
    assert "Solved in 4" in visitor.press("Guess").text


def test_a_row_that_is_no_code_is_given_back_with_the_reason(visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    page = visitor.press("Check", guess="19")
    assert (page.status, marks(page), page.form("Guess")[1]["guess"]) == (422, [], "19")
    assert "9 is not on this board" in page.text


@pytest.mark.parametrize(
    "field", [{"ticks_for": "//elsewhere"}, {"ticks_board": "big"}, {"ticks_rows": "1122-9-9"}]
)
def test_a_garbled_form_is_refused(visitor, field):
    visitor.begin("3632", "1122", address=PRACTICE)
    assert visitor.press("Check", guess="1234", **field).status == 400


@pytest.mark.parametrize("address", ["/?level=standard", "/daily"])
def test_a_game_that_counts_has_no_ticks(visitor, address):
    assert not visitor.begin("3632", "1122", address=address).soup.select("#ticks, [name=ticks_rows]")


def test_choosing_a_language_after_check_returns_to_the_board(visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    visitor.press("Check", guess="3632")
    assert visitor.press("Deutsch").response.request.full_path == PRACTICE
