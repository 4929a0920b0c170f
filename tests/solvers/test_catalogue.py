"""What every strategy shares: how it is found, what it refuses, and how late Numba loads."""

import subprocess
import sys

import pytest

from webapp.rules import RuleError, Rules, feedback
from webapp.solvers import create_solver
from webapp.solvers.base import BoardTooLargeError, NoCodeFitsError, SolverError
from webapp.solvers.catalogue import STRATEGIES, is_instant


def test_the_light_modules_import_neither_numba_nor_numpy():
    program = (
        "import sys, webapp.app, webapp.cli, webapp.review, webapp.solvers, webapp.jobs.worker;"
        "print(*{'numba', 'numpy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_an_unknown_strategy_is_answered_with_the_known_ones():
    with pytest.raises(SolverError, match=r"no strategy 'kunth'.*knuth"):
        create_solver("kunth", Rules())


def test_an_option_of_another_strategy_is_refused():
    with pytest.raises(SolverError, match="Only genetic takes the option population"):
        create_solver("knuth", Rules(), population=50)


@pytest.mark.parametrize(("strategy", "rules"), [("knuth", Rules(12, 10)), ("optimal", Rules(8, 5))])
def test_a_board_too_large_names_a_strategy_that_would_do(strategy, rules):
    with pytest.raises(BoardTooLargeError, match="use best"):
        create_solver(strategy, rules)
    assert STRATEGIES["best"].supports(rules)


def test_perfect_play_is_instant_on_every_level_but_super():
    assert is_instant(Rules(4, 4))
    assert is_instant(Rules(6, 4))
    assert not is_instant(Rules(8, 5))
    assert is_instant(Rules(10, 4, repeats=False))
    assert not is_instant(Rules(9, 4, repeats=False))  # It has no book.


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ([("1127", (0, 0))], "Row 1: 7 is not on this board"),
        ([("1122", (0, 0)), ("345", (0, 0))], "Row 2: A code has 4 digits"),
        ([("1122", (3, 1))], "Row 1: Three black pegs and one white cannot happen"),
        ([("1122", (-1, 0))], "Row 1: A reply has zero to four"),
        ([(1122, (1, 0))], "Row 1: A row is a guess and"),
        ([("1122", 4)], "Row 1: A row is a guess and"),
    ],
)
def test_a_bad_row_is_named(history, message):
    with pytest.raises(RuleError, match=message):
        create_solver("knuth", Rules()).next_guess(history)


def test_plain_tuples_and_lists_serve_as_replies():
    solver = create_solver("knuth", Rules())
    assert solver.next_guess([("1122", feedback("3632", "1122"))]) == "1344"
    assert solver.next_guess([("1122", (1, 0))]) == "1344"
    assert solver.next_guess([["1 1 2 2", [1, 0]]]) == "1344"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_won_game_has_no_next_guess(strategy):
    with pytest.raises(SolverError, match="Row 1 already broke the code"):
        create_solver(strategy, Rules()).next_guess([("1122", (4, 0))])


@pytest.mark.parametrize("strategy", ["knuth", "most-parts", "entropy", "optimal"])
def test_replies_that_contradict_each_other_are_refused(strategy):
    with pytest.raises(NoCodeFitsError, match="No code fits"):
        create_solver(strategy, Rules()).next_guess([("1111", (0, 0)), ("1112", (2, 0))])
