"""Break my code, and help with a game. They differ only in who makes the guesses."""

from dataclasses import replace

from flask import Response, abort, request

from webapp.pages.solver import corrections
from webapp.pages.solver.addresses import BOARD_FIELDS, Address, read_board
from webapp.pages.solver.findings import find
from webapp.pages.solver.stages import Stage, stage_of
from webapp.rules import Feedback, Game, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.web import htmx, waiting
from webapp.web.remarks import tapped_pegs, typed_guess


class EndsEarlyError(RuleError):
    """A corrected reply would solve the code, and so do away with the rows after it."""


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
        if not address.strategy and (chosen := request.form.keys() & BOARD_FIELDS):
            # The first guess brings along the board that is chosen beside it, confirmed or not.
            address = Address.read(
                request.args.to_dict() | {name: request.form[name] for name in chosen}, False
            )
        changed = address if "choose" in request.form else address.at(_apply_form(address))
    except RuleError as error:
        return _draw(address, error)
    return _draw(changed) if htmx.wants_fragment() else htmx.go_to(changed.url)


def _apply_form(address: Address) -> Game:
    game, guess = address.game, request.form.get("guess", "")
    if "secret" in request.form:
        return game.with_secret(address.rules.read_code(request.form["secret"]))
    if "black" not in request.form and not address.strategy:
        return corrections.with_guess(game, guess)
    black, white = tapped_pegs().values()
    if black is None or white is None:
        raise RuleError("Choose how many black and how many white key pegs the guess gets.")
    if address.edit:
        return _edit_row(address, address.edit, Feedback(black, white))
    return (game if game.covered.unanswered else corrections.with_guess(game, guess)).reply(
        Feedback(black, white)
    )


def _edit_row(address: Address, number: int, reply: Feedback) -> Game:
    game = address.game
    if "guess" in request.form and not address.strategy:
        game = corrections.with_other_guess(game, number, request.form["guess"])
    edited = corrections.with_reply(game, number, reply)
    if len(edited.by_hand) < len(game.by_hand) and "end" not in request.form:
        raise EndsEarlyError(
            f"{reply.black} black means that row {number} solved the code, but rows come after it."
        )
    return edited


def _draw(address: Address, refusal: RuleError | None = None) -> Response:
    findings = find(address)
    stage, position = stage_of(address, findings), address.game.covered
    solution = position.history[-1].guess if stage is Stage.END and position.won else None
    unanswered = position.unanswered or findings.guess if stage is Stage.REPLY else None
    return waiting.render(
        "solver/page.html",
        "solver/_game.html",
        422 if refusal else 200,
        address=address,
        stage=stage,
        position=replace(position, uncovered=address.game.secret or solution, unanswered=unanswered),
        corrections=corrections,
        findings=findings,
        delay=findings.delay,
        reason=str(refusal or ""),
        ends_early=isinstance(refusal, EndsEarlyError),
        typed=typed_guess() if refusal else "",
        refused_reply=tapped_pegs() if refusal else None,
    )
