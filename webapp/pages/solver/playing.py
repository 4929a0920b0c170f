"""Break my code, and help with a game. They differ only in who makes the guesses."""

from dataclasses import dataclass, field
from typing import Any

from flask import Response, abort, request

from webapp.jobs import tasks
from webapp.jobs.answers import Delay, NotReadyError
from webapp.pages.solver.sheets import Sheet, board_fields, read_board
from webapp.review import Hint, give_hint
from webapp.rules import Code, Feedback, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.web import forms, htmx, waiting
from webapp.web.remarks import tapped_pegs, typed_guess


@dataclass
class Findings:
    """What the solvers have said about a sheet so far."""

    left: list[tasks.CodesLeft] = field(default_factory=list)  # After each row.
    searches: dict[int, tasks.Move] = field(default_factory=dict)  # By row, for those with a fitness curve.
    guess: Code | None = None
    hint: Hint | None = None
    refusal: str | None = None
    delay: Delay | None = None

    @property
    def nothing_fits(self) -> bool:
        return bool(self.left) and not self.left[-1].count


def index() -> Response:
    try:
        return _setup("solver/_break_form.html", read_board(request.args))
    except RuleError as error:
        return _setup("solver/_break_form.html", None, str(error))


def break_code() -> Response:
    try:
        sheet = Sheet.read(request.args, solver_plays=True)
    except (RuleError, SolverError) as error:
        return _refuse_address(error, "solver/_break_form.html")
    if "seed" not in request.args:
        return htmx.go_to(sheet.url(**_view(sheet)))  # So that a reload shows the same guess.
    return _serve(sheet)


def help_with_game() -> Response:
    try:
        sheet = Sheet.read(request.args, solver_plays=False)
    except RuleError as error:
        return _refuse_address(error, "solver/_help_form.html")
    return _serve(sheet)


def _refuse_address(error: Exception, form: str) -> Response:
    if request.method == "POST" or htmx.wants_fragment() or request.args.keys() & {"rows", "guess", "secret"}:
        abort(400, str(error))
    return _setup(form, None, str(error))


def _setup(form: str, rules: Rules | None, reason: str = "") -> Response:
    status = 422 if reason else 200
    return waiting.render("solver/page.html", form, status, rules=rules, fields=request.args, reason=reason)


def _serve(sheet: Sheet) -> Response:
    view = _view(sheet)
    if request.method != "POST":
        return _draw(sheet, view)
    try:
        changed = _apply_form(sheet, view["edit"])
    except RuleError as error:
        return _draw(sheet, view, str(error))
    return _draw(changed, {}) if htmx.wants_fragment() else htmx.go_to(changed.url())


def _view(sheet: Sheet) -> dict[str, Any]:
    """What the player is doing with the sheet: correcting a row, entering the code, or pausing."""
    edit = forms.whole_number(request.args.get("edit"))
    switches = {name: "yes" for name in ("enter", "paused") if forms.is_on(request.args.get(name))}
    return {"edit": edit if edit and edit <= len(sheet.rows) else None, **switches}


def _apply_form(sheet: Sheet, edit: int | None) -> Sheet:
    if "secret" in request.form:
        return sheet.with_secret(request.form["secret"])
    if "black" not in request.form and not sheet.strategy:
        return sheet.with_guess(request.form.get("guess", ""))
    black, white = tapped_pegs().values()
    if black is None or white is None:
        raise RuleError("Choose how many black and how many white key pegs the guess draws.")
    if edit:
        return sheet.corrected(edit, Feedback(black, white))
    return sheet.with_guess(request.form.get("guess", "")).with_reply(Feedback(black, white))


def _draw(sheet: Sheet, view: dict[str, Any], reason: str = "") -> Response:
    findings = Findings()
    try:
        _consult_solvers(sheet, findings)
    except NotReadyError as late:
        findings.delay = late.delay
    except SolverError as error:
        findings.refusal = str(error)
    return waiting.render(
        "solver/page.html",
        "solver/_sheet.html",
        422 if reason else 200,
        sheet=sheet,
        view=view,
        findings=findings,
        delay=findings.delay,
        board_fields=board_fields(sheet.rules),
        reason=reason,
        typed=typed_guess() if reason else "",
        refused_reply=tapped_pegs() if reason else None,
    )


def _consult_solvers(sheet: Sheet, findings: Findings) -> None:
    """One question a position, so that no call is long and earlier rows' answers are already there."""
    rules, rows = sheet.rules, sheet.rows
    for played in range(1, len(rows) + 1):
        findings.left.append(waiting.ask(rules, tasks.codes_left, rules, rows[:played]))
        if findings.nothing_fits:
            return
    goes_on = not sheet.position.over and not sheet.wrong_replies
    if sheet.strategy is None:
        findings.hint = waiting.ask(rules, give_hint, rules, rows) if goes_on and not sheet.guess else None
        return
    # Only `genetic` has something to show for its earlier moves.
    for played in range(0 if sheet.strategy == "genetic" else len(rows), len(rows) + goes_on):
        move = waiting.ask(rules, tasks.next_move, sheet.strategy, rules, sheet.seed, rows[:played])
        if played == len(rows):
            findings.guess = move.guess
        # After a correction, a later row may not be the one that this search would have played.
        is_on_the_board = move.guess == rows[played].guess if played < len(rows) else not sheet.secret
        if move.fitness_curve and is_on_the_board:
            findings.searches[played + 1] = move
