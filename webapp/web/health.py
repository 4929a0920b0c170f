"""/healthz, for a proxy or a monitor."""

from flask import Blueprint, Response

from webapp.storage import daily
from webapp.web import visitor

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    daily.today(visitor.now())  # A real read: a database that cannot answer gives 503.
    return Response("ok\n", mimetype="text/plain")
