import re

import pytest

from tests.deduction.positions import all_codes, fitting, rows
from tests.solving import late
from webapp.jobs.answers import Delay
from webapp.rules import Rules

pytestmark = pytest.mark.usefixtures("patient")


@pytest.mark.parametrize(("query", "grade"), [("", "Easy"), ("?grade=+Hard", "Hard")])
def test_a_sheet_has_six_puzzles_with_their_answers_and_its_address_gives_it_again(new_visitor, query, grade):
    page = new_visitor().get(f"/learn/worksheet{query}")
    assert page.texts(".answers h2") == [f"Answers {grade}"]
    assert len(set(page.texts("article .rows"))) == 6
    for article, answer in zip(page.texts("article"), page.texts(".worked h3"), strict=True):
        played = re.findall(r"Guess \d: ([\d ]+): (\d) black, (\d) white", article)
        history = rows(
            " ".join(f"{guess.replace(' ', '')}={black},{white}" for guess, black, white in played)
        )
        assert fitting(all_codes(Rules()), history) == ["".join(answer.split()[1:])]
    assert new_visitor().get(page.response.request.url).texts(".paper") == page.texts(".paper")


def test_the_answers_are_worked_out_in_the_worker_and_the_puzzles_do_not_wait_for_them(visitor):
    with late(Delay.WORKING):
        page = visitor.get("/learn/worksheet")
    assert (page.status, len(page.texts("article")), page.texts(".worked, [data-print]")) == (202, 6, [])


@pytest.mark.parametrize(
    "rest", ["/1-2-3", "/1-2-3-4-5-x", "/1-2-3-4-5-0", "/1-2-3-4-5-6-7", "?grade=fiendish"]
)
def test_a_bad_address_is_refused(visitor, rest):
    assert visitor.get(f"/learn/worksheet{rest}").status == 404
