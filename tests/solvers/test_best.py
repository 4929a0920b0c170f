"""The default strategy, and the kernels of its search against the plain rules."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from tests.solvers.boards import ODD_BOARDS, draw_code, history_of, name_of
from webapp.rules import Feedback, Rules, feedback, fits
from webapp.solvers import create_solver
from webapp.solvers.annealing import NO_GUESS, anneal, cost_looking_ahead
from webapp.solvers.best import OPENINGS, ListedSearch
from webapp.solvers.counting import count_fitting, some_fitting
from webapp.solvers.dice import dice_for
from webapp.solvers.evaluation import Trial, evaluate
from webapp.solvers.packed import pack, shape_of, unpack, words
from webapp.solvers.sampling import random_code, shuffled_sample
from webapp.solvers.splitting import cost_of, costs_of, guesses_needed, sample_of

HUGE = Rules(12, 10)


def sample_from(codes):
    return sample_of(words(map(pack, codes)), len(codes[0]), len(codes))


def parts_left(codes, guess):
    parts = defaultdict(list)
    for code in codes:
        if code != guess:
            parts[feedback(code, guess)].append(code)
    return list(parts.values())


def plain_cost(codes, guess):
    sizes = np.array([len(part) for part in parts_left(codes, guess)], float)
    return sum(sizes * guesses_needed(sizes))


def test_the_estimate_is_exact_for_one_and_two_codes_and_then_rises():
    needed = guesses_needed(np.arange(1.0, 5000))
    assert needed[:2].tolist() == [1, 1.5]
    assert (np.diff(needed) > 0).all()


@pytest.mark.parametrize("rules", [Rules(8, 5), HUGE, *ODD_BOARDS], ids=name_of)
def test_a_cost_agrees_with_splitting_by_plain_feedback(rules):
    source = random.Random(1)
    codes = sorted({draw_code(rules, source) for _ in range(150)})
    for guess in [codes[0], *(draw_code(rules, source) for _ in range(5))]:
        assert cost_of(sample_from(codes), pack(guess)) == pytest.approx(plain_cost(codes, guess))


@pytest.mark.parametrize("rules", [Rules(8, 5), Rules(10, 4, repeats=False)], ids=name_of)
def test_annealing_finds_the_cheapest_of_all_guesses(rules):
    source = random.Random(1)
    history = history_of(draw_code(rules, source), [draw_code(rules, source) for _ in range(2)])
    sample = sample_from(some_fitting(rules, history, 100, seed=1))

    notes = anneal(sample, shape_of(rules), 8000, dice_for(1, []))

    assert notes.costs.min() == pytest.approx(costs_of(sample, words(map(pack, rules.codes()))).min())
    noted = notes.guesses != NO_GUESS
    assert notes.costs[noted].tolist() == costs_of(sample, notes.guesses[noted]).tolist()
    assert {unpack(guess, rules.pegs) for guess in notes.guesses[noted]} <= set(rules.codes())


def test_looking_ahead_agrees_with_trying_every_next_guess():
    rules = Rules(4, 3)
    codes = list(rules.codes())
    expected = sum(
        len(part) + min(plain_cost(part, guess) for guess in codes) for part in parts_left(codes, "112")
    )
    cost = cost_looking_ahead(sample_from(codes), pack("112"), shape_of(rules), 2000, dice_for(1, []))
    assert cost == pytest.approx(expected)


def test_random_codes_without_repeats_are_equally_likely():
    rules, dice = Rules(4, 3, repeats=False), dice_for(1, [])
    drawn = Counter(unpack(random_code(shape_of(rules), dice), 3) for _ in range(24 * 200))
    assert set(drawn) == set(rules.codes())
    assert all(150 < count < 250 for count in drawn.values())


def test_drawing_blindly_finds_fitting_codes_and_about_their_number():
    history = [("1122334455", Feedback(1, 3))]
    total, sample = shuffled_sample(HUGE, history, 2000, dice_for(1, []))
    exact = count_fitting(HUGE, history).codes
    assert total != exact
    assert total == pytest.approx(exact, rel=0.1)
    assert all(fits(unpack(code, 10), history) for code in sample)


def test_a_huge_board_is_counted_exactly_when_few_codes_fit():
    history = history_of("1111111123", ["1111111111"])
    assert shuffled_sample(HUGE, history, 10, dice_for(1, [])).total == 45 * 11**2


def test_the_start_of_a_sample_is_fair_too():
    _, sample = shuffled_sample(Rules(8, 5), [], 8**5, dice_for(1, []))
    assert len(set(sample)) == 8**5
    first_digits = Counter(unpack(code, 5)[0] for code in sample[:800])
    assert all(70 < first_digits[digit] < 130 for digit in "12345678")


@pytest.mark.parametrize(("rules", "total"), [(Rules(6, 4), 5625), (Rules(7, 4), 11228)], ids=str)
def test_plays_perfectly_where_that_is_within_reach(rules, total):
    assert evaluate(Trial("best", rules)).total == total


def test_comes_close_to_perfect_play_where_it_searches():
    solver = ListedSearch(Rules(7, 4))
    assert 11228 <= sum(solver.game_lengths(solver.listing.codes)) <= 1.01 * 11228


@pytest.mark.parametrize("rules", [Rules(8, 4), Rules(3, 7), Rules(2, 10), Rules(7, 5, False)], ids=name_of)
def test_beats_the_greedy_strategies_on_middling_boards(rules):
    best, *others = (
        evaluate(Trial(name, rules)).total for name in ("best", "entropy", "most-parts", "knuth")
    )
    assert best < min(others)


def test_on_a_listed_board_a_guess_depends_only_on_the_codes_that_fit():
    rules, rows = Rules(8, 5), history_of("58213", ["12345", "66778"])
    guesses = [
        create_solver("best", rules, seed).next_guess(rows[::step]) for seed, step in ((1, 1), (2, -1))
    ]
    assert guesses[0] == guesses[1]


def test_plays_a_code_that_cannot_win_when_that_tells_the_rest_apart():
    rules, history = Rules(8, 5), history_of("12344", ["12341", "12342", "12343"])
    codes = some_fitting(rules, history, 100)
    guess = create_solver("best", rules, seed=1).next_guess(history)
    assert guess not in codes
    assert len(parts_left(codes, guess)) > max(len(parts_left(codes, code)) for code in codes) + 1


@pytest.mark.parametrize("board", OPENINGS)
def test_a_stored_opening_is_about_as_cheap_as_a_searched_one(board):
    rules = Rules.from_board(board)
    stored = create_solver("best", rules).next_guess([])
    searched = create_solver("best", rules, seed=1, tables=False).next_guess([])
    total, codes = shuffled_sample(rules, [], 50_000, dice_for(2, []))
    sample = sample_of(codes, rules.pegs, total)
    assert rules.read_code(stored) == stored != searched
    assert cost_of(sample, pack(stored)) < 1.005 * cost_of(sample, pack(searched))
