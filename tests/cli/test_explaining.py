import json

import pytest
from click.testing import CliRunner

from tests.deduction.positions import rows
from webapp.cli import main
from webapp.rules import Rules, fits

GAME = ["1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1"]


def explain(*arguments):
    return CliRunner().invoke(main, ["explain", *arguments])


def as_json(*arguments):
    return json.loads(explain(*arguments, "--json").output)


def holds(fact, code):
    if "place" in fact:
        assert set(fact) == {"digit", "place", "there"}
        return (code[fact["place"] - 1] == fact["digit"]) is fact["there"]
    assert set(fact) == {"digit", "at_least", "at_most"}
    return fact["at_least"] <= code.count(fact["digit"]) <= fact["at_most"]


def test_the_json_has_its_published_shape():
    absent = [{"digit": digit, "at_least": 0, "at_most": 0} for digit in "12"]
    step = {"rows": [1], "sentence": "Row 1 drew no pegs, so there is no 1 and no 2.", "facts": absent}
    assert as_json("1122=0,0") == {"codes_left": 256, "code": None, "steps": [step]}


def test_each_fact_follows_from_its_rows_and_the_facts_before_it():
    answer, codes = as_json(*GAME), list(Rules().codes())
    for step in answer["steps"]:
        cited = [rows(" ".join(GAME))[number - 1] for number in step["rows"]]
        fit = [code for code in codes if fits(code, cited)]
        assert all(holds(fact, code) for fact in step["facts"] for code in fit)
        codes = [code for code in codes if all(holds(fact, code) for fact in step["facts"])]
    assert (answer["codes_left"], [answer["code"]]) == (1, codes) == (1, ["3632"])


def test_the_terminal_gets_the_rows_numbered_steps_and_the_code():
    lines = explain(*GAME).output.splitlines()
    assert lines[0].rstrip() == "Row 1  1 1 2 2  ●···  1 black, 0 white"
    assert lines[5].startswith(" 1. Row")
    assert lines[-1] == "So the code is 3 6 3 2."


def test_rows_that_disagree_are_named():
    arguments = ["3456=1,1", "1122=0,0", "1111=1,0"]
    assert "no code fits rows 2 and 3 together" in explain(*arguments).output
    assert as_json(*arguments)["codes_left"] == 0


def test_other_boards():
    assert as_json("1234=0,0", "5678=0,2", "--board", "10x4", "--no-repeats")["codes_left"] == 84


@pytest.mark.parametrize("typed", ["1 1 2 2 = 1, 0", "１１２２＝１，０", "1-1-2-2:1/0", " 1122=1 0, "])
def test_a_row_may_be_typed_in_any_ordinary_way(typed):
    assert as_json(typed) == as_json("1122=1,0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["1122=1,0", "1122"], "Row 2: Write it as guess=black,white"),
        (["1127=1,0"], "Row 1: 7 is not on this board"),
        (["1122=3,1"], "Row 1: 3 black and 1 white cannot happen"),
        (["1122=3,2"], "Row 1: A reply has 0 to 4 key pegs"),
        (["112233=1,0", "--board", "9x6"], "A 9x6 board is too large to explain"),
        (["1122=1,0"] * 31, "at most 30 rows"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message):
    result = explain(*arguments)
    assert result.exit_code == 1
    assert message in result.output
