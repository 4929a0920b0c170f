"""/learn/puzzle: some rows, and the one code that fits them."""

from flask import Response, abort, request, url_for

from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty
from webapp.pages.learn import exercises
from webapp.rules import Position
from webapp.storage.learn import learning
from webapp.web import htmx, links, visitor


def draw() -> Response:
    """A new puzzle, at its own address."""
    try:
        difficulty = Difficulty(request.args.get("grade", "").strip().lower() or Difficulty.EASY)
    except ValueError:
        abort(404, "There is no such grade. Puzzles are easy, medium or hard.")
    return htmx.go_to(url_for(".puzzle", number=puzzles.at_random(difficulty).number))


def show(number: int) -> Response:
    """An address names a number and never rows, so nobody can have their own open game explained here."""
    puzzle, address = puzzles.numbered(number), url_for(".puzzle", number=number)
    position = Position(puzzles.RULES, puzzle.solution.history)
    answer = exercises.read_answer(position)
    if answer.right:
        with visitor.acting() as solver:
            learning.solve(solver, puzzle)
        if not htmx.wants_fragment():
            return htmx.go_to(address)
    player = visitor.viewer()
    solution = puzzle.solution if learning.has_solved(player, puzzle) else None
    return exercises.draw(
        "learn/_puzzle.html",
        f"{puzzle.difficulty.capitalize()} puzzle",
        exercises.solved_with(position, solution.code) if solution and solution.code else position,
        answer.remark,
        is_open=solution is None,
        wrong=None if solution else answer.wrong,
        difficulty=puzzle.difficulty,
        difficulties=list(Difficulty),
        solution=solution,
        solved=learning.puzzles_solved(player).total() if solution else None,
        link=links.for_others(address),
    )
