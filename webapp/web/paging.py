"""Which page of a list is wanted. Where a page has two lists, each has a `field` of its own."""

from urllib.parse import urlencode

from flask import abort, request

from webapp.language import _
from webapp.web import forms, polling
from webapp.web.limits import LAST_PAGE


def page_number(field: str = "page") -> int:
    number = forms.whole_number(request.args.get(field, "1")) or abort(404, _("Pages are numbered from 1."))
    return min(number, LAST_PAGE)


def page_url(**changes: object) -> str:
    """This address with other query fields, such as another page. None drops a field."""
    kept = {} if polling.is_poll() else request.args.to_dict()  # A link must not look like a poll.
    fields = {name: value for name, value in (kept | changes).items() if value is not None}
    return f"{request.script_root}{request.path}?{urlencode(fields)}".removesuffix("?")
