"""A player is deleted while a match of theirs is being made. On PostgreSQL only locks keep the two apart."""

import threading

import pytest

from tests.pages.matches.moves import meet, move, start, turn
from tests.pages.matches.test_two_screens import delete_player, post
from tests.polling import poll
from webapp.storage.matches import matches


@pytest.fixture
def delete_during_the_start(monkeypatch):
    def arrange(visitor):
        deleting, start_match = threading.Thread(target=delete_player, args=[visitor]), matches.start

        def start_slowly(*arguments):
            deleting.start()
            deleting.join(timeout=0.5)
            return start_match(*arguments)

        monkeypatch.setattr(matches, "start", start_slowly)
        return deleting

    return arrange


@pytest.fixture
def opponent(visitor, new_visitor):
    """Both are on the page of their finished match."""
    opponent = new_visitor()
    address = meet(visitor, opponent)
    visitor.press("Hide the code", secret="1234")
    post(visitor, f"{address}/resign")
    opponent.get(address)
    return opponent


def test_a_rematch_goes_with_the_player(visitor, opponent, delete_during_the_start):
    deleting = delete_during_the_start(opponent)
    assert visitor.press("Rematch").status in {200, 404}
    deleting.join()
    assert len(visitor.get("/hotseat").texts(".matches li")) == 1


def test_their_offer_leaves_the_others_screen(visitor, opponent):
    address = opponent.page.response.request.path
    move(opponent, address, "Rematch")
    assert turn(visitor.get(address)).startswith("Rematch offered")
    delete_player(opponent)
    assert turn(poll(visitor)).startswith("Match over")


def test_a_guest_who_is_borrowing_their_name_plays_on(visitor, new_visitor, delete_during_the_start):
    deleting = delete_during_the_start(new_visitor("otter"))
    start(visitor)
    deleting.join()
    assert visitor.page.status == 200
