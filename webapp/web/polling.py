"""How a page waits for other people: it asks again and again, and no request is held open.

What a page follows has a stored revision, a counter that the storage layer raises with each write. The page
draws `poller` (templates/parts/_polling.html) with the revision that it shows, and each poll sends that back.
It is not a hash of the state, since a player could hash every possible code and so find the secret.
"""

from flask import Response, abort, request
from werkzeug import Request

from webapp.web import visitor


def is_poll(asked: Request = request) -> bool:
    return "revision" in asked.args


def stop_if_unchanged(revision: int | None) -> None:
    """Answer 204 to a poll whose page is still right. Call it before the costly part of a view."""
    good_until = request.args.get("until", type=int)
    has_expired = good_until is not None and visitor.now().timestamp() >= good_until
    if request.args.get("revision") == str(revision) and not has_expired:
        abort(Response(status=204))
