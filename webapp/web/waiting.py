"""How a page asks a solver. If the answer is late, the page says so and fills itself in."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from flask import Response, g, make_response, render_template

from webapp.jobs.answers import answers
from webapp.jobs.process import Lane
from webapp.rules import Rules
from webapp.storage.database import db
from webapp.web import htmx

PATIENCE = 0.4  # Seconds, for all that one request asks.

Result = TypeVar("Result")


def ask(rules: Rules, function: Callable[..., Result], *arguments: Hashable) -> Result:
    """Call `function` in the worker, for a board with these rules. Raises NotReadyError if it is late."""
    if "solver_deadline" not in g:
        g.solver_deadline = time.monotonic() + PATIENCE
        db.session.commit()  # Nothing is written here, but no transaction stays open while a solver runs.
    return answers.get(Lane.for_board(rules), g.solver_deadline - time.monotonic(), function, *arguments)


def render(page: str, fragment: str, status: int = 200, **context: Any) -> Response:
    """The page, or for htmx the fragment that it includes. With a `delay`, that is 202 Accepted."""
    html = render_template(fragment if htmx.wants_fragment() else page, fragment=fragment, **context)
    return make_response(html, 202 if status == 200 and context.get("delay") else status)
