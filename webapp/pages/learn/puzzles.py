"""/learn/puzzle: some rows, and the one code that fits them."""

from flask import Response, abort, request, url_for

from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty, Puzzle
from webapp.language import Message, _, pgettext
from webapp.pages.learn import blueprint, exercises
from webapp.rules import Position, RuleError
from webapp.storage.learn import learning
from webapp.web import htmx, links, visitor
from webapp.web.remarks import Remark, typed_guess

_TITLES = {
    Difficulty.EASY: Message("Easy puzzle"),
    Difficulty.MEDIUM: Message("Medium puzzle"),
    Difficulty.HARD: Message("Hard puzzle"),
}


@blueprint.get("/puzzle")
def new_puzzle() -> Response:
    """A new puzzle, at its own address."""
    [number] = puzzles.deal(grade_asked_for(), 1, learning.numbers_solved(visitor.viewer()))
    return htmx.go_to(url_for(".puzzle", number=number))


def grade_asked_for() -> Difficulty:
    try:
        return Difficulty(request.args.get("grade", "").strip().lower() or Difficulty.EASY)
    except ValueError:
        abort(404, _("There is no such grade. Puzzles are easy, medium or hard."))


def grade_names() -> dict[Difficulty, str]:
    return {
        Difficulty.EASY: pgettext("puzzle", "Easy"),
        Difficulty.MEDIUM: pgettext("puzzle", "Medium"),
        Difficulty.HARD: pgettext("puzzle", "Hard"),
    }


@blueprint.get("/puzzle/<number:number>", endpoint="puzzle")
def show(number: int) -> Response:
    """Puzzles go by number. If the address held rows, it could be used to solve one's own open game."""
    return _draw_for_viewer(puzzles.numbered(number), Remark())


@blueprint.post("/puzzle/<number:number>")
def solve(number: int) -> Response:
    puzzle, move = puzzles.numbered(number), exercises.read_move(request.form)
    try:
        code = puzzles.RULES.read_code(move.text)
    except RuleError as refusal:
        return _draw_for_viewer(puzzle, Remark(422, str(refusal), typed_guess()))
    if wrong := exercises.find_fault(_position(puzzle), code):
        return _draw_for_viewer(puzzle, Remark(422, typed=code), wrong)  # The draft stays, to be mended.
    with visitor.acting() as player:
        learning.solve(player, puzzle)
        solved = learning.puzzles_solved(player).total()
    if htmx.wants_fragment():
        return _draw(puzzle, Remark(), solved)
    return htmx.go_to(url_for(".puzzle", number=number))


def _position(puzzle: Puzzle) -> Position:
    return Position(puzzles.RULES, puzzle.solution.history)


def _draw_for_viewer(puzzle: Puzzle, remark: Remark, wrong: exercises.WrongCode | None = None) -> Response:
    player = visitor.viewer()
    solved = learning.puzzles_solved(player).total() if learning.has_solved(player, puzzle) else None
    return _draw(puzzle, remark, solved, wrong)


def _draw(
    puzzle: Puzzle, remark: Remark, solved: int | None, wrong: exercises.WrongCode | None = None
) -> Response:
    """`solved` counts the player's puzzles, if this is one of them."""
    position, address = _position(puzzle), url_for(".puzzle", number=puzzle.number)
    code = puzzle.solution.code if solved else None
    return exercises.draw(
        "learn/_puzzle.html",
        str(_TITLES[puzzle.difficulty]),
        address,
        exercises.solved_with(position, code) if code else position,
        remark,
        is_open=not solved,
        wrong=None if solved else wrong,
        difficulty=puzzle.difficulty,
        grades=grade_names(),
        solution=puzzle.solution,
        solved=solved,
        link=links.for_others(address),
    )
