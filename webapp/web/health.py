"""/healthz, for a proxy or a monitor."""

from flask import Blueprint, Response, current_app
from werkzeug.exceptions import ServiceUnavailable

from webapp.storage import database
from webapp.web import limits

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@limits.exempt
def check() -> Response:
    """200 if a move could be stored now. A database that cannot answer gives 503, as on any page."""
    try:
        database.check_writable()
    except OSError as error:
        current_app.logger.error("No move can be stored: %s.", error.strerror)
        raise ServiceUnavailable("The server's disk is full or failing.", retry_after=5) from error
    return Response("ok\n", mimetype="text/plain")
