"""What a review says is true, over games played as people play them."""

import random
import re
from collections import Counter

import pytest

from webapp.review import Grade, Habit, review_game
from webapp.rules import Game, Rules, feedback, fits, spaced
from webapp.wording import reviews as words

CODES = list(Rules().codes())


def simulated(seed):
    """By a player who heeds each earlier row only some of the time, and now and then resigns."""
    source = random.Random(seed)
    heed, game = source.choice([0.2, 0.6, 0.8, 1]), Game(Rules(), source.choice(CODES))
    while not game.position.over:
        heeded = [row for row in game.position.history if source.random() < heed]
        candidates = (code for code in source.sample(CODES, len(CODES)) if code not in game.guesses)
        game = game.play(next(code for code in candidates if fits(code, heeded)))
        if source.random() < 0.05:
            game = game.resign()
    return game


@pytest.fixture(scope="module")
def reviews():
    return [review_game(simulated(seed)) for seed in range(150)]


@pytest.fixture(scope="module")
def rows(reviews):
    """Each reviewed row, with the codes that fitted before it."""
    found = []
    for review in reviews:
        codes = CODES
        for row in review.guesses:
            found.append((row, codes))
            codes = [code for code in codes if feedback(code, row.guess) == row.reply]
    return found


def sizes(guess, codes):
    return Counter(feedback(code, guess) for code in codes).values()


def test_a_guess_is_not_blamed_for_what_the_better_guess_does_too(rows):
    both = [row for row, _ in rows if not (row.grade.is_sound or row.split.fits or row.better.fits)]
    assert both
    assert not [row for row in both if "could not be the code" in words.comment(row)]


def test_a_guess_that_does_not_fit_is_recommended_only_with_its_reason(rows):
    seen = set()
    for row, codes in rows:
        better, said = spaced(row.better.guess), words.reason(row)
        if row.better.guess not in codes and (better in said or not row.grade.is_sound):
            assert f"{better} cannot be the code, but" in said
            assert ("tells all" in said) == (max(sizes(row.better.guess, codes)) == 1)
            seen.add(row.grade.is_sound)
    assert seen == {True, False}


def test_a_digit_that_is_ruled_out_is_not_mended_with_another():
    row = review_game(Game(Rules(), "5665", ("1111", "1234", "2222", "5665"))).guesses[2]
    assert (row.best.fits, set(row.better.guess) <= {"5", "6"}) == (False, True)


def test_each_fault_is_true_of_the_guess_and_not_of_the_better_one(rows):
    seen = set()
    for row, codes in rows:
        if row.grade.is_sound:
            continue
        guess, best, fault, said = row.guess, row.better.guess, words.fault(row), words.comment(row)
        alive, replies, best_replies = set("".join(codes)), len(sizes(guess, codes)), len(sizes(best, codes))
        is_true = {
            "It was a weak start.": codes == CODES,
            "It could not be the code.": guess not in codes and best in codes,
            "It used a digit that was ruled out.": row.dead_digits
            and set(row.dead_digits.digits) <= set(guess) - alive - set(best),
            "It risked running out of turns.": row.split.wins < row.better.wins,
            "It tried the codes one at a time.": guess in codes
            and best not in codes
            and replies < best_replies,
            "It tested too few digits.": len(set(guess)) < len(set(best)) and replies < best_replies,
            "It could have found out more.": row.cost > 0.1,
        }
        assert is_true[fault], said
        assert [each for each in is_true if each in said] == [fault]
        seen.add(row.habit)
    assert seen >= set(Habit) - {Habit.RESIGNING, Habit.FORGOT_TURNS}


def test_the_numbers_in_a_reason_are_right_and_what_happened_is_not_put_as_a_risk(rows):
    seen = Counter()
    for row, codes in rows:
        said = words.comment(row).replace(",", "")
        if found := re.search(
            r"(It left|worst reply leaves) (\d+) codes where (.*) never leaves more than (\d+)", said
        ):
            how, left, better, most = found.groups()
            seen[how] += 1
            assert (better, int(most)) == (spaced(row.better.guess), max(sizes(row.better.guess, codes)))
            assert int(left) > int(most)
            assert (int(left) == row.codes_left) == (how == "It left")
    assert len(seen) == 2


def test_a_reply_is_called_unlucky_only_if_it_left_more_codes_than_usual(rows):
    seen = set()
    for row, codes in rows:
        if found := re.match("An? (lucky|unlucky) reply", words.comment(row)):
            usual = sum(size * size for size in sizes(row.guess, codes)) / len(codes)
            seen.add(found[1])
            assert row.codes_left > max(usual, 2) if found[1] == "unlucky" else row.codes_left < usual
    assert len(seen) == 2


def test_a_verdict_praises_only_a_game_of_sound_guesses(reviews):
    praised = ["a good one" in words.verdict(review) for review in reviews]
    assert praised == [all(row.grade.is_sound for row in review.guesses) for review in reviews]
    assert set(praised) == {True, False}


def test_the_key_row_is_the_first_of_the_worst(reviews):
    for review in reviews:
        ranks = [list(Grade).index(row.grade) for row in review.guesses]
        assert (review.key_row is None) == all(row.grade.is_sound for row in review.guesses)
        if review.key_row:
            assert ranks[review.key_row - 1] == max(ranks)
            key = review.guesses[review.key_row - 1]
            assert all(row.shortfall < key.shortfall for row in review.guesses[: review.key_row - 1])


def test_a_last_guess_that_cannot_be_the_code_is_wasted(rows):
    grades = [row.grade for row, codes in rows if row.turns_left == 1 and row.guess not in codes]
    assert set(grades) == {Grade.WASTED}


def test_nothing_is_put_down_to_the_reader_who_may_not_be_the_player(reviews):
    for review in reviews:
        labels = [label for label, _ in words.parts_of_score(review.sums)]
        said = [words.verdict(review), *labels, *map(words.comment, review.guesses)]
        assert not re.search(r"\byour?\b", " ".join([*said, *map(words.consequence, review.guesses)]), re.I)
