"""/learn/puzzle: some rows, and the one code that fits them."""

from dataclasses import replace

from flask import Response, abort, request, url_for

from webapp.deduction import puzzles
from webapp.deduction.fitting import broken_rows
from webapp.deduction.puzzles import Difficulty, Puzzle
from webapp.language import Message, _, pgettext
from webapp.pages.learn import blueprint, exercises
from webapp.review import find_contradiction
from webapp.rules import Code, Position, Row, RuleError, feedback
from webapp.storage.learn import learning
from webapp.web import htmx, links, visitor
from webapp.web.remarks import Remark, typed_guess
from webapp.wording.learning import how_close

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
    if code != puzzle.solution.code:
        return _draw_for_viewer(puzzle, Remark(422, typed=code), code)  # The draft stays, to be mended.
    with visitor.acting() as player:
        learning.solve(player, puzzle)
        solved = learning.puzzles_solved(player).total()
    if htmx.wants_fragment():
        return _draw(puzzle, Remark(), solved)
    return htmx.go_to(url_for(".puzzle", number=number))


def _draw_for_viewer(puzzle: Puzzle, remark: Remark, wrong: Code | None = None) -> Response:
    if learning.has_solved(player := visitor.viewer(), puzzle):
        return _draw(puzzle, remark, solved=learning.puzzles_solved(player).total())
    return _draw(puzzle, remark, wrong=wrong)


def _draw(puzzle: Puzzle, remark: Remark, solved: int = 0, wrong: Code | None = None) -> Response:
    """`solved` counts the player's puzzles, if this is one of them."""
    address, rows, code = (
        url_for(".puzzle", number=puzzle.number),
        puzzle.solution.history,
        puzzle.solution.code,
    )
    position = Position(puzzles.RULES, rows)
    help_ = exercises.help_with(position, address).showing(puzzle.solution)
    if solved and code:
        position = Position(puzzles.RULES, (*rows, Row(code, feedback(code, code))), uncovered=code)
        help_ = replace(help_, number=0) if help_.is_put_aside else help_  # A right answer closes the help.
    return exercises.draw(
        "learn/_puzzle.html",
        address,
        remark,
        title=_TITLES[puzzle.difficulty],
        position=position,
        is_open=not solved,
        help=help_,
        wrong=wrong,
        broken=wrong and find_contradiction(rows, wrong),
        verdict=wrong and how_close(len(rows), broken_rows(rows, wrong)),
        difficulty=puzzle.difficulty,
        grades=grade_names(),
        solved=solved,
        link=links.for_others(address),
    )
