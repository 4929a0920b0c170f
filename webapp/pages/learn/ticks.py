"""/learn/ticks: a board's ticks and crosses without JavaScript.

The board's Check button posts its whole form here. The answer is the same rows with their marks, and the same
form again, so Guess still goes to the game. Nothing is loaded or stored.
"""

import re
from dataclasses import replace

from flask import Response, abort, request

from webapp.language import _
from webapp.pages.learn import blueprint
from webapp.rules import BOUNDS, Feedback, Position, Row, RuleError, Rules
from webapp.web import forms, returning
from webapp.web.remarks import typed_guess

_DRAWN_AFRESH = re.compile(r"guess|csrf_token|shown|nonce|ticks_\w+")


@blueprint.post("/ticks")
def ticks() -> Response:
    form = request.form
    action = returning.on_this_site(form.get("ticks_for")) or abort(
        400, _("This form does not name its board.")
    )
    try:
        position = _read_position(form.get("ticks_board", ""), form.get("ticks_rows", ""))
    except RuleError as error:
        abort(400, str(error))
    try:
        tried, reason = position.rules.read_code(form.get("guess", "")), ""
    except RuleError as error:
        tried, reason = None, str(error)
    returning.remember(action)
    return forms.render(
        "learn/ticks.html",
        position=position,
        tried=tried,
        typed=typed_guess(),
        reason=reason,
        action=action,
        submit=form.get("ticks_submit", ""),
        fields={name: value for name, value in form.items() if not _DRAWN_AFRESH.fullmatch(name)},
    )


def _read_position(board: str, rows: str) -> Position:
    """Repeats are let through here. The board itself refuses them, if it must, when the guess is made."""
    rules = replace(Rules.from_board(board), turns=BOUNDS["turns"][-1])
    history = []
    for guess, black, white in re.findall(r"(\w+)-(\d\d?)-(\d\d?)", rows[:1000])[: rules.turns]:
        rules.check_reply(reply := Feedback(int(black), int(white)))
        history.append(Row(rules.read_code(guess), reply))
    return Position(rules, tuple(history))
