"""What `rosu`, `genetic` and `best` have in common: they take any board and any history."""

import random

import pytest

from tests.solvers.boards import ODD_BOARDS, draw_code, history_of, name_of, play
from webapp.rules import Feedback, Rules, fits
from webapp.solvers import create_solver
from webapp.solvers.base import NoCodeFitsError

BOARDS = [Rules(6, 4), Rules(8, 5), Rules(10, 7), Rules(12, 8, repeats=False), *ODD_BOARDS]

pytestmark = pytest.mark.parametrize("strategy", ["rosu", "genetic", "best"])


@pytest.mark.parametrize("rules", BOARDS, ids=name_of)
def test_breaks_codes_with_legal_new_guesses(strategy, rules):
    source = random.Random(1)
    for seed in range(3):
        assert len(play(create_solver(strategy, rules, seed), draw_code(rules, source))) <= 12


@pytest.mark.parametrize(("repeats", "secret"), [(True, "BBBBBBBBA1"), (False, "BA09876543")])
def test_breaks_a_code_of_the_largest_board(strategy, repeats, secret):
    assert len(play(create_solver(strategy, Rules(12, 10, repeats), seed=1), secret)) <= 16


def test_a_guess_depends_only_on_the_seed_and_the_history(strategy):
    rules = Rules(9, 6)
    game = play(create_solver(strategy, rules, seed=7), "919274")
    for turn in reversed(range(len(game))):
        assert create_solver(strategy, rules, seed=7).next_guess(game[:turn]) == game[turn].guess


@pytest.mark.parametrize("seeds", [range(-3, 3), [2**70, 2**71, 2**72], [None] * 6], ids=str)
def test_other_seeds_give_other_guesses(strategy, seeds):
    history = history_of("9192746", ["1234567"])
    assert len({create_solver(strategy, Rules(10, 7), seed).next_guess(history) for seed in seeds}) > 1


def test_finishes_a_persons_wasteful_game(strategy):
    history = history_of("58213", ["11111", "11112", "11111", "87654", "88888"])
    solver = create_solver(strategy, Rules(8, 5), seed=1)
    for _ in range(5):
        history += history_of("58213", [solver.next_guess(history)])
        if history[-1].guess == "58213":
            break
    assert history[-1].guess == "58213"


def test_plays_the_one_code_that_a_long_history_leaves(strategy):
    rules, source = Rules(10, 7), random.Random(2)
    history = history_of("9192746", [draw_code(rules, source) for _ in range(25)])
    assert fits(create_solver(strategy, rules, seed=1).next_guess(history), history)


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (Rules(6, 4), [("1111", Feedback(0, 0)), ("1112", Feedback(2, 0))]),
        (Rules(8, 5), [("11111", Feedback(0, 1))]),
        (Rules(10, 4, repeats=False), [("1234", Feedback(0, 3)), ("5678", Feedback(0, 2))]),
        (Rules(12, 10), [("1234567890", Feedback(1, 5)), ("1234567890", Feedback(2, 4))]),
    ],
    ids=["6x4", "8x5", "10x4-no-repeats", "12x10"],
)
def test_replies_that_contradict_each_other_are_refused(strategy, rules, history):
    with pytest.raises(NoCodeFitsError):
        create_solver(strategy, rules, seed=1).next_guess(history)
