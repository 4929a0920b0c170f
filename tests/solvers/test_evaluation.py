"""Trials: their figures, their slices and their refusals."""

import statistics
from collections import Counter

import pytest

from webapp.rules import Rules
from webapp.solvers import create_solver
from webapp.solvers.base import Solver, SolverError
from webapp.solvers.evaluation import Evaluation, Trial, evaluate, play, play_slice
from webapp.solvers.published import published_figure


def test_the_figures_follow_from_the_distribution():
    lengths = [3, 4, 4, 5, 5, 5, 12]
    evaluation = Evaluation(Counter(lengths))
    assert (evaluation.games, evaluation.total, evaluation.longest) == (7, 38, 12)
    assert evaluation.mean == pytest.approx(statistics.mean(lengths))
    assert evaluation.stderr == pytest.approx(statistics.stdev(lengths) / 7**0.5)


def test_too_few_games_have_no_error():
    assert (Evaluation().mean, Evaluation().stderr, Evaluation({4: 1}).stderr) == (0, 0, 0)


@pytest.mark.parametrize("strategy", ["knuth", "rosu", "genetic", "best"])
@pytest.mark.parametrize("games", [50, None])
def test_slices_in_any_order_add_up_to_the_whole(strategy, games):
    trial = Trial(strategy, Rules(4, 3), games, seed=5)
    slices = (play_slice(trial, start, start + 7) for start in reversed(range(0, trial.size, 7)))
    merged = sum(slices, Evaluation())
    assert merged.games == trial.size
    assert merged.distribution == evaluate(trial).distribution


@pytest.mark.parametrize("jobs", [1, 2])
def test_cores_change_nothing_and_progress_counts_every_game(jobs):
    trial, steps = Trial("rosu", Rules(), games=120, seed=6), []
    assert evaluate(trial, jobs, steps.append).distribution == play_slice(trial, 0, 120).distribution
    assert sum(steps) == 120


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_shared_positions_give_the_lengths_of_games_played_one_by_one(strategy):
    trial = Trial(strategy, Rules(5, 3, repeats=False), games=200, seed=7)
    solver = create_solver(strategy, trial.rules)
    lengths = Counter(len(play(solver, secret)) for secret in trial.secrets(range(200)))
    assert evaluate(trial).distribution == lengths


def test_the_start_of_a_run_over_every_code_is_a_fair_sample():
    trial = Trial("knuth", Rules(8, 4), seed=8)
    start, whole = play_slice(trial, 0, 400), evaluate(trial)
    assert abs(start.mean - whole.mean) < 3 * start.stderr
    assert sorted(trial.secrets(range(trial.size))) == sorted(trial.rules.codes())


def test_games_run_past_the_turn_limit():
    assert evaluate(Trial("rosu", Rules(turns=2), games=20)).longest > 2


def test_the_seed_chooses_the_secrets():
    first, again, other = (list(Trial("best", Rules(), 9, seed).secrets(range(9))) for seed in (1, 1, 2))
    assert first == again != other


def test_a_solver_that_never_finishes_is_stopped(monkeypatch):
    class Stubborn(Solver):
        def _choose(self, history):
            return "1111"

    monkeypatch.setattr("webapp.solvers.evaluation.MOST_GUESSES", 20)
    with pytest.raises(SolverError, match="had not broken 1234 after 20 guesses"):
        play(Stubborn(Rules()), "1234")


@pytest.mark.parametrize(
    ("rules", "games", "message"), [(Rules(12, 10), None, "too many to play"), (Rules(), 0, "at least one")]
)
def test_an_endless_or_empty_trial_is_refused(rules, games, message):
    with pytest.raises(SolverError, match=message):
        Trial("best", rules, games)


def test_published_figures_go_by_strategy_and_board():
    assert published_figure("knuth", Rules()).total == 5801
    assert published_figure("best", Rules(8, 5)).mean == 5.486
    assert published_figure("knuth", Rules(repeats=False)) is None
    assert published_figure("best", Rules(3, 3)) is None
