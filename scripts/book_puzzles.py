"""Write the book of puzzles: the lowest numbers of each grade. Run it again after changing the reasoning."""

import argparse
import itertools

from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty, Puzzle

MOST_CASES_WITH_NOTES = 4


def is_fit_to_deal(puzzle: Puzzle) -> bool:
    """Few of its cases have digits beside their pegs, so it is easy to follow and six answers fit a page."""
    cases = [case for step in puzzle.solution.steps for case, _ in step.outcomes]
    with_notes = sum(bool(case.unplaced or case.no_more) for case in cases)
    return puzzle.is_within(puzzle.difficulty) and with_notes <= MOST_CASES_WITH_NOTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=300, help="puzzles of each grade")
    each = parser.parse_args().each
    book: dict[Difficulty, list[int]] = {difficulty: [] for difficulty in Difficulty}
    for puzzle in map(puzzles.numbered, itertools.count(1)):
        if is_fit_to_deal(puzzle) and len(book[puzzle.difficulty]) < each:
            book[puzzle.difficulty].append(puzzle.number)
        if all(len(numbers) == each for numbers in book.values()):
            break
    lines = (f"{difficulty} {' '.join(map(str, numbers))}\n" for difficulty, numbers in book.items())
    puzzles.BOOK.write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
