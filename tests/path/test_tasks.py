"""What every deal of a task promises."""

from random import Random

import pytest

from webapp.path import tasks
from webapp.path.attempts import StageAttempt
from webapp.path.stages import STAGES
from webapp.review import judge_guess
from webapp.rules import Rules, feedback, fits
from webapp.wording.path import TEACHING


def deals(kind):
    dice, every = Random(0), [task for stage in STAGES.values() for task in stage.tasks]
    found = [(task, task.deal(dice)) for task in every if type(task) is kind for _ in range(15)]
    assert found
    return found


def fitting(task, history):
    return [code for code in task.rules.codes() if fits(code, history)]


@pytest.mark.parametrize(
    "kind", [tasks.CountPegs, tasks.WhichDigit, tasks.DoesItFit, tasks.PickCase, tasks.ChooseOpening]
)
def test_just_one_choice_is_right(kind):
    for task, deal in deals(kind):
        assert sum(task.is_right(deal, choice) for choice in task.choices(deal)) == 1


def test_any_digit_could_have_earned_the_black_peg():
    for _, deal in deals(tasks.WhichDigit):
        [(guess, reply)] = deal.history
        assert {feedback(code, guess) for code in deal.offered} == {reply} == {(1, 0)}
        assert [code[place] for place, code in enumerate(deal.offered)] == list(guess)


def test_the_grid_leaves_the_code_and_nothing_else():
    for task, deal in deals(tasks.ReadGrid):
        crossed = tasks.crosses(task.position(deal, ()))
        left = [digit for place in (1, 2, 3) for digit in task.rules.symbols if (digit, place) not in crossed]
        assert ["".join(left)] == fitting(task, deal.history)


def test_a_cross_on_a_digit_that_may_be_there_is_wrong():
    for task, deal in deals(tasks.CrossOut):
        right = " ".join(f"{digit}:{place}" for digit, place in tasks.crosses(task.position(deal, ())))
        assert task.is_right(deal, right)
        assert not task.is_right(deal, f"{right} {deal.secret[0]}:1")


def test_the_best_opening_is_the_one_that_a_review_grades_best():
    for task, deal in deals(tasks.ChooseOpening)[::15]:
        costs = {code: judge_guess(task.rules, (), code).cost for code in deal.offered}
        assert task.is_right(deal, min(costs, key=costs.get))
    assert [task.usually_left(code) for code in ("1111", "1123")] == [512, 185]


def test_the_pegs_under_the_digits_add_up_to_the_reply():
    codes = list(Rules(3, 3).codes())
    for secret, guess in ((secret, guess) for secret in codes for guess in codes):
        earned = tasks.earned_pegs(secret, guess)
        assert (earned.count("black"), earned.count("white")) == feedback(secret, guess)
        assert all(
            (peg == "black") == (digit == hidden) and (not peg or digit in secret)
            for peg, digit, hidden in zip(earned, guess, secret, strict=True)
        )


@pytest.mark.parametrize("key", ["read", "maker", "no-pegs", "fits", "opening", "small-game"])
def test_tapping_at_random_seldom_earns_three_stars(key):
    dice, perfect = Random(0), 0
    for _ in range(100):
        attempt = StageAttempt.begin(STAGES[key], dice)
        while not (attempt.slips or attempt.stars):
            task = attempt.task
            codes = [code for code in task.rules.codes() if code not in attempt.answers]
            pegs = [f"{black} {white}" for black in range(3) for white in range(3)]
            options = task.choices(attempt.deal) or (pegs if task.kind == "pegs" else codes)
            attempt = attempt.answer(dice.choice(options)) if attempt.outcome.is_open else attempt.go_on(dice)
        perfect += attempt.stars == 3
    assert perfect <= 8


def test_the_examples_show_what_their_words_say():
    replies = {key: [reply for _, reply in each.example.history] for key, each in TEACHING.items()}
    assert list(TEACHING) == list(STAGES)
    assert (replies["no-pegs"], replies["make"], replies["notes"]) == ([(0, 0)], [(1, 1)], [(0, 2)])
    assert len(STAGES["cases"].tasks[0].step(TEACHING["cases"].example.history).staying) == 1
    assert set(TEACHING["no-pegs"].example.history[0].guess) == {"1", "2"}
    fitting = {key for key, each in TEACHING.items() if each.tried and fits(each.tried, each.example.history)}
    assert fitting == {"make", "small-game", "ticks-game"}
