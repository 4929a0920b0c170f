"""One URL serves a page or its fragment."""

from flask import Response, make_response, redirect, request


def is_asking() -> bool:
    """For a fragment, or for a whole page to pick a part from with `hx-select`."""
    return "HX-Request-Type" in request.headers


def wants_fragment() -> bool:
    return request.headers.get("HX-Request-Type") == "partial"


def retargeted(html: str, target: str, swap: str, status: int = 200) -> Response:
    """A fragment for another place than the one that asked."""
    return make_response(html, status, {"HX-Retarget": target, "HX-Reswap": swap})


def go_to(url: str) -> Response:
    """Load another page, whether htmx or a plain form is asking."""
    if is_asking():
        return make_response("", 204, {"HX-Redirect": url})
    return make_response(redirect(url, 303))
