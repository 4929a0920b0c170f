import pytest

from tests.deduction.positions import all_codes, fitting, rows
from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty


def test_just_one_code_fits_and_no_row_can_be_spared():
    codes = all_codes(puzzles.RULES)
    for number in range(1, 21):
        solution = puzzles.numbered(number).solution
        fit = [set(fitting(codes, [row])) for row in solution.history]
        assert set.intersection(*fit) == {solution.code}
        assert solution.code not in dict(solution.history)
        for spared in range(len(fit)):
            assert len(set.intersection(*fit[:spared], *fit[spared + 1 :])) > 1


def test_a_shared_address_keeps_its_rows():
    assert puzzles.rows_of(5) == rows("1264=0,2 4436=2,1 3254=2,1")
    assert puzzles.rows_of(14) == rows("5466=0,2 4141=0,0 2242=1,1 6343=0,1")


@pytest.mark.parametrize(
    ("difficulty", "steps", "cases"),
    [(Difficulty.EASY, 2, 7), (Difficulty.MEDIUM, 3, 11), (Difficulty.HARD, 5, 16)],
)
def test_the_book_has_each_puzzle_under_its_grade(difficulty, steps, cases):
    """If this fails after a change to the reasoning, run scripts/book_puzzles.py."""
    for puzzle in map(puzzles.numbered, puzzles.book()[difficulty][::12]):
        assert puzzle.difficulty is difficulty
        assert len(puzzle.solution.steps) <= steps
        assert sum(len(step.outcomes) for step in puzzle.solution.steps) <= cases


def test_a_solved_puzzle_is_dealt_only_when_no_other_is_left():
    unsolved, *solved = puzzles.book()[Difficulty.EASY]
    first, second = puzzles.deal(Difficulty.EASY, 2, set(solved))
    assert first == unsolved
    assert second in solved
