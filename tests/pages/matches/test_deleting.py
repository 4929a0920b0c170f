"""A player is deleted while a match of theirs is being made. On PostgreSQL only locks keep the two apart."""

from functools import partial

import pytest

from tests.pages.matches.moves import invitation, meet, move, start, turn
from tests.pages.matches.test_two_screens import delete_player, post
from tests.polling import poll
from tests.racing import interrupted
from webapp.pages.matches import seating
from webapp.storage.matches import matches


@pytest.fixture
def opponent(visitor, new_visitor):
    """Both are on the page of their finished match."""
    opponent = new_visitor()
    address = meet(visitor, opponent)
    visitor.press("Hide the code", secret="1234")
    post(visitor, f"{address}/resign")
    opponent.get(address)
    return opponent


def test_a_rematch_goes_with_the_player(visitor, opponent):
    with interrupted(matches, "start", by=partial(delete_player, opponent)):
        assert visitor.press("Rematch").status in {200, 404}
    assert len(visitor.get("/hotseat").texts(".matches li")) == 1


def test_their_offer_leaves_the_others_screen(visitor, opponent):
    address = opponent.page.response.request.path
    move(opponent, address, "Rematch")
    assert turn(visitor.get(address)).startswith("Rematch offered")
    delete_player(opponent)
    assert turn(poll(visitor)).startswith("Match over")


def test_a_guest_who_is_borrowing_their_name_plays_on(visitor, new_visitor):
    with interrupted(matches, "start", by=partial(delete_player, new_visitor("otter"))):
        start(visitor)
    assert visitor.page.status == 200


def test_they_accept_their_own_invitation_on_another_device(visitor, new_visitor):
    (phone := new_visitor()).recover(visitor.take_name("heron"))
    start(visitor, "heron", "", screens="2")
    phone.get(invitation(visitor.page))
    with interrupted(seating, "on_own_screen", by=partial(delete_player, visitor)):
        assert phone.press("Join the match", name="otter").status in {200, 404}


def test_they_move_on_another_device(visitor, new_visitor):
    (phone := new_visitor()).recover(visitor.take_name("heron"))
    meet(phone, new_visitor())
    with interrupted(matches, "lock", by=partial(delete_player, visitor)):
        assert phone.press("Hide the code", secret="1234").status in {200, 403}
