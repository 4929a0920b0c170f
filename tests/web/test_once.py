"""Sending twice is sending once."""

import pytest

from tests.visitor import HTMX


def test_resending_the_welcome_form_revives_no_code(visitor, new_visitor):
    form = visitor.get("/player/name")
    first, again = (visitor.press("Take this name", on=form, name="heron") for _ in range(2))
    old = first.texts("#recovery-code")[0]
    assert again.texts("#recovery-code") == [old]
    visitor.get("/player/code")
    new = visitor.press("Get a new code").texts("#recovery-code")[0]
    assert "has been replaced" in visitor.press("Take this name", on=form, name="heron").text
    assert [new_visitor().recover(code).status for code in (old, new)] == [422, 200]


def test_a_form_resent_after_its_receipt_has_gone_revives_no_code_either(visitor, new_visitor, clock):
    form = visitor.get("/player/name")
    old = visitor.press("Take this name", name="heron").texts("#recovery-code")[0]
    clock.advance(days=2)
    visitor.get("/player/code")
    new = visitor.press("Get a new code").texts("#recovery-code")[0]
    assert not visitor.press("Take this name", on=form, name="heron").texts("#recovery-code")
    assert [new_visitor().recover(code).status for code in (old, new)] == [422, 200]


def test_the_page_of_a_recovery_code_shows_it_to_nobody_else(visitor, new_visitor):
    code = visitor.take_name("heron")
    address, phone = visitor.page.response.request.full_path, new_visitor()
    assert code in visitor.get(address).text
    phone.recover(code)
    visitor.add_player("otter")
    assert not any(each.get(address).texts("#recovery-code") for each in (visitor, phone, new_visitor()))


@pytest.mark.parametrize(
    ("address", "button", "typed", "says"),
    [
        ("/player/delete", "Delete for good", {}, "all their games are deleted"),
        ("/player/sign-out", "Sign out now", {}, "You are signed out"),
        ("/player/add", "Add this player", {"name": "otter"}, "Welcome, otter"),
        ("/challenge", "Draw a code at random", {}, "Your challenge"),
    ],
)
def test_a_double_tap_gets_the_first_answer(new_visitor, address, button, typed, says):
    visitor = new_visitor("heron")
    form = visitor.get(address)
    first, second = (visitor.press(button, on=form, **typed) for _ in range(2))
    assert (second.status, second.text) == (200, first.text)
    assert says in second.text


def test_a_fresh_form_makes_another_challenge(visitor):
    for _ in range(2):
        visitor.get("/challenge")
        visitor.press("Draw a code at random")
    assert len(visitor.get("/challenge").soup.select(".list li")) == 2


@pytest.mark.parametrize("headers", [None, HTMX])
def test_resigning_again_still_gives_the_code_and_the_review(visitor, headers):
    visitor.begin("3632", "1122")
    key, question = visitor.game_key, visitor.press("New game")
    for _ in range(2):
        page = visitor.press("Resign", on=question, headers=headers)
        assert "That code was 3 6 3 2" in page.text
        assert page.soup.select(f"a[href='/games/{key}/review']")


def test_resigning_tells_nobody_anothers_code(visitor, new_visitor):
    visitor.begin("3632", "1122")
    key, other = visitor.game_key, new_visitor()
    visitor.press("New game")
    visitor.press("Resign")
    other.get("/")
    assert "3 6 3 2" not in other.press("Guess", action="resign", game=key).text
