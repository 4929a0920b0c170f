"""What a guest has learnt, when they sign in as a player."""

import pytest

from tests.pages.groups.lesson import Lesson
from tests.pages.learn.learner import Learner, rows_on
from webapp.path.stages import STAGES
from webapp.rules import STANDARD, fits

FIRST, SECOND, THIRD = list(STAGES)[:3]


def stars(visitor):
    return [each.count("★") for each in visitor.get("/learn").texts(".stars") if "★" in each]


def finish_with_a_slip(visitor, key):
    learner = Learner(visitor)
    learner.begin(key)
    learner.answer(is_right=False)
    return learner.finish()


@pytest.mark.parametrize("by_link", [False, True])
def test_the_best_stars_of_both_are_on_every_device(visitor, new_visitor, by_link):
    code = (home := new_visitor()).take_name("Ada")
    assert (finish_with_a_slip(home, FIRST), Learner(home).finish(SECOND)) == (2, 3)
    assert (Learner(visitor).finish(FIRST), finish_with_a_slip(visitor, SECOND)) == (3, 2)
    assert finish_with_a_slip(visitor, THIRD) == 2
    if by_link:
        home.get("/player/device")
        visitor.get(home.press("Show the QR code").texts("#link")[0])
        visitor.press("Yes, that is me")
    else:
        visitor.recover(code)
    assert stars(visitor) == stars(home) == [3, 3, 2]


def test_solved_puzzles_come_along(visitor, new_visitor):
    address = visitor.get("/learn/puzzle").response.request.path
    visitor.guess(next(code for code in STANDARD.rules.codes() if fits(code, rows_on(visitor.page))))
    visitor.recover((home := new_visitor()).take_name("Ada"))
    assert "The code was" in home.get(address).text


@pytest.mark.parametrize("is_a_pupil", [False, True])
def test_they_stay_with_a_guest_who_may_be_somebody_else(visitor, new_visitor, is_a_pupil):
    Learner(visitor).finish(FIRST)
    if is_a_pupil:
        Lesson(new_visitor).join("otter", visitor).get("/player/recover")
    else:
        visitor.get("/player/add")
        visitor.follow("Use their recovery code")
    assert "My stars" in visitor.page.text
    visitor.press("Recover", code=new_visitor().take_name("Ben"))
    assert stars(visitor) == []
    visitor.press("Switch to the guest")
    assert stars(visitor) == [3]
