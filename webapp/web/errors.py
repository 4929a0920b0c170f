"""Every refusal and failure, as a friendly page or as an alert inside an htmx page."""

from contextlib import suppress

from flask import Flask, Response, current_app, g, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from webapp.language import Message, _
from webapp.storage.database import failures
from webapp.storage.database.failures import Failure
from webapp.web import htmx, returning, visitor
from webapp.web.limits import LARGEST_BODY

# A heading, and what to say unless the code that refused gave its own reason.
_NOT_THROUGH = Message("That did not go through")
_WORDS = {
    400: (_NOT_THROUGH, Message("The request could not be read. Reload the page and try again.")),
    403: (Message("Not yours to see"), Message("This belongs to another player.")),
    404: (Message("Nothing here"), Message("There is no such page. The link may be incomplete.")),
    405: (_NOT_THROUGH, Message("This address cannot be used that way.")),
    413: (
        Message("Too much at once"),
        Message("A form may send at most {size} KB.", size=LARGEST_BODY // 1024),
    ),
    429: (Message("Not so fast"), Message("Too many requests. Wait a minute, then try again.")),
    500: (Message("Something went wrong"), Message("The fault is ours, and your game is safe. Try again.")),
    503: (Message("Back in a moment"), Message("The server is busy. Your game is safe: try again shortly.")),
}
_FAILURES = {
    Failure.UNAVAILABLE: Message(
        "The database cannot be reached just now. Your game is safe: try again shortly."
    ),
    Failure.FULL: Message("The server's disk is full or failing, so that did not go through. Tell the host."),
    Failure.DAMAGED: Message("The server's database is damaged, so that did not go through. Tell the host."),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(CSRFError, _explain_csrf)
    for kind in failures.DATABASE_ERRORS:
        app.register_error_handler(kind, _explain_database)


def _explain(error: HTTPException) -> Response:
    status = error.code or 500
    heading, message = map(str, _WORDS.get(status, _WORDS[400]))
    if error.description and error.description != type(error).description:
        message = error.description
    if status in {403, 404} and request.method == "GET":
        returning.forget_this_board()
    if htmx.is_asking():
        g.without_database = True  # An alert has no menu, so the player need not be looked up.
        response = htmx.retargeted(
            render_template("parts/_alert.html", message=message), "#alert", "innerHTML", status
        )
        response.headers["HX-Reselect"] = "p"
    else:
        response = make_response(_page(heading, message, status), status)
    response.headers.update([header for header in error.get_headers() if header[0] != "Content-Type"])
    return response


def _page(heading: str, message: str, status: int) -> str:
    """With the player's name in the menu, unless looking it up would add load or fail again."""
    if status < 500 and status not in {413, 429}:
        with suppress(*failures.DATABASE_ERRORS, visitor.OtherPlayerError):
            return render_template("parts/error.html", heading=heading, message=message)
    g.without_database = True
    return render_template("parts/error.html", heading=heading, message=message)


def _explain_csrf(error: CSRFError) -> Response:
    error.description = _(
        "This page is out of date, or cookies are off. Reload it and try again: nothing is lost."
    )
    return _explain(error)


def _explain_database(error: Exception) -> Response:
    failure = failures.diagnose(error)
    if failure is None:
        current_app.logger.error("A query failed", exc_info=error)
        return _explain(InternalServerError())
    current_app.logger.error("%s", failures.explain(error, current_app.config["SQLALCHEMY_DATABASE_URI"]))
    return _explain(ServiceUnavailable(str(_FAILURES[failure]), retry_after=5))
