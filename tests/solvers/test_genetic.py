"""The genetic algorithm: the paper's operators, the options and the fitness curve."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.solvers.boards import draw_code, history_of, play
from webapp.rules import Rules, feedback, fits
from webapp.solvers import create_solver, genetic
from webapp.solvers.base import SolverError
from webapp.solvers.dice import dice_for
from webapp.solvers.packed import clues_of, pack, shape_of, unpack

BOARD = Rules(10, 7)
HISTORY = history_of("9192746", ["1122334", "5566778", "9090123", "4729165", "2947611"])


def test_fitness_falls_with_the_distance_from_the_real_scores():
    source, clues = random.Random(1), clues_of(HISTORY, BOARD.pegs)
    for code in ["9192746", *(draw_code(BOARD, source) for _ in range(200))]:
        distance = sum(abs(feedback(code, guess).score - reply.score) for guess, reply in HISTORY)
        expected = 1 / (1 + distance)
        assert genetic._fitness(pack(code), BOARD.pegs, clues) == pytest.approx(expected)


def test_a_code_already_played_has_no_fitness():
    assert genetic._fitness(pack("9090123"), BOARD.pegs, clues_of(HISTORY, BOARD.pegs)) == 0


def test_selection_is_in_proportion_to_fitness():
    fitnesses, dice = np.array([0.1, 0.0, 0.4, 0.5]), dice_for(1, [])
    chosen = Counter(genetic._select(fitnesses, 0.5, dice) for _ in range(5000))
    assert chosen[1] == 0
    assert [chosen[member] / 5000 for member in range(4)] == pytest.approx(fitnesses, abs=0.02)


def test_the_commonest_children_are_the_single_point_crossovers():
    shape, dice = shape_of(Rules(12, 4)), dice_for(1, [])
    children = Counter(
        unpack(genetic._child(pack("1111"), pack("2222"), shape, dice), 4) for _ in range(3000)
    )
    assert {child for child, _ in children.most_common(3)} == {"1222", "1122", "1112"}
    assert set("".join(children)) == set("1234567890AB")  # Mutation reaches every digit.


def test_children_are_repaired_on_a_board_without_repeats():
    shape, dice = shape_of(Rules(6, 6, repeats=False)), dice_for(1, [])
    for _ in range(200):
        child = unpack(genetic._child(pack("123456"), pack("654321"), shape, dice), 6)
        assert sorted(child) == list("123456")


@pytest.mark.parametrize(("board", "size"), [("6x4", 120), ("8x5", 330), ("9x6", 530), ("10x7", 1000)])
def test_populations_are_the_papers(board, size):
    assert create_solver("genetic", Rules.from_board(board)).population == size


def test_the_curve_climbs_to_a_code_that_fits():
    solver = create_solver("genetic", BOARD, seed=1)
    assert solver.fitness_curve == []
    assert fits(solver.next_guess(HISTORY), HISTORY)
    curve = solver.fitness_curve
    assert len(curve) == genetic.CURVE_POINTS
    assert curve == sorted(curve)
    assert curve[0] < curve[-2] < curve[-1] == 1


def test_the_curve_is_that_of_the_last_search():
    solver = create_solver("genetic", BOARD, seed=1)
    solver.next_guess(HISTORY)
    solver.next_guess([])
    assert (solver.codes_tried, solver.fitness_curve) == (1, [1])


def test_when_the_effort_runs_out_the_fittest_individual_is_played():
    solver = create_solver("genetic", BOARD, seed=1, population=10, effort=20)
    guess = solver.next_guess(HISTORY)
    assert solver.codes_tried == 30
    assert not fits(guess, HISTORY)
    assert genetic._fitness(pack(guess), BOARD.pegs, clues_of(HISTORY, BOARD.pegs)) == max(
        solver.fitness_curve
    )


@pytest.mark.parametrize("rules", [Rules(2, 2), Rules(3, 3, repeats=False), Rules(4, 3)], ids=str)
def test_the_least_effort_never_plays_a_code_twice(rules):
    for seed, secret in enumerate(rules.codes()):
        game = play(create_solver("genetic", rules, seed, population=2, effort=1), secret)
        assert len({row.guess for row in game}) == len(game)


def test_effort_buys_shorter_games():
    def total(effort):
        solvers = (
            create_solver("genetic", Rules(6, 4), seed, population=20, effort=effort) for seed in range(30)
        )
        return sum(len(play(solver, "3632")) for solver in solvers)

    assert total(100_000) < total(20)


@pytest.mark.parametrize(
    "options", [{"population": 1}, {"population": 10**9}, {"population": 2.5}, {"effort": 0}, {"effort": "9"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(SolverError, match=f"The {next(iter(options))} is a whole number from"):
        create_solver("genetic", BOARD, **options)
