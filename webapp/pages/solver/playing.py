"""Break my code, and help with a game. They differ only in who makes the guesses."""

from dataclasses import replace

from flask import Response, abort, request

from webapp.jobs import tasks
from webapp.jobs.answers import NotReadyError
from webapp.pages.solver import corrections
from webapp.pages.solver.addresses import Address, board_fields, read_board
from webapp.pages.solver.stages import Findings, Stage, stage_of
from webapp.review import give_hint
from webapp.rules import Feedback, Game, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.web import htmx, waiting
from webapp.web.remarks import tapped_pegs, typed_guess


def index() -> Response:
    try:
        return _setup("solver/_break_form.html", read_board(request.args))
    except RuleError as error:
        return _setup("solver/_break_form.html", None, str(error))


def break_code() -> Response:
    try:
        address = Address.read(request.args, solver_plays=True)
    except (RuleError, SolverError) as error:
        return _refuse_address(error, "solver/_break_form.html")
    if "seed" not in request.args:
        return htmx.go_to(address.url)  # So that a reload shows the same guess.
    return _serve(address)


def help_with_game() -> Response:
    try:
        address = Address.read(request.args, solver_plays=False)
    except RuleError as error:
        return _refuse_address(error, "solver/_help_form.html")
    return _serve(address)


def _refuse_address(error: Exception, form: str) -> Response:
    if request.method == "POST" or htmx.wants_fragment() or request.args.keys() & {"rows", "guess", "secret"}:
        abort(400, str(error))
    return _setup(form, None, str(error))


def _setup(form: str, rules: Rules | None, reason: str = "") -> Response:
    status = 422 if reason else 200
    return waiting.render("solver/page.html", form, status, rules=rules, fields=request.args, reason=reason)


def _serve(address: Address) -> Response:
    if request.method != "POST":
        return _draw(address)
    try:
        changed = address.at(_apply_form(address))
    except RuleError as error:
        return _draw(address, str(error))
    return _draw(changed) if htmx.wants_fragment() else htmx.go_to(changed.url)


def _apply_form(address: Address) -> Game:
    game, guess = address.game, request.form.get("guess", "")
    if "secret" in request.form:
        return game.with_secret(request.form["secret"])
    if "black" not in request.form and not address.strategy:
        return game.play(guess)
    black, white = tapped_pegs().values()
    if black is None or white is None:
        raise RuleError("Choose how many black and how many white key pegs the guess draws.")
    if address.edit:
        return corrections.with_reply(game, address.edit, Feedback(black, white))
    return (game if game.covered.unanswered else game.play(guess)).reply(Feedback(black, white))


def _draw(address: Address, reason: str = "") -> Response:
    findings = Findings()
    try:
        _consult_solvers(address, findings)
    except NotReadyError as late:
        findings.delay = late.delay
    except SolverError as error:
        findings.refusal = str(error)
    stage, position = stage_of(address, findings), address.game.covered
    solution = position.history[-1].guess if stage is Stage.END and position.won else None
    unanswered = position.unanswered or findings.guess if stage is Stage.REPLY else None
    return waiting.render(
        "solver/page.html",
        "solver/_game.html",
        422 if reason else 200,
        address=address,
        stage=stage,
        position=replace(position, uncovered=address.game.secret or solution, unanswered=unanswered),
        corrections=corrections,
        findings=findings,
        delay=findings.delay,
        board_fields=board_fields(address.rules),
        reason=reason,
        typed=typed_guess() if reason else "",
        refused_reply=tapped_pegs() if reason else None,
    )


def _consult_solvers(address: Address, findings: Findings) -> None:
    """One question a position, so that no call is long and earlier rows' answers are already there."""
    rules, game, rows = address.rules, address.game, address.game.covered.history
    for played in range(1, len(rows) + 1):
        findings.left.append(waiting.ask(rules, tasks.codes_left, rules, rows[:played]))
        if findings.nothing_fits:
            return
    goes_on = not game.covered.over and not game.mistakes
    if address.strategy is None:
        if goes_on and not game.covered.unanswered:
            findings.hint = waiting.ask(rules, give_hint, rules, rows)
        return
    # Only `genetic` has something to show for its earlier moves.
    for played in range(0 if address.strategy == "genetic" else len(rows), len(rows) + goes_on):
        move = waiting.ask(rules, tasks.next_move, address.strategy, rules, address.seed, rows[:played])
        if played == len(rows):
            findings.guess = move.guess
        # After a correction, a later row may not be the one that this search would have played.
        is_on_the_board = move.guess == rows[played].guess if played < len(rows) else not game.secret
        if move.fitness_curve and is_on_the_board:
            findings.searches[played + 1] = move
