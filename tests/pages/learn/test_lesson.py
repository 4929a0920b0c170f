from tests.deduction.positions import all_codes, fitting
from webapp.deduction.fitting import broken_rows
from webapp.rules import STANDARD
from webapp.wording.lesson import TASKS

# For each task: the button and fields of a wrong answer, what it is told, and those of a right one.
ANSWERS = [
    (("1", {}), "Count them all", ("3", {})),
    (("It is the 3", {}), "any of the four", ("No, I cannot", {})),
    (("Check", {"black": "2"}), "Black pegs first", ("Check", {"black": "1", "white": "1"})),
    (("Check", {"black": "1", "white": "3"}), "too many white", ("Check", {"black": "1", "white": "2"})),
    (("Guess", {"guess": "2345"}), "row 1 would have got", ("Guess", {"guess": "2222"})),
    (("Row 2", {}), "row 2 would get just what it got", ("Row 3", {})),
    (("Guess", {"guess": "2233"}), "Close: it fits row 1.", ("Guess", {"guess": "6323"})),
    (("Guess", {"guess": "3545"}), "Close: it fits rows 1 and 2.", ("Guess", {"guess": "3544"})),
]


def test_a_guest_is_nudged_through_each_task_to_the_rule_and_a_practice_game(visitor):
    assert visitor.get("/learn").texts(".primary") == ["Start the lesson"]
    visitor.follow("Start the lesson")
    for (wrong, mistyped), nudge, (right, typed) in ANSWERS:
        page = visitor.press(wrong, **mistyped)
        assert (page.status, nudge in page.text, "Right!" in page.text) == (422, True, False)
        assert "Right!" in visitor.press(right, **typed).text
        visitor.follow("Next")
    assert visitor.page.texts("h1") == ["Only guess a code that fits every row so far."]
    assert "practice" in visitor.follow("Play a practice game").texts("title")[0].lower()
    page = visitor.get("/learn")
    assert (page.texts("#lesson h2"), page.texts(".primary")) == (["First lesson Done"], ["Easy"])


def test_every_task_can_be_skipped_but_that_does_not_finish_the_lesson(visitor):
    visitor.get("/learn/lesson")
    for _ in TASKS:
        visitor.follow("Skip")
    assert "The one rule" in visitor.page.text
    assert visitor.get("/learn").texts("#lesson h2") == ["First lesson"]
    assert visitor.get(f"/learn/lesson/{len(TASKS) + 1}").status == 404


def test_an_answer_that_was_not_on_offer_is_only_wrong(visitor):
    visitor.get("/learn/lesson/6")
    assert {visitor.press("Row 1", answer=answer).status for answer in ("0", "4", "-1", "x", "")} == {422}


def test_what_the_tasks_claim_is_so():
    codes = all_codes(STANDARD.rules)
    reading, _, _, _, no_pegs, testing, _, last = TASKS
    assert sum(reading.position.history[0].reply) == int(reading.answer)
    assert f"down to {len(fitting(codes, no_pegs.position.history))}." in no_pegs.praise
    assert len(broken_rows(testing.position.history, testing.position.unanswered)) == 1
    assert len(fitting(codes, last.position.history)) == 1
