"""Hints, and why a guess contradicts a row."""

import random

import pytest

from webapp.review import find_contradiction, give_hint, hint_for_a_learner, judge_guess
from webapp.rules import Row, RuleError, Rules, feedback, fits
from webapp.solvers.base import NoCodeFitsError
from webapp.wording.hints import reason as reason_for


def history_of(secret, guesses):
    return tuple(Row(guess, feedback(secret, guess)) for guess in guesses.split())


@pytest.mark.parametrize(
    ("guesses", "candidate", "row"),
    [("1122 1344", "3542", 2), ("1122 1344", "1344", 2), ("1122 1344", "5555", 1), ("3526 1344", "3456", 2)],
)
def test_the_row_that_is_shown_is_the_easiest_to_check(guesses, candidate, row):
    assert find_contradiction(history_of("3632", guesses), candidate).row == row


def test_exactly_the_codes_that_do_not_fit_are_contradicted():
    history = history_of("3632", "1122 1344")
    for code in Rules().codes():
        assert (find_contradiction(history, code) is None) == fits(code, history)


def test_the_opening_hint():
    hint = give_hint(Rules(), [])
    assert (hint.codes_left, hint.codes, hint.guess) == (1296, (), "1123")
    assert hint.guesses_needed == pytest.approx(5625 / 1296)
    assert reason_for(hint) == "It could be the code. Any reply leaves at most 276 codes."


def test_a_hint_explains_a_guess_that_cannot_win():
    hint = give_hint(Rules(), history_of("3632", "1122 1344 3526"))
    assert reason_for(hint) == (
        "It cannot be the code. But its reply will tell all the codes left apart."
        " No code that fits can do that."
    )
    assert len({feedback(code, hint.guess) for code in hint.codes}) == 7


def test_the_last_code_is_suggested():
    hint = give_hint(Rules(), history_of("3632", "1122 1344 3526 1462"))
    assert (hint.guess, reason_for(hint)) == ("3632", "It is the only code that fits.")


def test_a_hint_from_a_sample_says_that_it_is_an_estimate():
    hint = give_hint(Rules(8, 5), history_of("23456", "11111"))
    assert (hint.codes_left, hint.guesses_needed) == (7**5, None)
    assert "about 1 in" in reason_for(hint)


@pytest.mark.parametrize("rules", [Rules(6, 4), Rules(12, 4)], ids=str)
def test_replies_that_no_code_fits_get_no_hint(rules):
    with pytest.raises(NoCodeFitsError):
        give_hint(rules, [("1111", (0, 0)), ("1112", (2, 0))])


def test_a_bad_row_gets_no_hint():
    with pytest.raises(RuleError, match="Row 1"):
        give_hint(Rules(), [("1122", (3, 1))])


def test_a_learner_gets_a_code_that_fits_unless_none_is_good():
    rules, source, passed_over = Rules(), random.Random(0), []
    for _ in range(60):
        secret, *guesses = source.sample(list(rules.codes()), 4)
        history = history_of(secret, " ".join(guesses[: source.randint(2, 3)]))
        hint = hint_for_a_learner(rules, history)
        assert judge_guess(rules, history, hint.guess).grade.is_sound
        if not fits(give_hint(rules, history).guess, history):
            passed_over.append(not fits(hint.guess, history))
        if not fits(hint.guess, history):
            assert reason_for(hint).startswith("It cannot be the code. But")
            assert not any(judge_guess(rules, history, code).grade.is_sound for code in hint.codes)
    assert set(passed_over) == {True, False}


@pytest.mark.parametrize("rules", [Rules(6, 4, repeats=False), Rules(10, 4, repeats=False)], ids=str)
def test_a_guess_may_have_repeated_a_digit_though_the_code_does_not(rules):
    history = history_of("3621", "1122 3344")
    hint = give_hint(rules, history)
    assert hint.codes_left == sum(fits(code, history) for code in rules.codes())
    assert hint.guess in rules.codes()
    assert hint.split.most_left < hint.codes_left / 2
