"""How a page asks a solver. If the answer is late, the page says so and fills itself in."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from flask import Response, g, make_response, render_template, request

from webapp.jobs.answers import answers
from webapp.jobs.turns import Lane
from webapp.rules import Rules
from webapp.storage.database import db
from webapp.web import htmx, visitor

PATIENCE = 0.4  # Seconds, for all that one request asks.

Result = TypeVar("Result")


def ask(rules: Rules, function: Callable[..., Result], *arguments: Hashable) -> Result:
    """Call `function` in the worker, for a board with these rules. Raises NotReadyError if it is late."""
    return _ask(Lane.for_board(rules), function, *arguments)


def ask_plain(function: Callable[..., Result], *arguments: Hashable) -> Result:
    """The same for plain Python, which is answered while the solvers compile, and without Numba."""
    return _ask(Lane.PLAIN, function, *arguments)


def _ask(lane: Lane, function: Callable[..., Result], *arguments: Hashable) -> Result:
    if "solver_deadline" not in g:
        g.solver_deadline = time.monotonic() + PATIENCE
        db.session.commit()  # Nothing is written here, but no transaction stays open while a solver runs.
    patience = g.solver_deadline - time.monotonic()
    # The worker is shared fairly among askers. One that sends no cookie is known by its address.
    asker = request.cookies.get(visitor.COOKIE) or request.remote_addr or ""
    return answers.get(asker, lane, patience, function, *arguments)


def render(page: str, fragment: str, status: int = 200, **context: Any) -> Response:
    """The page, or for htmx the fragment that it includes. While an answer is on its way, that is 202."""
    html = render_template(fragment if htmx.wants_fragment() else page, fragment=fragment, **context)
    delay = context.get("delay")
    return make_response(html, 202 if status == 200 and delay and delay.will_pass else status)
