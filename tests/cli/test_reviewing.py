"""The command `review`."""

import json

import pytest
from click.testing import CliRunner

from webapp.cli import main
from webapp.rules import Rules


def review(arguments):
    return CliRunner().invoke(main, ["review", *arguments.split()], catch_exceptions=False)


def test_a_review_in_words():
    output = review("3632 1122 1344 3526 1462 3632").stdout
    assert "4.34 for perfect play, +0.15 your choices, +0.51 bad luck" in output
    assert "It could not be the code, but it told all the codes left apart." in output


def test_a_review_as_json():
    first = json.loads(review("3632 1122 3632 --json").stdout)["guesses"][0]
    expected = {"guess": "1122", "black": 1, "white": 0, "codes_left": 256, "best_guess": "1123"}
    assert expected.items() <= first.items()
    assert (first["cost"], first["luck"]) == pytest.approx((0.0594, -0.1081), abs=5e-5)


def test_an_unfinished_game_and_one_past_the_turn_limit_are_reviewed():
    assert review("3632 1122").stdout.startswith("Not solved in 1.")
    assert review("3632 1111 1112 1113 1114 1115 1116 1121 1122 1123 3632").stdout.startswith("Solved in 10.")


def test_only_a_levels_last_turn_is_graded_as_the_last():
    def last_grade(arguments):
        return json.loads(review(f"{arguments} --json").stdout)["guesses"][-1]["grade"]

    assert last_grade("3632 1122 1344 3526 1462") == "best"
    assert last_grade("5514 1111 3331 6661 1633 3446 3143 1441 4161 1212") == "wasted"


def test_estimates_are_labelled():
    arguments = "12345 11223 12345 --board 8x5"
    assert "(estimate)" in review(arguments).stdout
    assert json.loads(review(f"{arguments} --json").stdout)["exact"] is False


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("363 1122", "The secret: A code has 4 digits"),
        ("3632 1122 1199", "Guess 2: 9 is not on this board"),
        ("3632 1122 1122", "Guess 2: You already played 1 1 2 2 in row 1"),
        ("3632 3632 1122", "Guess 1 solved the code"),
        (" ".join(list(Rules().codes())[:32]), "at most 30 guesses"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(arguments, message):
    result = review(arguments)
    assert result.exit_code == 1
    [refusal] = result.stderr.splitlines()
    assert message in refusal
