"""No browser can hold the solvers: turns, dropped questions and bounds."""

import itertools
import threading
import time

import pytest

from tests.solving import PATIENCE, warm_up
from webapp.jobs import answers as answering
from webapp.jobs.answers import MOST_UNANSWERED_AN_ASKER, Answers, Delay, NotReadyError
from webapp.jobs.process import worker
from webapp.jobs.turns import THREADS, Allowance, FairQueue, Lane, QueuedCall, UnwantedError
from webapp.review import review_game
from webapp.rules import LEVELS, Game, Rules
from webapp.solvers.pausing import checkpoint


def work_for_ever(_name):
    while True:
        checkpoint()
        time.sleep(0.01)


def work_for(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        checkpoint()
        time.sleep(0.01)
    return seconds


def delay_of(answers, asker, *call, patience=0, lane=Lane.QUICK):
    with pytest.raises(NotReadyError) as raised:
        answers.get(asker, lane, patience, *call)
    return raised.value.delay


@pytest.fixture
def answers(monkeypatch):
    """Its pages are given up for closed after half a second, so that no test leaves work behind for long."""
    monkeypatch.setattr(answering, "SECONDS_TO_ASK_AGAIN", 0.5)
    warm_up()
    return Answers(worker)


def turns_with(*askers):
    turns = FairQueue()
    for number, asker in enumerate(askers):
        turns.add(QueuedCall(number, b"", Allowance(asker)))
    return turns


def test_askers_are_served_in_turn_however_many_questions_they_have():
    turns, served = turns_with(*"aaaabbc"), ""
    for _ in range(7):
        with turns.take() as question:
            served += question.allowance.asker
    assert served == "abcabaa"


def test_an_asker_holds_one_thread_at_most():
    turns, taken = turns_with("hog", "hog"), []

    def take():
        with turns.take() as question:
            taken.append(question.allowance.asker)

    with turns.take():
        other_thread = threading.Thread(target=take)
        other_thread.start()
        turns.add(QueuedCall(2, b"", Allowance("other")))
        other_thread.join()
    assert taken == ["other"]


def test_one_browser_with_endless_questions_holds_up_nobody_else(answers, monkeypatch):
    monkeypatch.setattr(answering, "SECONDS_TO_ASK_AGAIN", 4)
    delays = [delay_of(answers, "hog", work_for_ever, name) for name in range(8)]
    assert delays.count(Delay.WORKING) == MOST_UNANSWERED_AN_ASKER > THREADS[Lane.QUICK]
    assert answers.get("other", Lane.QUICK, PATIENCE, abs, -3) == 3
    assert delay_of(answers, "hog", abs, -4) is Delay.BUSY  # All of its questions are still there.


def test_a_question_at_the_back_of_anothers_queue_is_answered_at_once(answers, monkeypatch):
    monkeypatch.setattr(answering, "SECONDS_TO_ASK_AGAIN", 5)
    ahead = worker.submit(Lane.QUICK, work_for_ever, "", allowance=Allowance("slow", wanted_for=5))
    assert delay_of(answers, "slow", abs, -4) is Delay.WORKING
    assert answers.get("other", Lane.QUICK, PATIENCE, abs, -4) == 4
    assert not ahead.done()


def test_a_full_lane_is_busy_and_leaves_the_other_free(answers, monkeypatch):
    monkeypatch.setattr(answering, "SECONDS_TO_ASK_AGAIN", 3)
    monkeypatch.setitem(answering.MOST_UNANSWERED, Lane.SLOW, 2)
    delays = [delay_of(answers, asker, work_for_ever, "", lane=Lane.SLOW) for asker in "abca"]
    assert delays == [Delay.WORKING, Delay.WORKING, Delay.BUSY, Delay.WORKING]
    assert answers.get("c", Lane.QUICK, PATIENCE, abs, -3) == 3


def test_work_ends_once_its_page_is_closed(answers):
    assert delay_of(answers, "gone", work_for_ever, "") is Delay.WORKING
    # A browser's questions are taken one by one, so this answer shows that the first has ended.
    assert answers.get("gone", Lane.QUICK, 30, abs, -1) == 1


def test_a_question_that_nobody_waits_for_is_never_begun(tmp_path):
    answer = worker.submit(Lane.QUICK, (tmp_path / "begun").touch, allowance=Allowance(wanted_for=-1))
    assert isinstance(answer.exception(PATIENCE), UnwantedError)
    assert not (tmp_path / "begun").exists()


def test_asking_again_keeps_a_question_alive(answers):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            assert answers.get("patient", Lane.QUICK, 0.05, work_for, 1.5) == 1.5
            return
        except NotReadyError:
            pass
    pytest.fail("It was dropped each time.")


def test_a_real_review_is_given_up_at_its_bound_and_not_begun_again(answers, monkeypatch):
    monkeypatch.setattr(answering, "MOST_SECONDS", 0.05)
    game = Game(Rules(12, 10, turns=30), "BA09876543")
    for first, second in itertools.islice(itertools.combinations("123456789", 2), 30):
        game = game.play((first + second) * 5)
    assert delay_of(answers, "hog", review_game, game, patience=PATIENCE) is Delay.TOO_LONG
    assert delay_of(answers, "another", review_game, game) is Delay.TOO_LONG


def test_the_levels_have_the_quick_lane_to_themselves_and_boards_as_quick():
    assert {Lane.for_board(level.rules) for level in LEVELS.values()} == {Lane.QUICK}
    assert Lane.for_board(Rules(7, 4)) is Lane.for_board(Rules(12, 10)) is Lane.SLOW
