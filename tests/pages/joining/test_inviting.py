import pytest
from flask import make_response, request
from sqlalchemy import select

from tests.visitor import Visitor
from webapp.pages.joining import inviting
from webapp.storage.database import db, writing
from webapp.storage.joining import invitations
from webapp.storage.joining.models import Invitation


@inviting.opens("party")
def party(key):
    return make_response(f"{request.method} at {key}")


@pytest.fixture
def invite(app, clock):
    def issue(key="Ada's"):
        with app.app_context(), writing():
            return invitations.issue("party", key, clock()).code

    return issue


def enter(visitor, code):
    visitor.get("/join")
    return visitor.press("Next", code=code)


def test_a_code_is_read_in_any_case_and_spacing(visitor, invite, monkeypatch):
    drawn = iter("K258V6")
    monkeypatch.setattr(invitations.secrets, "choice", lambda _: next(drawn))
    invite()
    for typed in ("K258V6", " k25 8v6\n", "k25-8v6.", "Ｋ２５８Ｖ６", "kzs bug", "http://host/join/K258V6/"):
        assert enter(visitor, typed).text == "GET at Ada's"
    for path in ("/join/k25 8v6", "/join/K258V6/"):
        assert visitor.get(path).text == "GET at Ada's"
    assert visitor.get("/join/").status == 200


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("KP7 RX", "this has 5"), ("KP7 RXO", "No code has O"), ("KP7 RXM", "Nothing has this code")],
)
def test_a_wrong_code_is_explained_and_given_back(visitor, typed, reason):
    page = enter(visitor, typed)
    assert page.status == 404
    assert reason in page.texts("#refusal")[0]
    assert page.soup.select_one("#code")["value"] == typed.replace(" ", "")


def test_a_code_lasts_while_it_is_renewed_and_is_never_revived(visitor, invite, clock):
    code = invite()
    clock.advance(days=13)
    assert invite() == code
    clock.advance(days=13)
    assert enter(visitor, code).status == 200
    clock.advance(days=1)
    assert "too old" in enter(visitor, code).text
    assert invite() != code
    assert enter(visitor, code).status == 404


def test_long_expired_codes_are_cleared_away(app, invite, clock):
    invite("old")
    clock.advance(days=29)
    invite("new")
    with app.app_context():
        assert db.session.scalars(select(Invitation.key)).all() == ["new"]


def test_a_code_that_is_taken_is_drawn_again(invite, monkeypatch):
    drawn = iter("C" * 12 + "D" * 6)
    monkeypatch.setattr(invitations.secrets, "choice", lambda _: next(drawn))
    assert (invite("one"), invite("another")) == ("CCCCCC", "DDDDDD")


def test_one_who_guesses_codes_is_stopped_and_their_class_is_not(app, visitor, invite):
    code = invite()
    statuses = [enter(visitor, "CCCCCC").status for _ in range(25)]
    assert statuses == [404] * 20 + [429] * 5
    assert enter(visitor, code).status == 429
    classmate = Visitor(app)
    assert {enter(classmate, code).status for _ in range(25)} == {200}


@pytest.mark.parametrize("tail", ["", "/", "?from=chat", "#top"])
def test_a_pasted_link_is_read_as_its_code(tail):
    assert invitations.tidy(f"https://example.org/join/kp7rxm{tail}") == "KP7RXM"
