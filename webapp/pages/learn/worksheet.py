"""/learn/worksheet: six puzzles to print, and their worked answers. A sheet's address holds their numbers."""

import re

from flask import Response, abort, url_for

from webapp.deduction import puzzles
from webapp.jobs.answers import NotReadyError
from webapp.language import _
from webapp.pages.learn import blueprint
from webapp.pages.learn.puzzles import grade_asked_for, grade_names
from webapp.rules import Position
from webapp.web import htmx, waiting

PUZZLES = 6


@blueprint.get("/worksheet")
def new_worksheet() -> Response:
    numbers = puzzles.deal(grade_asked_for(), PUZZLES)
    return htmx.go_to(url_for(".worksheet", numbers="-".join(map(str, numbers))))


@blueprint.get("/worksheet/<numbers>")
def worksheet(numbers: str) -> Response:
    parts = numbers.split("-")
    if len(parts) != PUZZLES or not all(re.fullmatch("[1-9][0-9]{0,8}", part) for part in parts):
        abort(404, _("There is no such worksheet. The link may be incomplete."))
    chosen, delay = tuple(map(int, parts)), None
    try:
        solved = waiting.ask_plain(puzzles.several, chosen)
    except NotReadyError as late:
        solved, delay = (), late.delay
    grades = {puzzle.difficulty for puzzle in solved}
    return waiting.render(
        "learn/worksheet.html",
        "learn/_worksheet.html",
        address=url_for(".worksheet", numbers=numbers),
        positions=[Position(puzzles.RULES, puzzles.rows_of(number)) for number in chosen],
        solved=solved,
        grade=grades.pop() if len(grades) == 1 else None,
        grades=grade_names(),
        delay=delay,
    )
