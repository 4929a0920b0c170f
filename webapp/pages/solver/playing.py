"""Break my code, and help with a game. They differ only in who makes the guesses."""

from dataclasses import replace

from flask import Response, abort, request

from webapp.deduction import can_explain
from webapp.language import _
from webapp.pages.solver import blueprint, corrections
from webapp.pages.solver.addresses import BOARD_FIELDS, UrlState, read_board
from webapp.pages.solver.findings import Findings, find
from webapp.pages.solver.stages import SolverStage, stage_of
from webapp.rules import Feedback, Game, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.web import forms, htmx, waiting
from webapp.web.helping import Help
from webapp.web.remarks import tapped_pegs, typed_guess


class EndsEarlyError(RuleError):
    """A corrected reply would solve the code, and so do away with the rows after it."""


@blueprint.get("")
def index() -> Response:
    try:
        return _setup("solver/_break_form.html", read_board(request.args))
    except RuleError as error:
        return _setup("solver/_break_form.html", None, str(error))


@blueprint.route("/break", methods=["GET", "POST"])
def break_code() -> Response:
    try:
        state = UrlState.read(request.args, solver_plays=True)
    except (RuleError, SolverError) as error:
        return _refuse_address(error, "solver/_break_form.html")
    if "seed" not in request.args:
        return htmx.go_to(state.url)  # So that a reload shows the same guess.
    return _serve(state)


@blueprint.route("/help", endpoint="help", methods=["GET", "POST"])
def help_with_game() -> Response:
    try:
        state = UrlState.read(request.args, solver_plays=False)
    except RuleError as error:
        return _refuse_address(error, "solver/_help_form.html")
    return _serve(state)


def _refuse_address(error: Exception, form: str) -> Response:
    if request.method == "POST" or htmx.wants_fragment() or request.args.keys() & {"rows", "guess", "secret"}:
        abort(400, str(error))
    return _setup(form, None, str(error))


def _setup(form: str, rules: Rules | None, reason: str = "") -> Response:
    status = 422 if reason else 200
    return waiting.render("solver/page.html", form, status, rules=rules, fields=request.args, reason=reason)


def _serve(state: UrlState) -> Response:
    if request.method != "POST":
        return _draw(state)
    try:
        if not state.strategy and (chosen := request.form.keys() & BOARD_FIELDS):
            # The size fields beside a blank board are posted with its first guess.
            state = UrlState.read(
                request.args.to_dict() | {name: request.form[name] for name in chosen}, False
            )
        changed = state if "choose" in request.form else state.at(_apply_form(state))
    except RuleError as error:
        return _draw(state, error)
    return _draw(changed) if htmx.wants_fragment() else htmx.go_to(changed.url)


def _apply_form(state: UrlState) -> Game:
    game, guess = state.game, request.form.get("guess", "")
    if "secret" in request.form:
        return game.with_secret(state.rules.read_code(request.form["secret"]))
    if "black" not in request.form and not state.strategy:
        return corrections.with_guess(game, guess)
    black, white = tapped_pegs().values()
    if black is None or white is None:
        raise RuleError(_("Choose how many black and how many white key pegs the guess gets."))
    if state.edit:
        return _edit_row(state, state.edit, Feedback(black, white))
    return (game if game.covered.unanswered else corrections.with_guess(game, guess)).reply(
        Feedback(black, white)
    )


def _edit_row(state: UrlState, number: int, reply: Feedback) -> Game:
    game = state.game
    if "guess" in request.form and not state.strategy:
        game = corrections.with_other_guess(game, number, request.form["guess"])
    edited = corrections.with_reply(game, number, reply)
    if len(edited.by_hand) < len(game.by_hand) and "end" not in request.form:
        raise EndsEarlyError(
            _("With these pegs row {row} solves the code, but rows come after it.", row=number)
        )
    return edited


def _draw(state: UrlState, refusal: RuleError | None = None) -> Response:
    findings = find(state)
    stage, position = stage_of(state, findings), state.game.covered
    solution = position.history[-1].guess if stage is SolverStage.END and position.won else None
    unanswered = position.unanswered or findings.guess if stage is SolverStage.REPLY else None
    lead, proof = _help_on_offer(state, findings, stage)
    help_ = (
        lead.towards_a_guess()
        if lead and not forms.is_on(request.args.get("why"))
        else proof and proof.with_proof()
    )
    return waiting.render(
        "solver/page.html",
        "solver/_game.html",
        422 if refusal else 200,
        state=state,
        stage=stage,
        position=replace(position, uncovered=state.game.secret or solution, unanswered=unanswered),
        corrections=corrections,
        findings=findings,
        highlight=_rows_to_ring(state, findings),
        lead=lead,
        proof=proof,
        help=help_,
        delay=help_.delay if help_ and help_.number else findings.delay,
        reason=str(refusal or ""),
        ends_early=isinstance(refusal, EndsEarlyError),
        typed=typed_guess() if refusal else "",
        refused_reply=tapped_pegs() if refusal else None,
    )


def _help_on_offer(
    state: UrlState, findings: Findings, stage: SolverStage
) -> tuple[Help | None, Help | None]:
    """Two kinds of help, not yet computed: steps to a guess that fits, and a proof of what is known."""
    position = state.position
    has_steps = position.history and can_explain(state.rules) and not findings.withheld_for
    if not has_steps or stage not in (SolverStage.GUESS, SolverStage.STUCK):
        return None, None
    proof = Help.asked_for(position, f"{state.url}&why=yes", target="#game")
    return Help.asked_for(position, state.url, target="#game") if stage is SolverStage.GUESS else None, proof


def _rows_to_ring(state: UrlState, findings: Findings) -> tuple[int, ...]:
    if state.edit:
        return (state.edit,)
    return tuple(mistake.row for mistake in state.game.mistakes) or findings.suspect_rows
