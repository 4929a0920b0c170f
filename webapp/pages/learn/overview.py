"""/learn: the path, with one button for the most useful next thing."""

from collections import Counter
from contextlib import suppress

from flask import Response, render_template, url_for

from webapp.deduction.puzzles import Difficulty
from webapp.jobs.answers import NotReadyError
from webapp.pages.learn import blueprint, mistakes
from webapp.storage.learn import learning, path
from webapp.web import htmx, visitor

PUZZLES_TO_MOVE_UP = 3


@blueprint.get("")
def index() -> str:
    player = visitor.viewer()
    progress = path.progress(player)
    if player and progress.is_finished:
        with suppress(NotReadyError):  # A puzzle will do until the reviews are ready.
            mistakes.study_recent_games(player)
    stage = progress.next_stage
    return render_template(
        "learn/index.html",
        progress=progress,
        is_under_way=stage is not None and stage.key in progress.stars,
        due=len(mistakes.due_now(player)),
        grade=_grade_for(learning.puzzles_solved(player)),
    )


@blueprint.get("/lesson")
@blueprint.get("/lesson/<rest>")
def lesson(rest: str | None = None) -> Response:
    """/learn/lesson, and the addresses under it, lead to where the player is on the path."""
    stage = path.progress(visitor.viewer()).next_stage
    return htmx.go_to(url_for(".stage", key=stage.key) if stage else url_for(".index"))


def _grade_for(solved: Counter[str]) -> Difficulty:
    """The hardest that the player has solved, or the next once they have solved a few of those."""
    grades = list(Difficulty)
    reached = max((at for at, grade in enumerate(grades) if solved[grade]), default=0)
    return grades[min(reached + (solved[grades[reached]] >= PUZZLES_TO_MOVE_UP), len(grades) - 1)]
