import json
import re

import pytest
from click.testing import CliRunner

from tests.deduction.positions import all_codes, fitting, samples
from webapp.cli import main
from webapp.rules import Rules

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
    case = {"pattern": "????", "struck_by": None, "not": [""] * 4, "plus": "", "no_more": "12"}
    step = {
        "rows": [1],
        "sentence": "Row 1 has no pegs. So none of its digits is in the code.",
        "facts": absent,
        "cases": [case | {"sentence": "This one is left."}],
    }
    assert as_json("1122=0,0") == {"codes_left": 256, "code": None, "steps": [step]}


@pytest.mark.parametrize("rules", [Rules(), Rules(4, 3), Rules(5, 5, repeats=False)])
def test_each_fact_follows_from_its_rows_and_the_facts_before_it(rules):
    board = ["--board", rules.board, *([] if rules.repeats else ["--no-repeats"])]
    for sample in [each for each in samples() if each.rules == rules and not each.guess][:45]:
        answer = as_json(*(f"{guess}={black},{white}" for guess, (black, white) in sample.history), *board)
        codes, left = all_codes(rules), fitting(all_codes(rules), sample.history)
        for step in answer["steps"]:
            fit = fitting(codes, [sample.history[number - 1] for number in step["rows"]])
            assert all(holds(fact, code) for fact in step["facts"] for code in fit)
            codes = [code for code in codes if all(holds(fact, code) for fact in step["facts"])]
            staying = [case["pattern"].replace("?", ".") for case in step["cases"] if not case["struck_by"]]
            assert all(any(re.fullmatch(pattern, code) for pattern in staying) for code in left)
        assert answer["codes_left"] == len(left)
        if len(left) == 1:
            assert [answer["code"]] == codes == left
        elif not left:
            assert (step["facts"], fit) == ([], [])


def test_the_terminal_gets_the_rows_numbered_steps_and_the_code():
    lines = explain(*GAME).output.splitlines()
    assert lines[0].rstrip() == "Row 1  1 1 2 2  ●···  1 black, 0 white"
    assert lines[5].startswith("1. ")
    assert any(re.fullmatch(r" +x .* Row \d would get too (many|few) .*pegs\. *", line) for line in lines)
    assert lines[-1] == "So the code is 3 6 3 2."


def test_rows_that_disagree_are_named():
    arguments = ["3456=1,1", "1122=0,0", "1111=1,0"]
    assert "no code fits rows 2 and 3 together" in explain(*arguments).output
    assert as_json(*arguments)["codes_left"] == 0


def test_a_board_that_is_too_large_still_gets_its_count_and_its_code():
    assert as_json("112233=0,0", "--board", "9x6") == {"codes_left": 6**6, "code": None, "steps": []}
    last = ["112233=0,0", "445566=0,0", "778888=0,0", "--board", "9x6"]
    assert as_json(*last)["code"] == "999999"
    assert "Just one code fits: 9 9 9 9 9 9." in explain(*last).output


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
        (["1122=3,1"], "Row 1: Three black pegs and one white cannot happen"),
        (["1122=3,2"], "Row 1: A reply has zero to four key pegs"),
        (["1127=1,0"], "use --board, such as --board 7x4."),
        (["47291=0,1"], "use --board, such as --board 9x5."),
        (["1122=1,0"] * 31, "at most 30 rows"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message):
    result = explain(*arguments)
    assert result.exit_code == 1
    assert message in result.output
