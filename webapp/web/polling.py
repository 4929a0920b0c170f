"""How a page waits for other people: it asks again and again, and no request is held open.

A view sums up what it would show as a version, and draws `poller` from templates/parts/_polling.html with it.
"""

import hashlib

from flask import Response, abort, request


def version_of(*facts: object) -> str:
    """A short word that changes when the facts do. Keep secrets out: they could be tried against it."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def stop_if_unchanged(version: str) -> None:
    """Answer a poll that knows this version with 204. Call it before the costly part of a view."""
    if request.args.get("version") == version:
        abort(Response(status=204))
