"""Every refusal and failure, as a friendly page or as an alert inside an htmx page."""

from contextlib import suppress

from flask import Flask, Response, current_app, g, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from webapp.storage.database import failures
from webapp.storage.database.failures import Failure
from webapp.web import htmx, returning, visitor
from webapp.web.limits import LARGEST_BODY

# A heading, and what to say unless the code that refused gave its own reason.
_WORDS = {
    400: ("That did not go through", "The request could not be read. Reload the page and try again."),
    403: ("Not yours to see", "This belongs to another player."),
    404: ("Nothing here", "There is no such page. The link may be incomplete."),
    405: ("That did not go through", "This address cannot be used that way."),
    413: ("Too much at once", f"A form may send at most {LARGEST_BODY // 1024} KB."),
    429: ("Not so fast", "Too many requests. Wait a minute, then try again."),
    500: ("Something went wrong", "The fault is ours, and your game is safe. Try again."),
    503: ("Back in a moment", "The server is busy. Your game is safe: try again shortly."),
}
_FAILURES = {
    Failure.UNAVAILABLE: "The database cannot be reached just now. Your game is safe: try again shortly.",
    Failure.FULL: "The server's disk is full or failing, so that did not go through. Tell the host.",
    Failure.DAMAGED: "The server's database is damaged, so that did not go through. Tell the host.",
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(CSRFError, _explain_csrf)
    for kind in failures.DATABASE_ERRORS:
        app.register_error_handler(kind, _explain_database)


def _explain(error: HTTPException) -> Response:
    status = error.code or 500
    heading, message = _WORDS.get(status, _WORDS[400])
    if error.description and error.description != type(error).description:
        message = error.description
    if status in {403, 404} and request.method == "GET":
        returning.forget_this_board()
    if htmx.wants_fragment():
        g.without_database = True  # An alert has no menu.
        response = htmx.retargeted(
            render_template("parts/_alert.html", message=message), "#alert", "innerHTML", status
        )
    else:
        response = make_response(_page(heading, message, status), status)
    response.headers.update([header for header in error.get_headers() if header[0] != "Content-Type"])
    return response


def _page(heading: str, message: str, status: int) -> str:
    """The menu names the player, unless asking who that is would add load, or fail as the request did."""
    if status < 500 and status not in {413, 429}:
        with suppress(*failures.DATABASE_ERRORS, visitor.OtherPlayerError):
            return render_template("parts/error.html", heading=heading, message=message)
    g.without_database = True
    return render_template("parts/error.html", heading=heading, message=message)


def _explain_csrf(error: CSRFError) -> Response:
    error.description = (
        "This page is out of date, or cookies are off. Reload it and try again: nothing is lost."
    )
    return _explain(error)


def _explain_database(error: Exception) -> Response:
    failure = failures.diagnose(error)
    if failure is None:
        current_app.logger.error("A query failed", exc_info=error)
        return _explain(InternalServerError())
    current_app.logger.error("%s", failures.explain(error, current_app.config["SQLALCHEMY_DATABASE_URI"]))
    return _explain(ServiceUnavailable(_FAILURES[failure], retry_after=5))
