from collections import Counter

import pytest

from tests.deduction.positions import all_codes, fitting, rows
from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty
from webapp.deduction.steps import Argument


def test_just_one_code_fits_and_no_row_can_be_spared():
    codes = all_codes(puzzles.RULES)
    for number in range(1, 41):
        solution = puzzles.numbered(number).solution
        fit = [set(fitting(codes, [row])) for row in solution.history]
        assert set.intersection(*fit) == {solution.code}
        assert solution.code not in dict(solution.history)
        for spared in range(len(fit)):
            assert len(set.intersection(*fit[:spared], *fit[spared + 1 :])) > 1


def test_a_shared_address_keeps_its_rows():
    assert puzzles.rows_of(5) == rows("1264=0,2 4436=2,1 3254=2,1")
    assert puzzles.rows_of(14) == rows("5466=0,2 4141=0,0 2242=1,1 6343=0,1")


def test_the_grades_go_by_the_reasoning_needed_and_none_is_rare():
    fair = [puzzle for puzzle in map(puzzles.numbered, range(1, 151)) if puzzle.is_fair]
    assert min(Counter(puzzle.difficulty for puzzle in fair)[grade] for grade in Difficulty) >= 8
    for puzzle in fair:
        steps = puzzle.solution.steps
        supposes = any(step.argument is Argument.SUPPOSE for step in steps)
        assert supposes == (puzzle.difficulty is Difficulty.HARD)
        if puzzle.difficulty is Difficulty.EASY:
            assert len(steps) <= 7
            assert all(len(step.rows) <= 1 for step in steps)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_new_puzzle_has_the_grade_asked_for(difficulty):
    first, second = puzzles.at_random(difficulty), puzzles.at_random(difficulty)
    assert (first.difficulty, second.difficulty) == (difficulty, difficulty)
    assert first.number != second.number
