"""Rosu's rule plays only codes that fit, and can reach each of them."""

import random

import pytest

from tests.solvers.boards import draw_code, history_of, name_of, play
from webapp.rules import Rules, fits
from webapp.solvers import create_solver, rosu
from webapp.solvers.counting import some_fitting


@pytest.mark.parametrize("rules", [Rules(6, 4), Rules(10, 7), Rules(11, 7, repeats=False)], ids=name_of)
def test_every_guess_fits_the_rows_before_it(rules):
    source = random.Random(1)
    for seed in range(10):
        game = play(create_solver("rosu", rules, seed), draw_code(rules, source))
        assert all(fits(row.guess, game[:turn]) for turn, row in enumerate(game))


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (Rules(6, 4), history_of("3632", ["1122", "1344", "3526"])),
        (Rules(10, 7), history_of("9192746", ["9192764", "1234567"])),
    ],
    ids=["drawn", "backtracked"],
)
def test_any_fitting_code_may_be_played(rules, history):
    played = {create_solver("rosu", rules, seed).next_guess(history) for seed in range(300)}
    assert len(played) > 1
    assert played == set(some_fitting(rules, history, 100))


def test_still_moves_when_backtracking_runs_out_of_steps(monkeypatch):
    monkeypatch.setattr(rosu, "BACKTRACKING_STEPS", 3)
    history = history_of("9192746", ["1122334", "5566778"])
    assert fits(create_solver("rosu", Rules(10, 7), seed=1).next_guess(history), history)
