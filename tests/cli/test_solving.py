"""The commands `solve` and `bench`."""

import json

import pytest
from click.testing import CliRunner

from webapp.cli import main


def run(line, charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, line.split(), catch_exceptions=False)


def test_solve_shows_the_game():
    lines = run("solve 3632 --strategy knuth").stdout.splitlines()
    assert lines[2] == "3  3 5 2 6  ●○○·  1 black, 2 white"
    assert lines[-1] == "knuth broke 3 6 3 2 in 5 guesses."


def test_solve_draws_pegs_as_letters_where_circles_cannot_be_shown():
    assert "BWW." in run("solve 3632 --strategy knuth", charset="cp1252").stdout


def test_solve_repeats_with_a_seed():
    line = "solve 5037 --board 10x4 --no-repeats --strategy rosu --seed"
    assert run(f"{line} 1").stdout == run(f"{line} 1").stdout != run(f"{line} 2").stdout


def test_bench_as_json():
    result = json.loads(run("bench --strategy knuth --all --json").stdout)
    assert result.pop("seconds") >= 0
    assert result == {
        "board": "6x4",
        "strategy": "knuth",
        "games": 1296,
        "total": 5801,
        "mean": pytest.approx(5801 / 1296),
        "stderr": pytest.approx(0.017, abs=0.001),
        "max": 5,
        "distribution": {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694},
    }


def test_the_default_strategy_plays_perfectly_from_nothing():
    result = json.loads(run("bench --board 4x4 --all --no-tables --json").stdout)
    assert (result["strategy"], result["total"]) == ("best", 905)


def test_bench_sets_the_published_figure_beside_ours():
    output = run("bench --strategy genetic --games 20 --seed 3 --population 60").stdout
    assert "genetic on 6x4: random codes, seed 3" in output
    assert "standard error" in output
    assert "4.75 (Kalisker & Camens)" in output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve 1237", "The secret: 7 is not on this board"),
        ("solve 1123 --no-repeats", "No repeats on this board"),
        ("solve 1234 --board six", "Write a board as digits x pegs"),
        ("solve 1234 --board 13x4", "2 to 12 digits"),
        ("solve 12345 --board 8x5 --strategy optimal", "too large for optimal: use best"),
        ("solve 1234 --effort 5", "Only genetic takes the option effort"),
        ("bench --all --games 5", "either --all or --games"),
        ("bench --games 0", "at least one game"),
        ("bench --all --board 12x10", "too many to play"),
        ("bench --strategy knuth --population 9 --jobs 2", "Only genetic takes the option population"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(line, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    [refusal] = result.stderr.splitlines()
    assert message in refusal
