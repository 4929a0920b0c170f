"""Finds one sound request of each kind that a site's links and forms can make."""

import functools
from collections import Counter
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.pages.learn.learner import Learner
from tests.visitor import attributes_of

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
        fields = dict(self.query + self.form)
        return _endpoint(app, self.path, self.method), self.method, fields.get("action"), frozenset(fields)


@functools.lru_cache(maxsize=4096)
def _endpoint(app, path, method):
    routes = app.url_map.bind("localhost")
    assert routes.test(path, method), f"A link or form leads nowhere: {method} {path}"
    return routes.match(path, method)[0]


def starts_of(notes, visitors):
    """The sample's pages, to some of which no link leads, and a task of the path, which only a post opens."""
    task = Learner(visitors["ada"]).begin("read").response.request.path
    return [*((who, address) for who, address, _ in notes["shown"]), ("ada", task)]


def crawl(app, visitors, starts, pages_of_a_kind=4):
    found, routes = {}, app.url_map.bind("localhost")
    for who, visitor in visitors.items():
        own = [address for name, address in starts if name == who and routes.test(urlsplit(address).path)]
        waiting, visits = [_request(who, "GET", address) for address in (*_STARTS, *own)], Counter()
        known = set(waiting)
        for request in waiting:
            kind = request.kind(app)
            found.setdefault(kind, request)
            visits[kind] += 1
            if request.method == "GET" and visits[kind] <= pages_of_a_kind:
                page = visitor.get(request.path, query_string=urlencode(request.query))
                new = [each for each in dict.fromkeys(_offered(who, page)) if each not in known]
                waiting += new
                known.update(new)
    return list(found.values())


def _offered(who, page):
    for link in _select(page.tree, "a[href^='/'], [hx-get^='/']"):
        yield _request(who, "GET", link.get("hx-get") or link["href"])
    for node in page.tree.css("form"):
        form = attributes_of(node)
        method = form.get("method", "get").upper()
        request = _request(who, method, form.get("action") or page.response.request.full_path)
        fields = [(each["name"], _value(each)) for each in _select(node, _SENT_INPUTS)]
        buttons = [[(each["name"], each.get("value", ""))] for each in _select(node, "button[name]")]
        for pressed in ([], *buttons):
            yield request._replace(**{"form" if method == "POST" else "query": (*fields, *pressed)})


def _select(node, selector):
    return map(attributes_of, dict.fromkeys(node.css(selector)))


def _value(field):
    return field.get("value") or ("" if field.get("type") == "hidden" else _TYPED)


def _request(who, method, address):
    parts = urlsplit(address)
    return Request(who, method, parts.path, tuple(parse_qsl(parts.query)))
