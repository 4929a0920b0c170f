"""Finds one sound request of each kind that a site's links and forms can make."""

from collections import Counter
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

_STARTS = ("/", "/hotseat", "/groups", "/join", "/learn", "/solver", "/solver/break?level=standard")
_SENT_INPUTS = "input[name]:is([checked], :not([type=radio], [type=checkbox], [name=csrf_token]))"
_TYPED = "4141"  # A sound guess, code and name, so that a route reads on to its other fields.


class Request(NamedTuple):
    who: str
    method: str
    path: str
    query: tuple = ()
    form: tuple = ()

    def with_field(self, name, *values):
        """In the address and in the form alike, since a route may read either."""

        def changed(pairs):
            return (
                *((each, value) for each, value in pairs if each != name),
                *((name, value) for value in values),
            )

        return self._replace(
            query=changed(self.query), form=changed(self.form) if self.method == "POST" else ()
        )

    def kind(self, app):
        """Requests of one kind differ only in their values."""
        routes = app.url_map.bind("localhost")
        assert routes.test(self.path, self.method), f"A link or form leads nowhere: {self}"
        fields = dict(self.query + self.form)
        return routes.match(self.path, self.method)[0], self.method, fields.get("action"), frozenset(fields)


def crawl(app, visitors, pages_of_a_kind=4):
    found = {}
    for who, visitor in visitors.items():
        waiting, visits = [_request(who, "GET", address) for address in _STARTS], Counter()
        known = set(waiting)
        for request in waiting:
            kind = request.kind(app)
            found.setdefault(kind, request)
            visits[kind] += 1
            if request.method == "GET" and visits[kind] <= pages_of_a_kind:
                page = visitor.get(request.path, query_string=urlencode(request.query))
                waiting += [each for each in dict.fromkeys(_offered(who, page)) if each not in known]
                known.update(waiting)
    return list(found.values())


def _offered(who, page):
    for element in page.soup.select("a[href^='/'], [hx-get^='/']"):
        yield _request(who, "GET", element.get("hx-get") or element["href"])
    for form in page.soup.select("form"):
        method = form.get("method", "get").upper()
        request = _request(who, method, form.get("action") or page.response.request.full_path)
        fields = [(each["name"], _value(each)) for each in form.select(_SENT_INPUTS)]
        buttons = [[(each["name"], each.get("value", ""))] for each in form.select("button[name]")]
        for pressed in ([], *buttons):
            yield request._replace(**{"form" if method == "POST" else "query": (*fields, *pressed)})


def _value(field):
    return field.get("value") or ("" if field.get("type") == "hidden" else _TYPED)


def _request(who, method, address):
    parts = urlsplit(address)
    return Request(who, method, parts.path, tuple(parse_qsl(parts.query)))
