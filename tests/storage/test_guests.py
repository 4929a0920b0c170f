"""Guests who can never come back are removed, and nobody else."""

import pytest
from sqlalchemy import func, select

from webapp.jobs.tidying import Tidying
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import Browser, Player


@pytest.fixture
def left_after(app, clock):
    """Lets the days pass, and counts the players, browsers and games that are left."""
    tidy = Tidying(clock)

    def wait(days):
        clock.advance(days=days)
        with app.app_context():
            while tidy():
                pass
            return [
                db.session.scalar(select(func.count(model.id))) for model in (Player, Browser, GameRecord)
            ]

    return wait


def test_a_guest_is_removed_once_their_cookie_has_expired(visitor, left_after):
    visitor.finish(3)
    left_after(29)
    visitor.get("/leaderboard")  # Renews the cookie, but is too soon to be written down.
    assert left_after(365) == [1, 1, 1]
    assert left_after(3) == [0, 0, 0]


def test_a_guest_who_only_looks_is_kept(visitor, left_after):
    visitor.finish(3)
    for _ in range(3):
        assert left_after(360) == [1, 1, 1]
        visitor.get("/leaderboard")


def test_those_whom_others_can_see_are_kept(new_visitor, left_after):
    new_visitor("heron")
    maker, friend, regular = new_visitor(), new_visitor(), new_visitor()
    maker.get("/challenge")
    friend.get(maker.press("Get the link", secret="3632").texts("#link")[0])
    friend.guess("3632")
    regular.get("/daily")
    regular.guess("1122")
    assert left_after(400) == [4, 4, 2]


def test_a_clock_that_is_years_ahead_removes_nobody(visitor, left_after):
    visitor.finish(3)
    assert left_after(3650) == [1, 1, 1]
